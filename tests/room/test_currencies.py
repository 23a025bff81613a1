"""`units.toml` is the one list of currencies."""

import json
import os

import pytest

from support.documents import pptx_of
from support.processes import tieout
from tieout_agents.claim_checker.language.figures import declared_scale, figures_in
from tieout_shared.workbook import read_workbook

PLAN = """,2025A,2026A,2027
Revenue,"CFA 900,000","CFA 2,000,000","CFA 3,000,000"
Operating expenses,"CFA 800,000","CFA 1,500,000","CFA 2,000,000"
Net income,"CFA 100,000","CFA 500,000","CFA 1,000,000"
Cash,"CFA 400,000","CFA 900,000","CFA 1,900,000"
"""


def test_a_users_currency_is_read_in_the_model_and_in_the_deck(tmp_path):
    (tmp_path / "units.toml").write_text('currencies.XOF = { marks = ["CFA"], per_dollar = 600 }')
    (room := tmp_path / "room").mkdir()
    (room / "plan.csv").write_text(PLAN)
    (room / "deck.pptx").write_bytes(pptx_of("Traction\nRevenue was CFA 2M in 2026\nRevenue was €900K in 2025"))

    done = tieout("room", room, "--json", cwd=tmp_path, env=os.environ | {"TIEOUT_DATA_DIR": str(tmp_path)})

    result = json.loads(done.stdout)["result"]
    assert result["review"]["inputs"]["currency"] == "XOF"
    assert {claim["currency"]: claim["status"] for claim in result["claims"]} == {"XOF": "agrees", "EUR": "differs"}


@pytest.mark.parametrize(
    ("text", "unit", "currency"),
    [
        ("Revenue of S$2M", "money", "SGD"),
        ("Revenue of Rs. 2M", "money", "INR"),
        ("Revenue of 2M euros.", "money", "EUR"),
        ("Revenue of chf 2M", "money", "CHF"),
        ("Revenue of 2M kr", "money", None),
        ("Revenue of TRY 2M", "money", "TRY"),
        ("Try 2M recipes", "count", None),
    ],
)
def test_a_decks_currencies(text, unit, currency):
    [figure] = figures_in(text)

    assert (figure.value, figure.unit, figure.currency) == (2e6, unit, currency)


def test_a_heading_declares_a_scale_beside_a_currency_and_not_beside_a_words_ending():
    assert [declared_scale(heading) for heading in ("SEK m", "Revenue, $K", "Drivers B")] == [1e6, 1e3, 1]


def test_a_cell_in_thousands_of_euros_is_not_read_as_euros():
    workbook = read_workbook("plan.csv", "Cash;₱500;500 kr.;KES -;500 TEUR".encode())

    assert workbook.sheets["plan"].rows == [["Cash", 500, 500, 0, "500 TEUR"]]
