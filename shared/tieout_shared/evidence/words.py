"""Words, read the same way in questions, passages and the index."""

import re
from collections.abc import Sequence

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

Terms = tuple[str, ...]

SMALL_WORDS = "a an the of and or in on at to for from by as with s is are was were be been its our their that this"
COMPOUND_PARTS = "cash flow flows top line spin off pass through pre tax non current vested recurring operating"
"""Words that are written both together and apart."""
ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.simple())
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .filter(Filter.split_compound(COMPOUND_PARTS.split()))
    .filter(Filter.custom_stopword(SMALL_WORDS.split()))
    .filter(Filter.stemmer("english"))
    .build()
)

RESPELLINGS = [
    (re.compile(r"ale\b(?<=\b[Ss]ale)"), "elling"),
    (re.compile(r"[Uu](?<!\w.)(?:\.[Ss]|(?<=U)S)(?![\w$])"), "USA"),
    (re.compile(r"&(?<=[A-Za-z]&)(?=[A-Za-z]\b)"), "n"),
    (re.compile(r"[0-9](?<![0-9].)(?:(?<=[A-Za-z].)[0-9]*|[0-9]*(?=[A-Za-z]))"), r" \g<0> "),
]
"""Keeps `held for sale` apart from `sales` and `US` from `us`; keeps `R&D` whole; parts `FY2026` and `Sales1`."""

HYPOTHETICAL = re.compile(r"\b(?:could|may|might|cannot be certain)\b")
ASIDE = re.compile(r"\([^()]*\)")


def prepared(text: str) -> str:
    """As the analyzer needs it."""
    for pattern, spelling in RESPELLINGS:
        text = pattern.sub(spelling, text)
    return text


def terms(text: str) -> Terms:
    return tuple(ANALYZER.analyze(prepared(text)))


def written(phrase: Terms, text: str) -> str:
    """The words of the text that gave these terms."""
    words = [(term, word.strip("?,.:;()")) for word in text.split() for term in terms(word)]
    start, end = span_of(phrase, [term for term, _ in words], slack=3) or (0, 0)
    return " ".join(dict.fromkeys(word for _, word in words[start:end])) or " ".join(phrase)


def span_of(phrase: Sequence[str], text: Sequence[str], slack: int = 0) -> tuple[int, int] | None:
    """Where the phrase first stands in the text: in order, with at most `slack` other words among its own."""
    if not phrase or phrase[0] not in text:
        return None
    for start, term in enumerate(text):
        if term == phrase[0]:
            matched = 0
            for end, word in enumerate(text[start : start + len(phrase) + slack], start + 1):
                matched += word == phrase[matched]
                if matched == len(phrase):
                    return start, end
    return None
