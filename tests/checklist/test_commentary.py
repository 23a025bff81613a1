from support.files import review_request
from tieout import Client


def test_the_coach_asks_about_a_poor_metric_and_praises_what_was_shown():
    coaching = Client().audit(review_request()).result["coaching"]

    assert any(question.startswith("Net revenue retention is 85.1%.") for question in coaching["investor_questions"])
    assert "The formula audit found no error." not in coaching["strengths"]
    assert "Revenue is built from volume and price, so an investor can test it." in coaching["strengths"]
