"""The scale or currency that a text names. The words are in `units.toml`."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from tieout_shared import datafiles
from tieout_shared.vocabulary.words import IDEOGRAPHS

LETTER = rf"[^\W\d_{IDEOGRAPHS}]"
LONGEST = 110
"""A longer text is prose, not a declaration."""


@cache
def currency_codes() -> dict[str, str]:
    currencies = datafiles.load(__package__, "units.toml")["currencies"]
    return {mark: code for code, entry in currencies.items() for mark in (code, *entry.get("marks", ()))}


@cache
def currency_marks() -> str:
    marks = sorted(currency_codes(), key=len, reverse=True)
    words = "|".join(re.escape(mark) for mark in marks if len(mark) > 1)
    return (
        rf"(?:(?<!{LETTER})(?:{words})(?:(?<=\$)|(?!{LETTER}))|[{''.join(mark for mark in marks if len(mark) == 1)}])"
    )


def currency_in(texts: Iterable[str]) -> str | None:
    """The one that is named most often."""
    named = Counter(currency_codes()[mark] for mark in re.findall(currency_marks(), "\n".join(set(texts))))
    return min(named, key=lambda code: (-named[code], code), default=None)


def units_per_dollar(currency: str) -> float | None:
    size: float | None = datafiles.load(__package__, "units.toml")["currencies"].get(currency, {}).get("per_dollar")
    return size


@cache
def scale_words() -> re.Pattern[str]:
    """One group for each scale, named for its size and for whether the word can stand alone."""
    groups = (
        f"(?P<{kind}_{size}>{'|'.join(entry[kind])})"
        for kind in ("words", "short")
        for size, entry in datafiles.load(__package__, "units.toml")["scales"].items()
        if entry[kind]
    )
    return re.compile(rf"(?<![\d.,])(?<!\d )(?<!per )(?:{'|'.join(groups)})(?!{LETTER}|[\d/&])", re.IGNORECASE)


@lru_cache(maxsize=8192)
def scale_stated(text: str) -> float | None:
    """The first that is named: "$ in millions, shares in thousands" is millions."""
    for found in scale_words().finditer(text) if len(text) <= LONGEST else ():
        kind, _, size = (found.lastgroup or "").partition("_")
        before, after = text[: found.start()], text[found.end() :]
        begins_word = not re.search(rf"{LETTER}$", before)
        beside_money = re.search(rf"{currency_marks()}\.?[ _]?$", before.upper().replace("RS", "INR")) or (
            begins_word and re.match(rf"\.? ?{currency_marks()}", after.upper())
        )
        set_apart = re.search(r"\bin $", before) or (before.endswith(("(", "[")) and after.startswith((")", "]")))
        if beside_money or set_apart or (kind == "words" and begins_word):
            return float(size)
    return None


def scale_in(texts: Iterable[str]) -> float | None:
    return next(filter(None, map(scale_stated, texts)), None)
