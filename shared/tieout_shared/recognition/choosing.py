"""Chooses among the candidates for each input, and joins a timeline that is split across tables."""

from dataclasses import dataclass

from tieout_shared.caching import kept_with_its_argument
from tieout_shared.layout import Line
from tieout_shared.recognition.candidates import MOST_RIVALS, Candidate, precedence, recognise
from tieout_shared.recognition.totals import shared_figures
from tieout_shared.workbook import Workbook
from tieout_shared.workbook.graph import Precedents

ANCHORS = ("revenue", "mrr", "net_income", "cash")
DIFFERENT = 0.05


@dataclass(frozen=True)
class Chosen:
    lines: list[Line]
    """One line, or its pieces in time order."""
    coarser: Line | None
    """The same line by the quarter or the year, where that runs on further."""
    rivals: list[Line]
    """Lines that are just as likely, and say something else."""


@kept_with_its_argument
def choose(workbook: Workbook) -> dict[str, Chosen]:
    """Other things equal, the inputs come from one table, and so from one scenario."""
    found = recognise(workbook).candidates
    chosen = {
        name: chosen_from(name, found[name], workbook) for name in [name for name in ANCHORS if name in found][:1]
    }
    tables = [line.table for choice in chosen.values() for line in choice.lines[:1]]
    for name in found.keys() - chosen.keys():
        nearness = (
            Candidate(
                line, score + 0.7 * sum((line.table is table) + (line.table.sheet is table.sheet) for table in tables)
            )
            for line, score in found[name]
        )
        chosen[name] = chosen_from(name, sorted(nearness, key=precedence), workbook)
    return {name: chosen[name] for name in found}


def chosen_from(name: str, candidates: list[Candidate], workbook: Workbook) -> Chosen:
    top, lines = candidates[0], [candidate.line for candidate in candidates]
    # Quarters that begin years into the model are a side note on recent results.
    soon = top.line.table.axis.first.start + 24
    finer = [
        line
        for line in lines[:MOST_RIVALS]
        if (line.table.axis.length == 1 or line.table.axis.first.start <= soon) and rolls_up(name, line, top.line)
    ]
    tied = (
        [min(finer, key=lambda line: line.table.axis.length)]
        if finer
        else [line for line, score in candidates[:MOST_RIVALS] if score > top.score - 0.01]
    )
    pieces, *others = survivors([joined(line, lines) for line in tied], workbook)
    end = pieces[-1].readings[-1].period
    coarser = (
        line
        for line in lines[:MOST_RIVALS]
        if (last := line.readings[-1].period).relative == end.relative
        and last.start > end.end
        and rolls_up(name, pieces[0], line)
    )
    rivals = dict.fromkeys(other[0] for other in others if contradicts(other[0], pieces[0]))
    return Chosen(pieces, next(coarser, None), list(rivals))


def survivors(tied: list[list[Line]], workbook: Workbook) -> list[list[Line]]:
    """Among equals, the longest timeline wins, and a line gives way to one that is computed from it."""
    longest = max(tied, key=len)
    tied = [longest, *(pieces for pieces in tied if len(pieces) == len(longest) and set(pieces).isdisjoint(longest))]
    if not any(contradicts(pieces[0], tied[0][0]) for pieces in tied):
        return tied
    sources = {pieces[0]: Precedents(workbook, pieces[0].cells[-1:]) for pieces in tied}

    def is_superseded(line: Line) -> bool:
        return any(
            other is not line and line.cells[-1] in feeds and is_larger(other, line) for other, feeds in sources.items()
        )

    return [pieces for pieces in tied if not is_superseded(pieces[0])]


def is_larger(one: Line, other: Line) -> bool:
    return abs(sum(one.values)) > abs(sum(other.values))


def rolls_up(name: str, fine: Line, coarse: Line) -> bool:
    return fine.table.axis.length < coarse.table.axis.length and shared_figures(name, fine, coarse) > 0


def joined(line: Line, lines: list[Line]) -> list[Line]:
    """Adds the lines that end just before it starts, or start just after it ends, those with its label first."""
    axis = line.table.axis
    alike = [
        other
        for other in sorted(lines, key=lambda other: (other.label != line.label, other.table.number))
        if (other.table.axis.length, other.table.axis.first.relative) == (axis.length, axis.first.relative)
        and (other.label == line.label or is_comparable(other, line))
    ][::-1]
    starting = {other.readings[0].period.start: other for other in alike}
    starting |= {other.table.axis.first.start: other for other in alike}
    ending = {other.readings[-1].period.end: other for other in alike}
    pieces = [line]
    while after := starting.get(pieces[-1].readings[-1].period.end + 1):
        pieces.append(after)
    while before := ending.get(pieces[0].table.axis.first.start - 1):
        pieces.insert(0, before)
    return pieces


def is_comparable(one: Line, other: Line) -> bool:
    """Differently labelled pieces must meet at about the same level."""
    first, second = sorted((one, other), key=lambda line: line.table.axis.first)
    return 0.5 * abs(first.values[-1]) <= abs(second.values[0]) <= 2 * abs(first.values[-1])


def contradicts(one: Line, other: Line) -> bool:
    values = {reading.period: reading.value for reading in other.readings}
    pairs = [(abs(reading.value), abs(values[reading.period])) for reading in one.readings if reading.period in values]
    return sum(abs(a - b) for a, b in pairs) > DIFFERENT * sum(max(pair) for pair in pairs)
