import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.filings import (
    ACCESSION,
    BALANCES,
    FLOWS,
    MILLION,
    PRIOR_YEAR,
    TRUE,
    companyfacts,
    listed,
    notes,
    rows,
    tie,
    validate,
)

AMENDMENT = "0000000000-26-000002"


@pytest.fixture(scope="module")
def filing(tmp_path_factory):
    facts = [
        *rows(FLOWS | {"ComprehensiveIncomeNetOfTax": 4702}, BALANCES),
        *rows({"NetIncomeLoss": 3488}, {"Assets": 35207}, PRIOR_YEAR),
        *rows({"Revenues": 12877}, period=("2025-10-01", "2025-12-31")),
        *rows({"Revenues": 44950}, unit="EUR"),
        *rows({"OperatingIncomeLoss": 6120}, accession=AMENDMENT, form="8-K"),
    ]
    return companyfacts(tmp_path_factory.mktemp("filing") / "facts.json", facts)


@pytest.fixture
def filed(tmp_path):
    return lambda flows, balances: companyfacts(tmp_path / "f.json", rows(FLOWS | flows, BALANCES | balances))


def test_true_figures_tie_with_their_tag_and_period(filing):
    result = validate(filing, TRUE | {"effective_tax_rate": 0.219})

    assert (result["is_valid"], result["audit_notes"], result["source"]["accession"]) == (True, [], ACCESSION)
    assert {row["status"] for row in result["tie_outs"]} == {"tied"}
    assert tie(result, "total_debt")["tag"] == "LongTermDebtNoncurrent + LongTermDebtCurrent + CommercialPaper"
    assert (tie(result, "capex")["period"], tie(result, "total_assets")["period"]) == (
        "2025-01-01/2025-12-31",
        "2025-12-31",
    )
    assert tie(result, "ebit")["other_versions"] == [f"8-K {AMENDMENT} gives 6,120,000,000"]


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("capex", 2341000, "wrong scale, 1,000 times too large"),
        ("capex", 0.002341, "wrong scale, 1,000,000 times too small"),
        ("effective_tax_rate", 21.9, "wrong scale, 100 times too large"),
        ("capex", -2341, "wrong sign"),
        ("capex", 2431, "swapped digits"),
        ("net_income", 3488, "wrong year"),
        ("total_assets", 35207, "wrong year"),
        ("revenue_current", 12877, "wrong quarter"),
        ("revenue_current", 44950, "wrong currency"),
        ("ebit", 6120, f"another version, that of 8-K {AMENDMENT}"),
        ("net_income", 4702, "wrong tag, ComprehensiveIncomeNetOfTax"),
        ("total_debt", 7109 + 906, "the current portion counted twice"),
        ("revenue_current", 48000, "rounded to fewer than three digits"),
        ("net_income", 4675, ""),
        ("total_debt", 7777, ""),
    ],
)
def test_a_wrong_figure_is_an_error_with_its_cause_and_the_filed_value(filing, field, value, cause):
    result = validate(filing, TRUE | {field: value})

    [(blamed, issue)] = notes(result, "error").items()
    assert (blamed, result["kickback_to_agent"]) == (field, "FinancialExtractor")
    assert cause in issue
    assert ("0.2185" if "rate" in field else f"{TRUE[field] * MILLION:,}") in issue


@given(
    st.sampled_from(["operating_cash_flow", "net_income", "revenue_current", "total_assets"]), st.integers(-9999, 9999)
)
def test_no_other_value_ties_for_a_figure_with_one_definition(filing, field, offset):
    assert (tie(validate(filing, TRUE | {field: TRUE[field] + offset}), field)["status"] == "tied") == (offset == 0)


def test_comparison_is_at_the_filed_precision(filing):
    assert validate(filing, TRUE | {"revenue_current": 48213.4})["audit_notes"] == []
    rounded = validate(filing, TRUE | {"revenue_current": 48200})
    assert (rounded["is_valid"], list(notes(rounded, "warning"))) == (True, ["revenue_current"])


@pytest.mark.parametrize(
    ("flows", "balances", "field", "value", "definition"),
    [
        ({}, {}, "ebit", 6393, "pre-tax income plus interest"),
        ({"ProfitLoss": 4711}, {}, "net_income", 4711, "net income with non-controlling interests"),
        ({}, {"MinorityInterest": 77}, "shareholders_equity", 22398, "equity with non-controlling interests"),
        ({}, {}, "total_debt", 7109, "long-term debt"),
        ({}, {"OperatingLeaseLiability": 512}, "total_debt", 7871, "borrowings, with operating leases"),
        ({}, {"DebtInstrumentCarryingAmount": 7150}, "total_debt", 7150, "debt at face value"),
        ({"PaymentsToAcquireIntangibleAssets": 88}, {}, "capex", 2429, "purchases of fixed assets, with intangibles"),
        ({"Depreciation": 1502}, {}, "da", 1502, "depreciation alone"),
        ({"SalesRevenueNet": 47655}, {}, "revenue_current", 47655, "contract revenue"),
        ({}, {"Liabilities": None}, "total_liabilities", 17431, "assets less all equity"),
        ({"GrossProfit": None, "CostOfRevenue": 29406}, {}, "gross_profit", 18807, "revenue less its cost"),
    ],
)
def test_each_usual_definition_is_accepted_and_named(filed, flows, balances, field, value, definition):
    result = validate(filed(flows, balances), TRUE | {field: value})

    assert (result["audit_notes"], tie(result, field)["definition"]) == ([], definition)


