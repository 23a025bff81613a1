"""Ranges, excerpts and charts, whatever they are given."""

from hypothesis import given
from hypothesis import strategies as st

from support.files import write_workbook
from support.pages import plan_rows, review
from tieout.reports.charts import CashAxes, place_on_bands
from tieout_contracts.analyses import Metric
from tieout_contracts.position import Position
from tieout_shared.finance.metrics import rate
from tieout_shared.ranges import ranges
from tieout_shared.workbook import Cell

cells = st.builds(Cell, st.sampled_from(["P&L", "a!b:c"]), st.integers(1, 3), st.integers(1, 3))
amounts = st.integers(-(10**12), 10**12).map(lambda cents: cents / 100)


@given(st.lists(cells, unique=True))
def test_ranges_cover_their_cells_and_no_others(cited):
    covered = set()
    for span in ranges(map(str, cited)):
        sheet, _, corners = span.rpartition("!")
        ends = [Cell.parse(f"{sheet}!{corner}") for corner in corners.split(":")]
        rows, columns = sorted(end.row for end in ends), sorted(end.column for end in ends)
        covered |= {Cell(sheet, r, c) for r in range(rows[0], rows[-1] + 1) for c in range(columns[0], columns[-1] + 1)}

    assert covered == set(cited)


@given(amounts, st.lists(amounts, min_size=1, max_size=4))
def test_the_chart_always_shows_zero_and_the_opening_cash(opening, burns):
    curves = [[opening - burn * month for month in range(61)] for burn in burns]

    axes = CashAxes.around(curves, Position.model_construct(balance_month="2027-01", currency=None))

    assert 0 <= axes.down(0) <= 100
    assert 0 <= axes.down(opening) <= 100
    assert 2 <= len({label for _, label in axes.amounts}) == len(axes.amounts) <= 10


@given(st.floats(-50, 50), st.sampled_from([("ltv_cac", (3, 2, 1)), ("cac_payback", (6, 9, 15))]))
def test_the_marker_stands_in_the_band_of_its_rating(value, case):
    name, limits = case
    band = ["fail", "warning", "acceptable", "strong"].index(rate(name, value, limits))

    assert 25 * band <= place_on_bands(Metric.model_construct(value=value, limits=limits)) <= 25 * (band + 1)


def test_a_report_carries_only_the_cells_near_those_that_it_cites(tmp_path):
    salaries = [["Name", "Pay"], ["A private matter", 123_456]]
    model = write_workbook(tmp_path / "plan.xlsx", Plan=plan_rows(), Zephyr=salaries)

    excerpts = review(model).result["excerpts"]

    assert list(excerpts) == ["Plan"]
    assert [excerpts["Plan"]["values"][at] for at in ("B2", "A3", "B3")] == ["2027-01", "Total revenue", "20,000"]
