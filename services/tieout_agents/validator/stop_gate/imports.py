"""Holds the model against a market sizing and a deck review that other tools made."""

from collections.abc import Iterator

from tieout_contracts.audits.review import DeckFigure
from tieout_contracts.base import Refusal
from tieout_contracts.exchange import DeckClaim, DeckReview, Import, Sizing
from tieout_contracts.gate import Issue
from tieout_contracts.position import Position
from tieout_shared.display import money
from tieout_shared.finance.formulas import compute
from tieout_shared.finance.timeline import STOCKS, Amount, Timeline, mean, scaled
from tieout_shared.periods import month_name, month_number, parse_period

MOST_FINDINGS, LONGEST_FINDING = 10, 500


def check_subject(imported: Import, what: str, position: Position) -> None:
    name, currency = position.company.name, position.currency
    if not name or imported.company.casefold().split() != name.casefold().split():
        ours = f"this review is of “{name}”" if name else "the model names no company"
        raise Refusal(f"The {what} is for “{imported.company}”, and {ours}. If they are the same, give --name.")
    if not currency:
        raise Refusal(f"The model names no currency to match the {what}'s. Run with --review-page, and state it there.")
    if imported.currency.upper() != currency:
        raise Refusal(f"The {what} is in {imported.currency}, and the model is in {currency}.")


def market_issues(sizing: Sizing, position: Position, timeline: Timeline) -> Iterator[Issue]:
    """A plan that ends before its third year is judged at its end."""
    check_subject(sizing, "market sizing", position)
    yearly = timeline["arr"] or scaled(timeline["mrr"] or timeline["revenue"], 12)
    month = max((month for month in yearly if month <= month_number(position.balance_month) + 36), default=None)
    if month is None:
        message, remedy = "The model has no revenue to hold against the market sizing.", "Add a revenue line."
        yield Issue(code="MARKET_UNCHECKED", severity="warning", field="arr", message=message, remedy=remedy)
        return
    for method, estimate in (("top-down", sizing.top_down), ("bottom-up", sizing.bottom_up)):
        if estimate and yearly[month].value > estimate.som.value:
            ours, theirs = (money(amount, position.currency) for amount in (yearly[month].value, estimate.som.value))
            yield Issue(
                code="ABOVE_MARKET",
                severity="warning",
                field="arr",
                message=f"Revenue runs at {ours} a year by {month_name(month)}, "
                f"above the {method} obtainable market of {theirs}.",
                remedy="Lower the forecast, or show why the market is larger.",
                cells=yearly[month].cells,
            )


def deck_findings(review: DeckReview) -> tuple[str, ...]:
    financial = (item for item in review.items if "financ" in item.category.casefold() and item.evidence)
    faults = [item.evidence[:LONGEST_FINDING] for item in financial if item.status.casefold() in ("fail", "warn")]
    return tuple(faults[:MOST_FINDINGS])


def deck_figures(review: DeckReview, position: Position, timeline: Timeline) -> Iterator[DeckFigure | Issue]:
    """Each claim beside the model's figure, or a warning that the model has none."""
    check_subject(review, "deck review", position)
    current = {name: Amount(figure.value, figure.cells) for name, figure in position.figures.items()}
    current |= {name: Amount(found.value, position.cells(*found.figures)) for name, found in compute(position).items()}
    for claim in review.claims:
        if found := in_period(claim, timeline) if claim.period else current.get(claim.metric):
            yield DeckFigure(
                text=claim.text, claimed=claim.value, found=found.value, cell=next(iter(found.cells), None)
            )
        else:
            message = f"The deck says “{claim.text}”, and the model has no such figure."
            remedy = "Add it to the model, or take it out of the deck."
            yield Issue(code="CLAIM_UNCHECKED", severity="warning", field="deck", message=message, remedy=remedy)


def in_period(claim: DeckClaim, timeline: Timeline) -> Amount | None:
    if not (period := parse_period(claim.period or "")):
        return None
    if claim.metric in STOCKS:
        return timeline[claim.metric].get(period.end)
    average = mean(timeline[claim.metric], range(period.start, period.end + 1))
    return Amount(average.value * period.length, average.cells) if average else None
