"""The analyzers that yield findings. Each module's `CHECKS` are functions from a piece to its faults."""

from typing import NamedTuple

from tieout_agents.screener.analyzers import offerings, performance, prohibited, risks, standards, testimonials
from tieout_agents.screener.piece import Check


class Analyzer(NamedTuple):
    letter: str
    """The first letter of its checks' codes."""
    checks: tuple[Check, ...]


ANALYZERS = {
    "analyze_prohibited_statements": Analyzer("P", prohibited.CHECKS),
    "analyze_performance_claims": Analyzer("F", performance.CHECKS),
    "analyze_risk_disclosures": Analyzer("R", risks.CHECKS),
    "analyze_testimonials": Analyzer("S", testimonials.CHECKS),
    "analyze_communications_standards": Analyzer("C", standards.CHECKS),
    "analyze_hedge_fund_disclosures": Analyzer("H", offerings.HEDGE_FUND_CHECKS),
    "analyze_private_placement_disclosures": Analyzer("D", offerings.PLACEMENT_CHECKS),
}
