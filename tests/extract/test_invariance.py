"""How a model is laid out must not change what is read from it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.grids import book, transposed
from tieout_agents.extractor.inputs import read_inputs
from tieout_agents.validator.stop_gate.rereading import misreadings

MONTH_NAMES = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
UNITS = {1: "USD", 1000: "USD in thousands", 1_000_000: "$ millions"}
TITLES = ["Operating plan", "Draft 3", "Prepared for the board", "Revenue and costs", "Confidential"]


@st.composite
def models(draw):
    count = draw(st.integers(4, 30))
    amounts = st.lists(st.integers(5_000, 900_000), min_size=count, max_size=count)
    revenue, opex = draw(amounts), draw(amounts)
    cogs = [sales // 4 for sales in revenue]
    profit = [sales - cost - other for sales, cost, other in zip(revenue, cogs, opex, strict=True)]
    return {
        "revenue": ("Total revenue", revenue),
        "cogs": ("Cost of sales", cogs),
        "opex": ("Operating expenses", opex),
        "net_income": ("Net income", profit),
        "cash": ("Closing cash", [9_000_000 + sum(profit[: month + 1]) for month in range(count)]),
        "customers": ("Customers", [sales // 100 for sales in revenue]),
    }


@given(
    model=models(),
    scale=st.sampled_from(list(UNITS)),
    transpose=st.booleans(),
    down=st.integers(0, 9),
    across=st.integers(0, 9),
    titles=st.lists(st.sampled_from(TITLES), max_size=3),
    case=st.sampled_from([str, str.upper, str.lower]),
)
def test_transposing_moving_rescaling_and_retitling_change_nothing(model, scale, transpose, down, across, titles, case):
    count = len(model["revenue"][1])
    rows = [[UNITS[scale], *(case(f"{MONTH_NAMES[month % 12]} {2027 + month // 12}") for month in range(count))]]
    for name, (label, amounts) in model.items():
        rows.append([case(label), *(amount / (1 if name == "customers" else scale) for amount in amounts)])
    moved = [[]] * down + [[None] * across + row for row in (transposed(rows) if transpose else rows)]
    workbook = book(Plan=[[title] for title in titles] + moved)

    inputs = read_inputs(workbook)

    for name, (_, amounts) in model.items():
        points = inputs.series[name].points
        assert [point.value for point in points] == pytest.approx(amounts)
        assert [point.period for point in points] == [f"{2027 + m // 12}-{m % 12 + 1:02}" for m in range(count)]
    assert not list(misreadings(inputs, workbook))
