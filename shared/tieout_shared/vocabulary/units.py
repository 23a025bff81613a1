"""The scale or currency that a text names. The words are in `units.toml`."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from tieout_shared import datafiles

LETTER = r"(?-i:(?=[^\W\d_])[A-\u052f\u1e00-\u1eff])"
"""Latin, Greek or Cyrillic. Ideographs have no spaces between words, and their range is slow to compile."""
SIGNS = "$£¥฿\u20a0-\u20c0￥"
"""For a character class: the signs that Unicode sets apart for money."""
LONGEST = 110
"""A longer text is prose, not a declaration."""


@cache
def currency_codes() -> dict[str, str]:
    currencies = datafiles.load(__package__, "units.toml")["currencies"]
    return {
        mark: code
        for code, entry in currencies.items()
        for mark in (code, *entry.get("marks", ()), *entry.get("headings", ()))
    }


@cache
def amount_marks() -> list[str]:
    """What makes the number beside it an amount of money, the longest first. A word may be abbreviated: Rs. 500."""
    units = datafiles.load(__package__, "units.toml")
    marks = [mark for code, entry in units["currencies"].items() for mark in (code, *entry.get("marks", ()))]
    marks += units["shared_marks"]
    return sorted([*marks, *(f"{mark}." for mark in marks if mark[-1:].islower())], key=len, reverse=True)


@cache
def currency_marks() -> re.Pattern[str]:
    marks = sorted(currency_codes(), key=len, reverse=True)
    signs = [mark for mark in marks if len(mark) == 1 and not re.match(LETTER, mark)]
    words = "|".join(re.escape(mark) for mark in marks if mark not in signs)
    return re.compile(rf"(?<!{LETTER})(?:{words})(?:(?<=\$)|(?!{LETTER}))|[{re.escape(''.join(signs))}]")


def currency_in(texts: Iterable[str]) -> str | None:
    """The one that is named most often."""
    named = Counter(currency_codes()[mark] for mark in currency_marks().findall("\n".join(set(texts))))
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


def ends_in_currency(text: str) -> bool:
    text = text.upper().replace("RS", "INR")
    return any(text[mark.end() :] in ("", ".", " ", "_", ". ", "._") for mark in currency_marks().finditer(text))


@lru_cache(maxsize=8192)
def scale_stated(text: str) -> float | None:
    """The first that is named: "$ in millions, shares in thousands" is millions."""
    for found in scale_words().finditer(text) if len(text) <= LONGEST else ():
        kind, _, size = (found.lastgroup or "").partition("_")
        before, after = text[: found.start()], text[found.end() :]
        begins_word = not re.match(LETTER, before[-1:])
        beside_money = ends_in_currency(before) or (
            begins_word and currency_marks().match(after.upper().removeprefix(".").removeprefix(" "))
        )
        set_apart = re.search(r"\bin $", before) or (before.endswith(("(", "[")) and after.startswith((")", "]")))
        if beside_money or set_apart or (kind == "words" and begins_word):
            return float(size)
    return None


def scale_in(texts: Iterable[str]) -> float | None:
    return next(filter(None, map(scale_stated, texts)), None)
