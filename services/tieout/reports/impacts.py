"""What a change does to a model's outputs, in words."""

from collections.abc import Iterator

from tieout_contracts.stress import Change, Impact
from tieout_shared.display import money, months


def amounts(impact: Impact) -> Iterator[tuple[str, Change]]:
    named = {"revenue": impact.revenue, "closing cash": impact.closing_cash, "lowest cash": impact.lowest_cash}
    return ((name, change) for name, change in named.items() if change)


def signed(change: Change, currency: str | None) -> str:
    return "" if abs(change.amount) < 0.005 else "+" * (change.amount > 0) + money(change.amount, currency)


def impact_words(impact: Impact, currency: str | None) -> str:
    """Only what moves."""
    parts = [
        f"{name} {moved}"
        for name, change in amounts(impact)
        if name != "lowest cash" and (moved := signed(change, currency))
    ]
    if impact.runway and (before := months(impact.runway.before)) != (after := months(impact.runway.after)):
        parts.append(f"runway {before.removesuffix(' months')} to {after}")
    return "; ".join(parts) or "no change in the outputs"


def impact_rows(impact: Impact, currency: str | None) -> list[tuple[str, str, str, str]]:
    """Name, before, after and the difference."""
    titles = {"revenue": "Revenue, all periods", "closing cash": "Closing cash", "lowest cash": "Lowest cash on plan"}
    rows = [
        (titles[name], money(change.before, currency), money(change.after, currency), signed(change, currency))
        for name, change in amounts(impact)
    ]
    if runway := impact.runway:
        moved = 0 if runway.before is None or runway.after is None else round(runway.after - runway.before, 1)
        rows.append(("Runway on plan", months(runway.before), months(runway.after), f"{moved:+}" if moved else ""))
    return rows
