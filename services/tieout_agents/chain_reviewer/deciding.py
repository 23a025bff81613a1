"""Decides one criterion. It passes only if every word of it belongs to a wording that a check knows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tieout_agents.chain_reviewer.checks import CHECKS
from tieout_agents.chain_reviewer.checks.wording import Check, Undecided
from tieout_agents.chain_reviewer.evidence import Evidence, Unmet
from tieout_contracts.audits.accept import CriterionResult

MOST_PIECES, LONGEST_CLAUSE = 16, 400
JOINT = re.compile(r"(?:[,;.] |[,;]? (?:and|but|&|plus) )(?:and )?(?:also )?", re.IGNORECASE)
LEAD_IN = re.compile(r"(?:please )?(?:ensure|verify|check|confirm|make sure|require)(?: that)? ", re.IGNORECASE)
VAGUE = re.compile(
    r"\b(good|great|nice|fine|clean|tidy|elegant|readable|maintainable|idiomatic|robust|solid|decent|better|improved"
    r"|reasonabl[ey]|(adequate|appropriate|sufficient|proper|quick)(ly)?|acceptable|enough|(?<!as )well|quality"
    r"|best practices?|fast|efficient|performant|scalable|intuitive|user-friendly|(?<!at )most(ly)?"
    r"|as (needed|expected)|etc)\b",
    re.IGNORECASE,
)


class Decision(NamedTuple):
    result: CriterionResult
    is_open: bool
    """Code found nothing against it, but did not understand all of it."""


def decide(criterion: str, evidence: Evidence) -> Decision:
    verified, blocking, unknown, hints = [], [], [], []
    for clause, wording in clauses(criterion):
        try:
            if not wording:
                raise Undecided("Reword it, or let Claude judge it.")
            verified.append(wording[0].decide(wording[1], evidence))
        except Unmet as unmet:
            blocking.append(str(unmet))
        except Undecided as undecided:
            unknown.append(clause)
            hints.append(str(undecided))
    if vague := VAGUE.search(" ".join(unknown)):
        blocking.append(f"It is vague: “{vague[0]}” has no measure. Say what the evidence must show.")
    is_open = bool(unknown) and not blocking
    if unknown and not vague:
        blocking.append(f"Code cannot decide “{', '.join(unknown)}”. {hints[0]}")
    feedback = " ".join(" ".join(dict.fromkeys(blocking or verified)).split())
    return Decision(CriterionResult(criterion=criterion, passed=not blocking, feedback=feedback), is_open)


def clauses(criterion: str) -> Iterator[tuple[str, tuple[Check, re.Match[str]] | None]]:
    """Cuts at commas and conjunctions, taking the longest run of pieces that is a known wording."""
    text = " ".join(criterion.replace("’", "'").split()).rstrip(".!;")
    joints = list(JOINT.finditer(text))[:MOST_PIECES]
    starts, ends = [0, *(joint.end() for joint in joints)], [*(joint.start() for joint in joints), len(text)]
    first = 0
    while first < len(starts):
        for last in reversed(range(first, len(ends))):
            clause = text[starts[first] : ends[last]]
            if wording := wording_of(clause):
                break
        yield clause, wording
        first = last + 1


def wording_of(clause: str) -> tuple[Check, re.Match[str]] | None:
    if lead_in := LEAD_IN.match(clause):
        clause = clause[lead_in.end() :]
    matches = ((check, check.match(clause)) for check in CHECKS if len(clause) <= LONGEST_CLAUSE)
    return next(((check, match) for check, match in matches if match), None)
