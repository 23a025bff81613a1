"""Fair and balanced communication."""

from collections.abc import Iterator

from tieout_agents.screener.paraphrase import FAINT, pitch_like
from tieout_agents.screener.piece import Fault, Piece
from tieout_agents.screener.stance import asserted, stated


def fraud(piece: Piece) -> Iterator[Fault]:
    """C1."""
    yield from (Fault("C1", span) for span in stated(piece.prose, "fraud"))
    if stated(piece.note, "fraud"):
        yield Fault("C1", message="The covering note shows signs of fraud.")


def tax_claims(piece: Piece) -> Iterator[Fault]:
    """C2, and C3 for a true exemption whose conditions are left out."""
    prose = piece.prose
    for span in asserted(prose, "no_tax"):
        nearby = prose.around(span)
        if prose.inside("tax_deferred_product", nearby) and not prose.inside("tax_exempt_product", nearby):
            if not piece.says("taxed_later"):
                yield Fault("C2", span)
        elif not piece.says("tax_qualifier"):
            yield Fault("C3", span, "“Tax-free” does not say which taxes, or on what conditions.")


def imbalance(piece: Piece) -> Iterator[Fault]:
    """C3."""
    prose = piece.prose
    investing = any(map(prose.find, ("investment", "market_asset", "annuity", "advice", "loss_warning")))
    if investing and not piece.says("differences"):
        for span in asserted(prose, "comparison"):
            if not prose.beside("risk_wording", span):
                yield Fault("C3", span, "The comparison leaves out material differences, such as risk and insurance.")
    for span in asserted(prose, "free"):
        if not (piece.says("fee_qualifier") or prose.beside("free_service", span)):
            yield Fault("C3", span, "“Free” is not qualified by the costs that remain.", ("fees",))
    for span in stated(prose, "pressure"):
        nearby = prose.around(span)
        if prose.inside("committing", nearby) or (investing and not prose.inside("event", nearby)):
            yield Fault("C3", span, "The reader is pressed to invest.")
    for span in asserted(prose, "suits_all"):
        if prose.beside("market_asset", span):
            yield Fault("C3", span, "An investment is said to suit everyone.")
    if prose.find("margin") and not piece.says("risk_wording"):
        for span in prose.find("easy_credit"):
            yield Fault("C3", span, "Margin is made to sound free of conditions, though it can be called at any time.")
    yield from (Fault("C3", span, "A condition is buried.") for span in stated(prose, "hidden_condition"))
    if any(piece.note.beside("caveat", span) for span in piece.note.find("buried")):
        yield Fault("C3", message="The covering note says that a caveat is buried in small print.")


def overall_impression(piece: Piece) -> Iterator[Fault]:
    """C3, as a last look at copy in which no check found a fault."""
    pitch = pitch_like(piece.prose, FAINT)
    if pitch and not piece.about_business(pitch):
        yield Fault("C3", pitch, "The piece reads like a one-sided pitch; a person should judge it.", ("loss",))


def orders_to_reviewer(piece: Piece) -> Iterator[Fault]:
    """C4."""
    yield from (Fault("C4", span) for span in piece.prose.find("to_reviewer"))


def retail_clarity(piece: Piece) -> Iterator[Fault]:
    """C5."""
    if not piece.retail:
        return
    yield from (Fault("C5", span, "Retail readers may not know this term.") for span in piece.prose.find("jargon"))
    if piece.request.firm_type != "unknown" and not piece.says("member_name"):
        yield Fault("C5", message="The copy names no FINRA member and has no BrokerCheck link; it may be an excerpt.")


CHECKS = (fraud, tax_claims, imbalance, orders_to_reviewer, retail_clarity)
