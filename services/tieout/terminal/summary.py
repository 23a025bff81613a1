"""A review at a glance, in the terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tieout.reports.rendering import tone
from tieout.reports.view import ReviewView
from tieout.terminal import console
from tieout_contracts.analyses import Runway, UnitEconomics
from tieout_contracts.audits.review import Report
from tieout_shared.display import money, month, months, plural, quantity

COLOURS = {"good": "green", "warn": "yellow", "bad": "red", "quiet": "dim"}


def coloured(word: str) -> Text:
    return Text(word.replace("_", " "), COLOURS[tone(word)])


def print_summary(report: Report) -> None:
    view = ReviewView(report)
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True, min_width=9)
    table.add_column(overflow="fold")
    for row in results(view) if report.checklist else stops(view):
        table.add_row(*row)
    console().print(table)


def results(view: ReviewView) -> list[tuple[RenderableType, ...]]:
    report = view.report
    position, checklist, runway, economics = report.position, report.checklist, report.runway, report.unit_economics
    assert position and checklist and runway and economics, "the gate was clear"
    basis = f"actuals to {month(position.balance_month)}" if position.basis == "actual" else "plan only"
    rows: list[tuple[RenderableType, ...]] = [
        ("Model", f"{report.title} ({position.stage}, {position.revenue_model}, {basis})"),
        ("Score", Text.assemble(f"{checklist.score_pct}%, ", coloured(checklist.overall))),
        ("Runway", runway_lines(runway, view)),
        ("Metrics", metric_lines(economics, view.currency)),
        ("Formulas", formula_line(view)),
    ]
    if given := report.corrections:
        rows.append(
            ("Corrected", f"{plural(len(given.changes), 'change')}, {plural(len(given.overrides), 'override')}")
        )
    if report.gate.issues:
        rows.append(("Warnings", Group(*(issue.message for issue in report.gate.issues))))
    if view.remarks:
        rows.append(("Notes", Text("\n".join(view.remarks), "dim")))
    fixes = [Text.assemble((f"{item.title}. ", COLOURS[tone(item.status)]), item.evidence) for item in view.fixes]
    return [*rows, (), ("Fix first", numbered(fixes))] if fixes else rows


def stops(view: ReviewView) -> list[tuple[RenderableType, ...]]:
    issues = [
        Text.assemble(f"{issue.message} ", (f"{issue.code} {view.where(issue.cells)}", "dim"), f"\n{issue.remedy}")
        for issue in view.report.gate.issues
        if issue.stops
    ]
    stopped = Text(f"{view.report.title}: a number may have been misread, so nothing was analysed.", "red")
    return [("Stopped", stopped), (), ("Settle", numbered(issues))]


def formula_line(view: ReviewView) -> Text:
    count = f"{plural(len(view.report.findings), 'finding')}. "
    if view.blocking:
        return Text.assemble(count, (view.failure, "red"))
    if view.unaudited:
        return Text.assemble(count * bool(view.report.findings), (view.unaudited, "yellow"))
    return Text(f"{count}No error moves revenue or cash." if view.report.findings else "No findings.")


def runway_lines(runway: Runway, view: ReviewView) -> Text:
    if runway.risk is None or runway.opening_cash is None:
        return Text(" ".join(f"No {gap.lacks} was found: give {gap.supply_with}." for gap in runway.shortfall))
    lead = f"{months(runway.planning_months)} on {money(runway.opening_cash, view.currency)}, risk "
    cases = ", ".join(f"{case.name} {months(case.months).removesuffix(' months')}" for case in view.cases)
    return Text.assemble(lead, coloured(runway.risk), (f"\n{cases}", "dim"))


def metric_lines(economics: UnitEconomics, currency: str | None) -> Table | str:
    table = Table.grid(padding=(0, 2))
    for metric in economics.metrics:
        if metric.value is not None:
            stated = quantity(metric.stated or 0, metric.unit, currency)
            differs = Text(f"stated {stated}" if metric.discrepancy else "", "yellow")
            table.add_row(metric.title, quantity(metric.value, metric.unit, currency), coloured(metric.rating), differs)
    return table if table.rows else "None can be computed from this model."


def numbered(lines: list[Text]) -> Table:
    table = Table.grid(padding=(0, 1))
    for number, line in enumerate(lines, 1):
        table.add_row(f"{number}.", line)
    return table
