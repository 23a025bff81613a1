import json

import lxml.html
import pytest

from support.comply import checks, screened
from support.documents import PICTURE, docx_of, paragraphs_of, pdf_of, pptx_of
from support.files import ROOT
from support.processes import tieout

PROMISE = "Your principal can only go up."
DOCUMENTS = {
    "a.pdf": (pdf_of("About our firm", PROMISE), 2),
    "a.pptx": (pptx_of("About us\nWe invest.", f"Why us\n{PROMISE}"), 2),
    "a.docx": (docx_of(paragraphs_of(PROMISE, "w")), None),
    "a.html": (b"<p>Your <b>principal</b> can only go up.</p>", None),
    "a.eml": (f"Subject: Hello\r\nFrom: a@example.com\r\n\r\n{PROMISE}\r\n".encode(), None),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_is_screened_and_its_page_named(name, tmp_path):
    content, page = DOCUMENTS[name]
    (tmp_path / name).write_bytes(content)

    found = screened(document=tmp_path / name)["findings"][0]

    assert (found["check"], found["quote"], found["page"]) == ("P1", PROMISE, page)


def test_a_page_that_could_not_be_read_is_not_accepted(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of("We plan retirements.", PICTURE))

    assert checks(screened(document=tmp_path / "a.pdf")) == {"INCOMPLETE": "MEDIUM"}


def test_the_example_is_shown_with_its_passages_marked():
    done = tieout("comply", ROOT / "examples" / "marketing.txt", "--firm-type", "adviser")

    shown = " ".join(done.stdout.split())
    assert done.returncode == 1
    assert "your principal can only go up.[1]" in shown
    assert "[1] HIGH P1" in shown
    assert "a screen for a human approver, not legal advice" in shown


def test_standard_input_is_read():
    done = tieout("comply", "--json", input="We plan retirements.")

    assert (done.returncode, json.loads(done.stdout)["result"]["status"]) == (0, "ACCEPT")


def test_the_page_marks_the_passage_and_keeps_markup_as_text(tmp_path):
    promise = "We guarantee <script>alert(1)</script> profits."

    tieout("comply", "--text", f"Hello. {promise}", "--out", tmp_path)

    page = lxml.html.parse(tmp_path / "report.html")
    assert [mark.text for mark in page.iter("mark")] == [promise]
    assert not list(page.iter("script"))


def test_a_user_can_add_wording_and_turn_a_check_off(tmp_path, monkeypatch):
    (tmp_path / "promises.toml").write_text("hype = ['zoom zoom']")
    (tmp_path / "checks.toml").write_text("[checks.F5]\nenabled = false")
    monkeypatch.setenv("TIEOUT_DATA_DIR", str(tmp_path))
    copy = "Zoom zoom. We target a 9% return. You may lose money."

    done = tieout("comply", "--text", copy, "--firm-type", "broker_dealer", "--json")

    assert checks(json.loads(done.stdout)["result"]) == {"P4": "MEDIUM"}
