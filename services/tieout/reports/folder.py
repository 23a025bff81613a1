"""A review on disk."""

import tempfile
from pathlib import Path

from pydantic import ValidationError

from tieout.reports.markdown import render
from tieout_contracts.audits.review import Report
from tieout_contracts.base import Refusal, explain
from tieout_shared.review_gates import second_gate


def files_of(report: Report) -> dict[str, str]:
    return {"report.md": render(report), "report.json": report.model_dump_json(indent=1)}


def save(report: Report, folder: Path) -> None:
    """Everything is written aside first, so that a failure leaves the earlier run's files as they were."""
    files = files_of(report)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as aside:
            for name, text in files.items():
                Path(aside, name).write_text(text, encoding="utf-8")
            for name in files:
                Path(aside, name).replace(folder / name)
    except OSError as error:
        raise Refusal(f"The report cannot be written to {folder}: {error.strerror}.") from error


def verify(folder: Path) -> list[str]:
    try:
        report = Report.model_validate_json((folder / "report.json").read_bytes())
        markdown = (folder / "report.md").read_text(encoding="utf-8", errors="replace")
    except OSError as error:
        raise Refusal(f"{folder} holds no saved review: {error.strerror}.") from error
    except ValidationError as error:
        return [f"STALE_ARTIFACT: report.json is corrupt. {explain(error)}."]
    faults = second_gate(report)
    if report.stamp().inputs_digest not in markdown or report.run_id not in markdown:
        faults.append("STALE_ARTIFACT: report.md belongs to another run or to other inputs.")
    return faults
