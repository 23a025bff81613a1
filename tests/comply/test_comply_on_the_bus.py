from support.files import EXAMPLE
from support.processes import TIEOUT, running
from tieout import Client


def test_comply_gives_the_embedded_result_over_nats(nats_url):
    requests = {
        "ESCALATION REQUIRED": {"document": EXAMPLE.with_name("marketing.txt"), "firm_type": "adviser"},
        "ACCEPT": {"text": "We plan retirements."},
        None: {"text": "Does FINRA allow testimonials?"},
    }
    with running(*TIEOUT, "serve", "aggregator", "screener", "compliance_synthesizer", "--nats", nats_url):
        for number, (status, fields) in enumerate(requests.items()):
            request = {"kind": "comply", "run_id": f"copy-{number}", "as_of": "2027-01-04"} | fields
            reply = Client(nats_url).audit(request)

            assert (reply.result["status"] if reply.result else None) == status
            assert reply == Client().audit(request)
