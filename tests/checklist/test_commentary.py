from checklist.plans import with_cash
from support.files import review_request
from support.formulas import HEADER, ask, line
from tieout import Client
from tieout_agents.checklist.scoring import CHECKS
from tieout_agents.coach.commentary import QUESTIONS, STRENGTHS, commentary
from tieout_contracts.audits.review import Report
from tieout_shared.review_gates import coaching_payload


def test_the_coach_asks_about_a_poor_metric_and_praises_what_was_shown():
    coaching = Client().audit(review_request()).result["coaching"]

    assert any(question.startswith("Net revenue retention is 85.1%.") for question in coaching["investor_questions"])
    assert "The formula audit found no error." not in coaching["strengths"]
    assert "Revenue is built from volume and price, so an investor can test it." in coaching["strengths"]


def test_the_coach_does_not_speak_of_broken_formulas_in_a_file_that_has_none(tmp_path):
    lines = [line("Revenue", 3000), line("Total operating expenses", 4000), line("Closing cash", 90_000)]

    result = ask("review", tmp_path, {"Model": [HEADER, *lines]}).result
    payload = coaching_payload(Report.model_validate(result))
    [integrity] = (item for item in payload.items if item.id == "STRUCT_08")

    assert commentary(payload.model_copy(update={"items": (integrity,)})).investor_questions == ()


def test_a_formula_error_that_reaches_revenue_leads_the_commentary(tmp_path):
    sheets = with_cash(90_000, revenue=line("Revenue", "={c}2*Inputs!$B$1", G=5000))

    coaching = ask("review", tmp_path, sheets).result["coaching"]

    assert "but a formula error reaches revenue or cash." in coaching["headline"]
    assert coaching["best_fix"].startswith("Integrity: One formula error, at Model!G3")


def test_the_coach_names_only_items_that_exist():
    assert STRENGTHS.keys() <= {check.title for check in CHECKS}
    assert QUESTIONS.keys() <= {check.id for check in CHECKS}
