from contextlib import ExitStack

from support.files import review_request
from support.processes import TIEOUT, running
from tieout import Client

AGENTS = ["aggregator", "extractor", "formula_auditor", "validator", "checklist", "unit_economics", "runway", "coach"]


def test_a_process_for_each_agent_gives_the_embedded_result(nats_url):
    request = review_request(run_id="same")
    with ExitStack() as processes:
        for name in AGENTS:
            processes.enter_context(running(*TIEOUT, "serve", name, "--nats", nats_url))

        assert Client(nats_url).audit(request) == Client().audit(request)


def test_the_deadline_names_an_agent_that_is_not_deployed(nats_url):
    with running(*TIEOUT, "serve", "aggregator", "--nats", nats_url, "--deadline", 3):
        reply = Client(nats_url).audit(review_request())

    assert reply.outcome == "incomplete"
    assert "extractor" in reply.error
