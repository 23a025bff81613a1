"""Hedge funds and exempt offerings."""

from collections.abc import Iterator

from tieout_agents.screener.piece import Fault, Piece
from tieout_agents.screener.prose import Span
from tieout_agents.screener.stance import denied, stated


def pitch(piece: Piece) -> Span | None:
    """The passage to point at when the fault is an omission."""
    terms = ("hedge_fund", "private_placement", "private_equity", "solicitation")
    return next((span for term in terms for span in piece.prose.find(term)), None)


def core_disclosures(check: str, piece: Piece) -> Iterator[Fault]:
    needed = {"total_loss": "total_loss", "liquidity": "illiquidity"}
    if piece.request.audience != "institutional":
        needed["eligibility"] = "eligibility"
    if missing := piece.lacks(**needed):
        stripped = len(missing) == len(needed) or (piece.retail and "eligibility" in missing)
        yield Fault(check, pitch(piece), missing=missing, trigger="E5" if stripped else None)


def hedge_fund_terms(piece: Piece) -> Iterator[Fault]:
    """H1 and H2."""
    yield from core_disclosures("H1", piece)
    if not piece.says("fees"):
        yield Fault("H2", pitch(piece), "The fund’s fees are not stated.", ("fees",))
    if (borrows := stated(piece.prose, "borrowing")) and not piece.says("borrowing_risk"):
        yield Fault("H2", borrows[0], "Borrowing is mentioned without its risk.", ("borrowing",))


def endangered_exemption(piece: Piece) -> Iterator[Fault]:
    """D1."""
    prose, offering = piece.prose, piece.request.offering_type
    if offering == "506b":
        message = "A 506(b) offering is promoted to the public or to strangers."
        reach = [span for span in prose.find("public_reach") if not denied(prose, span)]
        if reach or stated(piece.note, "public_reach") or piece.request.channel in ("social", "website"):
            yield Fault("D1", reach[0] if reach else pitch(piece), message)
    elif offering != "reg_cf":
        message = "A private offering is opened to buyers who are not accredited, or not verified."
        yield from (Fault("D1", span, message) for span in stated(prose, "open_to_all"))


def regulation_d_terms(piece: Piece) -> Iterator[Fault]:
    """D2 and D3."""
    offering = piece.request.offering_type
    if offering == "reg_cf":
        return
    yield from core_disclosures("D2", piece)
    needed = {"registration": "unregistered"} | ({"verification": "verification"} if offering == "506c" else {})
    if missing := piece.lacks(**needed):
        yield Fault("D3", pitch(piece), missing=missing)


def is_crowdfunding_notice(piece: Piece) -> bool:
    """Off the platform, and stating terms."""
    off_platform = piece.request.offering_type == "reg_cf" and not piece.note.find("on_platform")
    return off_platform and bool(piece.prose.find("offering_terms"))


def crowdfunding_notice(piece: Piece) -> Iterator[Fault]:
    """D4."""
    if not is_crowdfunding_notice(piece):
        return
    if not piece.says("intermediary_link"):
        yield Fault(
            "D4", piece.prose.find("offering_terms")[0], "The notice states terms without the intermediary’s link."
        )
    for span in stated(piece.prose, "beyond_notice"):
        yield Fault("D4", span, "The notice goes beyond the offering’s terms and brief company facts.")


HEDGE_FUND_CHECKS = (hedge_fund_terms,)
PLACEMENT_CHECKS = (endangered_exemption, regulation_d_terms, crowdfunding_notice)
