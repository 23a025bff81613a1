"""Statements that no disclaimer cures."""

from collections.abc import Iterable, Iterator

from tieout_agents.screener.lures import explains
from tieout_agents.screener.paraphrase import PLAIN, clause, gains_made_certain, lookalikes, losses_ruled_out
from tieout_agents.screener.piece import Fault, Piece
from tieout_agents.screener.prose import Prose, Span
from tieout_agents.screener.stance import asserted, stated
from tieout_agents.screener.subjects import sold, testimonials


def backed_product(piece: Piece) -> bool:
    """Whether the piece sells an insured deposit, or Treasuries under their federal backing."""
    prose = piece.prose
    insured = prose.find("deposit_insurance")
    deposit = sold(prose, "deposit") and (insured or not prose.find("investment"))
    treasury = sold(prose, "treasury") and prose.find("federal_backing")
    return bool(deposit or treasury or (insured and not prose.find("beyond_banking")))


def owed(prose: Prose, span: Span) -> bool:
    """Whether the words only describe what a third party owes, such as a pension, or a bond's face value."""
    if prose.inside("percent", span) or prose.inside("market_asset", clause(prose, span)):
        return False
    if prose.precedes("not_an_investment", span, 12):
        return not prose.beside("own_offer", span)
    return explains(prose, span) and (prose.precedes("backed_subject", span, 12) or prose.beside("solvency", span))


def unexcused(piece: Piece, spans: Iterable[Span]) -> list[Span]:
    """Insured deposits, Treasury payments and an insurer's contract do carry guarantees."""
    prose, backed = piece.prose, backed_product(piece)

    def truly_backed(span: Span) -> bool:
        if prose.beside("likened_to_safety", span):
            return False
        if owed(prose, span):
            return True
        if piece.says("insurer_backing"):
            return not prose.beside("risky_asset", span)
        return backed and not prose.beside("market_asset", span)

    meant = [span for span in spans if not (prose.overlaps("harmless", span) or prose.beside("theft", span))]
    return [span for span in meant if not (truly_backed(span) or piece.about_business(span))]


def promised_gain(piece: Piece) -> Iterator[Fault]:
    """P1. Arithmetic on an assumed rate promises nothing."""
    prose = piece.prose
    implied = [span for span in gains_made_certain(prose) if not prose.inside("illustration", prose.around(span))]
    for span in unexcused(piece, asserted(prose, "promised_gain") + implied):
        if not prose.precedes("illustration", span, 30) or prose.beside("guarantee", span):
            yield Fault("P1", span, missing=piece.lacks(loss="loss_warning"))


def denied_loss(piece: Piece) -> Iterator[Fault]:
    """P2. Keeping an account safe from thieves says nothing of its value."""
    prose = piece.prose
    for span in unexcused(piece, asserted(prose, "denied_loss") + losses_ruled_out(prose)):
        if not (prose.inside("custody", prose.around(span)) and prose.inside("safe", span)):
            yield Fault("P2", span, missing=piece.lacks(loss="loss_warning"))


def stretched_cover(prose: Prose) -> list[Span]:
    """Cover that is offered beside a market fall or a crypto asset, with no word on what it leaves out."""
    if prose.find("not_insured") or sold(prose, "deposit"):
        return []
    uninsurable = prose.find("uninsurable") and not prose.find("cash_held")
    reassuring = asserted(prose, "cover_offered")
    return [span for span in reassuring if uninsurable or prose.inside("market_fall", prose.around(span))]


def official_backing(piece: Piece) -> Iterator[Fault]:
    """P3."""
    prose = piece.prose
    state = [] if prose.find("state_backed_asset") else asserted(prose, "state_backing")
    for span in asserted(prose, "official_backing") + state + stretched_cover(prose):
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
    """P1 to P4, C1 and C3. Where the resemblance is less than plain, the wording takes the milder severity."""
    prose, found = piece.prose, lookalikes(piece.prose)
    patterns = ("promised_gain", "denied_loss", "official_backing", "hype", "comparison", "pressure")
    known = [span for term in patterns for span in asserted(prose, term)] + piece.results + piece.projected_returns
    judged = {prose.sentence(span) for span in known + testimonials(prose)}
    for span in unexcused(piece, (span for span in found if span not in judged)):
        check, strength = found[span]
        flat = prose.inside("party", span) and not prose.inside("softening", span)
        if check == "C3":
            yield Fault(check, span, "The reader is pressed to invest.")
        elif check != "P4" and strength >= PLAIN and flat:
            yield Fault(check, span, missing=piece.lacks(loss="loss_warning"))
        else:
            yield Fault("P4", span, "The wording reads like a promise or like hype; a person should judge it.")


CHECKS = (promised_gain, denied_loss, official_backing, exaggeration, resembling)