def test_one_line_of_revenue_is_not_revenue(filed):
    assert not validate(filed({"SalesRevenueNet": 20655}, {}), TRUE | {"revenue_current": 20655})["is_valid"]


def test_an_amount_under_two_tags_counts_once(filed):
    assert listed(filed({}, {"CommercialPaper": None, "ShortTermBorrowings": 906}))["total_debt"] == 7109 * MILLION


def test_a_figure_that_the_file_cannot_settle_is_unverified_unless_it_is_absurd(filed):
    filing = filed({"DepreciationDepletionAndAmortization": None, "Depreciation": 1502}, {})

    result = validate(filing, TRUE)

    assert (result["is_valid"], tie(result, "da")["status"], list(notes(result, "warning"))) == (
        True,
        "unverified",
        ["da"],
    )
    assert not any(validate(filing, TRUE | {"da": value})["is_valid"] for value in (1875000, 1.875, 0))


def test_a_rule_that_trips_on_figures_as_filed_only_warns(filed):
    filing = filed({"IncomeTaxExpenseBenefit": -598, "PaymentsToAcquirePropertyPlantAndEquipment": None}, {})

    result = validate(filing, TRUE | {"effective_tax_rate": -0.1, "capex": None})

    assert (result["is_valid"], set(notes(result, "warning"))) == (True, {"effective_tax_rate", "capex"})


def test_a_missing_figure_that_the_filing_states_is_an_error(filing):
    assert "2,341,000,000" in notes(validate(filing, TRUE | {"capex": None}), "error")["capex"]


def test_a_breach_is_laid_on_the_figure_that_does_not_tie(filed):
    result = validate(filed({}, {"Liabilities": None}), TRUE | {"total_liabilities": 15000})

    assert list(notes(result, "error")) == ["total_liabilities"]


def test_ifrs_figures_tie_in_the_reporting_currency(tmp_path):
    flows = {"Revenue": 9123, "ProfitLossAttributableToOwnersOfParent": 811, "DepreciationExpense": 402}
    facts = rows(flows | {"AmortisationExpense": 33}, {"Borrowings": 2207}, form="20-F", unit="SEK")
    filing = companyfacts(tmp_path / "f.json", facts + rows({"Revenue": 870}, form="20-F"), "ifrs-full")

    expected = {"revenue_current": 9123, "net_income": 811, "da": 435, "total_debt": 2207}
    assert listed(filing) == {field: value * MILLION for field, value in expected.items()}
    assert listed(filing, currency="USD") == {"revenue_current": 870 * MILLION}


def test_a_quarterly_report_gives_the_quarters_income_and_the_cash_flow_to_date(tmp_path):
    to_date = rows(FLOWS, BALANCES, ("2025-04-01", "2025-12-31"), form="10-Q")
    quarter = rows({"Revenues": 19877}, period=("2025-10-01", "2025-12-31"), form="10-Q")
    filing = companyfacts(tmp_path / "f.json", to_date + quarter)

    assert validate(filing, TRUE | {"revenue_current": 19877})["is_valid"]
    assert "wrong quarter" in notes(validate(filing, TRUE), "error")["revenue_current"]
    assert validate(filing, TRUE, period_start="2025-04-01")["is_valid"]


@pytest.mark.parametrize(
    ("citation", "field"),
    [
        ({"accession": "0000000000-26-999999"}, "accession"),
        ({"period_end": None}, "accession"),
        ({"period_end": "2025-12-30"}, "period_end"),
        ({"period_end": "2023-12-31", "accession": ACCESSION}, "period_end"),
        ({"period_end": "last year"}, "period_end"),
        ({"currency": "GBP"}, "currency"),
    ],
)
def test_a_citation_that_is_not_in_the_file_goes_back_to_retrieval(filing, citation, field):
    result = validate(filing, TRUE, **citation)

    assert (result["kickback_to_agent"], list(notes(result, "error")), result["tie_outs"]) == (
        "FilingRetrieval",
        [field],
        [],
    )


def test_when_nothing_ties_the_filing_is_in_doubt(filing):
    result = validate(filing, {field: value + 333 for field, value in TRUE.items()})

    assert result["kickback_to_agent"] == "FilingRetrieval"


def test_an_amendment_with_other_figures_must_be_told_apart(tmp_path):
    amended = rows(FLOWS | {"NetIncomeLoss": 4100}, BALANCES, accession=AMENDMENT, form="10-K/A")
    filing = companyfacts(tmp_path / "f.json", rows(FLOWS, BALANCES) + amended)

    assert "Cite one accession" in notes(validate(filing, TRUE), "error")["accession"]
    assert validate(filing, TRUE, accession=ACCESSION)["is_valid"]
    assert validate(filing, TRUE | {"net_income": 4100}, accession=AMENDMENT)["is_valid"]
