from support.files import EXAMPLE, write_workbook
from support.formulas import startup
from support.processes import TIEOUT, running
from tieout import Client


def test_lint_whatif_and_diff_give_the_embedded_result(nats_url, tmp_path):
    other = write_workbook(tmp_path / "other.xlsx", **startup())
    requests = [
        {"kind": "lint", "model": EXAMPLE},
        {"kind": "whatif", "model": EXAMPLE, "set": {"Assumptions!B9": 0.05}},
        {"kind": "diff", "old": EXAMPLE, "new": other},
    ]
    with running(*TIEOUT, "serve", "aggregator", "extractor", "formula_auditor", "--nats", nats_url):
        for request in ({"run_id": request["kind"], "as_of": "2027-01-04"} | request for request in requests):
            reply = Client(nats_url).audit(request)

            assert reply.result
            assert reply == Client().audit(request)
