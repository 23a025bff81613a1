from datetime import date

import pytest

from support.grids import MONTHS, book
from tieout_agents.extractor.inputs import read_inputs
from tieout_contracts.company import Company
from tieout_shared.finance.position import position_of
from tieout_shared.layout import layout_of

HEADER = ["USD", *MONTHS]
TWO_ACTUALS = ["", "Actual", "Actual", "Forecast", "Forecast"]
LOSS = ["Net income", -10_000, -10_000, -10_000, -10_000]


def position(*rows, **sheets):
    workbook = book(Plan=list(rows), **sheets)
    return position_of(read_inputs(workbook), Company(), layout_of(workbook), date(2027, 1, 4))


def test_opening_cash_is_rolled_forward_through_the_actuals():
    found = position(HEADER, TWO_ACTUALS, LOSS, Inputs=[["Opening cash", 100_000]])

    assert (found.balance_month, found.value("cash")) == ("2027-02", 80_000)


def test_a_raise_is_no_part_of_the_plans_flows():
    cash = ["Closing cash", 90_000, 80_000, 570_000, 560_000]

    for funding in ([], ["Equity raised", 0, 0, 500_000, 0], ["Total funding", 1e5, 1e5, 6e5, 6e5]):
        found = position(HEADER, LOSS, cash, funding)
        assert (found.value("cash"), [month.cash_flow for month in found.plan]) == (100_000, [-10_000] * 4)


def test_debt_that_the_model_repays_is_not_also_taken_off_cash():
    found = position(
        HEADER,
        TWO_ACTUALS,
        LOSS,
        ["Cash from financing", -5_000, -5_000, -5_000, -5_000],
        ["Closing cash", 85_000, 70_000, 55_000, 40_000],
        ["Total debt", 200_000, 195_000, 190_000, 185_000],
    )

    assert (found.opening_cash, found.value("burn"), found.plan[0].cash_flow) == (70_000, 10_000, -15_000)


def test_undated_lines_join_the_calendar_of_the_dated_ones():
    found = position(["", "M1", "M2", "M3", "M4"], ["Revenue", 1, 2, 3, 4], Cash=[HEADER, ["Cash", 900, 800, 700, 600]])

    assert [(month.revenue, month.cash_flow) for month in found.plan][:2] == [(2, -100), (3, -100)]


def test_stage_is_inferred_from_spending_and_in_any_currency():
    def stage(currency):
        return position([currency, *MONTHS], ["Revenue", 0, 0, 10, 20], ["Total costs", *[1_000_000] * 4]).stage

    assert [stage(currency) for currency in ("USD", "EUR", "INR", "")] == ["series-a", "series-a", "pre-seed", "seed"]


def test_churn_is_given_by_the_month():
    for rows, sheets in (([["Annual churn", *[0.3] * 4]], {}), ([], {"Inputs": [["Annual churn rate", 0.3]]})):
        found = position(HEADER, ["Revenue", 1000, 2000, 3000, 4000], *rows, **sheets)
        assert (1 - found.value("churn")) ** 12 == pytest.approx(0.7)


def test_funding_that_the_runway_leaves_out_is_disclosed():
    found = position(HEADER, LOSS, ["Equity raised", 0, 0, 5e5, 0], ["Cash", 90_000, 80_000, 570_000, 560_000])

    assert any("$500,000 of funding from 2027-03" in note for note in found.assumptions)
