import pytest

from support.files import EXAMPLE, write_workbook
from support.grids import MONTHS, book, read, values
from support.processes import tieout
from tieout_agents.extractor.inputs import read_inputs
from tieout_shared.layout import layout_of
from tieout_shared.vocabulary import meanings
from tieout_shared.workbook import read_workbook

HEADER = ["", *MONTHS]
REVENUE, COGS, GROSS = [1000, 2000, 3000, 4000], [300, 500, 700, 900], [700, 1500, 2300, 3100]
OPEX, PROFIT = [2000, 2100, 2200, 2300], [-1300, -600, 100, 800]
STATEMENT = dict(zip(("revenue", "cogs", "gross_profit", "opex"), (REVENUE, COGS, GROSS, OPEX), strict=True))


def statement(labels):
    return [
        HEADER,
        *([label, *row] for label, row in zip(labels.split("|"), (*STATEMENT.values(), PROFIT), strict=True)),
    ]


@pytest.mark.parametrize(
    "labels",
    [
        "Net sales|Less: cost of sales|Gross margin|Total overheads|PAT",
        "Ingresos totales|Costo de ventas|Utilidad bruta|Gastos operativos|Utilidad neta",
        "Receita líquida|(-) CMV|Lucro bruto|Despesas operacionais|Lucro líquido",
        "Chiffre d’affaires|Coût des ventes|Marge brute|Charges d'exploitation|Résultat net",
        "Umsatzerlöse|Wareneinsatz|Rohertrag|Betriebskosten|Jahresüberschuss",
        "Ricavi|Costo del venduto|Margine lordo|Costi operativi|Utile netto",
        "Выручка, руб.|Себестоимость|Валовая прибыль|Операционные расходы|Чистая прибыль",
        "売上高|売上原価|売上総利益|販管費合計|当期純利益",
        "营业收入|营业成本|毛利润|运营费用|净利润",
    ],
)
def test_a_statement_in_each_language(labels):
    inputs = read(statement(labels))

    assert {name: values(inputs, name) for name in STATEMENT} == STATEMENT
    assert values(inputs, "net_income") == PROFIT


@pytest.mark.parametrize(
    "labels",
    [
        "Liikevaihto|Ostot|Myyntikate|Kulut|Käyttökate",
        "Operating income|Variable costs|Gross margin|Fixed costs|EBITDA",
    ],
)
def test_arithmetic_names_the_lines_that_labels_do_not(labels):
    inputs = read(statement(labels))

    assert {name: values(inputs, name) for name in STATEMENT} == STATEMENT


@pytest.mark.parametrize(
    "label",
    [
        "Revenue growth",
        "Deferred revenue",
        "Revenue (bookings)",
        "Gross margin %",
        "Net new MRR",
        "Cash inflow",
        "Income tax",
    ],
)
def test_near_misses_mean_nothing(label):
    assert not meanings("series", label)


def test_a_margin_that_is_a_percentage_is_not_gross_profit():
    inputs = read([HEADER, ["Revenue", *REVENUE], ["Gross margin", 70, 75, 77, 78]])

    assert "gross_profit" not in inputs.series


def test_the_revenue_that_the_statement_uses_beats_one_that_is_bookings():
    inputs = read(
        KPIs=[HEADER, ["Revenue", 12000, 12000, 12000, 12000]], PL=statement("Sales|COGS|Gross profit|Opex|PAT")
    )

    assert values(inputs, "revenue") == REVENUE


def test_a_bare_label_takes_its_meaning_from_its_heading():
    inputs = read(
        [
            HEADER,
            ["Customers"],
            ["Opening", 0, 5, 9, 12],
            ["New", 5, 5, 5, 5],
            ["Closing", 5, 9, 12, 15],
            ["Bank account"],
            ["Closing", 900, 800, 700, 600],
        ]
    )

    assert [values(inputs, name)[-1] for name in ("customers", "new_customers", "cash")] == [15, 5, 600]


def test_a_balance_that_rolls_with_the_cash_flow_is_cash():
    flow, balance = ["Net cash flow", -10, -20, -30, -40], ["Balance", 990, 970, 940, 900]

    assert values(read([HEADER, flow, balance]), "cash") == balance[1:]
    assert "cash" not in read([HEADER, flow, ["Balance", 5, 6, 7, 8]]).series


def test_total_expenses_are_opex_only_if_they_leave_out_the_cost_of_sales():
    top = [HEADER, ["Revenue", *REVENUE], ["COGS", *COGS]]
    everything = [cost + other for cost, other in zip(COGS, OPEX, strict=True)]

    assert values(read([*top, ["Gross profit", *GROSS], ["Total expenses", *OPEX]]), "opex") == OPEX
    assert "opex" not in read([*top, ["Total expenses", *everything], ["Net income", *PROFIT]]).series


def test_costs_are_positive_whatever_their_sign():
    assert values(read([HEADER, ["COGS", *(-cost for cost in COGS)]]), "cogs") == COGS


def test_a_missing_total_is_added_up_and_names_its_cells():
    inputs = read([HEADER, ["Licence revenue", *REVENUE], ["Training revenue", *COGS]])

    first = inputs.series["revenue"].points[0]
    assert (first.value, first.cell, first.sources) == (1300, None, ("Plan!B2", "Plan!B3"))


def test_payroll_is_summed_across_departments():
    inputs = read([HEADER, ["Engineering"], ["Salaries", *OPEX], ["Support"], ["Salaries", *COGS]])

    assert values(inputs, "payroll") == [2300, 2600, 2900, 3200]


def test_a_segment_gives_way_to_the_line_that_sums_it(tmp_path):
    path = write_workbook(
        tmp_path / "model.xlsx",
        North=[HEADER, ["Revenue", *REVENUE]],
        South=[HEADER, ["Revenue", *COGS]],
        Whole=[HEADER, ["Revenue", *(f"=North!{column}2+South!{column}2" for column in "BCDE")]],
    )

    assert read_inputs(read_workbook(path.name, path.read_bytes())).series["revenue"].points[0].cell == "Whole!B2"


def test_the_base_case_is_read_and_not_a_side_scenario():
    inputs = read(**{"Best case": [HEADER, ["Revenue", *OPEX]], "Base case": [HEADER, ["Revenue", *REVENUE]]})

    assert values(inputs, "revenue") == REVENUE


def test_a_unit_with_no_label_beside_it_is_the_label():
    workbook = book(Plan=[HEADER, ["Units", 10, 20, 30, 40], ["Revenue", *REVENUE]])

    assert [line.label for line in layout_of(workbook).lines] == ["Units", "Revenue"]


def test_a_users_vocabulary_that_is_not_toml_is_refused_by_name(tmp_path, monkeypatch):
    (tmp_path / "words.toml").write_text("revenue = [")
    monkeypatch.setenv("TIEOUT_DATA_DIR", str(tmp_path))

    done = tieout("extract", EXAMPLE)

    assert done.returncode == 2
    assert "words.toml in TIEOUT_DATA_DIR is not TOML" in done.stderr
