"""Every item, as: its id, the status expected, the workbook, and the company's profile where it matters."""

from datetime import date

import openpyxl
import pytest
from openpyxl.styles import Font

from checklist.plans import SAAS, dated, funnel, growing, scaling, subscribers, tools, units, with_cash, with_inputs
from support.files import write_workbook
from support.formulas import HEADER, ask, audit, line, startup
from tieout_agents.checklist.scoring import CHECKS

MONTHS = [date(year, month, 1) for year in (2027, 2028) for month in range(1, 13)]
QUARTERS = [f"Q{quarter} {year}" for year in (2027, 2028) for quarter in (1, 2, 3, 4)]
MARKS = line("", "Forecast", B="Actual", C="Actual", D="Actual")
CASE_NAMES = (["Base case", 1], ["Upside", 2], ["Downside", 0])
KPIS = [["Revenue", 12_000], ["Burn", 1000], ["Runway", 9.5], ["Gross margin", 0.8], ["Retention", 0.9]]
REPS = (["Sales reps", 5], ["Quota", 25], ["Ramp", 0.9])
ROLES = [["Role", "Start", "Salary"], *([role, date(2027, 1, 1), 40_000] for role in ("CEO", "CTO", "Engineer"))]
STATUTORY = (["National insurance", 0.076], ["Pension", 0.065], ["Severance", 0.0833], ["Study fund", 0.075])
ENTITIES = {"parent": line("Cash - Acme Inc", 5000), "moved": line("Intercompany transfers", 100)}
SIDES = (["Seller CAC", 90], ["CAC - buyers", 9], ["Seller retention", 0.9], ["Buyer repeat rate", 0.4])
HARDWARE = (["Capex", 900], ["Unit cost", 4], ["Inventory", 500], ["Mass production starts"])
FEES = (["Platform fee", 99], ["Overage fees", 2])
BILLINGS = line("Billings", 1500)
MARKETS = [[f"{metric} {market}", 1.1] for market in ("US", "UK") for metric in ("CAC", "Payback", "NRR")]

ISRAEL, PRE_SEED, FX = {"geography": "Israel"}, {"stage": "pre-seed"}, {"traits": ["multi-currency"]}
SALES_LED, RETAIL, MARKETPLACE, AI, DEVICES, USAGE, CONSUMER, CONTRACTS = (
    {"revenue_model": name}
    for name in (
        *("saas-sales-led", "retail", "marketplace", "ai-native"),
        *("hardware", "usage-based", "consumer-subscription", "annual-contracts"),
    )
)
GRANT = {"grants": [{"amount": 1200, "start": "2027-01"}]}


def raising(amount=100_000, close="2027-03", **terms):
    return {"fundraise": {"amount": amount, "close": close} | terms}


def revenue_targets(*amounts):
    return {"milestones": [{"series": "revenue", "target": amount, "by": "2027-12"} for amount in amounts]}


def marked(*lines):
    """January to March are actuals. The lines start at row 3."""
    return {"Model": [MARKS, HEADER, *lines]}


def typed_into_the_model(heading):
    lines = (line("Revenue", "={c}5*{c}6"), [], [heading], line("Units", 100), line("Price", 10))
    return {"Model": [HEADER, *lines]}


def converting(forecast):
    """2% in the actuals."""
    rate = line("Trial conversion", forecast, B=0.02, C=0.02, D=0.02)
    return marked(line("Revenue", "={c}4*{c}5*50000"), line("Visit conversion", 0.5), rate)


def paying(monthly):
    return with_cash(900_000, salaries=line("Salaries", monthly)) | {"Hiring": ROLES}


def by_year(*revenue):
    return {"Model": [["USD", "FY2027", "FY2028", "FY2029"], ["Revenue", *revenue], ["COGS", 3e5, 3e5, 3e5]]}


