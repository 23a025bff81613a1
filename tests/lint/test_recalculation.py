"""Formulas as files really hold them, and the engine's traps."""

from datetime import date

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from support.files import EXAMPLE, write_workbook
from support.formulas import ask, audit, edited, line, startup
from tieout_shared.workbook import Cell, Error, preloading, read_workbook
from tieout_shared.workbook.recalculation import recalculate

TODAY = date(2031, 5, 6)


def read(path):
    return read_workbook(path.name, path.read_bytes(), TODAY)


@given(
    st.lists(st.sampled_from([None, 3, "={p}1*2", "=$A1+{c}2", '=IF({p}1<1,"a&b",5%)', "=SUM($A$2:{c}2)"]), max_size=12)
)
def test_every_formula_is_read_as_it_was_written(tmp_path_factory, contents):
    row = line(1, None, **dict(zip("BCDEFGHIJKLM", contents, strict=False)))

    workbook = read(write_workbook(tmp_path_factory.mktemp("row") / "row.xlsx", S=[row]))

    formulas = [workbook.formula(Cell("S", 1, column)) for column in range(1, len(row) + 1)]
    assert formulas == [content if isinstance(content, str) else None for content in row]


def test_a_shared_formula_that_ends_a_range_moves_with_its_copies(tmp_path):
    plain = write_workbook(tmp_path / "plain.xlsx", S=[[1, 2, 3], ["=SUM(INDEX($A1:$C1,1):A1)", "=0", "=0"]])
    copies = edited(plain, tmp_path / "copies.xlsx", "<f>0</f>", '<f t="shared" si="0"/>')
    shared = edited(copies, tmp_path / "shared.xlsx", "<f>SUM", '<f t="shared" si="0" ref="A2:C2">SUM')

    assert read(shared).sheets["S"].rows[1] == [1, 3, 6]


def test_a_range_may_be_written_backwards(tmp_path):
    path = write_workbook(tmp_path / "back.xlsx", S=[[1, 2], [3, 4], ["=SUM(B2:A1)", "=SUM(A2:B1)"]])

    assert read(path).sheets["S"].rows[2] == [10, 10]


def test_arrays_and_data_tables_do_not_stop_a_recalculation(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "array.xlsx") as book:
        sheet = book.add_worksheet("S")
        sheet.write_column("A1", [1, 2])
        sheet.write_array_formula("B1:B2", "{=A1:A2*2}", None, 2)
        sheet.write("B2", 4)
        sheet.write_formula("C1", "=SUM(B1:B2)", None, 6)
        sheet.write_formula("D1", "=0", None, 9)
    tabled = edited(path, tmp_path / "table.xlsx", "<f>0</f>", '<f t="dataTable" ref="D1" r1="A1"/>')

    result = recalculate(read(tabled), TODAY, [Cell("S", 1, 3)], [{Cell("S", 2, 1): 10.0}, {Cell("S", 1, 1): 0.0}])

    assert (result.differences, result.trials) == ({}, [[22], [4]])


CHANGES = st.dictionaries(
    st.builds(Cell, st.sampled_from(["S", "T"]), st.just(1), st.integers(1, 4)),
    st.sampled_from([None, 0.0, 7.0, "text", "=S!A2+1", "=SUM("]),
    max_size=4,
)


@given(st.lists(CHANGES, min_size=2, max_size=4))
def test_a_trial_is_not_affected_by_those_before_it(tmp_path_factory, trials):
    row = [2, "=A1*3", None, "=B1+5"]
    path = tmp_path_factory.mktemp("trials") / "book.xlsx"
    workbook = read(write_workbook(path, S=[row, [1, "=SUM(A1:D1)+10*SUM(T!A1:D1)"]], T=[row]))
    watched = [Cell("S", 2, 2)]

    together = recalculate(workbook, TODAY, watched, trials).trials

    assert together == [recalculate(workbook, TODAY, watched, [trial]).trials[0] for trial in trials]


def test_a_number_tried_in_place_of_a_formula_holds_until_the_next_trial(tmp_path):
    workbook = read(write_workbook(tmp_path / "book.xlsx", S=[[2, "=A1*3", "=B1+1"]]))
    source, formula, result = (Cell("S", 1, column) for column in (1, 2, 3))

    trials = [{formula: 100.0}, {formula: 100.0, source: 5.0}, {source: 5.0}, {}]

    assert recalculate(workbook, TODAY, [result], trials).trials == [[101], [101], [16], [7]]


@pytest.mark.parametrize("formula", ['=IFERROR(GETPIVOTDATA("x",A2),5)', '=SUMPRODUCT(ROW(INDIRECT("1:3")))'])
def test_what_the_engine_would_get_wrong_in_silence_is_an_error(formula, tmp_path):
    assert read(write_workbook(tmp_path / "trap.xlsx", S=[[formula]])).value(Cell("S", 1, 1)) == Error("#NAME?")


def test_computed_dates_are_dates(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A1"].number_format = "=EDATE(TODAY(),1)", "mmm yyyy"
    book.save(path := tmp_path / "dated.xlsx")

    assert read(path).value(Cell("Sheet", 1, 1)) == date(2031, 6, 6)


def test_today_is_the_date_of_the_run(tmp_path):
    sheets = startup(revenue=line("Revenue", "=YEAR(TODAY())"))

    for year in (2026, 2029):
        series = ask("extract", tmp_path, sheets, as_of=f"{year}-12-15").result["series"]
        assert series["revenue"]["points"][0]["value"] == year


def test_results_that_are_partly_missing_are_supplied(tmp_path):
    partly = edited(EXAMPLE, tmp_path / "partly.xlsx", r"(<f>Model!AK16</f>)<v>[^<]*</v>", r"\1")

    workbook, cell = read(partly), Cell("Summary", 7, 2)

    assert workbook.recalculated
    assert workbook.value(cell) == pytest.approx(read(EXAMPLE).value(cell))


def test_a_preloaded_engine_gives_the_same_result(monkeypatch):
    cold = audit("lint", EXAMPLE).result
    monkeypatch.setattr(preloading, "SMALL_BYTES", ())
    monkeypatch.setattr(preloading, "LARGE_BYTES", range(2**30))
    preloading.preload(EXAMPLE.name, EXAMPLE.read_bytes(), date.today())
    [abandoned] = preloading.waiting.values()

    assert audit("lint", EXAMPLE).result == cold
    assert not preloading.waiting
    assert not abandoned.is_alive
