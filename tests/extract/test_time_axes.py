from datetime import date

import pytest

from support.grids import MONTHS, periods, read, transposed, values

FIRST_QUARTER = ["2027-01", "2027-02", "2027-03"]
SALES = ["Revenue", 100, 200, 300]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ([date(2027, 1, 31), date(2027, 2, 28), date(2027, 3, 31)], FIRST_QUARTER),
        (["2027-01-01", "2027-01-31", "2027-03-02"], FIRST_QUARTER),
        (["01/01/2027", "01/02/2027", "01/03/2027"], FIRST_QUARTER),
        (["1/1/27", "2/1/27", "3/1/27"], FIRST_QUARTER),
        (["31.01.2027", "28.02.2027", "31.03.2027"], FIRST_QUARTER),
        (["01.2027", "02.2027", "03.2027"], FIRST_QUARTER),
        (["JAN-27", "FEB-27", "MAR-27"], FIRST_QUARTER),
        (["janv. 2027", "févr. 2027", "mars 2027"], FIRST_QUARTER),
        (["enero de 2027", "febrero de 2027", "marzo de 2027"], FIRST_QUARTER),
        (["январь 2027", "февраль 2027", "март 2027"], FIRST_QUARTER),
        (["2027年1月", "2027年2月", "2027年3月"], FIRST_QUARTER),
        ([202701, 202702, 202703], FIRST_QUARTER),
        (["Q427", "Q128", "Q228"], ["2027-Q4", "2028-Q1", "2028-Q2"]),
        (["Mar 2027", "Jun 2027", "Sep 2027"], ["2027-Q1", "2027-Q2", "2027-Q3"]),
        (["Y1 Q4", "Y2 Q1", "Y2 Q2"], ["Q4", "Q5", "Q6"]),
        (["FY 2026-27", "FY 2027-28", "FY 2028-29"], ["2027", "2028", "2029"]),
        ([2027, 2028, 2029], ["2027", "2028", "2029"]),
        (["Año 1", "Año 2", "Año 3"], ["Y1", "Y2", "Y3"]),
        (["Month 1", "Month 2", "Month 6"], ["M1", "M2", "M6"]),
        (["Nov", "Dec", "Jan"], ["M1", "M2", "M3"]),
        (["Jan 31", "Feb 28", "Mar 31"], ["M1", "M2", "M3"]),
    ],
)
def test_headers_as_people_write_them(header, expected):
    assert periods(read([["", *header], SALES])) == expected


def test_bare_numbers_count_what_their_label_says():
    assert periods(read([["Month #", 1, 2, 3], SALES])) == ["M1", "M2", "M3"]
    assert periods(read([["Year", 1, 2, 3], SALES])) == ["Y1", "Y2", "Y3"]
    assert not read([["Stores", 1, 2, 3], SALES]).series


def test_months_take_the_year_over_them():
    inputs = read([[None, 2026, None, 2027], [None, "November", "December", "January"], SALES])

    assert periods(inputs) == ["2026-11", "2026-12", "2027-01"]


def test_year_totals_among_the_months_are_left_out():
    inputs = read([["", "Nov 2026", "Dec 2026", "FY2026", "Jan 2027"], ["Revenue", 10, 20, 30, 40]])

    assert values(inputs, "revenue") == [10, 20, 40]


def test_time_may_run_right_to_left():
    inputs = read([["", "Year 3", "%", "Year 2", "%", "Year 1"], ["Revenue", 300, 1, 200, 1, 100]])

    assert values(inputs, "revenue") == [100, 200, 300]


def test_a_timeline_split_across_sheets_is_joined():
    year = ["", "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
    inputs = read(**{f"Year {n}": [year, ["Revenue", *[100 * n] * 12]] for n in (1, 2)})

    assert periods(inputs) == [f"M{n}" for n in range(1, 25)]
    assert values(inputs, "revenue") == [100] * 12 + [200] * 12


def test_the_finest_axis_wins_and_years_carry_it_on():
    months = [date(2027, month, 1) for month in range(1, 13)]
    inputs = read(
        Summary=[["", 2027, 2028, 2029], ["Total revenue", 1200, 5000, 9000]],
        Detail=[["", *months], ["Revenue", *[100] * 12]],
    )

    assert inputs.periodicity == "monthly"
    assert [(point.period, point.value) for point in inputs.series["revenue"].later] == [("2028", 5000), ("2029", 9000)]


def test_side_by_side_tables_keep_their_own_labels():
    inputs = read(
        [
            ["", 2027, 2028, 2029, None, "", 2027, 2028, 2029],
            ["Revenue", 100, 200, 300, None, "Closing cash", 70, 80, 90],
        ]
    )

    assert (values(inputs, "revenue"), values(inputs, "cash")) == ([100, 200, 300], [70, 80, 90])


@pytest.mark.parametrize(
    ("above", "header"),
    [
        (["Actual", "Actual", "Forecast", "Forecast"], MONTHS),
        (["Actuals -->", None, "Forecast -->", None], MONTHS),
        (["Ist", "Ist", "Plan", "Plan"], MONTHS),
        ([], ["2025A", "2026A", "2027E", "2028E"]),
        ([], ["FY25", "FY26", "FY27 (E)", "FY28 (E)"]),
    ],
)
def test_actuals_are_told_from_the_forecast(above, header):
    inputs = read([[None, *above], ["", *header], [*SALES, 400]])

    assert [point.actual for point in inputs.series["revenue"].points] == [True, True, False, False]


def test_twelve_bare_numbers_under_a_title_are_months_but_not_under_another_axis():
    count, sales = list(range(1, 13)), ["Revenue", *[500] * 12]
    dates = [date(2027, month, 1) for month in count]

    assert periods(read([["Our plan", *count], sales]))[0] == "M1"
    assert periods(read([["", *dates], ["Stores", *count], sales]))[0] == "2027-01"


def test_dates_may_be_the_last_column():
    assert periods(read(transposed([SALES, ["Month", *MONTHS[:3]]]))) == FIRST_QUARTER


def test_a_cell_with_no_number_is_named():
    inputs = read([["", *MONTHS], ["Revenue", 100, "tbc", 300, 400]])

    assert values(inputs, "revenue") == [100, 300, 400]
    assert "Plan!C2" in inputs.notes[0]


def test_a_period_that_tables_disagree_on_is_not_taken_for_actual():
    years = ["2025", "2026", "2027", "2028"]
    inputs = read(
        Plan=[["", *years], ["Revenue", 1000, 2000, 3000, 4000]],
        Staff=[["", "2025A", "2026A", "2027F", "2028F"], ["Headcount", 3, 4, 5, 6]],
        Ratios=[["", *(f"{year}A" for year in years)], ["Current ratio", 1.5, 1.6, 1.7, 1.8]],
    )

    assert [point.actual for point in inputs.series["revenue"].points] == [True, True, False, False]


def test_a_remark_about_actuals_marks_no_period():
    inputs = read([["Loan", 0.12, "As per actuals/industry norms"], ["", *MONTHS], ["Revenue", 10, 20, 30, 40]])

    assert not any(point.actual for point in inputs.series["revenue"].points)
