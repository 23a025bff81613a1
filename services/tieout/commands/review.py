from pathlib import Path
from typing import Annotated, Any

import typer

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, OutOption
from tieout.terminal.reading import amount, read_profile
lazy from tieout.terminal.reviewing import Job, models_in
lazy from tieout.terminal.summary import print_summary
lazy from tieout_contracts.audits.review import Report
lazy from tieout_contracts.base import Refusal


def option(panel: str, words: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=words, rich_help_panel=panel, show_default=False, **settings)


COMPANY, CORRECTING, IMPORTS = "About the company", "Correcting what was read", "From other tools"


def command(
    models: Annotated[
        list[str], typer.Argument(help="The workbook or CSV file. Several, or a folder, give a portfolio.")
    ],
    profile: Annotated[Path | None, option(COMPANY, "A TOML file of company facts. Flags override it.")] = None,
    name: Annotated[str | None, option(COMPANY, "The company's name.")] = None,
    stage: Annotated[str | None, option(COMPANY, "pre-seed, seed, series-a, series-b or later.")] = None,
    revenue_model: Annotated[str | None, option(COMPANY, "saas-plg, saas-sales-led, marketplace, hardware...")] = None,
    geography: Annotated[str | None, option(COMPANY, "The country where most staff work.")] = None,
    trait: Annotated[list[str] | None, option(COMPANY, "multi-currency, ai-powered... May be repeated.")] = None,
    cash: Annotated[float | None, option(COMPANY, "Cash in the bank: 1200000 or 1.2M.", parser=amount)] = None,
    cash_date: Annotated[str | None, option(COMPANY, "The month of that balance.", metavar="YYYY-MM")] = None,
    burn: Annotated[float | None, option(COMPANY, "Net monthly burn.", parser=amount)] = None,
    usd_rate: Annotated[float | None, option(COMPANY, "US dollars for one unit of the model's currency.")] = None,
    corrections: Annotated[Path | None, option(CORRECTING, "The file that review.html saved.")] = None,
    review_page: Annotated[
        bool, option(CORRECTING, "Write review.html even if the gate is clear.", "--review-page")
    ] = False,
    scale: Annotated[float | None, option(CORRECTING, "1000 if the model's money is in thousands.")] = None,
    use: Annotated[list[str] | None, option(CORRECTING, "Such as 'revenue=P&L!B7:M7'.", metavar="NAME=RANGE")] = None,
    sizing: Annotated[Path | None, option(IMPORTS, "A market sizing, as JSON.")] = None,
    deck_review: Annotated[Path | None, option(IMPORTS, "A review of the pitch deck, as JSON.")] = None,
    as_of: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="The review's date; today by default.")
    ] = None,
    out: OutOption = None,
    annotate: Annotated[bool, typer.Option("--annotate", help="Also write a copy with the faults marked.")] = False,
    claude: ClaudeFlag = False,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Review a financial model: formulas, checklist, unit economics and runway."""
    kind = {"stage": keyword(stage), "revenue_model": keyword(revenue_model)}
    facts = {"name": name, **kind, "geography": geography, "traits": trait}
    numbers = {"cash": cash, "cash_date": cash_date, "burn": burn, "usd_rate": usd_rate}
    stated = {key: value for key, value in (facts | numbers).items() if value is not None}
    settings = {"sizing": sizing, "deck_review": deck_review, "as_of": as_of, "claude": claude}
    # The review page saves --scale and --use among its corrections, so its command leaves them out.
    flags = {"profile": profile} | stated | settings
    job = Job([model for given in models for model in models_in(given)], flags, out, annotate, as_json, nats)
    with job.setting_aside_if_refused():
        correcting = {"corrections": corrections, "scale": scale, "use": ranges_by_name(use or [])}
        company = read_profile(profile) | stated
    job.run({"kind": "review", "company": company, "review_page": review_page, **settings, **correcting})


def show(report: Report) -> None:
    print_summary(report)


def keyword(typed: str | None) -> str | None:
    """“Series A” is series-a."""
    return typed and "-".join(typed.casefold().replace("_", " ").split())


def ranges_by_name(pairs: list[str]) -> dict[str, str]:
    if bad := [pair for pair in pairs if "=" not in pair]:
        raise Refusal(f"--use takes NAME=RANGE, such as revenue=Model!B7:M7, not {bad[0]}.")
    return {name.strip(): cells for name, _, cells in (pair.partition("=") for pair in pairs)}
