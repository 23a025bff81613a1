"""Several reviews in the terminal."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich.table import Column, Table

from tieout.reports.portfolio import Holding
from tieout.terminal import console, printable
from tieout.terminal.summary import coloured
from tieout.terminal.writing import print_path
from tieout_shared.display import money, months


def print_portfolio(holdings: Sequence[Holding], folder: Path) -> None:
    numbers = (Column(heading, justify="right", no_wrap=True) for heading in ("Score", "Cash", "Runway", "Errors"))
    table = Table("Company", Column("Verdict", no_wrap=True), *numbers, box=None, pad_edge=False)
    names = Counter(holding.name for holding in holdings)
    for holding in holdings:
        name = holding.name if names[holding.name] == 1 else holding.file
        table.add_row(printable(name), coloured(holding.verdict), *printable(figures(holding)))
    screen = console()
    screen.print(table)
    screen.print()
    for holding in (holding for holding in holdings if not figures(holding)):
        cause = holding.next_step if holding.file in holding.next_step else f"{holding.file}: {holding.next_step}"
        screen.print(printable(cause))
        if holding.page:
            print_path("Correct", folder / holding.page)
        screen.print()
    print_path("Table", folder / "portfolio.html")
    print_path("CSV", folder / "portfolio.csv")


def figures(holding: Holding) -> list[str]:
    if not ((report := holding.report) and report.checklist and (runway := report.runway)):
        return []
    cash = money(held, report.inputs.currency) if isinstance(held := holding.row["cash"], float) else ""
    return [
        f"{report.checklist.score_pct}%",
        cash,
        months(runway.planning_months) if runway.risk else "",
        holding.errors,
    ]
