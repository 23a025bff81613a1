"""What labels mean. `words.toml` turns words into concepts, and `lines.toml` turns concepts into inputs."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from tieout_shared import datafiles
from tieout_shared.vocabulary.words import Wording, wording_of

__all__ = ["Sense", "Wording", "is_stock", "meanings", "names", "normalised", "senses", "unit_of", "wording_of"]

Unit = Literal["money", "cost", "price", "count", "loss", "rate", "number"]
Group = Literal["series", "facts", "columns"]
Strength = Literal["means", "hints", "parts"]
STRENGTHS: tuple[Strength, ...] = ("means", "hints", "parts")
INCIDENTAL = frozenset({"actual", "forecast", "base"})
INCIDENTAL_TO_SERIES = INCIDENTAL | {"month", "quarter", "year", "period", "scenario"}
DECISIVE = frozenset(
    {"rate", "growth", "cumulative", "new", "churn", "opening", "change", "average", "pretax", "per", "unearned"}
    | {"adjusted", "number"}
)
"""Concepts that change a label's meaning even from inside brackets."""
ASIDE = re.compile(r"[(\[（【]([^)\]）】]*)[)\]）】]?")
QUALIFIER = re.compile(
    r"\s(?:(?:ex[ck]l|in[ck]l)(?:uding|usive)?|net of|(?:attributable|available) to)\b(?!.*(?:controlling|minorit))",
    re.IGNORECASE,
)
NOISE = re.compile(r"\([^)]*\)|[^\w%&/]+|_")
LONGEST_LABEL = 120
MOST_UNKNOWN = 3


class Sense(NamedTuple):
    strength: Strength
    """`means`: the label says so. `hints`: it may. `parts`: it names some of it, as "Licence revenue" does."""
    rank: int
    """0 is the clearest wording."""

    @property
    def order(self) -> tuple[int, int]:
        return STRENGTHS.index(self.strength), self.rank


class Rule(NamedTuple):
    name: str
    sense: Sense
    needs: frozenset[str]
    allows: frozenset[str]


def normalised(label: str) -> str:
    """In lower case, without brackets or punctuation."""
    return " ".join(NOISE.sub(" ", label.casefold()).split())


def unit_of(group: Group, name: str) -> Unit | None:
    unit: Unit | None = datafiles.load(__name__, "lines.toml")[group].get(name, {}).get("unit")
    return unit


def names(group: Group) -> list[str]:
    return list(datafiles.load(__name__, "lines.toml")[group])


def is_stock(name: str) -> bool:
    """A balance at a date, as against a flow over a period."""
    return bool(datafiles.load(__name__, "lines.toml")["series"].get(name, {}).get("stock"))


@cache
def rules(group: Group) -> list[Rule]:
    return [
        Rule(
            name,
            Sense(strength, rank),
            frozenset(word for word in words.split() if not word.endswith("?")),
            frozenset(words.replace("?", "").split()) | (INCIDENTAL_TO_SERIES if group == "series" else INCIDENTAL),
        )
        for name, entry in datafiles.load(__name__, "lines.toml")[group].items()
        for strength in STRENGTHS
        for rank, words in enumerate(entry.get(strength, ()))
    ]


@lru_cache(maxsize=4096)
def matches(group: Group, wording: Wording) -> tuple[tuple[str, Sense], ...]:
    if not wording.concepts or wording.unknown > MOST_UNKNOWN:
        return ()
    return tuple(
        (rule.name, Sense("parts", rule.sense.rank) if wording.unknown else rule.sense)
        for rule in rules(group)
        if rule.needs <= wording.concepts <= rule.allows and not (wording.unknown and rule.sense.strength == "hints")
    )


def readings(group: Group, label: str) -> Iterator[tuple[str, Sense]]:
    """The label whole; then without its brackets or its closing clause; then each side of an equals sign."""
    yield from matches(group, wording_of(label))
    if asides := ASIDE.findall(label):
        aside, head = wording_of(" ".join(asides)), wording_of(ASIDE.sub(" ", label))
        # Brackets may hold a formula or a remark, whose words say nothing about the line itself.
        is_remark = aside.unknown + len(aside.concepts) > 2 or re.search(r"\d ?%", label)
        if is_remark or not aside.concepts & DECISIVE or group != "series":
            yield from ((name, sense._replace(rank=sense.rank + 1)) for name, sense in matches(group, head))
    if group == "series" and (clause := QUALIFIER.search(bare := ASIDE.sub(" ", label))):
        head = wording_of(bare[: clause.start()])
        yield from ((name, sense._replace(rank=sense.rank + 2)) for name, sense in matches(group, head))
    if "=" in ASIDE.sub("", label).strip(" ="):
        first, *others = (wording_of(side) for side in label.strip(" =").split("="))
        yield from matches(group, first)
        yield from (match for side in others for match in matches(group, side) if not re.search(r"=.*[-+×*/−]", label))


@lru_cache(maxsize=16384)
def senses(group: Group, label: str) -> dict[str, Sense]:
    found: dict[str, Sense] = {}
    if len(label) <= LONGEST_LABEL and wording_of(label).concepts:
        for name, sense in sorted(readings(group, label), key=lambda reading: reading[1].order):
            found.setdefault(name, sense)
    return found


def meanings(group: Group, label: str) -> dict[str, int]:
    """The names that a label states outright, each with a rank: 0 is the clearest wording."""
    return {name: sense.rank for name, sense in senses(group, label).items() if sense.strength == "means"}
