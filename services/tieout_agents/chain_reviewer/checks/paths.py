"""How a criterion names files, and which paths such a name covers."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import PurePosixPath

from tieout_agents.chain_reviewer.checks.wording import THE
from tieout_agents.chain_reviewer.evidence.changes import BARE_NAMES, PROSE_SUFFIXES, is_test

DOCS = ("docs", "documentation")
QUOTE = "[`\"']?"
PATH = (
    rf"{QUOTE}[\w*./-]*[\w*]{QUOTE} (?:directory|folder)"
    rf"|{QUOTE}(?:(?=[\w-]*[*./])[\w*./-]+|{BARE_NAMES}|docs|documentation|tests){QUOTE}"
)
ONE = (
    rf"{THE}(?:(?:files? |anything )?(?:in|under|within|inside) {THE}|(?:file|directory|folder) )?({PATH})(?: files?)?"
)
PATHS = rf"(?P<paths>{ONE}(?:(?:,? (?:and|or|nor) |, ){ONE})*)"


def paths_in(match: re.Match[str]) -> list[str]:
    found = (re.fullmatch(ONE, part, re.I) for part in re.split(r",? (?:and|or|nor) |, ", match["paths"], flags=re.I))
    paths = (re.sub("[`\"']", "", part[1]) for part in found if part)
    return [re.sub(r" (directory|folder)$", "/", path, flags=re.I).removeprefix("./") for path in paths]


def is_at(path: str, wanted: str) -> bool:
    """A path counts from the root, and a pattern with no slash goes by the file's name."""
    file = PurePosixPath(path)
    if wanted.lower() in DOCS:
        return file.parts[0] in ("docs", "doc") or is_at(path, "README")
    if wanted.lower() == "tests":
        return is_test(path)
    if re.fullmatch(BARE_NAMES, wanted, re.IGNORECASE):
        return path.lower() in {wanted.lower() + suffix for suffix in ("", *PROSE_SUFFIXES)}
    if "*" in wanted and "/" not in wanted:
        return fnmatchcase(file.name, wanted)
    return is_under(file.parts, PurePosixPath(wanted).parts)


@lru_cache(maxsize=4096)
def is_under(parts: tuple[str, ...], patterns: tuple[str, ...]) -> bool:
    if patterns[:1] == ("**",):
        return any(is_under(parts[skip:], patterns[1:]) for skip in range(len(parts) + 1))
    return not patterns or (bool(parts) and fnmatchcase(parts[0], patterns[0]) and is_under(parts[1:], patterns[1:]))


def may_be_at(path: str, wanted: str) -> bool:
    """For what must not change, any depth and either case count."""
    if wanted.lower() in DOCS and path.endswith((".md", ".rst")):
        return True
    parts = PurePosixPath(path).parts
    endings = ("/".join(parts[skip:]).lower() for skip in range(len(parts)))
    return any(is_at(ending, wanted.lower().lstrip("/")) for ending in endings) or is_at(path, wanted)
