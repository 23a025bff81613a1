"""Claude judges what code could not. A pass counts only with a quotation that is in the evidence."""

from pydantic import BaseModel

from tieout_agents.chain_reviewer.evidence import Evidence
from tieout_contracts.audits.accept import CriterionResult
from tieout_shared.agent import Run
from tieout_shared.claude import ClaudeUnavailable, ask, quoted_span

SHORTEST_QUOTATION, LONGEST_SHOWN = 12, 200
INSTRUCTIONS = """You are the last reviewer of a hand-off. Judge each numbered criterion from the evidence alone.
Approving bad work is far worse than sending good work back. A criterion is met only if the evidence shows every part
of it. It is not met if it is vague, or if the evidence is silent, partial or merely claims it, as a comment may.
For one that is met, name the file and copy the passage that shows it, exactly. Give a reason of one sentence."""


class Opinion(BaseModel):
    number: int
    reason: str
    met: bool
    file: str
    quotation: str


class Opinions(BaseModel):
    opinions: list[Opinion]


def second_opinions(rows: list[CriterionResult], evidence: Evidence, run: Run) -> dict[str, CriterionResult]:
    """By criterion. Summaries are not sent, since their claims are not evidence."""
    try:
        if evidence.unreadable or not evidence.quotable:
            raise ClaudeUnavailable("Claude was not asked, since evidence is missing or unreadable.")
        material = {
            "criteria": [{"number": number, "text": row.criterion} for number, row in enumerate(rows, 1)],
            "evidence": [{"file": name, "text": text} for name, text in evidence.quotable],
        }
        opinions = ask(run, Opinions, INSTRUCTIONS, material).opinions
    except ClaudeUnavailable as error:
        return {row.criterion: standing(row, str(error)) for row in rows}
    return {
        row.criterion: checked(row, [opinion for opinion in opinions if opinion.number == number], evidence)
        for number, row in enumerate(rows, 1)
    }


def checked(row: CriterionResult, opinions: list[Opinion], evidence: Evidence) -> CriterionResult:
    if len(opinions) != 1:
        return standing(row, "Claude gave no single answer.")
    [opinion] = opinions
    feedback = f"Claude: {shown(opinion.reason)}"
    if opinion.met:
        is_there = any(
            name == opinion.file and quoted_span(opinion.quotation, text) for name, text in evidence.quotable
        )
        if not is_there or len("".join(opinion.quotation.split())) < SHORTEST_QUOTATION:
            return standing(row, "Claude would pass it, but gave no quotation that is in the evidence.")
        feedback += f" {opinion.file} has “{shown(opinion.quotation)}”."
    return CriterionResult(criterion=row.criterion, passed=opinion.met, feedback=feedback, decided_by="claude")


def standing(row: CriterionResult, why: str) -> CriterionResult:
    return row.model_copy(update={"feedback": f"{row.feedback} {why}"})


def shown(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= LONGEST_SHOWN else f"{line[:LONGEST_SHOWN]}…"
