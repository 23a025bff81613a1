"""What a review makes of the formula audit."""

import pytest

from support.formats import PLAN, xls
from support.formulas import ask, audit, line, startup
from tieout.uploads.sources import Upload
from tieout_contracts.findings import Finding


def typed_revenue(folder, amount):
    sheets = startup(revenue=line("Revenue", "={c}2*Inputs!$B$1", F=amount))
    [finding] = ask("lint", folder, sheets).result["findings"]
    return Finding.model_validate(finding)


@pytest.mark.parametrize(("amount", "blocks"), [(1000, False), (1001, True)])
def test_an_error_blocks_only_if_its_fix_moves_an_output(tmp_path, amount, blocks):
    finding = typed_revenue(tmp_path, amount)

    assert (finding.severity, finding.reaches, finding.blocks) == ("error", ("revenue", "cash"), blocks)


def test_an_error_blocks_if_its_effect_on_cash_is_unknown(tmp_path):
    finding = typed_revenue(tmp_path, 1000)
    unknown = finding.impact.model_copy(update={"closing_cash": None})

    assert finding.model_copy(update={"impact": unknown}).blocks
    assert finding.model_copy(update={"impact": None}).blocks


def test_a_review_says_once_that_formulas_were_not_read():
    report = audit("review", Upload("plan.xls", xls(PLAN))).result

    assert "Formulas in .xls files are not read" in report["inputs"]["notes"][0]
    assert not report["sensitivity"].get("note")
