"""A sentence from a deck, beside what the example model makes of it."""

from datetime import date
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.files import EXAMPLE, write_workbook
from tieout_agents.claim_checker.claims import books_of, claims_in
from tieout_agents.claim_checker.deck.slides import chart_points
from tieout_agents.claim_checker.deck.statements import Statement
from tieout_agents.extractor.inputs import read_inputs
from tieout_contracts.company import Company
from tieout_shared.documents.charts import Chart, ChartSeries
from tieout_shared.workbook import read_workbook


@cache
def books(path=EXAMPLE):
    workbook = read_workbook(path.name, path.read_bytes())
    return books_of(read_inputs(workbook), workbook, Company(), date(2027, 1, 4))


def claims(text, title="Highlights"):
    return list(claims_in([Statement(2, text, title)], "deck.pptx", books()))


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        ("We reached $877K ARR in December 2026", "agrees"),
        ("$0.9M ARR", "agrees"),
        ("$1M ARR", "differs"),
        ("$877K ARR in June 2026", "differs"),
        ("€877K ARR in December 2026", "differs"),
        ("Over 120 paying customers", "agrees"),
        ("150+ customers", "differs"),
        ("Revenue grows from $555K in 2026 to $2.6M in 2028", "agrees agrees"),
        ("Revenue grows from $555K to $1.4M between 2026 and 2028", "agrees differs"),
        ("In 2026 revenue was $555K; in 2027 we expect $1.9M", "agrees differs"),
        ("We generated $1.4M of revenue in 2027", "differs"),
        ("We will generate $1.4M of revenue in FY27", "agrees"),
        ("MRR grows from $73K today to $270K by December 2028", "agrees agrees"),
        ("Revenue growth of 150% in 2027", "agrees"),
        ("Revenue will grow 4.6x from 2026 to 2028", "agrees"),
        ("A revenue CAGR of 115% over 2026-2028", "agrees"),
        ("MRR is growing 9% month over month", "agrees"),
        ("MRR is growing 20% month over month", "differs"),
        ("Q4 2026 revenue of $203K", "agrees"),
        ("A net loss of $434K in 2026, and a net profit of $108K in 2028", "agrees agrees"),
        ("A net profit of $434K in 2026", "differs"),
        ("Gross margin of 78% and monthly churn of 1%", "agrees differs"),
        ("A team of 6, growing to 11 by 2028", "agrees agrees"),
        ("LTV/CAC of 7.9x", "agrees"),
        ("36 months of runway", "agrees"),
        ("48 months of runway", "differs"),
        ("Net revenue retention of 120%", "differs"),
        ("Revenue of $9M in 2031", "unsupported"),
        ("We hit $1.9M ARR in December 2027", "differs"),
        ("November revenue was $67K", "agrees"),
        ("June revenue was $67K", "differs"),
        ("Rosterly claims 22,000 customers", ""),
        ("Our revenue was $555K in 2026 vs. Rosterly at $9M", "agrees"),
        ("Live in 133 cities", "unsupported"),
        ("A $9B market, growing 12% a year", ""),
        ("Our churn is 2.2% a month, against 5% for competitors", "agrees"),
        ("Revenue was $555K in 2026, including $90K of revenue from dentists", "agrees unsupported"),
        ("Revenue grows 150% in 2027, and dentists alone bring in $300K", "agrees unsupported"),
        ("Revenue was $555K in 2026, and $203K in Q4 2026 alone", "agrees agrees"),
        ("We interviewed 40 customers", "unsupported"),
        ("December 2026 was our first month above $70K of MRR", "agrees"),
        ("We began in January 2026, and first-year revenue was $555K", "agrees"),
        ("In 2026, Q4 revenue was $203K", "agrees"),
        ("Revenue, Year 2 (M13–M24): $1.4M", "agrees"),
        ("Revenue, Year 2 (Month 13 to Month 24): $1.4M", "agrees"),
        ("Revenue will grow 4.6x in 2028 (vs 2026)", "agrees"),
        ("133 customers in 2026 (272 in 2027)", "agrees agrees"),
        ("2026 first-quarter revenue was $1M", "differs"),
        ("Licence revenue of $300K in 2026", "unsupported"),
        ("Licence revenue of $900K in 2026", "differs"),
        ("Subscription revenue of $555K in 2026", "agrees"),
        ("Sign-ups add 8% to our base every month, before churn", "unsupported"),
        ("$6,600 per customer per year in December 2026", "agrees"),
        ("Revenue of $555M in 2026", "differs"),
        ("Revenue of $555 in 2026", "differs"),
        ("Revenue of $180M in 2026", "differs"),
        ("Page 7 of 12, 4 January 2027", ""),
    ],
)
def test_status(text, statuses):
    assert [claim.status for claim in claims(text)] == statuses.split()


