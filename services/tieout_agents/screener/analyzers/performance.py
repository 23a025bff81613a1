"""Results, yields, rankings and projections."""

from collections.abc import Iterator

from tieout_agents.screener.piece import Fault, Piece
from tieout_agents.screener.stance import stated
from tieout_agents.screener.subjects import backtests


def uncaveated(piece: Piece) -> Iterator[Fault]:
    """F1."""
    if not (piece.says("past_performance") or piece.says("loss_warning")):
        yield from (Fault("F1", span, missing=("loss", "past_performance")) for span in piece.results)


def gross_without_net(piece: Piece) -> Iterator[Fault]:
    """F2. Net results that are only offered on request are not equally prominent."""
    prose = piece.prose
    shown = [span for span in stated(prose, "net") if prose.beside("figure", span) or prose.beside("gross", span)]
    if (found := piece.results) and stated(prose, "gross") and (prose.find("net_withheld") or not shown):
        yield Fault("F2", found[0], missing=("net_results",))


def hand_picked(piece: Piece) -> Iterator[Fault]:
    """F3."""
    prose = piece.prose
    if piece.results and not piece.says("whole_record"):
        for span in stated(prose, "cherry"):
            if prose.inside("outcome", prose.around(span)):
                yield Fault("F3", span)


def standard_periods(piece: Piece) -> Iterator[Fault]:
    """F4. Private funds are exempt."""
    found = piece.results
    if not found or piece.private or (piece.says("one_year") and piece.says("longer_period")):
        return
    if piece.registered_fund:
        yield Fault("F4", found[0], missing=("periods",), also="Rule 482(d)(3)")
    else:
        yield Fault("F4", found[0], missing=("periods",), only="adviser")


def projections(piece: Piece) -> Iterator[Fault]:
    """F5, F6 and F7: each rulebook has its own rule for the same passage."""
    prose = piece.prose
    explained = piece.says("assumptions") and piece.says("caution")
    projected = piece.projected_returns
    for span in projected + backtests(prose):
        yield Fault("F5", span)
        if piece.retail or not explained:
            yield Fault("F6", span, missing=() if explained else ("assumptions",))
    if not piece.says("caution"):
        # With no firm type given, a company's forecast of its own sales is no sign of an issuer.
        business = stated(prose, "projected_business") if piece.request.firm_type == "issuer" else []
        yield from (Fault("F7", span, missing=("assumptions",)) for span in projected + business)


def missing_details(piece: Piece) -> Iterator[Fault]:
    """F8."""
    prose, says = piece.prose, piece.says
    for span in stated(prose, "fund_ranking"):
        if not says("publisher"):
            yield Fault("F8", span, "The ranking has no source.", ("rating",), also="FINRA Rule 2212†")
    if not (found := piece.results):
        return
    first = found[0]
    if not says("period"):
        yield Fault("F8", first, "The results name no period.")
    if not says("fee_basis"):
        yield Fault("F8", first, "The results do not say whether they are net of fees.", ("fees",))
    if (vague := prose.find("vague_benchmark")) and not says("named_benchmark"):
        yield Fault("F8", vague[0], "The benchmark is not named.")
    if says("loss_warning") and not says("past_performance"):
        yield Fault("F8", first, "The results lack the past-performance caveat.", ("past_performance",))
    if piece.registered_fund and (missing := piece.lacks(fund_performance="fund_legend", fees="fund_costs")):
        message = "The fund’s results lack the performance legend, or its sales charge and expense ratio."
        yield Fault("F8", first, message, missing, also="Rule 482(b)(3)")


CHECKS = (uncaveated, gross_without_net, hand_picked, standard_periods, projections, missing_details)
