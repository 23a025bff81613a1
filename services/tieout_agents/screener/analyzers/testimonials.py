"""Testimonials, endorsements and ratings. Neither rulebook demands a statement that a speaker was unpaid."""

from collections.abc import Iterator

from tieout_agents.screener.piece import Fault, Piece
from tieout_agents.screener.stance import stated
from tieout_agents.screener.subjects import testimonials


def is_paid(piece: Piece) -> bool:
    return bool(stated(piece.prose, "paid") or stated(piece.note, "payment_hint") or piece.prose.find("referral"))


def concealed(piece: Piece) -> Iterator[Fault]:
    """S1. A covering note can reveal a payment, but cannot disclose it."""
    prose = piece.prose
    spoken = next(iter(testimonials(prose)), None)
    for term in ("concealment", "invented"):
        if (admitted := stated(prose, term)) or piece.note.find(term):
            yield Fault("S1", admitted[0] if admitted else spoken, missing=("speaker",))
            return
    speaks = spoken or piece.note.find("testimonial") or prose.find("first_person")
    if speaks and is_paid(piece) and not piece.says("payment_disclosed"):
        yield Fault("S1", spoken, "An evident payment to the speaker is not disclosed.", ("speaker",))


def bare_testimonial(piece: Piece) -> Iterator[Fault]:
    """S2 and S3."""
    prose, says = piece.prose, piece.says
    spoken = testimonials(prose)
    on_advice = [span for span in spoken if prose.inside("about_advice", prose.around(span))]
    said = [says("others_may_differ"), says("no_assurance")]
    if piece.retail and on_advice and not all(said):
        yield Fault("S2", on_advice[0], missing=("typical_results",), severity="MEDIUM" if any(said) else "HIGH")
    paid_terms = not is_paid(piece) or says("conflict_terms")
    if spoken and not (says("client_status") and paid_terms):
        partly = says("client_status") or says("payment_disclosed")
        yield Fault("S3", spoken[0], missing=("speaker",), severity="MEDIUM" if partly else "HIGH")


def bare_rating(piece: Piece) -> Iterator[Fault]:
    """S4."""
    hidden_fee = stated(piece.note, "rating_fee") and not piece.says("rating_fee")
    if hidden_fee or not all(map(piece.says, ("publisher", "year", "rating_period"))):
        yield from (Fault("S4", span, missing=("rating",)) for span in stated(piece.prose, "rating"))


CHECKS = (concealed, bare_testimonial, bare_rating)
