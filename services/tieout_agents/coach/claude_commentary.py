"""The commentary that Claude writes, kept only if every number in it is the payload's."""

from tieout_contracts.analyses import Coaching
from tieout_contracts.audits.review import CoachingPayload
from tieout_contracts.base import Contract
from tieout_shared import claude
from tieout_shared.agent import Run
from tieout_shared.review_gates import untraced_numbers

INSTRUCTIONS = """You coach a startup's founder on the review of their financial model, before investors see it.
Write a one-sentence headline, the real strengths, the single best fix, the questions that investors will ask, and the
gaps in the data. Be plain and specific. Quote a number only in digits, exactly as the material writes it, and compute
none. Where the basis is "plan", nothing has been achieved yet."""


class Commentary(Contract):
    headline: str
    strengths: list[str]
    best_fix: str
    investor_questions: list[str]
    data_gaps: list[str]


def rewritten(own: Coaching, payload: CoachingPayload, run: Run) -> Coaching:
    try:
        reply = claude.ask(run, Commentary, INSTRUCTIONS, payload.model_dump(mode="json", exclude={"stamp"}))
    except claude.ClaudeUnavailable as cause:
        return own.model_copy(update={"notes": (f"{cause} Code wrote the commentary.",)})
    written = Coaching(stamp=own.stamp, author="claude", **dict(reply))
    sentences = written.sentences()
    if untraced_numbers(sentences, payload) or any(map(claude.spells_a_number, sentences)):
        note = "Claude's commentary quoted a number that the review does not hold, so code wrote this one."
    elif not written.headline.strip():
        note = "Claude's commentary had no headline, so code wrote this one."
    else:
        return written
    return own.model_copy(update={"notes": (note,)})
