import re

from hypothesis import given
from hypothesis import strategies as st

from support.files import write_workbook
from support.formulas import line, startup
from tieout import Client


def diff(folder, old, new):
    files = {name: write_workbook(folder / f"{name}.xlsx", **sheets) for name, sheets in (("old", old), ("new", new))}
    return Client().audit({"kind": "diff", "as_of": "2026-12-15"} | files).result


def edits(result):
    return [(edit["kind"], edit["where"], edit["before"], edit["after"]) for edit in result["edits"]]


def rewritten(sheets, pattern, replacement):
    def content(held):
        return re.sub(pattern, replacement, held) if str(held).startswith("=") else held

    return {name: [list(map(content, row)) for row in rows] for name, rows in sheets.items()}


def test_changed_assumptions_and_formulas_come_with_their_effect(tmp_path):
    new = startup(rent=line("Rent", "=Inputs!$B$3*2"))
    new["Inputs"][0][1] = 20

    result = diff(tmp_path, startup(), new)

    assert edits(result) == [
        ("formula", "Model!B4:M4", "=Inputs!$B$3", "=Inputs!$B$3*2"),
        ("assumption", "Inputs!B1", "10", "20"),
    ]
    assert result["impact"]["revenue"] == {"before": 12_000, "after": 24_000}
    assert result["impact"]["runway"] == {"before": 9.5, "after": 19}


@given(at=st.integers(2, 9))
def test_an_inserted_row_changes_no_formula(tmp_path_factory, at):
    new = rewritten(startup(), r"(?<![!$A-Z])([A-Z])(\d)", lambda m: f"{m[1]}{int(m[2]) + (int(m[2]) >= at)}")
    new["Model"].insert(at - 1, ["A note"])

    assert edits(diff(tmp_path_factory.mktemp("diff"), startup(), new)) == [("added", f"Model!{at}:{at}", None, None)]


def test_a_renamed_sheet_with_an_inserted_column_changes_no_formula(tmp_path):
    new = rewritten(startup(), r"Inputs!(\$?)B", r"Drivers!\1C")
    new["Drivers"] = [[label, "unit", value] for label, value in new.pop("Inputs")]

    assert edits(diff(tmp_path, startup(), new)) == [
        ("text", "Drivers", "Inputs", "Drivers"),
        ("added", "Drivers!B:B", None, None),
    ]


def test_a_formula_that_kept_its_text_while_its_row_moved_has_changed(tmp_path):
    new = startup()
    new["Inputs"].insert(4, ["Discount", 3])

    assert ("formula", "Model!B2", "=Inputs!B5", "=Inputs!B5") in edits(diff(tmp_path, startup(), new))


def test_a_range_past_the_last_line_is_unchanged_by_a_line_typed_at_the_end(tmp_path):
    old = {"Costs": [["Total", "=SUM(B2:B99)", "=SUM(D1:XFD1)"], ["Rent", 5]]}
    new = {"Costs": [*old["Costs"], ["Power", 2]]}

    assert edits(diff(tmp_path, old, new)) == [("added", "Costs!3:3", None, None)]
