"""The commentary that code writes."""

from tieout_contracts.analyses import Coaching, Item
from tieout_contracts.audits.review import CoachingPayload

VERDICTS = {
    "strong": "is ready for investors",
    "solid": "is solid, with a few gaps to close",
    "needs_work": "needs work before investors see it",
    "major_revision": "needs a major revision",
}
STRENGTHS = {
    "Bottom-up revenue": "Revenue is built from volume and price, so an investor can test it.",
    "Runway length": "Cash lasts as long as investors expect at this stage.",
    "Scenarios": "One selector switches the forecast between cases.",
    "Hiring plan": "Payroll is built from named roles.",
    "Loaded CAC": "Stated CAC holds up against all sales and marketing cost.",
    "Churn": "The forecast allows for lost customers.",
    "Integrity": "The formula audit found no error.",
    "Inputs isolated": "Assumptions are kept apart from formulas.",
    "KPI view": "One sheet shows the main KPIs.",
    "Monthly horizon": "The forecast runs month by month, and far enough ahead.",
}
"""By item title, the most telling first. An item that can pass for want of anything to test earns no praise."""
ABOUT_METRICS = {
    "nrr": "Why do existing customers not grow enough to make up for those who leave?",
    "grr": "Why do customers leave, and what will change that?",
    "gross_margin": "What will lift it, and by when?",
    "burn_multiple": "Which spending is not turning into new revenue?",
    "cac_payback": "How will you win customers for less, or charge them more?",
    "ltv_cac": "What makes a customer worth winning?",
}
MOST_STRENGTHS, MOST_METRICS, MOST_QUESTIONS = 3, 2, 5
QUESTIONS = {
    "CASH_24": "What will you cut if the next round comes late?",
    "STRUCT_08": "Which of your numbers change once the broken formulas are repaired?",
    "CASH_23": "How long does your cash last, and how do you work that out?",
    "UNIT_10": "How many customers, at what price, does the revenue line need?",
    "UNIT_11": "What churn have you seen so far, and why will it hold?",
    "UNIT_14": "What does it cost to serve one more customer?",
    "UNIT_15": "What does it cost to win a customer, with sales and marketing salaries counted?",
    "UNIT_16": "How soon does a customer pay back what it cost to win?",
    "CASH_20": "Whom will you hire, and when?",
    "CASH_27": "What will it cost to run the company as revenue grows?",
    "STRUCT_04": "What does your downside case look like?",
    "BRIDGE_36": "What will this round let you prove?",
}


def commentary(payload: CoachingPayload) -> Coaching:
    basis = " in the plan" if payload.basis == "plan" else ""
    strengths = [f"{m.title} of {m.value}{basis} is strong." for m in payload.metrics if m.rating == "strong"]
    strengths += [praise for title, praise in STRENGTHS.items() if title in payload.passed][:MOST_STRENGTHS]
    poor = [m for m in payload.metrics if m.rating == "fail" and m.name in ABOUT_METRICS][:MOST_METRICS]
    about_metrics = [f"{m.title} is {m.value}{basis}. {ABOUT_METRICS[m.name]}" for m in poor]
    unasked = QUESTIONS.keys() - {"UNIT_16" for m in poor if m.name == "cac_payback"}
    about_items = [QUESTIONS[item.id] for item in payload.items if item.id in unasked and not item.needs_answer]
    questions = [*about_items[:1], *about_metrics, *about_items[1:]]
    return Coaching(
        stamp=payload.stamp,
        headline=headline(payload),
        strengths=tuple(strengths),
        best_fix=advice(payload.items[0]) if payload.items else "Nothing on the checklist needs fixing.",
        investor_questions=(
            *questions[:MOST_QUESTIONS],
            *(f"The deck review found: {found}" for found in payload.deck_findings),
        ),
        data_gaps=tuple(f"The review lacked {gap}." for gap in payload.shortfalls),
    )


def headline(payload: CoachingPayload) -> str:
    verdict = f"{VERDICTS[payload.overall]}: it scores {payload.score_pct}%"
    if payload.blocking_errors:
        verdict = f"scores {payload.score_pct}%, but a formula error reaches revenue or cash"
    runway = f" With no new funding, cash lasts {payload.planning_runway}." if payload.planning_runway else ""
    return f"{payload.company}’s model {verdict}.{runway}"


def advice(item: Item) -> str:
    lead = "" if item.evidence.startswith(item.title) else f"{item.title}: "
    return f"{lead}{item.evidence} {item.fix}"
