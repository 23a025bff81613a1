import json
from io import BytesIO

import openpyxl
import pytest
from typer.testing import CliRunner

from support.files import EXAMPLE, write_workbook
from support.formulas import line, startup
from tieout import Client
from tieout.cli import application
from tieout.reports.annotated_copy import annotated_copy
from tieout_contracts.base import Refusal


def tieout(*arguments):
    return CliRunner().invoke(application(["lint", "whatif", "diff"]), list(map(str, arguments)))


def test_lint_says_where_what_and_what_it_costs():
    result = tieout("lint", EXAMPLE)

    assert result.exit_code == 1
    assert result.output.startswith("Model!T9: error HARD001")
    assert "if fixed  revenue -$38,949; closing cash -$31,171" in result.output


@pytest.mark.parametrize(
    ("options", "codes", "status"),
    [
        (["--select", "hard"], ["HARD001"], 1),
        (["--ignore", "HARD001"], ["ERR001"], 1),
        (["--ignore", "HARD,ERR"], [], 0),
    ],
)
def test_rules_can_be_selected_and_ignored(options, codes, status):
    result = tieout("lint", EXAMPLE, "--json", *options)

    assert [finding["code"] for finding in json.loads(result.stdout)["result"]["findings"]] == codes
    assert result.exit_code == status


@pytest.mark.parametrize(
    "arguments", [("lint", EXAMPLE, "--select", "HRAD"), ("whatif", EXAMPLE, "--set", "Assumptions!B5=lots")]
)
def test_a_mistyped_option_is_refused(arguments):
    assert tieout(*arguments).exit_code == 2


def test_a_file_without_formulas_says_that_none_were_checked(tmp_path):
    (path := tmp_path / "model.csv").write_text("Month,2027-01,2027-02,2027-03\nRevenue,1,2,3\n")

    assert "Formulas were not checked" in tieout("lint", path).output
    with pytest.raises(Refusal, match="cannot be annotated"):
        annotated_copy(path.name, path.read_bytes(), [])


def test_whatif_takes_a_percentage():
    result = tieout("whatif", EXAMPLE, "--set", "Assumptions!B9=5%", "--json")

    assert json.loads(result.stdout)["result"]["set"][0]["after"] == 0.05


def test_the_annotated_copy_marks_links_and_keeps_text_as_text(tmp_path):
    sheets = startup(revenue=line("LABEL", "={c}2*Inputs!$B$1", F=1))
    book = openpyxl.load_workbook(path := write_workbook(tmp_path / "model.xlsx", **sheets))
    book["Model"]["A3"] = '=HYPERLINK("x")'
    book["Model"]["A3"].data_type = "s"
    book.save(path)
    original = path.read_bytes()

    tieout("lint", path, "--out", tmp_path)

    copy = openpyxl.load_workbook(BytesIO((tmp_path / "model.annotated.xlsx").read_bytes()))
    index, marked = copy["Tieout findings"], copy["Model"]["F3"]
    assert path.read_bytes() == original
    assert (marked.value, marked.fill.patternType, marked.comment.text[:7]) == (1, "solid", "HARD001")
    assert index["A2"].hyperlink.location == "'Model'!F3"
    assert (index["D2"].value, index["D2"].data_type) == ('=HYPERLINK("x")', "s")
    assert "No assumption or formula changed" in tieout("diff", path, path).output


def test_prose_is_refused_since_nothing_in_it_can_be_checked():
    reply = Client().audit({"kind": "lint", "model": EXAMPLE.with_name("marketing.txt")})

    assert reply.outcome == "refused"
    assert "nothing can be checked" in reply.error