def test_a_claim_names_its_cell_and_what_was_read():
    [claim] = claims("We closed December 2026 with $1.2M ARR")

    assert (claim.metric, claim.claimed, claim.period, claim.stated_as) == ("arr", 1.2e6, "2026-12", "achieved")
    assert (claim.status, round(claim.found), claim.cell) == ("differs", 877_114, "Model!M16")


@pytest.mark.parametrize(
    ("number_format", "value"), [('"$"0.00"M"', 1.38), ('"$"0.0,,"M"', 1_384_000), ("General", 1.384e6)]
)
def test_a_charts_number_format_can_hold_its_scale(number_format, value):
    [point] = chart_points(Chart("", [ChartSeries("Revenue", number_format, [("2027", value)])]))

    assert [claim.status for claim in claims(point)] == ["agrees"]


@pytest.mark.parametrize(
    ("category", "heading", "title", "period"),
    [
        ("Q2", "Revenue by quarter, 2027", "", "2027-Q2"),
        ("Q2", "Revenue", "Look at Year 3", "Q10"),
        ("May", "Revenue in FY2028", "Since 2026", "2028-05"),
        ("Q2", "Revenue", "From 2026 to 2028", "Q2"),
        ("all regions", "Revenue in 2027", "", "2027"),
    ],
)
def test_a_charts_heading_gives_its_points_their_year(category, heading, title, period):
    [claim] = claims_in([Statement(2, f"Revenue, {category}: $1M", title, heading, True)], "deck.pptx", None)

    assert claim.period == period


PLAN = [
    ["USD", None, 2027, 2028, 2029],
    ["Receita total", None, 120_000, 240_000, 480_000],
    ["Receita líquida", None, 100_000, 200_000, 400_000],
    ["Gross profit", None, 60_000, 120_000, 240_000],
    ["Margem bruta %", None, 0.5, 0.5, 0.5],
    ["Dividends", "$'000", -5, -15, -30],
    ["Students", None, 3000, 4000, 5000],
    ["Salaries", None, 4, 12, 20],
    ["Debt ratio", None, 0.8, 0.7, 0.6],
]
UNDATED = [["USD", "January", "February", "March", "April"], ["Revenue", 1000, 2000, 3000, 4000]]
ROUNDS = [
    ["USD", *(f"2027-{month:02}" for month in range(1, 13))],
    ["Revenue", *[1000] * 12],
    ["Equity raised", 300_000, *[None] * 4, 400_000, *[0] * 6],
]


@pytest.mark.parametrize(
    ("rows", "text", "status"),
    [
        (PLAN, "Total revenue of $240K in 2028", "agrees"),
        (PLAN, "Net revenue of $200K in 2028", "agrees"),
        (PLAN, "Total revenue of $200K in 2028", "differs"),
        (PLAN, "Net revenue of $240K in 2028", "differs"),
        (PLAN, "Total revenue of $480K over 2028-2029", "differs"),
        (PLAN, "A gross margin of 50% in 2028", "agrees"),
        (PLAN, "We will pay dividends of $15K in 2028", "agrees"),
        (PLAN, "We will pay dividends of $30K in 2028", "differs"),
        (PLAN, "We expect 68% of students to sign up in 2028", "unsupported"),
        (PLAN, "Salaries of $400K in 2028", "unsupported"),
        (PLAN, "Salaries of $12K in 2028", "differs"),
        (PLAN, "Debt of $2M in 2028", "unsupported"),
        (UNDATED, "In 2027, March revenue is $3,000", "agrees"),
        (UNDATED, "In 2027, March revenue is $4,000", "differs"),
        (ROUNDS, "Equity raised during 2027: $700K", "agrees"),
        (ROUNDS, "Equity raised during 2027: $900K", "differs"),
    ],
)
def test_a_claim_is_tied_to_the_line_that_it_names(rows, text, status, tmp_path):
    model = books(write_workbook(tmp_path / "plan.xlsx", Plan=rows))

    assert [claim.status for claim in claims_in([Statement(2, text, "")], "deck.pptx", model)] == [status]


def test_a_table_of_competitors_holds_no_claims():
    assert claims_in([Statement(2, "Acme, Customers: 9,000", "Who else?", "Competitor", True)], "a.pptx", books()) == []


def test_a_competitors_figures_are_not_claims():
    assert claims("Acme has $40M ARR and 9,000 customers", title="Competition") == []


@given(st.floats(0.1, 10).filter(lambda factor: not 0.89 < factor < 1.11), st.integers(0, 3))
def test_a_figure_over_a_tenth_off_never_agrees(factor, decimals):
    millions = round(0.877114 * factor, decimals)

    [claim] = claims(f"ARR was ${millions:.{decimals}f}M in December 2026")

    assert claim.status == "differs" or abs(millions / 0.877114 - 1) <= 0.1


@given(st.text("$€%xKM()-–+,.: 0123456789QYfy") | st.text())
def test_any_text_is_read_without_a_crash(text):
    assert all(claim.figure in claim.text for claim in claims(f"Revenue growth {text} churn in {text}"))
