from datetime import date

import openpyxl
import pytest

from support.files import write_workbook
from support.grids import MONTHS, read, values
from tieout_agents.extractor.inputs import read_inputs
from tieout_shared.workbook import read_workbook

LINES = [["", *MONTHS], ["Revenue", 12, 23, 34, 46], ["Customers", 5, 6, 7, 8]]


@pytest.mark.parametrize(
    ("title", "scale", "currency"),
    [
        ("USD in thousands", 1e3, "USD"),
        ("£'000", 1e3, "GBP"),
        ("k€", 1e3, "EUR"),
        ("Rs. in lakhs", 1e5, "INR"),
        ("₹ Cr", 1e7, "INR"),
        ("$ in millions, shares in thousands", 1e6, "USD"),
        ("単位：百万円", 1e6, "JPY"),
        ("тыс. руб.", 1e3, "RUB"),
        ("Raising $5 million", 1, "USD"),
    ],
)
def test_scale_applies_to_money_only(title, scale, currency):
    inputs = read([[title], [], *LINES])

    assert (inputs.scale, inputs.currency) == (scale, currency)
    assert (values(inputs, "revenue")[0], values(inputs, "customers")[0]) == (12 * scale, 5)


def test_a_scale_in_one_label_stays_with_that_line():
    inputs = read([*LINES, ["Closing cash ($k)", 90, 80, 70, 60]])

    assert (values(inputs, "revenue")[0], values(inputs, "cash")[0]) == (12, 90_000)


def test_a_table_takes_the_scale_of_the_numbers_that_it_repeats():
    inputs = read(Statement=[*LINES, ["COGS", 1, 2, 3, 4]], Chart=[["$ millions", *MONTHS], LINES[1]])

    assert values(inputs, "cogs")[0] == 1e6


def test_whole_units_shown_as_thousands_are_not_scaled_again(tmp_path):
    path = write_workbook(tmp_path / "model.xlsx", Plan=[["$000s", *MONTHS], ["Revenue", 12000, 23000, 34000, 45000]])
    workbook = openpyxl.load_workbook(path)
    for cell in workbook["Plan"][2]:
        cell.number_format = "#,##0,"
    workbook.save(path)

    assert values(read_inputs(read_workbook(path.name, path.read_bytes())), "revenue")[0] == 12000


def test_facts_carry_their_own_scale():
    facts = read(
        [
            ["USD in thousands"],
            [],
            ["Starting cash", 500],
            ["Monthly price", 49],
            ["Churn", "% per month", 3],
            ["Seed round ($M)", 2],
        ]
    ).facts

    assert {name: fact.value for name, fact in facts.items()} == pytest.approx(
        {"opening_cash": 500_000, "price": 49, "churn": 0.03, "raise": 2_000_000}
    )


def test_a_fact_with_several_values_is_not_guessed():
    assert not read([["Basic"], ["Monthly price", 49], ["Pro"], ["Monthly price", 99]]).facts


def test_a_hiring_plan_is_read_as_hires_and_not_as_a_timeline():
    inputs = read(
        [
            ["Role", "Start date", "Monthly salary", "Headcount"],
            ["Engineer", date(2027, 3, 1), 10_000, 2],
            ["Designer", date(2027, 4, 1), 8_000, 1],
            ["Seller", date(2027, 5, 1), 7_000, 1],
        ]
    )

    assert not inputs.series
    assert [(hire.role, hire.count, hire.start, hire.annual_salary) for hire in inputs.hires][:2] == [
        ("Engineer", 2, "2027-03", 120_000),
        ("Designer", 1, "2027-04", 96_000),
    ]


@pytest.mark.parametrize(
    ("row", "name"),
    [
        (["Company name", "Northwind"], "Northwind"),
        (["Northwind Ltd: plan for the board"], "Northwind Ltd"),
        (["Northwind – 5-year financial model"], "Northwind"),
        (["Startup financial model"], None),
        (["Company name", "[Your company]"], None),
    ],
)
def test_company_name(row, name):
    assert read([row, *LINES]).company_name == name
