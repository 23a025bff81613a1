"""Reads what a language model wrote."""

import json
import re
from contextlib import suppress
from itertools import islice
from typing import Any

FENCE = re.compile(r"```(?:json)?(.*?)```", re.DOTALL)
SPELT_NUMBER = re.compile(
    r"\b(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(thir|four|fif|six|seven|eigh|nine)teen"
    r"|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundreds?|dozens?|(doubl|tripl|quadrupl)(e|ed|es|ing))\b"
    r"|(?<!\d)(?<!\d )\b(thousand|[mbt]r?illion)|\b(?!q[1-4]\b|b2[bc]\b)(?<![!$])[a-z]+\d|(?<![\d])\.\d",
    re.IGNORECASE,
)
MOST_STARTS = 200
"""Each failed start may scan the rest of the text, so their number is bounded."""


def json_object_in(text: str) -> dict[str, Any] | None:
    """The first JSON object: in a code fence if there is one, otherwise anywhere in the prose."""
    for candidate in (*([] if text.lstrip().startswith("{") else FENCE.findall(text)[:1]), text):
        for start in islice(re.finditer(r"\{", candidate), MOST_STARTS):
            with suppress(ValueError, RecursionError):
                found: dict[str, Any] = json.JSONDecoder().raw_decode(candidate, start.start())[0]
                return found
    return None


def quoted_span(quotation: str, source: str) -> tuple[int, int] | None:
    """Where the source holds these very words, whatever the white space between them."""
    words = quotation.split()
    found = re.search(r"\s+".join(map(re.escape, words)), source) if words else None
    return found.span() if found else None


def spells_a_number(text: str) -> bool:
    """A quantity in words or other numerals, or glued to letters, would slip past a check of the figures."""
    return bool(SPELT_NUMBER.search(text)) or any(mark.isnumeric() and not mark.isascii() for mark in text)
