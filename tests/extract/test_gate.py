from datetime import date

import pytest

from support.grids import MONTHS, book
from tieout_agents.extractor.inputs import read_inputs
from tieout_agents.validator.stop_gate.plausibility import plausibility_issues
from tieout_agents.validator.stop_gate.rereading import misreadings
from tieout_contracts.base import Refusal
from tieout_contracts.company import Company
from tieout_contracts.inputs import Inputs
from tieout_shared.finance.position import position_of
from tieout_shared.layout import layout_of
from tieout_shared.layout.reading import rescaled, series_at

HEADER = ["", *MONTHS]
MODEL = book(
    Plan=[
        HEADER,
        ["Licence revenue", 100, 200, 300, 400],
        ["Training revenue", 10, 20, 30, 40],
        ["Total opex", 500, 510, 520, 530],
        ["Doubloons", 900, 800, 700, 600],
    ],
    Inputs=[["Monthly churn", 0.03], [], ["Role", "Start", "Salary"], ["Engineer", date(2027, 3, 1), 90_000]],
)


def codes(inputs, workbook=MODEL, **stated):
    return [issue.code for issue in misreadings(inputs, workbook, **stated)]


def test_what_was_read_honestly_passes():
    inputs = read_inputs(MODEL)

    assert (set(inputs.series), set(inputs.facts), len(inputs.hires)) == ({"revenue", "opex"}, {"churn"}, 1)
    assert codes(inputs) == []


@pytest.mark.parametrize(
    ("path", "change", "code"),
    [
        ("series.opex.points.1", {"value": 520}, "VALUE_MISMATCH"),
        ("series.opex.points.1", {"period": "2028-02"}, "PERIOD_MISMATCH"),
        ("series.opex.points.1", {"actual": True}, "PERIOD_MISMATCH"),
        ("series.opex.points.1", {"cell": "Plan!C5", "value": 800}, "LABEL_MISMATCH"),
        ("series.opex.points.1", {"cell": "Plan!Z99"}, "UNTRACED"),
        ("series.revenue.points.0", {"value": 120}, "VALUE_MISMATCH"),
        ("series.revenue.points.0", {"value": 100, "sources": ["Plan!B2"]}, "VALUE_MISMATCH"),
        ("series.revenue.points.0", {"value": 600, "sources": ["Plan!B2", "Plan!B4"]}, "LABEL_MISMATCH"),
        ("series.revenue.points.0", {"sources": []}, "UNTRACED"),
        ("facts.churn", {"value": 0.01}, "VALUE_MISMATCH"),
        ("hires.0", {"annual_salary": 9_000}, "UNTRACED"),
    ],
)
def test_any_false_input_is_stopped(path, change, code):
    content = target = read_inputs(MODEL).to_json()
    for step in path.split("."):
        target = target[int(step) if step.isdigit() else step]
    target.update(change)

    assert codes(Inputs.model_validate(content)) == [code]


def test_a_label_outside_the_vocabulary_passes_only_once_confirmed():
    inputs = Inputs(series={"cash": series_at(MODEL, "cash", "Plan!B5:E5")})

    assert codes(inputs) == ["LABEL_MISMATCH"]
    assert codes(inputs, confirmed=frozenset({"series.cash"})) == []


def test_a_range_gives_only_its_own_cells():
    assert [point.value for point in series_at(MODEL, "cash", "Plan!C5:D5").points] == [800, 700]
    with pytest.raises(Refusal, match="not a labelled line"):
        series_at(MODEL, "cash", "Plan!B4:E5")


def test_a_stated_scale_is_applied_and_checked():
    inputs = rescaled(read_inputs(MODEL), MODEL, 1000)

    assert inputs.series["revenue"].points[0].value == 110_000
    assert codes(inputs, scale=1000) == []
    assert set(codes(inputs)) == {"VALUE_MISMATCH"}


def test_two_equally_likely_lines_are_both_shown():
    workbook = book(One=[HEADER, ["Revenue", 10, 20, 30, 40]], Two=[HEADER, ["Revenue", 50, 60, 70, 80]])
    inputs = read_inputs(workbook)

    [issue] = misreadings(inputs, workbook)

    assert (issue.code, issue.severity) == ("AMBIGUOUS", "critical")
    assert [choice.cells for choice in issue.choices] == ["One!B2:E2", "Two!B2:E2"]
    assert codes(inputs, workbook, confirmed=frozenset({"series.revenue"})) == []


def stops(rows, **company):
    workbook = book(Plan=[["USD", *MONTHS], ["", *["Actual"] * 4], *rows])
    position = position_of(read_inputs(workbook), Company(**company), layout_of(workbook), date(2027, 5, 1))
    return [issue.code for issue in plausibility_issues(position, layout_of(workbook)) if issue.stops]


def test_tiny_amounts_suggest_an_unstated_scale():
    assert stops([["Revenue", 10, 20, 30, 40], ["Total costs", 50, 50, 60, 60]]) == ["SCALE_UNSTATED"]


def test_a_weak_business_is_not_taken_for_a_misreading():
    flat_and_burning = [
        ["MRR", 2_000, 2_000, 2_000, 2_000],
        ["Revenue", 2_000, 2_000, 2_000, 2_000],
        ["Total costs", 92_000, 92_000, 92_000, 92_000],
        ["Net income", -90_000, -90_000, -90_000, -90_000],
        ["Closing cash", 300_000, 210_000, 120_000, 30_000],
    ]

    assert stops(flat_and_burning, stage="seed") == []
