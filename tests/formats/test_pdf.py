import pytest

from support.formats import PLAN, pdf
from tieout_shared.workbook import read_workbook


def tables(content):
    return {name: sheet.rows for name, sheet in read_workbook("plan.pdf", content).sheets.items()}


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("align", ["left", "centre", "right"])
def test_figures_stay_under_their_headings_across_empty_cells(align, turned):
    rows = [["USD", "2027", "2028", "2029"], ["Hires", None, "2", "3"], ["Loans", "5", None, "(7)"]]

    assert tables(pdf(rows, align=align, turned=turned)) == {
        "Page 1": [["USD", 2027, 2028, 2029], ["Hires", None, 2, 3], ["Loans", 5, None, -7]]
    }


def test_spaces_within_a_cell_do_not_split_it():
    rows = [["Total net sales", "1 200,50 €", "$          300,25", "$             -"]]

    assert tables(pdf(rows)) == {"Page 1": [["Total net sales", 1200.5, 300.25, 0]]}


def test_a_minus_far_from_its_figure_is_not_a_dash_for_zero():
    rows = [PLAN[0], ["Burn", "-    ", "-              1,200", "300"], ["Rent", "-    ", "1,000", "-    "]]

    assert tables(pdf(rows))["Page 1"] == [PLAN[0], ["Burn", 0, -1200, 300], ["Rent", 0, 1000, 0]]


def test_a_red_figure_with_no_sign_is_not_taken_for_a_profit():
    book = read_workbook("plan.pdf", pdf([PLAN[0], ["Net income", "[Red]900", "[Red](400)", "100"]]))

    assert book.sheets["Page 1"].rows[1] == ["Net income", "±900", -400, 100]
    assert "red figures with no sign were not read" in book.notes[1]


def test_a_table_cut_both_ways_is_one_sheet_and_the_notes_place_each_page():
    lower = [[], ["Closing cash", 1.5, 2.5, 3.5], [], [], ["Debt", 4.5, 5.5, 6.5]]
    right = [[None, "Apr 2027"], [None, 10.5], [None, 20.5], [None, 30.5]]
    lower_right = [[], [None, 7.5], [], [], [None, 8.5]]

    book = read_workbook("plan.pdf", pdf(PLAN, lower, right, lower_right))

    assert book.sheets["Pages 1-4"].rows == [
        [*left, last]
        for left, (_, last) in zip(filter(None, PLAN + lower), filter(None, right + lower_right), strict=True)
    ]
    assert book.notes[1].endswith("page 1 from A1, page 2 from A5, page 3 from E1, page 4 from E5.")


def test_labels_are_not_guessed_between_two_pages_that_fit():
    later = [[None, "Apr 2027", "May 2027", "Jun 2027"], *[[None, 1.5, 2.5, 3.5]] * 3]

    book = read_workbook("plan.pdf", pdf(PLAN, PLAN, later))

    assert book.sheets["Page 3"].rows[1] == [1.5, 2.5, 3.5]
    assert "No row labels were found for page 3" in book.notes[1]


def test_a_tall_table_stays_under_its_headings():
    cash = ["Closing cash", 90000.5, None, 70000.5]
    rest = [cash, ["Debt", 100.5, 200.5, 300.5]]

    assert tables(pdf(PLAN, rest, PLAN)) == {"Pages 1-2": [*PLAN, *rest], "Page 3": PLAN}
