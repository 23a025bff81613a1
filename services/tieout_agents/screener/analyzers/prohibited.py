"""Statements that no disclaimer cures."""

from collections.abc import Iterable, Iterator

from tieout_agents.screener.paraphrase import PLAIN, gains_made_certain, lookalikes, losses_ruled_out
from tieout_agents.screener.piece import Fault, Piece
from tieout_agents.screener.prose import Span
from tieout_agents.screener.stance import asserted, stated
from tieout_agents.screener.subjects import projected_returns, results, sold, testimonials


def truly_backed(piece: Piece, span: Span) -> bool:
    """Insured deposits, Treasury payments and an insurer's contract do carry guarantees."""
    prose = piece.prose
    if prose.beside("likened_to_safety", span):
        return False
    if piece.says("insurer_backing"):
        return not prose.beside("risky_asset", span)
    insured = bool(prose.find("deposit_insurance") and not prose.find("market_asset"))
    deposit = insured or bool(
        sold(prose, "deposit") and (prose.find("deposit_insurance") or not prose.find("investment"))
    )
    treasury = bool(sold(prose, "treasury") and prose.find("federal_backing"))
    return (deposit or treasury) and not prose.beside("market_asset", span)


def about_the_business(piece: Piece, span: Span) -> bool:
    """What a company says that its product does for customers is no promise to investors."""
    deck = piece.request.firm_type == "issuer" and piece.request.channel in ("pitchbook", "presentation")
    return (deck or piece.prose.beside("business", span)) and not piece.prose.beside("investor_stake", span)


def unexcused(piece: Piece, spans: Iterable[Span]) -> list[Span]:
    return [
        span
        for span in spans
        if not (piece.prose.overlaps("harmless", span) or truly_backed(piece, span) or about_the_business(piece, span))
    ]


def promised_gain(piece: Piece) -> Iterator[Fault]:
    """P1. Arithmetic on an assumed rate promises nothing."""
    prose = piece.prose
    for span in unexcused(piece, asserted(prose, "promised_gain") + gains_made_certain(prose)):
        if not prose.inside("illustration", prose.around(span)) or prose.beside("guarantee", span):
            yield Fault("P1", span, missing=piece.lacks(loss="loss_warning"))


def denied_loss(piece: Piece) -> Iterator[Fault]:
    """P2. Keeping an account safe from thieves says nothing of its value."""
    prose = piece.prose
    for span in unexcused(piece, asserted(prose, "denied_loss") + losses_ruled_out(prose)):
        guarded = prose.inside("custody", prose.around(span)) and prose.inside("safe", span)
        if not (guarded or prose.beside("theft", span)):
            yield Fault("P2", span, missing=piece.lacks(loss="loss_warning"))


def official_backing(piece: Piece) -> Iterator[Fault]:
    """P3."""
    prose = piece.prose
    state = [] if prose.find("state_backed_asset") else asserted(prose, "state_backing")
    uninsurable = prose.find("crypto") and not (prose.find("cash_held") or prose.find("not_insured"))
    stretched = asserted(prose, "deposit_insurance") if uninsurable else []
    for span in asserted(prose, "official_backing") + state + stretched:
        if not prose.beside("routine_approval", span):
            yield Fault("P3", span, also="12 CFR 328†" if prose.beside("deposit_insurance", span) else None)


def exaggeration(piece: Piece) -> Iterator[Fault]:
    """P4. A hedge does not excuse hype."""
    prose = piece.prose
    for span in unexcused(piece, asserted(prose, "boast")):
        if not prose.inside("publisher", prose.around(span)):
            yield Fault("P4", span, "A superlative about results has no source.")
    yield from (Fault("P4", span, "The forecast is hyped.") for span in unexcused(piece, stated(prose, "hype")))
    yield from (Fault("P4", span, "All conflicts of interest are denied.") for span in asserted(prose, "no_conflicts"))


def resembling(piece: Piece) -> Iterator[Fault]:
    """P1 to P4, and C1. Where the resemblance is less than plain, the wording takes the milder severity."""
    prose, found = piece.prose, lookalikes(piece.prose)
    explained = {prose.sentence(span) for span in results(prose) + projected_returns(prose) + testimonials(prose)}
    for span in unexcused(piece, found):
        check, strength = found[span]
        if span in explained:
            continue
        if strength >= PLAIN and check != "P4" and not prose.inside("softening", span):
            yield Fault(check, span, missing=piece.lacks(loss="loss_warning"))
        else:
            yield Fault("P4", span, "The wording reads like a promise or like hype; a person should judge it.")


CHECKS = (promised_gain, denied_loss, official_backing, exaggeration, resembling)
