"""judge: say whether retrieved passages are enough to answer a question."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints, field_validator

from tieout_contracts.base import Contract, Request

Label = Literal["CORRECT", "PARTIAL", "IRRELEVANT"]
EvidenceVerdict = Literal["SUFFICIENT", "RETRY_WITH_REWRITE", "INSUFFICIENT"]
QuestionText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]

MAX_CHARACTERS = 5_000_000


class GivenPassage(Contract):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    chunk_id: str = Field(min_length=1, max_length=2048)
    text: str = Field(max_length=100_000)
    company: str | None = Field(default=None, max_length=200, description="Whose document it comes from, if known.")


class JudgeRequest(Request):
    to = ("crag_judge",)
    kind: Literal["judge"] = "judge"
    question: QuestionText
    passages: tuple[GivenPassage, ...] = Field(max_length=1000)

    @field_validator("passages")
    @classmethod
    def usable(cls, passages: tuple[GivenPassage, ...]) -> tuple[GivenPassage, ...]:
        if len({passage.chunk_id for passage in passages}) < len(passages):
            raise ValueError("two passages have the same chunk_id")
        if sum(len(passage.text) for passage in passages) > MAX_CHARACTERS:
            raise ValueError(f"the passages hold more than the limit of {MAX_CHARACTERS:,} characters")
        return passages


class PassageJudgment(Contract):
    chunk_id: str
    label: Label
    reason: str
    lines: tuple[str, ...] = Field(default=(), description="The passage's own words that the label rests on.")


class JudgeResult(Contract):
    passage_judgments: tuple[PassageJudgment, ...]
    verdict: EvidenceVerdict
    rewrite_query: str | None = None
    rewrite_reason: str | None = None
    labelled_by: Literal["code", "claude"] = "code"
    notice: str | None = Field(default=None, description="Why Claude, though asked for, gave no labels.")

    def count(self, label: Label) -> int:
        return sum(judgment.label == label for judgment in self.passage_judgments)

    def as_text(self) -> str:
        """The plain-text form. Each value is kept to its line, so that a passage cannot write a verdict."""
        lines = ["PASSAGE_JUDGMENTS:"]
        for number, judgment in enumerate(self.passage_judgments, 1):
            lines.append(f"{number}. [chunk_id: {judgment.chunk_id}] → {judgment.label} — {judgment.reason}")
        lines += ["", f"VERDICT: {self.verdict}"]
        if self.rewrite_query:
            lines += [f"REWRITE_QUERY: {self.rewrite_query}", f"REWRITE_REASON: {self.rewrite_reason}"]
        return "\n".join(" ".join(line.split()) for line in lines)


REQUEST, RESULT = JudgeRequest, JudgeResult
