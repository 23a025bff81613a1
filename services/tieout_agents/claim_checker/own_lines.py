"""Lines of the model beyond the canonical inputs, such as orders or stores, when a claim uses their very label."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tieout_agents.claim_checker.language.reading import Reading
from tieout_agents.claim_checker.language.words import mentions_in, topic_words, units_of
from tieout_shared.finance.timeline import Amount, months_of
from tieout_shared.layout import Line

FILLER = re.compile(
    r"\([^)]*\)|\b(total|number of|no\. of|ending|closing|average|avg|blended|ratio|in \w+)\b|[#%:]", re.I
)


@lru_cache(maxsize=4096)
def metric_named(label: str) -> str | None:
    """The metric that a label names, if it says nothing more."""
    bare = " ".join(FILLER.sub(" ", label.replace("_", " ")).split())
    whole = (mention.metric for mention in mentions_in(bare) if mention.end - mention.start == len(bare))
    return next(whole, None)


def lines_named(reading: Reading, lines: dict[str, list[Line]]) -> list[Line]:
    """`lines` is by label. Of labels that the claim's clause holds whole, the longest."""
    if reading.metric:
        return [line for label, same in lines.items() if metric_named(label) == reading.metric for line in same]
    said = topic_words(reading.clause)
    sizes = {label: len(words) for label in lines if (words := topic_words(FILLER.sub(" ", label))) and words <= said}
    unknown = {label: size for label, size in sizes.items() if not metric_named(label)}
    return [line for label, size in unknown.items() if size == max(unknown.values()) for line in lines[label]]


def amounts_of(line: Line, reading: Reading, months: range, origin: int, money_scale: float) -> Iterator[Amount]:
    """Nothing says whether such a line is a flow, a balance or a rate, so each reading is offered."""
    within = [r for r in line.readings if set(months_of(r.period, origin * r.period.relative)) <= set(months)]
    if not within or len(months) != sum(r.period.length for r in within):
        return
    is_rate = reading.figure.unit in ("percent", "multiple", "months")
    is_money = reading.figure.unit == "money" or (reading.metric and "money" in units_of(reading.metric))
    scale = money_scale if is_money else 1
    total, cells = sum(r.value for r in within) * scale, tuple(str(r.cell) for r in within)
    if not is_rate:
        yield Amount(total, cells)
    yield Amount(within[-1].value * scale, cells[-1:])
    yield Amount(total / len(within), cells)
    if not is_money and not is_rate and line.table.scale > 1:
        # A heading's "in thousands" may cover counts too.
        yield Amount(within[-1].value * line.table.scale, cells[-1:])
