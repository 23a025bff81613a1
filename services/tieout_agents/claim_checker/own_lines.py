"""Lines of the model beyond the canonical inputs, such as orders or stores, when a claim uses their very label."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tieout_agents.claim_checker.language.reading import Reading
from tieout_agents.claim_checker.language.words import mentions_in, topic_words, units_of
from tieout_shared.finance.timeline import Amount, months_of
from tieout_shared.layout import Line
from tieout_shared.layout.scales import own_scale, peak
from tieout_shared.vocabulary import Wording, wording_of

FILLER = re.compile(r"\([^)]*\)|\b(total|number of|no\. of|ending|closing|average|avg|blended|in \w+)\b|[#%:]", re.I)
LARGEST_RATE = 100


def bare(label: str) -> str:
    return " ".join(FILLER.sub(" ", label.replace("_", " ")).split())


def metric_named(label: str) -> str | None:
    """The metric that a label names, if it says nothing more."""
    return next((mention.metric for mention in mentions_in(label) if mention.end - mention.start == len(label)), None)


class OwnLines:
    """Indexed once, since a deck has many claims and a model many lines."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.all = [line for line in lines if not line.table.sheet.hidden and any(line.values)]
        self.by_metric: defaultdict[str, list[Line]] = defaultdict(list)
        self.by_words: defaultdict[frozenset[str], list[Line]] = defaultdict(list)
        self.by_wording: defaultdict[Wording, list[Line]] = defaultdict(list)
        metrics = {label: metric_named(bare(label)) for label in {line.label for line in self.all}}
        for line in self.all:
            self.by_wording[wording_of(line.label)].append(line)
            if metric := metrics[line.label]:
                self.by_metric[metric].append(line)
            elif words := topic_words(bare(line.label)):
                self.by_words[frozenset(words)].append(line)

    def named(self, reading: Reading) -> list[Line]:
        """Of labels that the claim's clause holds whole, the longest."""
        if reading.metric:
            return self.by_metric.get(reading.metric) or self.qualified(reading)
        said = topic_words(reading.clause)
        held = [words for words in self.by_words if words <= said]
        longest = max(map(len, held), default=0)
        return [line for words in held if len(words) == longest for line in self.by_words[words]]

    def qualified(self, reading: Reading) -> list[Line]:
        """Those labelled, in any language, as the claim words its metric, if that is more than one idea."""
        wording = wording_of(reading.wording + " %" * (reading.figure.unit == "percent"))
        return self.by_wording.get(wording, []) if len(wording.concepts) > 1 and not wording.unknown else []


def amounts_of(line: Line, reading: Reading, months: range, origin: int, money_scale: float | None) -> Iterator[Amount]:
    """Nothing says whether such a line is a flow, a balance or a rate, so each reading is offered."""
    within = [r for r in line.readings if set(months_of(r.period, origin * r.period.relative)) <= set(months)]
    if not within or len(months) != sum(r.period.length for r in within):
        return
    is_rate = reading.figure.unit in ("percent", "multiple", "months")
    is_money = reading.figure.unit == "money" or (reading.metric and "money" in units_of(reading.metric))
    if reading.figure.unit == "percent" and not reading.metric and peak(line) > LARGEST_RATE:
        return
    scale = (money_scale or own_scale(line) or line.table.scale) if is_money else 1
    total, cells = sum(r.value for r in within) * scale, tuple(str(r.cell) for r in within)
    if not is_rate:
        yield Amount(total, cells)
    yield Amount(within[-1].value * scale, cells[-1:])
    yield Amount(total / len(within), cells)
    if not is_money and not is_rate and line.table.scale > 1:
        # A heading's "in thousands" may cover counts too.
        yield Amount(within[-1].value * line.table.scale, cells[-1:])
