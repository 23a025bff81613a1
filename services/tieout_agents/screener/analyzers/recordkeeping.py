"""Approval, filing and retention duties. They are metadata, and never change the status."""

from tieout_agents.screener.piece import Piece
from tieout_contracts.compliance import Recordkeeping

ADVISER_RETENTION = "Keep a copy for 5 years from the end of the fiscal year of last use (Rule 204-2(e)(3)(i))."
BROKER_RETENTION = "Keep a copy, with its dates of use and its approver, for at least 3 years (Rule 17a-4(b)(4))."
CONFIRM_READERS = {
    "Retail Communication": "Confirm that it reaches over 25 retail investors in 30 days (FINRA Rule 2210(a)(5)), "
    "and that the firm is past its first year of membership, when such pieces are filed before use (2210(c)(1)).",
    "Correspondence": "Confirm that it reaches 25 or fewer retail investors in 30 days (FINRA Rule 2210(a)(2)).",
    "Institutional Communication": "Confirm that it will not be passed to retail investors (FINRA Rule 2210(a)(3)).",
}


def communication_type(piece: Piece) -> str:
    if piece.request.audience == "institutional":
        return "Institutional Communication"
    return "Correspondence" if piece.note.find("few_recipients") else "Retail Communication"


def filing_before_use(piece: Piece) -> str | None:
    if piece.note.find("first_year") or piece.shows("security_futures") or piece.shows("own_ranking"):
        return "10 business days before first use (FINRA Rule 2210(c)(1)–(2))"
    if "options" in piece.assets.assets and not piece.note.find("disclosure_document"):
        return "10 calendar days before first use, if ahead of the options disclosure document (FINRA Rule 2220(c)(1))"
    return None


def filing_after_use(piece: Piece) -> str | None:
    due = piece.registered_fund or piece.shows("filed_product")
    return "Within 10 business days after first use (FINRA Rule 2210(c)(3))" if due else None


def analyze_recordkeeping(piece: Piece) -> Recordkeeping:
    firm = piece.request.firm_type
    if firm == "issuer":
        return Recordkeeping()
    if firm == "adviser":
        return Recordkeeping(
            communication_type="Advertisement",
            requires_principal_approval=False,
            requires_pre_use_filing=False,
            retention_period_years=5,
            special_requirements=(ADVISER_RETENTION, "Keep the records that support each statement of fact."),
        )
    kind = communication_type(piece)
    retail = kind == "Retail Communication"
    before = filing_before_use(piece) if retail else None
    promotional = piece.request.promotes or bool(piece.prose.find("promotional"))
    return Recordkeeping(
        communication_type=kind,
        requires_principal_approval=retail and promotional and not piece.note.find("interactive"),
        requires_pre_use_filing=bool(before),
        filing_category=before or (filing_after_use(piece) if retail else None),
        retention_period_years=3 if firm == "broker_dealer" else 5,
        special_requirements=(
            CONFIRM_READERS[kind],
            BROKER_RETENTION if firm == "broker_dealer" else ADVISER_RETENTION,
        ),
    )
