"""Headings, labels and scale notes as people really write them."""

from datetime import date

import openpyxl
import pytest

from support.grids import MONTHS, periods, read, values
from tieout_agents.extractor.inputs import read_inputs
from tieout_shared.vocabulary import meanings
from tieout_shared.workbook import read_workbook

YEARS = ["", 2025, 2026, 2027]


def revenue_under(*headers):
    return read([*(["", *header] for header in headers), ["Revenue", *range(501, 501 + len(headers[-1]))]])


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ([date(2020, 2, 1), date(2021, 1, 30), date(2022, 1, 29), date(2023, 1, 28)], "2020 2021 2022 2023"),
        (["Dec 31, 2022", "Apr 1, 2023", "Jul 1, 2023", "Sep 30, 2023"], "2022-Q4 2023-Q1 2023-Q2 2023-Q3"),
        (["2021A", "2022A", "2023A", "2023PF", "2024E"], "2021 2022 2023 2024"),
        (["Year 1 (M1-12)", "Year 2 (M13-24)", "Year 3 (M25-36)"], "Y1 Y2 Y3"),
        (["Months 1-3", "Months 4-6", "Months 7-9"], "Q1 Q2 Q3"),
        (["Year 1", "Year 3", "Year 5"], "Y1 Y3 Y5"),
        (["N", "N+1", "N+2"], "Y1 Y2 Y3"),
        (["1-Jan", "1-Feb", "1-Mar"], "M1 M2 M3"),
        (["As at 31.03.2024", "As at 31.03.2025", "As at 31.03.2026"], "2024 2025 2026"),
    ],
)
def test_headings(header, expected):
    assert periods(revenue_under(header)) == expected.split()


def test_months_counted_again_under_each_year_are_months():
    inputs = revenue_under(["Year 1", *[None] * 11, "Year 2"], [*range(1, 13)] * 2)
    assert periods(inputs) == [f"M{n}" for n in range(1, 25)]


def test_headings_run_together_in_print_are_parted():
    inputs = revenue_under([2027], ["JUNE", "JULY", "AUGUST", "SEPTEMBER OCTOBER", None, "NOVEMBER"])
    assert periods(inputs) == [f"2027-{month:02}" for month in range(6, 12)]


@pytest.mark.parametrize("heading", ["May 2027 Jun 2027", "Apr 2027"])
def test_a_heading_that_names_no_month_of_its_own_is_reported(heading):
    inputs = revenue_under([*MONTHS, heading, "Jun 2027" if heading in MONTHS else "Jul 2027"])
    assert any("Plan!F1" in note for note in inputs.notes)


def test_a_list_of_scenarios_is_read_for_its_base_case():
    cases = (("bear", 100), ("base", 200), ("bull", 300))
    records = [[case, month, size + month] for case, size in cases for month in range(1, 13)]
    assert values(read([["scenario", "month", "revenue"], *records]), "revenue") == list(range(201, 213))


def test_a_narrow_label_is_the_whole_only_if_it_gives_the_summary_its_figures():
    quarters = ["", *(f"Q{quarter} {year}" for year in (2025, 2026) for quarter in range(1, 5))]
    detail = [quarters, ["Platform revenue", *range(101, 109)]]
    whole = read(Summary=[["", 2025, 2026], ["Revenue", 410, 426]], Detail=detail)
    part = read(Summary=[["", 2025, 2026], ["Revenue", 510, 526]], Detail=detail)
    assert (values(whole, "revenue"), values(part, "revenue")) == (list(range(101, 109)), [510, 526])


def test_a_sheet_that_the_forecast_continues_holds_actuals():
    inputs = read(
        KPIs=[["", *MONTHS], ["MRR", 100, 110, 120, 130]],
        Forecast=[["", "May 2027", "Jun 2027", "Jul 2027"], ["MRR", 140, 150, 160]],
    )
    assert [point.actual for point in inputs.series["mrr"].points] == [True] * 4 + [False] * 3


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Closing cash balence", "cash"),
        ("NetIncome", "net_income"),
        ("III. Gross profit", "gross_profit"),
        ("Cost of sales, exclusive of depreciation", "cogs"),
        ("Net loss attributable to Acme Inc.", "net_income"),
        ("Net loss attributable to noncontrolling interests", None),
        ("Net income (non-GAAP)", None),
        ("Cash used", None),
        ("Sales (#)", None),
    ],
)
def test_labels(label, name):
    assert list(meanings("series", label)) == ([name] if name else [])


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("revenue", [["Sales director", 900, 950, 990]]),
        ("revenue", [["Sales", 200, 400, 700], ["Engineering", 300, 500, 900], ["Total salaries", 500, 900, 1600]]),
        ("revenue", [["Revenue", 100, 100, 100], ["COGS", 40, 30, 20], ["Gross profit", 60, 70, 80]]),
        ("net_income", [["Disposal loss", 900, 950, 990]]),
        ("net_income", [["Adj. net income", 900, 950, 990]]),
        ("cash", [["Revenue"], ["Cash", 100, 200, 300], ["Card", 50, 60, 70]]),
        ("customers", [["Receipts"], ["Customers", 100, 200, 300]]),
    ],
)
def test_a_line_that_only_shares_a_word_is_left_out(name, rows):
    assert name not in read([YEARS, *rows]).series


@pytest.mark.parametrize(
    "rows",
    [
        [YEARS, ["Revenue", 4, 5, 6], *[[""]] * 8, ["Note: all figures in € millions"]],
        [["", "Year 1 ($M)", "Year 2 ($M)", "Year 3 ($M)"], ["Revenue", 4, 5, 6]],
    ],
)
def test_a_scale_in_a_footnote_or_a_heading(rows):
    assert values(read(rows), "revenue") == [4e6, 5e6, 6e6]


@pytest.mark.parametrize(("cash", "expected"), [(900, 900e3), (900_000, 900e3)])
def test_a_statement_with_no_unit_takes_that_of_revenue_of_like_size(cash, expected):
    inputs = read(
        Income=[["USD in thousands"], YEARS, ["Revenue", 400, 500, 600]], Balance=[YEARS, ["Cash", 7, 8, cash]]
    )
    assert values(inputs, "cash")[-1] == expected


@pytest.mark.parametrize(("shown", "expected"), [('$0.0"M"', 6e6), ('$0.0,,"M"', 6), ("0.0", 6)])
def test_a_scale_in_the_number_format(tmp_path, shown, expected):
    book = openpyxl.Workbook()
    for row in (YEARS, ["Revenue", 4, 5, 6]):
        book.active.append(row)
    book.active["D2"].number_format = shown
    book.save(path := tmp_path / "model.xlsx")
    assert values(read_inputs(read_workbook(path.name, path.read_bytes())), "revenue")[-1] == expected
