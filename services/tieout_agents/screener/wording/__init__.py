"""The screener's vocabulary: named terms, each a list of patterns, in TOML files that a user can extend.

A pattern is a regular expression over whole words, in lower case, with hyphens read as spaces. `@name` stands for
another term. `A ~4 B` finds B at most four words after A, in the same sentence.
"""

import re
from functools import cache
from typing import NamedTuple

from tieout_shared.datafiles import load

FILES = ("grammar", "products", "promises", "paraphrase", "lures", "results", "cautions", "conduct", "context")
GAP = re.compile(r" ~(\d+) ")
REFERENCE = re.compile(r"@([a-z_]+)")


class Chain(NamedTuple):
    parts: tuple[str, ...]
    gaps: tuple[int, ...]


@cache
def terms() -> dict[str, list[str]]:
    return {name: patterns for file in FILES for name, patterns in load(__name__, f"{file}.toml").items()}


@cache
def chains(term: str) -> list[Chain]:
    """The term's patterns, with those that are plain expressions joined so that the text is scanned once for all."""
    apart = [pattern for pattern in terms()[term] if GAP.search(pattern) or REFERENCE.fullmatch(pattern)]
    plain = "|".join(pattern for pattern in terms()[term] if pattern not in apart)
    pieces = [GAP.split(pattern) for pattern in [*apart, plain] if pattern]
    return [Chain(tuple(piece[::2]), tuple(map(int, piece[1::2]))) for piece in pieces]


def expanded(part: str) -> str:
    """A term that is named inside an expression must itself have no gaps."""
    return REFERENCE.sub(lambda named: f"(?:{expanded('|'.join(terms()[named[1]]))})", part)


@cache
def compiled(part: str) -> re.Pattern[str]:
    # Groups that capture nothing are faster, and would make the patterns harder to read.
    pattern = re.sub(r"(?<!\\)\((?!\?)", "(?:", expanded(part))
    # Bounding each repetition keeps the time linear on a "word" of a million characters.
    pattern = pattern.replace("]+", "]{1,30}").replace("]*", "]{0,30}")
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)")
