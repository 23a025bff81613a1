"""Turns a fault into a finding under the rulebook of the firm's own type."""

from typing import Any

from tieout_agents.screener.piece import Fault, Piece
from tieout_contracts.compliance import CopyFinding
from tieout_shared.datafiles import load

FACED = {"dual": ("broker_dealer", "adviser"), "unknown": ("broker_dealer", "adviser", "issuer")}
FIRMS = {"broker_dealer": "a broker-dealer", "adviser": "an adviser", "issuer": "an issuer"}


def policy(table: str) -> dict[str, Any]:
    content: dict[str, Any] = load(__package__, "checks.toml")[table]
    return content


def fund_rules(piece: Piece) -> list[str]:
    if piece.registered_fund:
        return ["Rule 156(b)"]
    advises = piece.request.firm_type in ("adviser", "dual")
    return ["Rule 206(4)-8†"] if advises and piece.request.offering_type == "private_fund" else []


def finding(fault: Fault, piece: Piece) -> CopyFinding | None:
    """Null if the check is off, or belongs to a rulebook that the firm does not face."""
    check, firm = policy("checks")[fault.check], piece.request.firm_type
    paragraphs = {book: cited for book, cited in check.get("rules", {}).items() if fault.only in (None, book)}
    books = [book for book in FACED.get(firm, (firm,)) if book in paragraphs]
    if not check.get("enabled", True) or (paragraphs and not books):
        return None
    condition = {book: f", if the firm is {FIRMS[book]}" if firm == "unknown" else "" for book in books}
    rules = [f"{policy('rulebooks')[book]}{paragraphs[book]}{condition[book]}" for book in books]
    severity = fault.severity or check["severity"]
    if firm == "unknown" and len(paragraphs) == 1 and severity == "HIGH":
        severity = "MEDIUM"
    passage = fault.span and piece.prose.sentence(fault.span)
    return CopyFinding(
        check=fault.check,
        severity=severity,
        message=fault.message or check["finds"],
        rule="; ".join(filter(None, [*rules, check.get("all"), fault.also, *(fund_rules(piece) if books else ())])),
        fix=check["fix"],
        quote=piece.prose.quote(passage) if passage else "",
        span=passage and (passage.start, passage.end),
        page=passage and piece.prose.page(passage),
        missing=fault.missing,
        trigger=fault.trigger,
    )
