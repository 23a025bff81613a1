"""Each rule, on a model with one fault; and the models that only look faulty."""

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.files import EXAMPLE, ROOT, write_workbook
from support.formulas import HEADER, ask, audit, edited, found, line, startup
from tieout_agents.formula_auditor.rules import RULES, reference

COSTS, REVENUE = "Total operating expenses", "={c}2*Inputs!$B$1"


def table(*lines):
    return {"Model": [HEADER, *lines]}


def with_total(row, formula):
    return [*row, formula]


YEARS = ["USD", 2027, 2028, 2029]
QUARTERS = ["USD", *(f"Q{quarter} {year}" for year in YEARS[1:] for quarter in (1, 2, 3, 4))]
UNEVEN_TOTAL = line("Total", "=SUM({c}2:{c}3)", F="=SUM(F2:F4)")
FAULTS = {
    "PAT001": (startup(profit=line("Net income", "={c}3-{c}7", M="=M3-M6")), "Model!M8", 1),
    "PAT002": (startup(costs=line(COSTS, "=SUM({c}4:{c}6)", F="=SUM(F4:F5)")), "Model!F7", 1),
    "PAT003": (table(line("A", 1), line("B", 2), ["Other"], UNEVEN_TOTAL), "Model!F5", 1),
    "HARD001": (startup(revenue=line("Revenue", REVENUE, F=1500, G=1600)), "Model!F3", 2),
    "HARD002": (startup(revenue=line("Revenue", REVENUE, F=REVENUE + "+5000")), "Model!F3", 1),
    "HARD003": (startup(revenue=line("Revenue", "={c}2*9.99")), "Model!B3", 1),
    "REF001": (table(line("Units", 5), line("Sales", "={c}2*{c}4"), ["Price", 10]), "Model!C3", 11),
    "REF002": (startup(profit=line("Net income", "={c}3-{c}7-{c}20")), "Model!B8", 12),
    "REF003": (startup(profit=line("Net income", "={c}3-{c}7", F="=F3-E7")), "Model!F8", 1),
    "REF004": (startup() | {"Summary": [HEADER, line("Revenue", "=Model!{p}3", B=None)]}, "Summary!C2", 11),
    "REF005": ({"Model": [*[["Cost", 1, 2]] * 5, ["Total", "=B1+B2+C3+B4+B5"]]}, "Model!B6", 1),
    "SUM001": (startup(costs=line(COSTS, "=SUM({c}4:{c}5)")), "Model!B7", 12),
    "SUM002": (
        table(line("A", 1), line("B", 2), line("Subtotal", "={c}2+{c}3"), line("Total", "=SUM({c}2:{c}4)")),
        "Model!B5",
        12,
    ),
    "SUM003": (table(with_total(line("Closing cash", 900), "=SUM(B2:M2)")), "Model!N2", 1),
    "SUM004": (
        table(line("A", 9), line("", "={c}2/{p}2-1", B=None), line("B", 4), line("Total", "=SUM({c}2:{c}4)")),
        "Model!B5",
        12,
    ),
    "TXT001": (startup(tools=line("Tools", 300, F="300")), "Model!F6", 1),
    "ERR001": (startup(units=line("Units", "=Inputs!$B$5/Inputs!$B$2")), "Model!B2", 12),
    "CYC001": (startup(rent=line("Rent", "={c}7/Inputs!$B$1")), "Model!B4", 2),
    "CALC002": (
        {"Model": [["Cash", 50_000], ["Loans", 30_000], ["Bills", 20_000], ["Cover", "=B1/B2+B3"]]},
        "Model!B4",
        1,
    ),
    "CALC003": (startup(profit=line("Net income", "={c}3--{c}7")), "Model!B8", 12),
    "TIE001": (table(line("Rent", 500), line("Power", 70), line("Total costs", 570, F=600)), "Model!F4", 1),
    "TIE002": (
        table(line("Total assets", 900, M=990), line("Total liabilities", 400), line("Total equity", 500)),
        "Model!M2",
        1,
    ),
    "TIE003": (table(line("Opening cash", 900, F=700), line("Closing cash", 900)), "Model!F2", 1),
    "TIE004": (
        table(line("Cash", 900, F=700), line("Total assets", 950)) | {"Flows": [HEADER, line("Closing cash", 900)]},
        "Model!F2",
        1,
    ),
    "TIE005": ({"Years": [YEARS, ["Sales", 400, 450, 400]], "Model": [QUARTERS, line("Sales", 100)]}, "Years!C2", 1),
    "TIE006": (table(line("Uses", 900), line("Sources", 900, F=800), line("Check", "={c}2-{c}3")), "Model!F4", 1),
}
FORECAST = dict.fromkeys("BCDEF", 100)
SOUND = {
    "an opening period": startup(),
    "actuals, then a forecast": startup(units=line("Units", "={p}2*(1+Inputs!$B$2)", **FORECAST)),
    "a totals column": table(
        *(with_total(line(name, 5), f"=SUM(B{row}:M{row})") for row, name in ((2, "A"), (3, "B"))),
        with_total(line("Total", "=SUM({c}2:{c}3)"), "=SUM(B4:M4)"),
    ),
    "a quarterly payment": startup(rent=line("Rent", "=Inputs!$B$3", **dict.fromkeys("DGJM", "=Inputs!$B$3*3"))),
    "an assumption for each quarter": startup(
        rent=["Rent", *(f"=Inputs!$B${row}" for row in (3, 4, 5, 1) for _ in range(3))]
    ),
    "funding in the first month only": table(["Funding", 900], line("Sales", 5), line("Inflow", "={c}2+{c}3")),
    "one sum written in two ways": startup(costs=line(COSTS, "=SUM({c}4:{c}6)", F="=F4+F5+F6")),
    "a range that takes in a spacer": table(line("A", 1), line("B", 2), [], UNEVEN_TOTAL),
    "a line that the next total adds": table(
        line("Capital", 5),
        line("Reserves", 7),
        line("Minority interest", 2),
        line("Owners", "=SUM({c}2:{c}3)"),
        line("Group", "={c}4+{c}5"),
    ),
    "sections of different lengths": {
        "Model": [
            *(row for top in (1, 4, 7) for row in (["A", 4], ["B", 5], ["Subtotal", f"=SUM(B{top}:B{top + 1})"])),
            ["Total", "=B3+B6+B9"],
            ["C", 6],
            ["Grand total", "=B10+B11"],
            ["D", 8],
            ["E", 3],
            ["Subtotal", "=SUM(B13:B14)"],
            ["All", "=B12+B15"],
        ]
    },
    "a subtotal beside its lines": {
        "Model": [*(["Grant", 5, f"=B{row}"] for row in (1, 2, 3, 4)), ["Grant", 5, "=SUM(B5:B6)"], ["Top-up", 2]]
    },
    "a loop through a branch that is not taken": startup(rent=line("Rent", "=IF(Inputs!$B$2>1,{c}7,Inputs!$B$3)")),
    "a cell that counts its own column": startup(units=line("Units", "=COLUMNS($B2:{c}2)")),
}


