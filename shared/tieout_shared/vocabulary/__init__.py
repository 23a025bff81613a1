"""What labels mean. The words are in `lines.toml`."""

import re
from functools import cache, lru_cache
from typing import Literal

from tieout_shared import datafiles

Unit = Literal["money", "cost", "count", "rate", "number"]
Group = Literal["series", "facts"]
NOISE = re.compile(r"\([^)]*\)|[^\w%&/]+|_")


def normalised(label: str) -> str:
    return " ".join(NOISE.sub(" ", label.casefold()).split())


def unit_of(group: Group, name: str) -> Unit | None:
    unit: Unit | None = datafiles.load(__name__, "lines.toml")[group].get(name, {}).get("unit")
    return unit


@cache
def patterns(group: Group) -> list[tuple[str, list[re.Pattern[str]]]]:
    entries = datafiles.load(__name__, "lines.toml")[group]
    return [(name, [re.compile(words) for words in entry["labels"]]) for name, entry in entries.items()]


@lru_cache(maxsize=8192)
def meanings(group: Group, label: str) -> dict[str, int]:
    """The names that a label can stand for, each with a rank: 0 is the clearest wording."""
    text = normalised(label)
    if "%" in label and group == "series":
        text += " %"
    return {
        name: rank
        for name, wordings in patterns(group)
        if (rank := next((n for n, wording in enumerate(wordings) if wording.fullmatch(text)), None)) is not None
    }
