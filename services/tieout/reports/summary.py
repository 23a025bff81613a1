"""A review at a glance, in the terminal."""

from pathlib import Path

from rich.table import Table
from rich.text import Text

from tieout.terminal import console
from tieout_contracts.analyses import Checklist, Runway, UnitEconomics
from tieout_contracts.audits.review import Report
from tieout_shared.display import cited, money, months, quantity
from tieout_shared.review_gates import by_priority

COLOURS = dict.fromkeys(("strong", "solid", "acceptable", "low", "moderate"), "green")
COLOURS |= dict.fromkeys(("needs_work", "warning", "elevated", "warn"), "yellow")
COLOURS |= dict.fromkeys(("major_revision", "fail", "critical"), "red")


def coloured(word: str) -> Text:
    return Text(word.replace("_", " "), COLOURS.get(word, "dim"))


def show(report: Report, folder: Path) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column()
    name = (report.position and report.position.company.name) or report.model.name
    if report.position and report.checklist and report.runway and report.unit_economics:
        basis = "actuals" if report.position.basis == "actual" else "plan only"
        table.add_row("Model", f"{name} ({report.position.stage}, {report.position.revenue_model}, {basis})")
        table.add_row("Score", Text.assemble(f"{report.checklist.score_pct}%, ", coloured(report.checklist.overall)))
        table.add_row("Runway", runway_lines(report.runway, report.inputs.currency))
        table.add_row("Metrics", metric_lines(report.unit_economics, report.inputs.currency))
        blocking = sum(finding.blocks for finding in report.findings)
        table.add_row("Formulas", f"Findings: {len(report.findings)}. Errors that reach revenue or cash: {blocking}.")
        table.add_row()
        table.add_row("Fix first", fixes(report.checklist))
    else:
        table.add_row("Stopped", Text(f"{name}: a number may have been misread, so nothing was analysed.", "red"))
        for issue in (issue for issue in report.gate.issues if issue.severity != "warning"):
            table.add_row(issue.code, f"{issue.message} {cited(issue.cells)}\n{issue.remedy}")
    table.add_row()
    table.add_row("Report", str(folder / "report.md"))
    console().print(table)


def runway_lines(runway: Runway, currency: str | None) -> Text:
    if runway.risk is None or runway.opening_cash is None:
        return Text(" ".join(f"No {gap.lacks} was found: give {gap.supply_with}." for gap in runway.shortfall))
    lead = f"{months(runway.planning_months)} on {money(runway.opening_cash, currency)}, risk "
    cases = ", ".join(f"{case.name} {months(case.months).removesuffix(' months')}" for case in runway.scenarios)
    return Text.assemble(lead, coloured(runway.risk), (f"\n{cases}", "dim"))


def metric_lines(economics: UnitEconomics, currency: str | None) -> Table | str:
    table = Table.grid(padding=(0, 2))
    for metric in economics.metrics:
        if metric.value is not None:
            stated = quantity(metric.stated or 0, metric.unit, currency)
            differs = Text(f"the model says {stated}" if metric.discrepancy else "", "yellow")
            table.add_row(metric.title, quantity(metric.value, metric.unit, currency), coloured(metric.rating), differs)
    return table if table.rows else "None can be computed from this model."


def fixes(checklist: Checklist) -> Table:
    table = Table.grid(padding=(0, 1))
    for number, item in enumerate(by_priority(checklist.items)[:5], 1):
        table.add_row(f"{number}.", Text.assemble((f"{item.title}. ", COLOURS[item.status]), item.evidence))
    return table