@pytest.mark.parametrize("code", FAULTS)
def test_one_fault_is_one_finding_at_the_cells_to_fix(code, tmp_path):
    sheets, first, count = FAULTS[code]

    assert found(ask("lint", tmp_path, sheets)) == [(code, first, count)]


@pytest.mark.parametrize("design", SOUND)
def test_what_is_by_design_is_left_alone(design, tmp_path):
    reply = ask("lint", tmp_path, SOUND[design])

    assert (reply.outcome, found(reply)) == ("passed", [])


def test_a_line_that_is_added_twice_is_named(tmp_path):
    sheets = table(line("A", 1), line("B", 2), line("C", 3), line("Total", "=SUM({c}2:{c}4)+{c}3"))

    [finding] = ask("lint", tmp_path, sheets).result["findings"]

    assert (finding["code"], finding["message"]) == ("SUM002", "Adds B3 twice.")


def test_a_sum_of_one_cell_among_ranges_is_a_short_range(tmp_path):
    sheets = table(line("A", 1), line("B", 2), ["Total", "=SUM(B3)", "=SUM(C2:C3)", "=SUM(D2:D3)"])

    assert found(ask("lint", tmp_path, sheets)) == [("PAT002", "Model!B4", 1)]


def test_a_sum_along_a_row_that_strays_into_the_next_is_reported_unless_it_is_copied_down(tmp_path):
    rows = [["Hours", 1, 2, 3, 4, 5, f"=B{row}+C{row}+D{row + 1}+E{row}+F{row}"] for row in (1, 2)]
    last = ["Hours", 1, 2, 3, 4, 5]

    assert found(ask("lint", tmp_path, {"Model": [rows[0], last]})) == [("REF005", "Model!G1", 1)]
    assert found(ask("lint", tmp_path, {"Model": [*rows, last]})) == []


