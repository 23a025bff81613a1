"""Turns a label in any known language into concepts. The words are in `words.toml`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from tieout_shared import datafiles

IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
TOKEN = re.compile(rf"[{IDEOGRAPHS}%#]|[^\W\d_{IDEOGRAPHS}]+|\d+")
CAMEL_CASE = re.compile(r"(?<=[a-z]{3})(?=[A-Z])|(?<=[a-z])(?=[A-Z][a-z]{2})")
OFTEN_MISSPELT = (
    "revenue expense expenditure profit balance customer subscriber operating income closing opening beginning "
    "cumulative headcount employee deferred recurring equivalent"
)
ACCENTS = re.compile("[\u0300-\u036f\u3099\u309a]")
SHORTEST_STEM = 3
ENDING = re.compile(r"(?<=[a-z]{2}[a-rt-z])s$|(?<=[а-я]{3})(?:ами|ого|ов|[аяыиоеую][яеихим]?|ь)$")


class Wording(NamedTuple):
    concepts: frozenset[str]
    unknown: int
    """How many words the vocabulary lacks. They usually narrow the meaning: "Subscription revenue"."""


def folded(text: str) -> str:
    return text.lower() if text.isascii() else ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    return ENDING.sub("", word)


def stems(text: str) -> tuple[str, ...]:
    return tuple([stem(token) for token in TOKEN.findall(folded(text))])


@cache
def listed() -> dict[str, list[tuple[str, str]]]:
    """Every phrase with its concepts, by the letters that it opens with."""
    index = defaultdict(list)
    for language in datafiles.load(__package__, "words.toml").values():
        for concepts, entries in language.items():
            for phrase in entries if concepts != "months" else ():
                index[next(TOKEN.finditer(folded(phrase)))[0][:SHORTEST_STEM]].append((phrase, concepts))
    return dict(index)


@lru_cache(maxsize=16384)
def phrases(first_word: str) -> dict[tuple[str, ...], tuple[str, ...]]:
    """The longest first. Where two languages share a word, the earlier one's meaning holds."""
    similar = [(stems(phrase), concepts) for phrase, concepts in listed().get(first_word[:SHORTEST_STEM], ())]
    found: dict[tuple[str, ...], tuple[str, ...]] = {}
    for words, concepts in sorted(similar, key=lambda entry: -len(entry[0])):
        if words[0] == first_word:
            found.setdefault(words, tuple(concepts.split()))
    return found


@cache
def misspellings() -> dict[str, str]:
    """Key words with a letter dropped, doubled or swapped, or with a wrong vowel."""
    return {
        slip: word
        for word in OFTEN_MISSPELT.split()
        for at in range(1, len(word))
        for slip in (
            word[:at] + word[at + 1 :],
            word[: at + 1] + word[at:],
            word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :],
            *(word[:at] + vowel + word[at + 1 :] for vowel in "aeiou" if word[at] in "aeiou"),
        )
    }


def translated(words: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each phrase's first word with its concepts, which are none for a number or an unknown word."""
    at = 0
    while at < len(words):
        options = phrases(words[at])
        phrase = next((phrase for phrase in options if words[at : at + len(phrase)] == phrase), (words[at],))
        yield words[at], options.get(phrase, ())
        at += len(phrase)


@lru_cache(maxsize=16384)
def wording_of(text: str) -> Wording:
    words = stems(CAMEL_CASE.sub(" ", text))
    parts = list(translated(tuple([word if phrases(word) else misspellings().get(word, word) for word in words])))
    concepts = frozenset(concept for _, meaning in parts for concept in meaning) - {"filler", "currency"}
    # A lone Latin letter is a footnote or a list marker.
    unknown = sum(not (meaning or word.isdigit() or (len(word) == 1 and word.isascii())) for word, meaning in parts)
    return Wording(concepts, unknown)


@cache
def month_names() -> dict[str, int]:
    """Names and their abbreviations, with January as 0."""
    months: dict[str, set[int]] = {}
    for language in datafiles.load(__package__, "words.toml").values():
        for number, names in enumerate(language.get("months", ())):
            for name in folded(names).split():
                for length in range(3, len(name) + 1):
                    months.setdefault(stem(name[:length]), set()).add(number % 12)
    return {name: min(numbers) for name, numbers in months.items() if len(numbers) == 1}
