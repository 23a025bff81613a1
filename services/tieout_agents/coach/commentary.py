"""The commentary that code writes."""

from tieout_contracts.analyses import Coaching
from tieout_contracts.audits.review import CoachingPayload

VERDICTS = {
    "strong": "is ready for investors",
    "solid": "is solid, with a few gaps to close",
    "needs_work": "needs work before investors see it",
    "major_revision": "needs a major revision",
}
QUESTIONS = {
    "CASH_24": "What will you cut if the next round comes late?",
    "STRUCT_08": "Which of your numbers change once the broken formulas are repaired?",
    "CASH_23": "How did you arrive at your runway?",
    "UNIT_10": "How many customers, at what price, does the revenue line need?",
    "UNIT_11": "What churn have you seen so far, and why will it hold?",
    "UNIT_14": "What does it cost to serve one more customer?",
    "UNIT_15": "What is CAC once sales and marketing salaries are counted?",
    "UNIT_16": "How soon does a customer pay back what it cost to win?",
    "CASH_20": "Whom will you hire, and when?",
    "CASH_27": "Why do costs stay so low while revenue grows?",
    "STRUCT_04": "What does your downside case look like?",
    "BRIDGE_36": "What will this round let you prove?",
}


def commentary(payload: CoachingPayload) -> Coaching:
    headline = f"{payload.company}’s model {VERDICTS[payload.overall]}: it scores {payload.score_pct}%."
    if payload.blocking_errors:
        headline = (
            f"{payload.company}’s model scores {payload.score_pct}%, but a formula error reaches revenue or cash."
        )
    if payload.planning_runway:
        headline += f" With no new funding, cash lasts {payload.planning_runway}."
    basis = " in the plan" if payload.basis == "plan" else ""
    strengths = [f"{m.title} of {m.value}{basis} is strong." for m in payload.metrics if m.rating == "strong"]
    if payload.passed:
        strengths.append(f"These checks pass: {', '.join(payload.passed[:5])}.")
    questions = [QUESTIONS[item.id] for item in payload.items if item.id in QUESTIONS]
    worst = payload.items[0] if payload.items else None
    return Coaching(
        stamp=payload.stamp,
        headline=headline,
        strengths=tuple(strengths),
        best_fix=f"{worst.title}: {worst.evidence} {worst.fix}" if worst else "Nothing on the checklist needs fixing.",
        investor_questions=(*questions[:4], *(f"The deck review found: {found}" for found in payload.deck_findings)),
        data_gaps=tuple(f"The review lacked {gap}." for gap in payload.shortfalls),
    )