def test_a_model_that_runs_down_the_sheet_is_checked_too(tmp_path):
    rows = [[f"Item {row}", row, 10, f"=B{row}*C{row}"] for row in range(1, 11)]
    rows[4][3], rows[7][3] = "=B5*C6", 80

    assert sorted(found(ask("lint", tmp_path, {"Model": rows}))) == [
        ("HARD001", "Model!D8", 1),
        ("REF003", "Model!D5", 1),
    ]


@given(column=st.sampled_from("DEFGHIJKLM"), slip=st.sampled_from([77, "={c}3-{c}6", "={c}3-{c}7+250", "={p}3-{c}7"]))
def test_a_slip_anywhere_in_a_row_is_pinned_to_its_cell(tmp_path_factory, column, slip):
    sheets = startup(profit=line("Net income", "={c}3-{c}7", **{column: slip}))

    [finding] = ask("lint", tmp_path_factory.mktemp("slip"), sheets).result["findings"]

    assert finding["cells"] == [f"Model!{column}8"]
    assert finding["impact"]["closing_cash"]["after"] == -2500


def test_a_stale_result_is_reported_where_it_starts(tmp_path):
    stale = edited(EXAMPLE, tmp_path / "stale.xlsx", "<v>4000</v>", "<v>9000</v>", "xl/worksheets/sheet2.xml")

    reply = audit("lint", stale)

    assert ("CALC001", "Model!B30", 36) in found(reply)
    assert "our recalculation does not give" in reply.result["notes"][0]
    assert not any(finding["impact"] and finding["impact"]["closing_cash"] for finding in reply.result["findings"])


def test_a_link_to_another_workbook_keeps_its_saved_result(tmp_path):
    linked = edited(
        EXAMPLE, tmp_path / "linked.xlsx", r"Assumptions!\$B\$17", "[1]Fees!$B$2", "xl/worksheets/sheet4.xml"
    )

    reply = audit("lint", linked)

    assert ("LINK001", "Model!B30", 36) in found(reply)
    assert reply.result["findings"][0]["impact"]["closing_cash"]


def test_only_hidden_numbers_that_feed_the_results_are_reported(tmp_path):
    sheets = startup()
    sheets["Inputs"].append(["Unused", 7])
    book = openpyxl.load_workbook(path := write_workbook(tmp_path / "model.xlsx", **sheets))
    for row in (3, 6):
        book["Inputs"].row_dimensions[row].hidden = True
    book.save(path)

    assert found(audit("lint", path)) == [("HID001", "Inputs!B3", 1)]


def test_every_rule_has_a_test_and_the_reference_is_current():
    assert {rule.code for rule in RULES} == {*FAULTS, "CALC001", "LINK001", "HID001"}
    assert (ROOT / "docs" / "lint-rules.md").read_text(encoding="utf-8") == reference(), "tieout lint --rules"
