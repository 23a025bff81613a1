"""How much there is to review, and what kinds of claim it makes."""

from tieout_agents.screener.prose import Prose
from tieout_agents.screener.subjects import backtests, projected_returns, results, testimonials
from tieout_contracts.compliance import ContentComplexity, Level, Mark

MOST_WORDS: dict[Level, int] = {"MINIMAL": 50, "LIGHT": 150, "MODERATE": 400}


def classify_content_complexity(prose: Prose, note: Prose) -> ContentComplexity:
    found: dict[Mark, object] = {
        "performance": results(prose),
        "yields": prose.find("yield"),
        "projections": projected_returns(prose) or backtests(prose) or prose.find("projected_business"),
        "rankings": prose.find("fund_ranking") or prose.find("rating"),
        "comparisons": prose.find("comparison") or prose.find("rival_comparison"),
        "testimonials": testimonials(prose)
        or any(text.find(term) for text in (prose, note) for term in ("rating", "concealment", "invented"))
        or note.find("testimonial")
        or note.find("payment_hint"),
        "risk_wording": prose.find("risk_wording"),
    }
    marks = tuple(mark for mark, spans in found.items() if spans)
    words = len(prose.text.split())
    level: Level = next((level for level, most in MOST_WORDS.items() if words <= most), "COMPREHENSIVE")
    if level == "MINIMAL" and (set(marks) - {"risk_wording"} or prose.find("promised_gain")):
        level = "LIGHT"
    return ContentComplexity(level=level, words=words, marks=marks)
