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


def test_a_wide_table_keeps_its_title_and_labels_on_later_pages():
    title = ["Amounts in thousands", None, None, None]
    later = [[None, "Apr 2027", "May 2027", "Jun 2027"], *([None, n, n, n] for n in (10.5, 20.5, 30.5))]

    assert tables(pdf([title, *PLAN], [[], *later]))["Page 2"] == [
        title,
        *([first[0], *second[1:]] for first, second in zip(PLAN, later, strict=True)),
    ]


def test_labels_are_not_guessed_between_two_pages_that_fit():
    later = [[None, "Apr 2027", "May 2027", "Jun 2027"], *[[None, 1.5, 2.5, 3.5]] * 3]

    book = read_workbook("plan.pdf", pdf(PLAN, PLAN, later))

    assert book.sheets["Page 3"].rows[1] == [1.5, 2.5, 3.5]
    assert "No row labels were found for page 3" in book.notes[1]


def test_a_tall_table_stays_under_its_headings():
    cash = ["Closing cash", 90000.5, None, 70000.5]
    rest = [cash, ["Debt", 100.5, 200.5, 300.5]]

    assert tables(pdf(PLAN, rest, PLAN)) == {"Pages 1-2": [*PLAN, *rest], "Page 3": PLAN}
