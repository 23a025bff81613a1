"""Runs `tieout review`, for one model or a portfolio: asks, writes the folder and says what came of it."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import typer
lazy from rich.console import Console
lazy from rich.progress import track

from tieout.reports.folder import files_of
from tieout.reports.saving import Files, with_manifest
from tieout.terminal import ask, conclude, printable
from tieout.terminal.reading import amount, year_and_month
from tieout.terminal.summary import print_summary
from tieout.terminal.writing import print_path, write_report
from tieout.uploads.sources import Upload, fetch
from tieout_contracts.audits.review import Report
from tieout_contracts.base import Json, Refusal, Reply
lazy from tieout.batching import replies
lazy from tieout.reports.annotated_copy import annotated_copy, copy_name
lazy from tieout.reports.portfolio import Holding, files_of_portfolio
lazy from tieout.terminal.portfolio import print_portfolio

DEFAULT_OUT = Path("tieout-out")
SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".csv", ".tsv")
OF_ONE_COMPANY = ("name", "cash", "burn", "debt", "corrections", "scale", "use", "sizing", "deck_review", "annotate")
PAGES = {"report.html": "Report", "explore.html": "What if", "review.html": "Correct"}
PAGES |= dict.fromkeys(("annotated.xlsx", "annotated.xlsm"), "Workbook")
QUESTIONS: dict[str, tuple[str, Callable[[str], object]]] = {
    "cash": ("Cash in the bank", amount),
    "cash_date": ("As of (YYYY-MM)", year_and_month),
    "burn": ("Net monthly burn", amount),
}


@dataclass(frozen=True)
class Job:
    models: list[str]
    flags: Json
    """Those that the review page must repeat."""
    out: Path | None
    annotate: bool
    as_json: bool
    nats: str | None

    def folder(self, name: str | None = None) -> Path:
        return self.out or DEFAULT_OUT / folder_name("portfolio" if self.models[1:] else name or self.models[0])

    @contextmanager
    def setting_aside_if_refused(self) -> Iterator[None]:
        try:
            yield
        except Refusal:
            write_report({}, self.folder())
            raise

    def run(self, request: Json) -> NoReturn:
        if self.models[1:]:
            self.review_many(request)
        self.review_one(request)

    def review_one(self, request: Json) -> NoReturn:
        source = None
        with suppress(Refusal):  # The client then says why, in a reply like any other.
            source = fetch(self.models[0])
        request = request | {"model": source or self.models[0]}
        flags = self.flags | {"out": self.out, "annotate": self.annotate}
        reply = ask(request, self.nats)
        if not self.as_json and not request["corrections"] and (answers := ask_founder(reply)):
            reply, flags = ask(request | {"company": request["company"] | answers}, self.nats), flags | answers
        folder, files = self.folder(source.name if source else None), dict[str, str | bytes]()
        if reply.result:
            report = Report.model_validate(reply.result)
            files |= files_of(report, [*self.models, *arguments(flags)])
            files |= annotated(source, report) if source and self.annotate else {}
        write_report(files, folder)
        conclude(reply, self.as_json, lambda report: print_review(report, folder, files))

    def review_many(self, request: Json) -> NoReturn:
        given = request | request["company"] | {"annotate": self.annotate or None}
        if particular := [name for name in OF_ONE_COMPANY if given.get(name) not in (None, {})]:
            write_report({}, self.folder())
            raise Refusal(f"{flag(particular[0])} is about one company, so it cannot be given with several models.")
        lines = [json.dumps(request | {"model": model}, default=str).encode() for model in self.models]
        answers: Iterable[tuple[str, int]] = replies(lines, self.nats)
        if sys.stderr.isatty() and not self.as_json:
            answers = track(answers, "Reviewing", len(lines), console=Console(stderr=True), transient=True)
        holdings = []
        files: dict[str, str | bytes] = {}
        for number, (model, (line, _)) in enumerate(zip(self.models, answers, strict=True), 1):
            reply = Reply.model_validate_json(line)
            report = Report.model_validate(reply.result) if reply.result else None
            holdings.append(holding := Holding(Path(model).name, f"{number}-{folder_name(model)}", reply, report))
            own = with_manifest(files_of(report, [model, *arguments(self.flags)])) if report else {}
            files |= {f"{holding.folder}/{name}": content for name, content in own.items()}
            if self.as_json:
                typer.echo(line)
        write_report(files | files_of_portfolio(holdings), self.folder())
        if not self.as_json:
            print_portfolio(holdings, self.folder())
        raise typer.Exit(max(holding.reply.exit_code for holding in holdings))


def models_in(given: str) -> list[str]:
    """A folder stands for the spreadsheets directly in it, without hidden files and Excel's lock files."""
    try:
        if not (given and Path(given).is_dir()):
            return [given]
        files = sorted(path for path in Path(given).iterdir() if path.suffix.lower() in SPREADSHEETS and path.is_file())
    except OSError as error:
        raise Refusal(f"{given} cannot be read: {error.strerror}.") from error
    if models := [str(path) for path in files if not path.name.startswith((".", "~$"))]:
        return models
    raise Refusal(f"The folder {given} holds no spreadsheet ({', '.join(SPREADSHEETS)}).")


def annotated(source: Upload, report: Report) -> dict[str, bytes]:
    """A file that cannot be annotated still gets its report."""
    try:
        copy = annotated_copy(source.name, source.content, report.findings, report.inputs.currency)
        return {copy_name(source.name): copy}
    except Refusal as refusal:
        typer.echo(printable(str(refusal)), err=True)
        return {}


def folder_name(model: str) -> str:
    return re.sub(r"[^\w-]+", "-", Path(model).stem)[:60].strip("-") or "model"


def flag(name: str) -> str:
    return "--trait" if name == "traits" else f"--{name.replace('_', '-')}"


def arguments(flags: Json) -> Iterator[str]:
    for name, given in flags.items():
        for value in given if isinstance(given, list) else [given]:
            if value is True:
                yield flag(name)
            elif value is not None and value is not False:
                yield from (flag(name), f"{value:.15g}" if isinstance(value, float) else str(value))


def print_review(report: Report, folder: Path, files: Files) -> None:
    print_summary(report)
    typer.echo()
    for name in (name for name in PAGES if name in files):
        print_path(PAGES[name], folder / name)


def ask_founder(reply: Reply) -> Json:
    """Cash, its date and burn: together, once, and only at a terminal. A mistyped answer is asked for again."""
    runway = (reply.result or {}).get("runway")
    if not (runway and runway["shortfall"] and sys.stdin.isatty() and sys.stdout.isatty()):
        return {}
    typer.echo("The model does not give both cash and burn. Press Enter to skip a question.")
    answers = {key: prompt(words, read) for key, (words, read) in QUESTIONS.items()}
    return {key: answer for key, answer in answers.items() if answer != ""}


def prompt(words: str, read: Callable[[str], object]) -> object:
    return typer.prompt(words, default="", show_default=False, value_proc=lambda typed: typed and read(typed))
