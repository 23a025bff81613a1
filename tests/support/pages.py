"""A small model that can be made to stop at the gate, and a browser to read its pages in."""

import hashlib
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from support.files import write_workbook
from support.formulas import audit
from tieout.reports.folder import files_of
from tieout.reports.saving import save
from tieout_contracts.audits.review import Report

MONTHS = [f"2027-{month:02}" for month in range(1, 13)]


def plan_rows(unit=1, title="Plan in USD"):
    """Revenue starts at 20,000 and gains 1,000 a month; costs take 20% of it, and 60,000; cash opens at 500,000."""
    revenue = [20_000 + 1_000 * month for month in range(12)]
    profit = [0.8 * sales - 60_000 for sales in revenue]
    lines = {
        "Total revenue": revenue,
        "Cost of goods sold": [0.2 * sales for sales in revenue],
        "Total operating expenses": [60_000] * 12,
        "Net income": profit,
        "Closing cash": [500_000 + sum(profit[: month + 1]) for month in range(12)],
        "Zephyr line": [2 * sales + month**2 for month, sales in enumerate(revenue)],
    }
    return [[title], ["Month", *MONTHS], *([label, *(v / unit for v in values)] for label, values in lines.items())]


def write_plan(folder, name="plan.xlsx", **options):
    return write_workbook(folder / name, Plan=plan_rows(**options))


def review(model, **extra):
    return audit("review", model, **extra)


def corrections_for(model, *changes, overrides=()):
    """Each change is a path, its old value and its new one."""
    return {
        "base_hash": hashlib.sha256(model.read_bytes()).hexdigest(),
        "changes": [dict(zip(("path", "old", "new"), change, strict=True)) for change in changes],
        "overrides": list(overrides),
    }


def saved(reply, folder):
    save(files_of(Report.model_validate(reply.result)), folder)
    return folder


@contextmanager
def chromium():
    path = shutil.which("chromium")
    assert path, "chromium is missing: `make test` installs it"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def watched_page(browser):
    """Fails if the page asks for anything but itself, raises an error, or breaks its security policy."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(20_000)
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
    yield page
    page.close()
    assert not faults, faults
