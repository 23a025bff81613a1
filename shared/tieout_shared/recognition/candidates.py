"""Weighs the evidence for each line that could stand for an input."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tieout_shared.caching import kept_with_its_argument
from tieout_shared.layout import Line, layout_of
from tieout_shared.recognition.identities import Proof, Statement, unlabelled_proofs
from tieout_shared.recognition.implied import implied, miscast
from tieout_shared.recognition.labels import senses_of
from tieout_shared.recognition.totals import is_added_into, is_narrow, summands, total_among
from tieout_shared.vocabulary import wording_of
from tieout_shared.workbook import Workbook

STATEMENT = {"revenue", "cogs", "gross_profit", "opex", "total_costs", "ebitda", "operating_income", "net_income"}
CORE = STATEMENT | {"cash", "mrr", "arr", "customers"}
"""A table is trusted the more of these it holds."""
SPLIT_BY_TEAM = ("payroll", "sales_marketing", "headcount")
SUMMED = ("revenue", "cogs", "opex", "mrr", "customers", "new_customers", *SPLIT_BY_TEAM)
PROVED_RANK, IMPLIED_RANK = 3, 4
"""For lines that no label states, on the scale of the vocabulary's ranks."""
MOST_RIVALS = 40


class Candidate(NamedTuple):
    line: Line
    score: float


@dataclass(frozen=True)
class Recognised:
    candidates: dict[str, list[Candidate]]
    """The lines that can stand for each name, the likeliest first."""
    sums: dict[str, list[Line]]
    """For a name that has no line of its own, the lines that add up to it."""

    def lines_for(self, name: str) -> list[Line]:
        return [candidate.line for candidate in self.candidates.get(name, ())]


@kept_with_its_argument
def recognise(workbook: Workbook) -> Recognised:
    layout = layout_of(workbook)
    senses = senses_of(layout.lines)
    statements = [Statement(table, senses) for table in dict.fromkeys(line.table for line in senses)]
    proved = dict.fromkeys(proof for statement in statements for proof in statement.proofs())
    stated = {
        Proof(name, line): sense.rank
        for line in senses
        for name, sense in senses[line].items()
        if sense.strength == "means"
    }
    if not any(name in CORE for name, _ in stated):
        proved |= dict.fromkeys(proof for table in layout.tables[:MOST_RIVALS] for proof in unlabelled_proofs(table))
    ranks = dict.fromkeys(proved, PROVED_RANK) | stated
    ranks = dict.fromkeys(implied(statements, ranks, proved), IMPLIED_RANK) | ranks
    for wrong in (*miscast(ranks, proved), *(proof for statement in statements for proof in statement.misnomers())):
        ranks.pop(wrong, None)
    richness = Counter(
        table for table, _ in {(line.table, name) for name, line in ranks if name in CORE and any(line.values)}
    )
    candidates: dict[str, list[Candidate]] = {}
    for proof, rank in ranks.items():
        score = merit(proof.line) - rank + 3 * (proof in proved) + min(richness[proof.line.table], 6)
        score -= 6 * is_narrow(*proof)
        candidates.setdefault(proof.name, []).append(Candidate(proof.line, score))
    candidates = {name: ranked(rivals) for name, rivals in candidates.items()}
    return Recognised(candidates, sums_for(statements, candidates))


def merit(line: Line) -> float:
    """Totals, detail and length count for a line; side scenarios and empty rows count against it."""
    table, label = line.table, wording_of(line.label).concepts
    setting = {
        concept
        for text in (table.sheet.name, line.heading, line.label, *table.captions[:4])
        if len(text) < 50
        for concept in wording_of(text).concepts
    }
    filled = sum(map(bool, line.values))
    return (
        2 * bool(label & {"total", "closing"})
        + (1.5 * math.log2(min(len(line.values), 60)) if filled else -1)
        + {1: 2, 3: 1}.get(table.axis.length, 0)
        - 3 * (len(line.values) < len(table.axis.periods) / 4)
        + (1 if "base" in setting else -4 if "scenario" in setting else 0)
    )


def ranked(rivals: list[Candidate]) -> list[Candidate]:
    """A line that a rival's formula adds up with others is only a part of it."""
    rivals.sort(key=precedence)
    best = [rival.line for rival in rivals[:MOST_RIVALS]]
    parts = {line for line in best if any(is_added_into(line, other) for other in best)}
    for table in {line.table for line in best}:
        neighbours = [line for line in best if line.table is table]
        parts |= set(neighbours) - {total} if (total := total_among(neighbours)) else repeated(neighbours)
    judged = (Candidate(line, score - 6 * (line in parts)) for line, score in rivals)
    return sorted(judged, key=precedence)


def repeated(lines: list[Line]) -> set[Line]:
    """One label with three sets of numbers, or under three proper names, is given for each segment or scenario."""
    kinds = {(line.label, line.heading if wording_of(line.heading).unknown else "", *line.values) for line in lines}
    versions = Counter(kind[0] for kind in kinds)
    return {line for line in lines if versions[line.label] > 2}


def precedence(candidate: Candidate) -> tuple[float, int, int]:
    return -candidate.score, candidate.line.table.number, candidate.line.index


def sums_for(statements: list[Statement], candidates: dict[str, list[Candidate]]) -> dict[str, list[Line]]:
    sums: dict[str, list[Line]] = {}
    for name in SUMMED:
        groups = [lines for statement in statements if (lines := summands(name, statement))]
        best = max(groups, key=lambda lines: merit(lines[0]), default=None)
        own = candidates[name][0].line if name in candidates else None
        if best and (own is None or (own in best and name in SPLIT_BY_TEAM)):
            sums[name] = best
    return sums
