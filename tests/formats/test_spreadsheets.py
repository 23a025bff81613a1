import pytest

from support.documents import pdf_of
from support.formats import PLAN, encrypted_xls, encrypted_xlsx, ods, pdf, xls, xlsb, xlsx, zipped
from tieout import Client
from tieout.uploads.sources import Upload
from tieout_contracts.base import Refusal
from tieout_shared.workbook import Cell, Error, read_workbook
from tieout_shared.workbook.address import Area

WRITERS = {"xlsx": xlsx, "xlsm": xlsx, "xls": xls, "xlsb": xlsb, "ods": ods, "pdf": pdf}


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_same_revenue(suffix):
    reply = Client().audit({"kind": "extract", "model": Upload(f"plan.{suffix}", WRITERS[suffix](PLAN))})

    points = reply.result["series"]["revenue"]["points"]
    assert [point["value"] for point in points] == PLAN[1][1:]
    assert points[0]["cell"] == ("Page 1!B2" if suffix == "pdf" else "Plan!B2")


@pytest.mark.parametrize("suffix", WRITERS)
def test_content_decides_the_format(suffix):
    [sheet] = read_workbook("plan.csv", WRITERS[suffix](PLAN)).sheets.values()

    assert sheet.rows == PLAN


def test_a_format_whose_formulas_are_not_read_says_so():
    assert "Formulas in .xls files are not read" in read_workbook("plan.xls", xls(PLAN)).notes[0]


def test_opendocument_gives_formulas_names_and_errors():
    rows = [
        ["Units", 2.0, 4.0],
        ["Revenue", ("of:=[.B1]*[.$B$1]", 4.0), ("of:=[.C1]*[.$B$1]", 8.0)],
        ["Share", ("of:=IF(SUM([$'Q1; Q2'.B1:.C1]);\"[.A1];\";1/0)", "#DIV/0!"), 1.0],
    ]
    name = '<table:named-range table:name="Units" table:cell-range-address="$Plan.$B$1:.$C$1"/>'

    book = read_workbook("a.ods", ods(rows, after_sheet=f"<table:named-expressions>{name}</table:named-expressions>"))

    assert [(run.first, run.last) for run in book.sheets["Plan"].copies[2]] == [(2, 3)]
    assert book.formula(Cell("Plan", 2, 3)) == "=C1*$B$1"
    assert book.formula(Cell("Plan", 3, 2)) == "=IF(SUM('Q1; Q2'!B1:C1),\"[.A1];\",1/0)"
    assert book.value(Cell("Plan", 3, 2)) == Error("#DIV/0!")
    assert book.names == {"units": (Area("Plan", 1, 2, 1, 3),)}


def test_numbers_typed_as_text_are_read_and_marked():
    rows = [["$000", "(1)", None], ["Costs", " 1.200,50 €", "(300)"], ["007", 5, "12%"]]

    sheet = read_workbook("plan.xlsx", xlsx(rows)).sheets["Plan"]

    assert sheet.rows == [["$000", "(1)", None], ["Costs", 1200.5, -300], ["007", 5, 0.12]]
    assert (sheet.typed, sheet.currency_marks) == ({(2, 2), (2, 3), (3, 3)}, {"€"})


def test_one_ambiguous_text_is_left_unread_and_a_line_of_them_is_refused():
    book = read_workbook("plan.xlsx", xlsx(PLAN, F1="1.200"))

    assert book.value(Cell("Plan", 1, 6)) == "1.200"
    assert book.notes[0].startswith("Plan!F1 was not read")
    with pytest.raises(Refusal, match=r"Plan!B1: the text 1\.200 could be 1\.2 or 1200"):
        read_workbook("plan.xlsx", xlsx([["Revenue", "1.200", "1.300", "1.400"]]))


UNUSABLE = {
    "locked.xlsx": (encrypted_xlsx, "is encrypted"),
    "locked.xls": (encrypted_xls, "is encrypted"),
    "locked.ods": (lambda: zipped({"META-INF/manifest.xml": "<manifest:encryption-data/>"}), "is encrypted"),
    "locked.pdf": (lambda: pdf_of("Plan", password="secret"), "is encrypted"),
    "cut.xlsx": (lambda: xlsx(PLAN)[:2000], "corrupt"),
    "cut.xls": (lambda: xls(PLAN)[:700], "corrupt"),
    "cut.pdf": (lambda: pdf(PLAN)[:300], "corrupt"),
    "hollow.xlsx": (lambda: zipped({"xl/workbook.xml": "<workbook"}), "corrupt"),
    "text.xlsx": (lambda: b"Access denied", "not a workbook"),
    "letter.docx": (lambda: zipped({"word/document.xml": "<document/>"}), "not a workbook"),
    "logo.png": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text|NUL"),
    "report.xls": (lambda: b"<html><table><tr><td>1</td></tr></table></html>", "web page"),
    "scan.pdf": (lambda: pdf([]), "may be a scan"),
    "blank.csv": (lambda: b" \r\n", "is empty"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_is_refused_with_the_cause(name):
    write, cause = UNUSABLE[name]

    with pytest.raises(Refusal, match=f"^{name} .*({cause})"):
        read_workbook(name, write())
