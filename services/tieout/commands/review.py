import sys
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tieout.terminal import JsonFlag, NatsOption, OutOption, ask, conclude, refuse

if TYPE_CHECKING:
    from tieout_contracts.base import Reply

COMPANY = "About the company"


def about(words: str) -> Any:
    return typer.Option(help=words, rich_help_panel=COMPANY, show_default=False)


def command(
    model: Annotated[str, typer.Argument(help="The workbook or CSV file.")],
    profile: Annotated[Path | None, about("A TOML file of company facts. Flags override it.")] = None,
    name: Annotated[str | None, about("The company's name.")] = None,
    stage: Annotated[str | None, about("pre-seed, seed, series-a, series-b or later.")] = None,
    revenue_model: Annotated[str | None, about("saas-plg, saas-sales-led, marketplace, hardware...")] = None,
    geography: Annotated[str | None, about("The country where most staff work.")] = None,
    trait: Annotated[list[str] | None, about("multi-currency, ai-powered... May be repeated.")] = None,
    cash: Annotated[float | None, about("Cash in the bank.")] = None,
    cash_date: Annotated[str | None, about("The month of that balance, as YYYY-MM.")] = None,
    burn: Annotated[float | None, about("Net monthly burn.")] = None,
    usd_rate: Annotated[float | None, about("US dollars for one unit of the model's currency.")] = None,
    as_of: Annotated[str | None, typer.Option(help="The date of the review; today by default.")] = None,
    out: OutOption = None,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Review a financial model: formulas, checklist, unit economics and runway."""
    from tieout.reports.folder import save
    from tieout.reports.summary import show
    from tieout_contracts.audits.review import Report
    from tieout_contracts.base import Refusal

    flags = {"name": name, "stage": stage, "revenue_model": revenue_model, "geography": geography, "traits": trait}
    numbers = {"cash": cash, "cash_date": cash_date, "burn": burn, "usd_rate": usd_rate}
    company = read_profile(profile) | {key: value for key, value in (flags | numbers).items() if value is not None}
    request = {"kind": "review", "model": model, "company": company, "as_of": as_of}
    reply = ask(request, nats)
    if not as_json and (answers := ask_founder(reply)):
        reply = ask(request | {"company": company | answers}, nats)
    folder = out or Path("tieout-out", Path(model).stem)
    if reply.result:
        try:
            save(Report.model_validate(reply.result), folder)
        except Refusal as refusal:
            refuse(refusal)
    conclude(reply, as_json, lambda report: show(report, folder))


def read_profile(path: Path | None) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path else {}
    except (OSError, ValueError) as error:
        refuse(f"The profile {path} cannot be read: {error}.")


def ask_founder(reply: "Reply") -> dict[str, str]:
    """Cash, its date and burn: together, once, and only at a terminal."""
    runway = (reply.result or {}).get("runway")
    if not (runway and runway["shortfall"] and sys.stdin.isatty() and sys.stdout.isatty()):
        return {}
    typer.echo("The model does not give both cash and burn. Press Enter to skip a question.")
    questions = {"cash": "Cash in the bank", "cash_date": "As of (YYYY-MM)", "burn": "Net monthly burn"}
    answers = {key: typer.prompt(words, default="", show_default=False) for key, words in questions.items()}
    return {key: answer for key, answer in answers.items() if answer}
