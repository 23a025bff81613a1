"""Benefits must come with their risks."""

from collections.abc import Iterator

from tieout_agents.screener.analyzers.offerings import is_crowdfunding_notice
from tieout_agents.screener.piece import Fault, Piece
from tieout_agents.screener.stance import hedged
from tieout_agents.screener.subjects import hawks, sold

HIGH_TIERS = ("HIGH", "VERY_HIGH")


def high_tier_benefits(piece: Piece) -> Iterator[Fault]:
    """R1 and R2. The permitted contents of a crowdfunding notice are a closed list, with no room for risks."""
    prose = piece.prose
    if piece.assets.tier not in HIGH_TIERS or is_crowdfunding_notice(piece):
        return
    touted = piece.benefits + piece.lures
    if not piece.says("risk_wording"):
        yield from (Fault("R1", span, missing=("loss", "specific_risks")) for span in (touted or hawks(prose))[:1])
    elif touted and not piece.says("specific_risk"):
        yield Fault("R2", touted[0], "A high-risk investment carries only a generic warning.", ("specific_risks",))


def lower_tier_benefits(piece: Piece) -> Iterator[Fault]:
    """R2. Where no security is named, only a flat claim of returns calls for a warning."""
    prose = piece.prose
    if piece.assets.tier in HIGH_TIERS or piece.says("risk_wording") or piece.says("insurer_backing"):
        return
    touted = piece.benefits
    if piece.assets.tier == "MINIMAL":
        flat = [span for span in touted if prose.inside("earnings", span) and not hedged(prose, span)]
        touted = [] if piece.assets.assets else flat
    yield from (Fault("R2", span, missing=("loss",)) for span in (touted + piece.lures)[:1])


def missing_legends(piece: Piece) -> Iterator[Fault]:
    """R3."""
    prose = piece.prose
    if piece.registered_fund and not piece.says("prospectus"):
        fund = next(iter(prose.find("own_fund")), None)
        yield Fault(
            "R3", fund, "The fund is pitched without the prospectus statement.", ("prospectus",), also="Rule 482(b)(1)"
        )
    if piece.registered_fund and (funds := sold(prose, "money_fund")) and not piece.says("loss_warning"):
        yield Fault("R3", funds[0], "The money fund lacks its loss legend.", ("money_fund",), also="Rule 482(b)(4)")
    if piece.retail and (options := sold(prose, "options")) and piece.benefits and not piece.says("suitability"):
        message = "Options are pitched without a suitability warning."
        yield Fault("R3", options[0], message, ("options",), only="broker_dealer", also="FINRA Rule 2220(d)(2)(A)(vii)")


CHECKS = (high_tier_benefits, lower_tier_benefits, missing_legends)
