"""Claude labels the passages. A CORRECT stands only on a quotation that the passage holds."""

from collections.abc import Sequence

from pydantic import BaseModel

from tieout_contracts.audits.judge import GivenPassage, Label, PassageJudgment
from tieout_shared import claude
from tieout_shared.agent import Run

INSTRUCTIONS = """Judge each passage as evidence for the question.
CORRECT: it directly holds what the answer needs, or one of the figures that the answer is calculated from, for the
right entity, line item and period. Mentioning the topic is not enough, and neither is the right statement for
another year. PARTIAL: useful context, with no direct answer. IRRELEVANT: neither.
Give one judgment for every chunk_id, with a reason of one sentence. For CORRECT, copy into `quotation` the whole row or
sentence that holds the answer, exactly as the passage has it. Do not answer the question."""
SHORTEST_QUOTATION = 2
"""In words. A single word is in too many passages to prove anything."""


class ProposedLabel(BaseModel):
    chunk_id: str
    label: Label
    reason: str
    quotation: str


class ProposedLabels(BaseModel):
    judgments: list[ProposedLabel]


def checked(proposal: ProposedLabel, passage: GivenPassage) -> PassageJudgment:
    label, reason = proposal.label, proposal.reason
    long_enough = len(proposal.quotation.split()) >= SHORTEST_QUOTATION
    span = claude.quoted_span(proposal.quotation, passage.text) if long_enough else None
    if label == "CORRECT" and not span:
        label, reason = "PARTIAL", "Claude called it correct, but gave no quotation that the passage holds."
    lines = (passage.text[slice(*span)],) if span else ()
    return PassageJudgment(chunk_id=passage.chunk_id, label=label, reason=reason, lines=lines)


def labelled_by_claude(question: str, passages: Sequence[GivenPassage], run: Run) -> list[PassageJudgment]:
    given = [passage.model_dump(include=set(GivenPassage.model_fields), exclude_none=True) for passage in passages]
    answer = claude.ask(run, ProposedLabels, INSTRUCTIONS, {"question": question, "passages": given})
    proposals = {proposal.chunk_id: proposal for proposal in answer.judgments}
    if any(passage.chunk_id not in proposals for passage in passages):
        raise claude.ClaudeUnavailable("Claude's labels were not used, since it left a passage out.")
    return [checked(proposals[passage.chunk_id], passage) for passage in passages]
