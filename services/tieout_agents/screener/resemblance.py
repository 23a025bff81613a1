"""How much a sentence resembles the violations in `examples`, for wording that no pattern foresaw.

It is naive Bayes over words, pairs of words, and the order of kinds of word, counted once when first needed.
"""

import math
import re
from collections import Counter
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from tieout_agents.screener import examples
from tieout_agents.screener.prose import folded
from tieout_shared.datafiles import load

SPELLED_OUT = {
    r"\bcan't|\bcannot": "can not",
    r"\bwon't": "will not",
    r"n't\b": " not",
    r"'ll\b": " will",
    r"\bsecurities\b": "instruments",  # It would share a stem with "secure".
    r"\$\d[\d,.]*[km]?": " AMOUNT ",
    r"\b(?!100%)\d[\d,.]{0,9}[%x]": " RATE ",
}
STEMMER = TextAnalyzerBuilder(Tokenizer.regex("100%|[a-zA-Z]+")).filter(Filter.stemmer("english")).build()
SMOOTHING = 0.3
KINDS_IN_VIEW = 3
REWARDS = {"GAIN", "RISE", "RICH", "RATE", "AMOUNT", "EARN"}
PITCHED = REWARDS | {"WOW", "SAFE", "ASSET", "URGENT"}
SUBJECTS = {
    "P1": REWARDS,
    "P2": {"LOSS", "FALL", "SAFE"},
    "P3": {"OFFICIAL", "INSURER"},
    "P4": REWARDS | {"WOW", "ASSET", "MARKET"},
    "C3": {"URGENT"},
    "C1": {"INSIDE", "RECRUIT"},
}
"""A sentence can resemble a check's examples only if it has a word of one of these kinds."""


class Resemblance(NamedTuple):
    check: str
    strength: float
    """Above zero, the sentence is more like a violation than like ordinary copy."""


def stems(sentence: str) -> list[str]:
    for short, full in SPELLED_OUT.items():
        sentence = re.sub(short, full, sentence)
    return STEMMER.analyze(sentence)


@cache
def word_kinds() -> dict[str, str]:
    listed = load(examples.__name__, "word_kinds.toml").items()
    kinds = {stem: kind.upper() for kind, lines in listed for stem in stems(" ".join(lines))}
    return kinds | {"AMOUNT": "AMOUNT", "RATE": "RATE"}


def features(sentence: str) -> set[str]:
    words, known = stems(sentence), word_kinds()
    kinds = [known[word] for word in words if word in known]
    return {
        *words,
        *kinds,
        *map(" ".join, pairwise(words)),
        *map(" ".join, pairwise(known.get(word, word) for word in words)),
        *(f"{kind}>{later}" for at, kind in enumerate(kinds, 1) for later in kinds[at : at + KINDS_IN_VIEW]),
    }


class Tally:
    """How often each feature occurs in a set of sentences."""

    def __init__(self, counts: Counter[str]) -> None:
        self.counts, self.total = counts, counts.total()

    def log_likelihood(self, found: list[str], vocabulary: int) -> float:
        scale = self.total + SMOOTHING * vocabulary
        return sum(math.log((self.counts[feature] + SMOOTHING) / scale) for feature in found)


class Model:
    def __init__(self, violations: dict[str, list[str]], ordinary: list[str]) -> None:
        def counted(sentences: list[str]) -> Counter[str]:
            return Counter(feature for sentence in sentences for feature in features(folded(sentence)))

        self.checks = {check: Tally(counted(sentences)) for check, sentences in violations.items()}
        self.violating = Tally(sum((tally.counts for tally in self.checks.values()), Counter()))
        self.ordinary = Tally(counted(ordinary))
        self.vocabulary = self.violating.counts.keys() | self.ordinary.counts.keys()

    def strength(self, present: set[str]) -> float:
        """Features overlap, so the evidence of a long sentence is damped."""
        odds = self.likelihood(self.violating, present) - self.likelihood(self.ordinary, present)
        return odds / math.sqrt(len(present) or 1)

    def resemblance(self, sentence: str) -> Resemblance | None:
        present = features(sentence)
        if not (possible := [check for check in self.checks if present & SUBJECTS.get(check, present)]):
            return None
        nearest = max(possible, key=lambda check: self.likelihood(self.checks[check], present))
        return Resemblance(nearest, self.strength(present))

    def likelihood(self, tally: Tally, present: set[str]) -> float:
        return tally.log_likelihood(sorted(present & self.vocabulary), len(self.vocabulary))


@cache
def model() -> Model:
    return Model(load(examples.__name__, "violations.toml"), load(examples.__name__, "ordinary.toml")["ordinary"])