STRUCT = [
    ("STRUCT_01", "pass", startup(salaries=line("Salaries", "=Inputs!$B$3"), tools=line("Tools", "=Inputs!$B$3"))),
    ("STRUCT_01", "warn", typed_into_the_model("Assumptions")),
    ("STRUCT_01", "fail", typed_into_the_model("Sales")),
    ("STRUCT_02", "pass", {"Summary": KPIS} | startup()),
    ("STRUCT_02", "warn", startup()),
    ("STRUCT_02", "fail", startup() | {"Sheet3": [["To do"]]}),
    ("STRUCT_03", "pass", marked(line("Revenue", "={p}3*1.1", B=900, C=950, D=990))),
    ("STRUCT_03", "pass", startup()),
    ("STRUCT_03", "warn", startup(revenue=line("Revenue", "={p}3*1.1", B=900, C=950, D=990))),
    ("STRUCT_04", "pass", units("=100*Inputs!$B$6", ["Scenario", 1], *CASE_NAMES)),
    ("STRUCT_04", "pass", units("=100*Inputs!$A$7", ["Scenario"], [1], *CASE_NAMES)),
    ("STRUCT_04", "warn", with_inputs(*CASE_NAMES[:2])),
    ("STRUCT_04", "warn", with_inputs(["Sensitivity to price"])),
    ("STRUCT_04", "fail", startup()),
    ("STRUCT_06", "pass", with_inputs(["Plan v1.2 | Last updated 3 December"])),
    ("STRUCT_06", "pass", with_inputs(["Version 3, December 2026"])),
    ("STRUCT_06", "pass", with_inputs(["Version", "3b"], ["Date", date(2026, 12, 3)])),
    ("STRUCT_06", "warn", with_inputs(["Version 3"], ["Revenue in 2027 is a guess"])),
    ("STRUCT_06", "fail", with_inputs(["Terminal value as of 2030"], ["To be updated by hand"])),
    ("STRUCT_07", "pass", dated(MONTHS, "Revenue")),
    ("STRUCT_07", "pass", startup(), PRE_SEED),
    ("STRUCT_07", "warn", startup()),
    ("STRUCT_07", "warn", dated(QUARTERS, "Revenue", content=9000)),
    ("STRUCT_07", "fail", by_year(1e6, 2e6, 3e6)),
    ("STRUCT_08", "pass", startup()),
    ("STRUCT_08", "warn", startup(memo=line("Memo", 1, F="=1/0"))),
    ("STRUCT_08", "fail", startup(revenue=line("Revenue", "={c}2*Inputs!$B$1", G=5000))),
]
UNIT = [
    ("UNIT_10", "pass", startup()),
    ("UNIT_10", "warn", startup(revenue=line("Revenue", "={p}3*1.1", B=1000))),
    ("UNIT_10", "warn", units("=Inputs!$B$6/1000", ["Total addressable market", 100_000])),
    ("UNIT_10", "fail", dated(MONTHS, "Revenue", "Customer prepayments", "Market price")),
    ("UNIT_11", "pass", units("=100*(1-Inputs!$B$6)", ["Monthly churn", 0.004]), SAAS),
    ("UNIT_11", "warn", units("=100*(1-Inputs!$B$6)", ["Monthly churn", 0.001]), SAAS),
    ("UNIT_11", "warn", with_inputs(["Monthly churn", 0.03]), SAAS),
    ("UNIT_11", "fail", units("=100*(1-Inputs!$B$6)", ["Monthly churn", 0]), SAAS),
    ("UNIT_12", "pass", startup()),
    ("UNIT_12", "warn", dated(MONTHS, "Revenue", "ARPA")),
    ("UNIT_12", "fail", dated(MONTHS, "Revenue")),
    ("UNIT_13", "pass", startup(revenue=line("Revenue", "=1000+{c}10"), more=line("Upsell", 50)), SAAS),
    ("UNIT_13", "warn", startup(), SAAS),
    ("UNIT_13", "warn", dated(MONTHS, "Revenue", "Upsell") | {"KPIs": [["NRR", 1.2]]}, SAAS),
    ("UNIT_13", "fail", with_inputs(["NRR", 1.2]), SAAS),
    ("UNIT_14", "pass", startup(hosting=line("Hosting", 200), cogs=line("COGS", "={c}10"))),
    ("UNIT_14", "warn", startup(cogs=line("COGS", 200))),
    ("UNIT_14", "warn", by_year(5e5, 1e6, 2e6) | {"Inputs": [["Hosting", 3e5]]}),
    ("UNIT_14", "fail", startup(hosting=line("Hosting", 20), cogs=line("COGS", "={c}10"))),
    ("UNIT_14", "fail", startup()),
    ("UNIT_15", "pass", funnel(["CAC", 90])),
    ("UNIT_15", "warn", funnel(["CAC", 70])),
    ("UNIT_15", "warn", funnel()),
    ("UNIT_15", "warn", with_inputs(["CAC", 70])),
    ("UNIT_15", "fail", funnel(["CAC", 40])),
    ("UNIT_15", "fail", startup()),
    ("UNIT_16", "pass", subscribers(["CAC payback (months)", 5.2]), SAAS),
    ("UNIT_16", "warn", subscribers(["CAC payback (months)", 3]), SAAS),
    ("UNIT_16", "warn", with_inputs(["CAC payback (months)", 3]), SAAS),
    ("UNIT_16", "fail", startup(), SAAS),
    ("UNIT_17", "pass", subscribers(["LTV/CAC", 2]), SAAS | {"ltv_cac_basis": "assumed"}),
    ("UNIT_17", "pass", subscribers(["LTV/CAC", 2], ["Churn is as observed in the pilot"]), SAAS),
    ("UNIT_17", "warn", subscribers(["LTV/CAC", 2]), SAAS),
    ("UNIT_17", "warn", subscribers(["LTV/CAC", 5]), SAAS | {"ltv_cac_basis": "assumed"}),
    ("UNIT_17", "fail", startup(), SAAS),
    ("UNIT_18", "pass", units("=PRODUCT(Inputs!$B$6:$B$9)", *REPS, ["Quota attainment", 0.8]), SALES_LED),
    ("UNIT_18", "warn", units("=PRODUCT(Inputs!$B$6:$B$9)", *REPS, ["Quota attainment", 1]), SALES_LED),
    ("UNIT_18", "warn", units("=PRODUCT(Inputs!$B$6:$B$8)", *REPS[::2], ["Quota attainment", 0.8]), SALES_LED),
    ("UNIT_18", "warn", startup(tools=line("Sales and marketing", "={p}6+50", B=300)), SALES_LED),
    ("UNIT_18", "fail", startup(), SALES_LED),
    ("UNIT_19", "pass", units("=1000*Inputs!$B$6", ["Trial conversion", 0.1])),
    ("UNIT_19", "pass", converting(0.025)),
    ("UNIT_19", "warn", converting(0.04)),
    ("UNIT_19", "warn", units("=1000*Inputs!$B$6", ["Trial conversion", 0.4])),
    ("UNIT_19", "warn", with_inputs(["Trial conversion", 0.1])),
    ("UNIT_19", "fail", units("=1000*Inputs!$B$6", ["Trial conversion", 0.6])),
    ("UNIT_19", "fail", startup()),
]
CASH = [
    ("CASH_20", "pass", paying(10_000)),
    ("CASH_20", "pass", tools("=SUM(Inputs!$B$6:$B$8)", ["CEO", 100], ["CFO", 100], ["Engineers", 100])),
    ("CASH_20", "warn", paying(30_000)),
    ("CASH_20", "warn", startup()),
    ("CASH_20", "fail", with_inputs(["Payroll as % of revenue", 0.3], salaries=line("Team", "={c}3*Inputs!$B$6"))),
    ("CASH_20", "fail", dated(MONTHS, "Revenue", "CFO")),
    ("CASH_21", "pass", with_inputs(["Employer burden", 0.25])),
    ("CASH_21", "pass", with_inputs(*STATUTORY), ISRAEL),
    ("CASH_21", "warn", with_inputs(["Employer burden", 0.25]), {"geography": "Denmark"}),
    ("CASH_21", "warn", startup(tools=line("Payroll taxes", 300))),
    ("CASH_21", "fail", with_inputs(["Employer burden", 0])),
    ("CASH_22", "pass", startup(cash=line("Closing cash", "=9500-{c}10"), stock=line("Inventory", 500)), RETAIL),
    ("CASH_22", "warn", startup(stock=line("Inventory", 500)), RETAIL),
    ("CASH_22", "warn", with_inputs(["Payment terms are net 30"]), RETAIL),
    ("CASH_22", "fail", startup(), RETAIL),
    ("CASH_23", "pass", with_inputs(["Runway (months)", 9.5])),
    ("CASH_23", "pass", with_cash(90_000, ["Runway (months)", 90])),
    ("CASH_23", "warn", with_inputs(["Runway (months)", 12])),
    ("CASH_23", "warn", startup()),
    ("CASH_23", "fail", with_inputs(["Runway (months)", 20])),
    ("CASH_23", "fail", dated(MONTHS, "Revenue")),
    ("CASH_24", "pass", with_cash(20_000), PRE_SEED),
    ("CASH_24", "pass", startup(), raising()),
    ("CASH_24", "warn", with_cash(20_000)),
    ("CASH_24", "fail", startup()),
    ("CASH_24", "fail", startup(), raising(close="2027-12")),
    ("CASH_25", "pass", with_inputs(["Cash-out date", date(2027, 10, 1)])),
    ("CASH_25", "pass", with_cash(20_000)),
    ("CASH_25", "pass", dated(MONTHS, "Revenue", "Net income"), {"cash": 50_000}),
    ("CASH_25", "warn", startup()),
    ("CASH_25", "fail", dated(MONTHS, "Revenue")),
    ("CASH_26", "pass", startup()),
    ("CASH_26", "pass", growing(salaries=line("Salaries", 1200, M=1320), tools=line("Tools", 300, M=400))),
    ("CASH_26", "warn", growing(salaries=line("Salaries", 1200, M=1320))),
    ("CASH_26", "fail", growing()),
    ("CASH_27", "pass", growing(tools=line("Tools", "={c}3"))),
    ("CASH_27", "pass", startup(units=line("Units", "={p}2+1", B=100))),
    ("CASH_27", "pass", dated(MONTHS, "MRR", "Total operating expenses")),
    ("CASH_27", "warn", growing(tools=line("Tools", "={c}3/4"))),
    ("CASH_27", "fail", growing()),
    ("CASH_28", "pass", tools("=300*Inputs!$B$6", ["EUR/USD", 1.1], ["FX shock", 0.1]), FX),
    ("CASH_28", "warn", tools("=300*Inputs!$B$6", ["EUR/USD", 1.1], ["FX shock", 0.95]), FX),
    ("CASH_28", "warn", with_inputs(["EUR/USD", 1.1], ["FX shock", 0.1]), FX),
    ("CASH_28", "fail", with_inputs(["FX gain", 40]), FX),
    ("CASH_29", "pass", with_cash(20_000, **ENTITIES, local=line("Cash - Acme Ltd", 800)), ISRAEL),
    ("CASH_29", "warn", with_cash(20_000), ISRAEL),
    ("CASH_29", "fail", with_cash(20_000, **ENTITIES, local=line("Cash - Acme Ltd", 800, H=-50)), ISRAEL),
    ("CASH_29", "fail", startup(), {"traits": ["multi-entity"]}),
    ("CASH_30", "pass", with_inputs(*STATUTORY), ISRAEL),
    ("CASH_30", "warn", with_inputs(["Benefits", 0.3]), ISRAEL),
    ("CASH_30", "fail", startup(), ISRAEL),
    ("CASH_31", "pass", tools("=Inputs!$B$7-Inputs!$B$6", ["IIA grant", 100], ["Royalties", 400]), ISRAEL | GRANT),
    ("CASH_31", "pass", tools("=400-Inputs!$B$6", ["State grant", 100]), GRANT),
    ("CASH_31", "warn", startup(), ISRAEL),
    ("CASH_31", "fail", tools("=400-Inputs!$B$6", ["IIA grant", 100]), ISRAEL | GRANT),
    ("CASH_31", "not_applicable", with_inputs(["Stock option grants", 5000])),
    ("CASH_32", "pass", tools("=300*(1+Inputs!$B$6)", ["VAT rate", 0.18]), ISRAEL),
    ("CASH_32", "warn", tools("=300*(1+Inputs!$B$6)", ["VAT rate", 0.17]), ISRAEL),
    ("CASH_32", "warn", with_inputs(["All amounts exclude VAT"]), ISRAEL),
    ("CASH_32", "fail", startup(), ISRAEL),
]
METRIC = [
    ("METRIC_33", "pass", startup() | {"KPIs": KPIS}),
    ("METRIC_33", "warn", startup() | {"KPIs": KPIS[1:3]}),
    ("METRIC_33", "fail", startup()),
    ("METRIC_34", "pass", scaling(["Burn multiple", 1], burn=60_000), SAAS),
    ("METRIC_34", "warn", scaling(burn=60_000), SAAS),
    ("METRIC_34", "warn", scaling(["Burn multiple", 2.8], burn=168_000), SAAS),
    ("METRIC_34", "fail", scaling(["Burn multiple", 4], burn=240_000), SAAS),
    ("METRIC_35", "pass", by_year(2e6, 5e6, 9e6), {"benchmark_source": "A survey"}),
    ("METRIC_35", "pass", with_inputs(["Source: a survey of seed companies"])),
    ("METRIC_35", "warn", by_year(2e6, 9e6, 2e7), {"benchmark_source": "A survey"}),
    ("METRIC_35", "warn", by_year(5e5, 5e6, 9e6)),
    ("METRIC_35", "fail", by_year(2e6, 9e6, 2e7)),
]
BRIDGE = [
    ("BRIDGE_36", "pass", startup(), raising(milestones=["Reach break-even"])),
    ("BRIDGE_36", "warn", startup(), raising(5000, milestones=["Reach break-even"])),
    ("BRIDGE_36", "warn", startup(), raising()),
    ("BRIDGE_37", "pass", growing(), revenue_targets(5000, 7000)),
    ("BRIDGE_37", "warn", growing(), revenue_targets(5000, 9000)),
    ("BRIDGE_37", "warn", startup()),
    ("BRIDGE_38", "pass", startup(), raising(pre_money=400_000, dilution=0.21)),
    ("BRIDGE_38", "pass", with_inputs(["Pre-money valuation", 400_000], ["Dilution", 0.2]), raising()),
    ("BRIDGE_38", "warn", startup(), raising(pre_money=400_000)),
    ("BRIDGE_38", "fail", startup(), raising(pre_money=400_000, dilution=0.25)),
]
SECTOR = [
    ("SECTOR_39", "pass", with_inputs(["GMV", 9000], ["Take rate", 0.1], *SIDES), MARKETPLACE),
    ("SECTOR_39", "warn", with_inputs(["Gross bookings", 9000], ["Take rate", 0.1], *SIDES[:2]), MARKETPLACE),
    ("SECTOR_39", "fail", with_inputs(["GMV", 9000], ["Sales commission", 0.1]), MARKETPLACE),
    ("SECTOR_40", "pass", startup(tools=line("Inference", "={c}10/100"), used=line("Tokens", 30_000)), AI),
    ("SECTOR_40", "pass", startup(tools=line("OpenAI", "={c}2*3"))),
    ("SECTOR_40", "warn", startup(tools=line("Inference", 300), used=line("Tokens", 30_000)), AI),
    ("SECTOR_40", "fail", startup(), AI),
    ("SECTOR_41", "pass", with_inputs(*HARDWARE), DEVICES),
    ("SECTOR_41", "warn", with_inputs(*HARDWARE[:2]), DEVICES),
    ("SECTOR_41", "fail", with_inputs(*HARDWARE[:1]), DEVICES),
    ("SECTOR_42", "pass", with_inputs(*FEES, used=line("API calls", 900), cogs=line("COGS", "={c}10/9")), USAGE),
    ("SECTOR_42", "warn", with_inputs(*FEES, used=line("API calls", 900), cogs=line("COGS", 100)), USAGE),
    ("SECTOR_42", "fail", startup(used=line("Usage revenue", 900), cogs=line("COGS", "={c}10/9")), USAGE),
    ("SECTOR_43", "pass", dated(MONTHS, "Revenue", "Cohort 1", "Cohort 2", "Cohort 3"), CONSUMER),
    (
        "SECTOR_43",
        "pass",
        startup(head=["Cohort retention"], **{n: line(f"{n} joiners", 0.8) for n in "ABC"}),
        CONSUMER,
    ),
    ("SECTOR_43", "warn", with_inputs(["Monthly retention", 0.9]), CONSUMER),
    ("SECTOR_43", "fail", startup(), CONSUMER),
    ("SECTOR_44", "pass", startup(billed=BILLINGS, held=line("Deferred revenue", "={p}11+500", B=500)), CONTRACTS),
    ("SECTOR_44", "warn", startup(billed=BILLINGS, held=line("Deferred revenue", "={p}11+400", B=500)), CONTRACTS),
    ("SECTOR_44", "fail", startup(), CONTRACTS),
]
OVERALL = [
    ("OVERALL_45", "pass", {"Summary": KPIS} | startup()),
    ("OVERALL_45", "warn", startup() | {"Ratios": KPIS}),
    ("OVERALL_45", "fail", startup()),
    ("OVERALL_46", "pass", with_inputs(*MARKETS), {"traits": ["multi-market"]}),
    ("OVERALL_46", "warn", with_inputs(*MARKETS[:4]), {"traits": ["multi-market"]}),
    ("OVERALL_46", "fail", startup(), {"traits": ["multi-market"]}),
]
CASES = [*STRUCT, *UNIT, *CASH, *METRIC, *BRIDGE, *SECTOR, *OVERALL]


