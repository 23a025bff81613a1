"""The files of one review."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from tieout.reports.editor import Editor
from tieout.reports.explorer import tabs_for
from tieout.reports.rendering import render
from tieout.reports.saving import MANIFEST, changed, recorded
from tieout.reports.view import ReviewView
from tieout_contracts.audits.review import Report
from tieout_contracts.base import Contract, Refusal, explain
from tieout_contracts.exchange import RunwayExport, UnitEconomicsExport
from tieout_shared.review_gates import second_gate


def files_of(report: Report, arguments: Sequence[str] = ()) -> dict[str, str]:
    """`arguments` are those of the `tieout review` that gave the report, for the review page to repeat."""
    view = ReviewView(report)
    files = {name: export.model_dump_json(indent=1) for name, export in exports_of(report).items()}
    files["report.md"] = render("report.md.j2", view=view)
    if report.position and report.checklist:
        files["report.html"] = render("report.html.j2", view=view)
        files["explore.html"] = render("explore.html.j2", report=report, tabs=tabs_for(report.position, view.scenarios))
    if report.editing:
        files["review.html"] = render("review.html.j2", view=Editor(report, arguments))
    return files


def exports_of(report: Report) -> dict[str, Contract]:
    position, economics, runway = report.position, report.unit_economics, report.runway
    if not (position and economics and runway):
        return {"report.json": report}
    about = dict(position) | {"company": position.company.name, "as_of": report.as_of, "model": report.model}
    return {
        "report.json": report,
        "unit_economics.json": UnitEconomicsExport.model_validate(about | dict(economics)),
        "runway.json": RunwayExport.model_validate(about | dict(runway)),
    }


def verify(folder: Path) -> list[str]:
    """The faults of a saved review, or of each review in a portfolio."""
    try:
        names = recorded(folder)
        reports = [name for name in names if Path(name).name == "report.json"]
        if not reports and not (folder / "report.json").is_file():
            raise Refusal(f"{folder} holds no saved review.")
        faults = [f"STALE_ARTIFACT: {name} is missing, or is not as the run wrote it." for name in changed(folder)]
        faults += [] if names else [f"STALE_ARTIFACT: {MANIFEST} is missing or corrupt."]
        for name in (name for name in reports if (folder / name).is_file()):
            faults += (f"{name}: {fault}" if "/" in name else fault for fault in gate_faults(folder / name))
    except OSError as error:
        raise Refusal(f"{folder} cannot be read: {error.strerror}.") from error
    return faults


def gate_faults(path: Path) -> list[str]:
    try:
        return second_gate(Report.model_validate_json(path.read_bytes()))
    except ValidationError as error:
        return [f"STALE_ARTIFACT: report.json is corrupt. {explain(error)}."]
