import os
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.documents import PICTURE, pdf_of
from support.files import ROOT
from support.processes import TIEOUT, running
from tieout import Client
from tieout.uploads.sources import Upload
from tieout_agents.retriever.chunks import LARGEST_SIZE, pieces

REPORT, SURVEY = ROOT / "examples/evidence/report-2026.html", ROOT / "examples/evidence/survey.md"
SCAN = Upload("scan.pdf", pdf_of(PICTURE))


def find(question, *documents, progress=None):
    return Client().audit({"kind": "find", "question": question, "documents": documents}, progress)


def text(name, *pages):
    return Upload(name, "\f".join(pages).encode())


def correct(reply):
    pairs = zip(reply.result["passages"], reply.result["passage_judgments"], strict=True)
    return {(passage["file"], passage["page"]) for passage, judgment in pairs if judgment["label"] == "CORRECT"}


@pytest.mark.parametrize(
    ("question", "pages"),
    [
        ("What was Larkspur's inventory turnover in 2026?", {3, 4}),
        ("What was FY2026 free cash flow?", {5}),
        ("Why did gross margin fall in 2026?", {2}),
        ("What is the headcount?", {1}),
    ],
)
def test_evidence_is_found_in_other_words_than_the_questions(question, pages):
    assert correct(find(question, REPORT, SURVEY)) == {(REPORT.name, page) for page in pages}


def test_a_claim_is_supported_only_by_its_own_figure():
    assert correct(find("Does any document state: Net promoter score is 62?", REPORT, SURVEY)) == {(SURVEY.name, 1)}
    assert correct(find("Does any document state: Net promoter score is 71?", REPORT, SURVEY)) == set()


def test_company_and_year_are_read_from_the_text_and_not_the_file_name():
    def report(name, company, year):
        cover = f"FORM 10-K\nFor the year {year}\n{company}\n(Exact name of registrant)"
        return Upload(name, pdf_of(cover, f"{year}\nWe had {len(company) + year % 7}0 employees."))

    documents = [
        report("a.pdf", "Foxglove Seeds, Inc.", 2026),
        report("b.pdf", "Larkspur & Fennel, Inc.", 2023),
        report("c.pdf", "Larkspur & Fennel, Inc.", 2026),
    ]

    reply = find("How many employees did LnF have in FY2026?", *documents)

    assert correct(reply) == {("c.pdf", 2)}
    assert "a.pdf" not in {passage["file"] for passage in reply.result["passages"]}


def test_a_rewrite_finds_the_missing_part_and_keeps_what_was_found():
    sales = [f"Statement of income\n2026 2025\nNet sales 8{n} 70\nCost of sales 5{n} 40" for n in range(6)]
    events = []

    reply = find(
        "What was DSO in 2026?",
        text("a.txt", *sales, "Owed to us\n2026 2025\nTrade debtors 14 12"),
        progress=events.append,
    )

    first, second = reply.result["attempts"]
    assert (first["verdict"], second["verdict"], reply.outcome) == ("RETRY_WITH_REWRITE", "SUFFICIENT", "passed")
    assert second["query"] == first["rewrite_query"]
    assert {("a.txt", 1), ("a.txt", 7)} <= correct(reply)
    assert [(event.key, event.producer) for event in events if event.type.startswith("passages")] == [
        ("passages_retrieved.0", "retriever"),
        ("passages_judged.0", "crag_judge"),
        ("passages_retrieved.1", "retriever"),
        ("passages_judged.1", "crag_judge"),
    ]


def test_the_search_ends_after_two_rewrites_that_differ():
    reply = find("What was revenue in 2026?", text("a.txt", *(f"Revenue was ${n}.5M in 2019." for n in range(20))))

    assert len({attempt["query"] for attempt in reply.result["attempts"]}) == len(reply.result["attempts"]) == 3
    assert (reply.outcome, correct(reply)) == ("failed", set())


def test_a_copy_of_a_file_is_not_a_second_source():
    reply = find("What is the NPS?", text("a.txt", "NPS is 62."), text("copy.txt", "NPS is 62."))

    assert (len(reply.result["passages"]), reply.outcome) == (1, "failed")


def test_an_unread_document_never_passes_for_no_evidence():
    assert find("Who is the auditor?", REPORT).outcome == "failed"
    assert find("Who is the auditor?", SCAN).outcome == "refused"

    reply = find("Who is the auditor?", REPORT, SCAN)

    assert reply.outcome == "incomplete"
    assert "scan.pdf" in reply.error
    assert "scanned" in reply.result["unread"][0]["cause"]


def test_scanned_pages_are_named():
    reply = find("Who is the auditor?", Upload("a.pdf", pdf_of("Cover", PICTURE)))

    assert [(unread["file"], unread["pages"]) for unread in reply.result["unread"]] == [("a.pdf", [2])]


def test_a_long_table_repeats_its_header():
    table = "Sales by store\nStore | 2026 | 2025\n" + "\n".join(f"Store {n} | 1,{n} | 2,{n}" for n in range(100, 900))

    parts = list(pieces(table))

    assert len(parts) > 2
    assert all(part.startswith("Sales by store\nStore | 2026 | 2025\n") for part in parts)


@given(st.lists(st.tuples(st.sampled_from(["word ", "x", "Done.\n", "Rent | 4\n", "\n"]), st.integers(1, 3000))))
def test_cutting_loses_no_text_and_keeps_to_the_size(runs):
    page = "".join(piece * count for piece, count in runs[:5])

    parts = list(pieces(page))

    kept = iter("".join(parts))
    assert all(character in kept for character in "".join(page.split()))
    assert all(len(part) - part.count("\n") <= LARGEST_SIZE for part in parts)


def test_the_command_shows_pages_and_matching_lines():
    command = [*TIEOUT, "find", "What was inventory turnover in 2026?", REPORT]

    done = subprocess.run(command, capture_output=True, encoding="utf-8")

    assert done.returncode == 0
    assert "report-2026.html, page 4: Gives inventories for 2026.\n    Inventories | 14,200 | 12,600" in done.stdout


def test_a_word_shared_with_a_file_name_rules_no_other_document_out():
    survey = text("customer-survey.txt", "We asked 40 buyers.")
    update = text("update.txt", "Larkspur Tools, Inc.\nWe have 41 customers.")

    assert correct(find("Does any document state: Customer count is 41?", survey, update)) == {("update.txt", 1)}


def test_the_loop_gives_the_same_result_over_the_bus(nats_url):
    pages = text("a.txt", *(f"Revenue was ${n}.5M in 2019." for n in range(20)))
    request = {"kind": "find", "run_id": "same", "question": "What was revenue in 2026?", "documents": [pages]}

    with running(*TIEOUT, "serve", "aggregator", "retriever", "crag_judge", "--nats", nats_url):
        reply = Client(nats_url).audit(request)

    assert reply == Client().audit(request)
    assert len(reply.result["attempts"]) == 3


def test_a_users_vocabulary_extends_the_shipped_one(tmp_path):
    (tmp_path / "evidence.toml").write_text('items.bookings.labels = ["bookings", "order intake"]')
    (document := tmp_path / "a.txt").write_text("Year | 2026\nOrder intake | 91")
    command = [*TIEOUT, "find", "What were bookings in 2026?", document]

    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"TIEOUT_DATA_DIR": str(tmp_path)})

    assert done.stdout.startswith("CORRECT a.txt, page 1: Gives bookings for 2026.")
