"""Weighs the evidence for each line that could stand for an input."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tieout_shared.layout import Line, layout_of
from tieout_shared.recognition.identities import (
    Proof,
    Statement,
    unlabelled_proofs,
)
from tieout_shared.recognition.labels import possible_senses, without_ratios
from tieout_shared.recognition.totals import is_added_into, summands, total_among
from tieout_shared.vocabulary import wording_of
from tieout_shared.workbook import Workbook

CORE = {
    "revenue",
    "cogs",
    "gross_profit",
    "opex",
    "total_costs",
    "ebitda",
    "operating_income",
    "net_income",
    "cash",
    "mrr",
    "arr",
    "customers",
}
SOLE_PART_IS_WHOLE = {"revenue", "mrr", "arr", "net_income", "gross_profit"}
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


@lru_cache(maxsize=2)
def recognise(workbook: Workbook) -> Recognised:
    layout = layout_of(workbook)
    senses = without_ratios({line: found for line in layout.lines if (found := possible_senses(line))})
    if any(not line.table.sheet.hidden and found.keys() & {"revenue", "mrr"} for line, found in senses.items()):
        # Hidden sheets hold leftovers more often than inputs.
        senses = {line: found for line, found in senses.items() if not line.table.sheet.hidden}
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
    ranks = dict.fromkeys(proved, 3) | stated
    for misnomer in (proof for statement in statements for proof in statement.misnomers()):
        ranks.pop(misnomer, None)
    ranks |= {proof: 4 for proof in implied(statements, ranks) if proof not in ranks}
    ranks = {proof: rank for proof, rank in ranks.items() if not miscast(proof, proved, ranks)}
    richness = Counter(
        table for table, _ in {(line.table, name) for name, line in ranks if name in CORE and any(line.values)}
    )
    candidates: dict[str, list[Candidate]] = {}
    for proof, rank in ranks.items():
        score = merit(proof.line) - rank + 3 * (proof in proved) + min(richness[proof.line.table], 6)
        candidates.setdefault(proof.name, []).append(Candidate(proof.line, score))
    candidates = {name: ranked(rivals) for name, rivals in candidates.items()}
    return Recognised(candidates, sums_for(statements, candidates))


def implied(statements: list[Statement], known: dict[Proof, int]) -> Iterator[Proof]:
    """Lines whose label is too narrow or too wide, where their table leaves no other reading."""
    has_cogs = any(name == "cogs" for name, _ in known)
    present = {(name, line.table) for name, line in known}
    anywhere = {name for name, _ in known}
    for statement in statements:
        for name, lines in statement.named.items():
            parts = [line for line in lines if statement.senses[line][name].strength == "parts"]
            totals = [line for line in parts if "total" in wording_of(line.label).concepts]
            if name != "total_costs" and (total := total_among(parts)):
                yield Proof(name, total)
            elif len(totals) == 1 and name in SOLE_PART_IS_WHOLE | {"cogs", "opex"} and name not in anywhere:
                yield Proof(name, totals[0])
            elif (
                len(parts) == 1
                and name in SOLE_PART_IS_WHOLE
                and name not in anywhere
                and not summands(name, statement)
            ):
                yield Proof(name, parts[0])
        if ("opex", statement.table) not in present:
            gross = [line.index for line in statement.suggested("gross_profit") if statement.says(line, "gross_profit")]
            for line in statement.suggested("total_costs"):
                below_gross = gross and line.index > gross[0] and Proof("total_costs", line) not in statement.proofs()
                if statement.says(line, "total_costs") and (
                    below_gross or not (has_cogs or "gross_profit" in anywhere)
                ):
                    yield Proof("opex", line)


def miscast(proof: Proof, proved: dict[Proof, None], known: dict[Proof, int]) -> bool:
    """ "Expenses" under gross profit leaves out the cost of sales, and "Operating expenses" may take it in."""
    name, line = proof
    if name not in ("opex", "total_costs") or proof in proved:
        return False
    has_cogs = any(other == "cogs" and cogs.table is line.table and any(cogs.values) for other, cogs in known)
    if name == "total_costs":
        return has_cogs and Proof("opex", line) in known
    return has_cogs and Proof("total_costs", line) in proved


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
    """One label with three or more sets of numbers in a table is given for each segment or scenario."""
    versions = Counter(label for label, _ in {(line.label, tuple(line.values)) for line in lines})
    return {line for line in lines if versions[line.label] > 2}


def precedence(candidate: Candidate) -> tuple[float, int, int]:
    return -candidate.score, candidate.line.table.number, candidate.line.index


def sums_for(statements: list[Statement], candidates: dict[str, list[Candidate]]) -> dict[str, list[Line]]:
    sums: dict[str, list[Line]] = {}
    for name in (
        "revenue",
        "cogs",
        "opex",
        "mrr",
        "payroll",
        "sales_marketing",
        "customers",
        "new_customers",
        "headcount",
    ):
        groups = [lines for statement in statements if (lines := summands(name, statement))]
        best = max(groups, key=lambda lines: merit(lines[0]), default=None)
        own = candidates[name][0].line if name in candidates else None
        if best and (own is None or own in best):
            sums[name] = best
    return sums
