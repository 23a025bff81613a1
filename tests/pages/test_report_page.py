"""report.html and explore.html, in a browser."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from support.files import write_workbook
from support.pages import corrections_for, plan_rows, review, saved, write_plan
from support.processes import tieout
from tieout_shared.display import months

MARKUP = "</script><img src=x onerror=alert(1)>\"'><script>alert(2)</script>{{7*7}}"


def test_a_metric_opens_its_derivation_and_its_cells(page, example):
    page.goto((example / "report.html").as_uri())

    page.locator("#metrics tr", has_text="Sales and marketing / new customers").get_by_role("button").first.click()

    source = page.get_by_role("dialog")
    expect(source.get_by_role("heading")).to_have_text("CAC: $2,305")
    expect(source).to_contain_text("Model!B26:M26")
    expect(source.locator("tr", has_text="Total sales and marketing").locator(".cited")).to_have_count(12)
    expect(source.locator("figcaption")).to_have_text("Model!B26=B24+B25")


def test_every_number_opens_a_source_that_holds_its_first_cell(page, example):
    page.goto((example / "report.html").as_uri())

    opened = page.evaluate("""() => [...document.querySelectorAll("[data-trace]")].map((button) => {
        button.click();
        const dialog = document.querySelector("dialog"), stack = dialog.querySelector(".stack");
        dialog.close();
        return [button.textContent, stack.textContent, button.matches(".cell") && !stack.querySelector(".cited")];
    })""")

    assert len(opened) > 80
    assert [number for number, source, lacks_cell in opened if not source or lacks_cell] == []


def test_the_keyboard_opens_a_source_and_returns(page, example):
    page.goto((example / "report.html").as_uri())
    cell = page.locator("#formulas").get_by_role("button", name="Model!T9", exact=True)

    cell.focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").locator("tr:has(.cited)")).to_contain_text("Churned customers")
    page.keyboard.press("Escape")

    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(cell).to_be_focused()


def test_the_checklist_filters_on_screen_and_prints_whole(page, example, example_reply):
    items = example_reply.result["checklist"]["items"]
    page.goto((example / "report.html").as_uri())
    shown = page.locator("#checklist li:visible b")

    page.get_by_role("radio", name="Fail").check()
    expect(shown).to_have_text([item["title"] for item in items if item["status"] == "fail"])
    page.get_by_role("searchbox").fill("unit_15")
    expect(shown).to_have_text(["Loaded CAC"])

    printed = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf())]
    assert "Fix first" in printed[0]
    assert all(item["id"] in "".join(printed) for item in items if item["status"] != "not_applicable")


@pytest.mark.parametrize("name", ["report.html", "explore.html", "review.html"])
def test_a_page_fits_a_phone(page, example, name):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto((example / name).as_uri())

    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_explorer_agrees_with_a_review_of_the_same_change_and_resets(page, tmp_path):
    model = write_plan(tmp_path)
    before = review(model)
    restated = review(
        model, company={"cash": 250_000}, corrections=corrections_for(model, ("series.cash", "Plan!B7:M7", None))
    )
    page.goto((saved(before, tmp_path / "out") / "explore.html").as_uri())
    panel = page.get_by_role("tabpanel")
    lasts, curve = panel.locator(".figure").first, panel.locator("polyline").last
    start = curve.get_attribute("points")

    panel.get_by_role("slider", name="Opening cash").press("Home")
    expect(panel.locator("label", has_text="Opening cash")).to_contain_text("$250,000")
    expect(lasts).to_have_text(months(restated.result["runway"]["planning_months"]))
    expect(curve).not_to_have_attribute("points", start)

    panel.get_by_role("button", name="Reset").click()
    expect(lasts).to_have_text(months(before.result["runway"]["planning_months"]))
    expect(curve).to_have_attribute("points", start)


def test_the_minimum_raise_covers_the_target(page, tmp_path):
    page.goto((saved(review(write_plan(tmp_path)), tmp_path / "out") / "explore.html").as_uri())

    page.get_by_role("tab", name="Runway").press("ArrowRight")

    # The year burns 475,200 of 500,000. Its last month, 35,200, repeats for the other 15 of the 3 + 24 months.
    expect(page.get_by_role("tabpanel").locator(".tile", has_text="Minimum raise")).to_contain_text("$503,200")


def test_ratings_follow_the_unit_economics_controls(page, example):
    page.goto((example / "explore.html").as_uri())
    page.get_by_role("tab", name="Unit economics").click()
    payback = page.locator(".tile", has_text="CAC payback")
    expect(payback).to_contain_text("5.4 monthsStrong")

    page.get_by_role("slider", name="CAC").press("End")
    page.get_by_role("slider", name="ARPA").press("Home")

    expect(payback).to_contain_text("16.1 monthsFail")


def test_the_report_names_its_author_and_shows_each_steps_notes(page, example_reply, tmp_path):
    result = example_reply.result
    coaching = result["coaching"] | {"author": "claude"}
    noted = {name: result[name] | {"notes": [f"A note on the {name}."]} for name in ("inputs", "checklist", "runway")}
    saved(example_reply.model_copy(update={"result": result | noted | {"coaching": coaching}}), tmp_path)

    page.goto((tmp_path / "report.html").as_uri())

    for words in ("Written by Claude", *(part["notes"][0] for part in noted.values())):
        expect(page.get_by_text(words)).to_be_visible()
        assert words in (tmp_path / "report.md").read_text()


def test_markup_in_a_workbook_stays_text_on_every_page(page, tmp_path):
    rows, sheet = plan_rows(), "<img src=x onerror=alert(3)>"
    rows[-1][0] = MARKUP
    model = write_workbook(tmp_path / "<b>plan.xlsx", **{sheet: rows})
    tieout("review", model, "--name", MARKUP, "--use", f"mrr={sheet}!B8:M8", "--review-page", "--out", tmp_path / "one")
    tieout("review", model, model, "--out", tmp_path / "many")

    for path in (*(tmp_path / "one").glob("*.html"), tmp_path / "many" / "portfolio.html"):
        page.goto(path.as_uri())
        expect(page.locator("body")).to_contain_text("<b>plan.xlsx")
        assert page.locator("img").count() == 0
    for name in ("report.html", "review.html"):
        page.goto((tmp_path / "one" / name).as_uri())
        expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
        page.get_by_role("button", name=f"{sheet}!B8:M8").last.click()
        expect(page.get_by_role("dialog").locator("tr:has(.cited)")).to_contain_text(MARKUP)
        assert page.locator("img").count() == 0
    assert "<img" not in (tmp_path / "one" / "report.md").read_text().replace("\\<", "")
