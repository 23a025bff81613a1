import json
import shutil

import pytest

from support.documents import pdf_of
from support.files import EXAMPLE, ROOT
from support.processes import TIEOUT, running, tieout
from tieout import AsyncClient, Client
from tieout.hosts.embedded import EmbeddedHost
from tieout_contracts.audits.review import GatePassed

ROOM = ROOT / "examples" / "room"
DECK, SURVEY = ROOM / "deck.pptx", ROOM / "survey.md"


def request(*documents, **extra):
    return {"kind": "room", "documents": list(documents or ROOM.iterdir()), "as_of": "2027-01-04"} | extra


def figures(reply, status):
    return [claim["figure"] for claim in reply.result["claims"] if claim["status"] == status and claim["figure"]]


def test_the_planted_disagreements_come_first_and_fail_the_run():
    reply = Client().audit(request())

    assert reply.outcome == "failed"
    assert figures(reply, "differs") == ["$1.2M", "1.3 months", "$1.38M", "350"]
    assert (figures(reply, "supported"), figures(reply, "unsupported")) == (["62"], ["99.99%"])
    assert (reply.result["claims"][0]["page"], reply.result["claims"][0]["cell"]) == (3, "Model!M16")
    assert reply.result["review"]["checklist"]["items"][4]["status"] == "fail"
    assert reply.result["compliance"]["status"]


@pytest.mark.parametrize("lead", [b"", b"\r\n"], ids=["clean", "after a blank line"])
def test_a_pdf_is_read_by_position(tmp_path, lead):
    rows = [(360, 28, ["Traction"]), (280, 32, ["$877K", "190"]), (255, 12, ["ARR", "customers"])]
    rows += [(150, 12, ["USD in thousands", "2026A", "2027E"]), (125, 12, ["Revenue", "555", "2,000"])]
    page = [(60 + 200 * column, y, size, text) for y, size, texts in rows for column, text in enumerate(texts)]
    (tmp_path / "pitch.pdf").write_bytes(lead + pdf_of(page))

    reply = Client().audit(request(EXAMPLE, tmp_path / "pitch.pdf"))

    assert (figures(reply, "agrees"), figures(reply, "differs")) == (["$877K", "555"], ["190", "2,000"])


def test_a_room_gives_what_it_can_and_says_what_is_missing(tmp_path):
    (tmp_path / "contract.pdf").write_bytes(b"%PDF-1.7 cut short")

    reply = Client().audit(request(EXAMPLE, tmp_path / "contract.pdf"))

    assert reply.outcome == "failed"
    assert reply.result["review"]["checklist"]
    assert ["contract.pdf" in reply.result["missing"][0], reply.result["missing"][1]] == [True, "No deck was found."]


def test_with_no_model_nothing_agrees():
    reply = Client().audit(request(DECK, SURVEY))

    assert reply.result["missing"] == ["No model was found."]
    assert (figures(reply, "agrees"), figures(reply, "supported")) == ([], ["62"])


def test_two_possible_models_are_a_question(tmp_path):
    other = shutil.copy(EXAMPLE, tmp_path / "model v2.xlsx")

    asked = Client().audit(request(EXAMPLE, other, DECK))
    answered = Client().audit(request(EXAMPLE, other, DECK, model_name="model v2.xlsx"))

    assert asked.outcome == "needs_input"
    assert "model.xlsx or model v2.xlsx" in asked.result["question"]
    assert answered.result["review"]["model"]["name"] == "model v2.xlsx"


def test_no_claim_is_tied_to_a_model_that_the_gate_holds():
    reply = Client().audit(request(EXAMPLE, DECK, company={"cash": 9e6}))

    assert (reply.outcome, figures(reply, "agrees"), figures(reply, "differs")) == ("needs_input", [], [])


async def test_a_crash_in_a_child_run_leaves_the_room_incomplete():
    reply = await AsyncClient(host=EmbeddedHost(agents={"runway": {GatePassed: lambda *_: 1 / 0}})).audit(request())

    assert (reply.outcome, reply.result) == ("incomplete", None)
    assert "runway" in reply.error


def test_the_bus_gives_the_embedded_result(nats_url):
    with running(*TIEOUT, "serve", "all", "--nats", nats_url):
        assert Client(nats_url).audit(request(run_id="room")) == Client().audit(request(run_id="room"))


@pytest.mark.parametrize("runs", [1, 2])
def test_the_command_writes_both_reports_and_never_reads_its_own(tmp_path, runs):
    room = shutil.copytree(ROOM, tmp_path / "room")
    for _ in range(runs):
        done = tieout("room", ".", cwd=room)

    out = room / "tieout-out" / "room"
    assert "Slide 3: $1.2M ARR today" in done.stdout
    assert len(json.loads((out / "room.json").read_text())["files"]) == 3
    assert all("Model!M16" in (out / name).read_text() for name in ("room.html", "room.md"))