def assert_status(reply, name, status):
    assert reply.result["checklist"], reply.result["gate"]
    [item] = (item for item in reply.result["checklist"]["items"] if item["id"] == name)
    assert item["status"] == status, item["evidence"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}-{case[1]}")
def test_status(tmp_path, case):
    name, status, sheets, *profile = case

    assert_status(ask("review", tmp_path, sheets, company={"stage": "seed"} | dict(*profile)), name, status)


@pytest.mark.parametrize(("claimed", "status"), [(12_200, "pass"), (13_000, "warn"), (15_000, "fail")])
def test_a_decks_figure_is_held_against_the_models(tmp_path, claimed, status):
    deck = [{"text": "Revenue in 2027", "claimed": claimed, "found": 12_000}]

    assert_status(ask("review", tmp_path, startup(), deck=deck), "STRUCT_05", status)


@pytest.mark.parametrize(
    ("number_format", "input_colour", "salaries", "status"),
    [
        ("#,##0", "0000FF", line("Salaries", 1200), "pass"),
        ("#,##0", "0000FF", line("Salaries", 1200, F=-100), "pass"),
        ("#,##0", "0000FF", line("Salaries", -200), "warn"),
        ("#,##0", "000000", line("Salaries", 1200), "warn"),
        ("General", "0000FF", line("Salaries", 1200), "warn"),
        ("General", "000000", line("Salaries", 1200), "fail"),
    ],
)
def test_formatting(tmp_path, number_format, input_colour, salaries, status):
    path = write_workbook(tmp_path / "model.xlsx", **with_cash(90_000, salaries=salaries, rent=line("Rent", 5000)))
    book = openpyxl.load_workbook(path)
    for cell in (cell for sheet in book for row in sheet for cell in row if cell.data_type in "nf"):
        cell.number_format, cell.font = number_format, Font(color=input_colour if cell.data_type == "n" else "000000")
    book.save(path)

    assert_status(audit("review", path), "STRUCT_09", status)


def test_every_item_has_a_case_that_passes_and_one_that_does_not():
    tested_apart = {"STRUCT_05", "STRUCT_09"}

    for statuses in (["pass"], ["warn", "fail"]):
        assert {case[0] for case in CASES if case[1] in statuses} | tested_apart == {check.id for check in CHECKS}
