"""Writes model.xlsx: a made-up seed-stage SaaS company with a year of actuals and two of forecast.

Its flaws are on purpose: July 2027's churn is typed over its formula, CAC leaves out salaries, the employer burden
is low, one ratio divides by an empty cell, and the runway on the summary is a stale typed number.
"""

from datetime import date, datetime
from io import BytesIO
from pathlib import Path

import formualizer
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

MONTHS, ACTUALS = 36, 12
ASSUMPTIONS = [
    ("Opening cash", 1_650_000, "money"),
    ("Monthly price per customer", 520, "money"),
    ("Trials per month", 88, "count"),
    ("Monthly trial growth", 0.035, "rate"),
    ("Trial to paid conversion", 0.14, "rate"),
    ("Monthly churn", 0.022, "rate"),
    ("Monthly expansion", 0.009, "rate"),
    ("Hosting cost per customer", 68, "money"),
    ("Support cost per customer", 35, "money"),
    ("Payment processing fee", 0.029, "rate"),
    ("Advertising cost per trial", 130, "money"),
    ("Employer burden", 0.12, "rate"),
    ("Office and tools per head", 850, "money"),
    ("Legal and accounting", 4_000, "money"),
]
ROLES = [
    ("CEO", "G&A", date(2026, 1, 1), 110_000),
    ("CTO", "R&D", date(2026, 1, 1), 110_000),
    ("Senior engineer", "R&D", date(2026, 1, 1), 155_000),
    ("Growth marketer", "S&M", date(2026, 1, 1), 105_000),
    ("Product designer", "R&D", date(2026, 6, 1), 120_000),
    ("Sales manager", "S&M", date(2026, 9, 1), 115_000),
    ("Backend engineer", "R&D", date(2027, 3, 1), 150_000),
    ("Frontend engineer", "R&D", date(2027, 6, 1), 140_000),
    ("Customer success manager", "S&M", date(2027, 9, 1), 90_000),
    ("Data engineer", "R&D", date(2028, 1, 1), 155_000),
    ("Head of operations", "G&A", date(2028, 4, 1), 130_000),
]
HISTORY = {
    "Trials": [52, 55, 61, 58, 66, 70, 68, 74, 79, 83, 86, 88],
    "New customers": [7, 8, 8, 7, 9, 10, 9, 11, 11, 12, 12, 13],
    "Churned customers": [1, 0, 1, 2, 1, 2, 2, 2, 3, 2, 3, 3],
}
PAY = 'SUMIFS(Hiring!$D$4:$D$14,Hiring!$B$4:$B$14,"%s",Hiring!$C$4:$C$14,"<="&{c}$3)/12*(1+{A12})'
# A heading, or (label, formula, first month's formula). {c} is the column, {p} the one before, {An} an assumption.
LINES = [
    "Customers",
    ("Trials", "{p}7*(1+{A4})", None),
    ("New customers", "{c}7*{A5}", None),
    ("Churned customers", "{p}10*{A6}", None),
    ("Total customers", "{p}10+{c}8-{c}9", "Assumptions!$B$19+{c}8-{c}9"),
    "Recurring revenue",
    ("New MRR", "{c}8*{A2}", None),
    ("Expansion MRR", "{p}15*{A7}", "0"),
    ("Churned MRR", "{c}9*{p}15/{p}10", "{c}9*{A2}"),
    ("MRR", "{p}15+{c}12+{c}13-{c}14", "{c}10*{A2}"),
    ("ARR", "{c}15*12", None),
    "Profit and loss",
    ("Total revenue", "{c}15", None),
    ("Hosting", "{c}10*{A8}", None),
    ("Customer support", "{c}10*{A9}", None),
    ("Payment processing", "{c}18*{A10}", None),
    ("Total COGS", "SUM({c}19:{c}21)", None),
    ("Gross profit", "{c}18-{c}22", None),
    ("Advertising", "{c}7*{A11}", None),
    ("Sales and marketing salaries", PAY % "S&M", None),
    ("Total sales and marketing", "{c}24+{c}25", None),
    ("R&D salaries", PAY % "R&D", None),
    ("G&A salaries", PAY % "G&A", None),
    ("Office and tools", "{c}37*{A13}", None),
    ("Legal and accounting", "{A14}", None),
    ("Total operating expenses", "SUM({c}26:{c}30)", None),
    ("Net income", "{c}23-{c}31", None),
    "Cash",
    ("Opening cash", "{p}35", "{A1}"),
    ("Closing cash", "{c}34+{c}32", None),
    "Team",
    ("Total headcount", 'COUNTIF(Hiring!$C$4:$C$14,"<="&{c}$3)', None),
]
SUMMARY = [
    ("Revenue in 2026", "=SUM(Model!B18:M18)", "money"),
    ("ARR, December 2026", "=Model!M16", "money"),
    ("ARR, December 2028", "=Model!AK16", "money"),
    ("Gross margin", "=Model!M23/Model!M18", "rate"),
    ("Net burn", "=-Model!M32", "money"),
    ("Runway (months)", 22, "count"),
    ("CAC", "=SUM(Model!B24:M24)/SUM(Model!B8:M8)", "money"),
    ("CAC payback (months)", "=B11/(Assumptions!B5*B8)", "ratio"),
    ("Revenue per salesperson", "=B5/Hiring!B16", "money"),
]
FORMATS = {"money": "$#,##0;($#,##0)", "count": "#,##0", "rate": "0.0%", "ratio": "0.0", "month": "mmm yyyy"}


def workbook(result=lambda sheet, row, column: 0):
    buffer = BytesIO()
    book = xlsxwriter.Workbook(buffer, {"in_memory": True})
    book.set_properties({"created": datetime(2027, 1, 2)})
    sheets = summary, assumptions, hiring, model = [
        book.add_worksheet(name) for name in ("Summary", "Assumptions", "Hiring", "Model")
    ]
    bold = book.add_format({"bold": True})
    band = book.add_format({"bold": True, "bg_color": "#1F3864", "font_color": "white", "num_format": "mmm yyyy"})

    def put(sheet, row, column, content, kind):
        if isinstance(content, str):
            style = book.add_format({"num_format": FORMATS[kind]})
            sheet.write_formula(row - 1, column - 1, content, style, result(sheet.name, row, column))
        else:
            sheet.write(
                row - 1, column - 1, content, book.add_format({"num_format": FORMATS[kind], "font_color": "blue"})
            )

    for sheet in sheets:
        sheet.write("A1", f"Shiftwell, Inc. - {sheet.name}", book.add_format({"bold": True, "font_size": 14}))
        sheet.set_column(0, 0, 32)
        sheet.set_column(1, MONTHS, 12)
    summary.write_column("A2", ["Scheduling software for clinics. All amounts in USD.", "Version 1.4"])
    assumptions.write("A3", "Blue cells are inputs", bold)
    extra = [("Customers before January 2026", 38, "count")]
    for sheet, top, rows in ((summary, 5, SUMMARY), (assumptions, 4, ASSUMPTIONS), (assumptions, 19, extra)):
        for row, (label, content, kind) in enumerate(rows, top):
            sheet.write(row - 1, 0, label)
            put(sheet, row, 2, content, kind)
    hiring.write_row("A3", ["Role", "Department", "Start date", "Annual salary"], band)
    for row, (role, department, start, salary) in enumerate(ROLES, 4):
        hiring.write_row(row - 1, 0, [role, department])
        put(hiring, row, 3, start, "month")
        put(hiring, row, 4, salary, "money")

    model.write_row("A3", ["USD", *(date(2026 + m // 12, m % 12 + 1, 1) for m in range(MONTHS))], band)
    model.write_row("B4", ["Actual"] * ACTUALS + ["Forecast"] * (MONTHS - ACTUALS))
    model.freeze_panes(4, 1)
    inputs = {f"A{n}": f"Assumptions!$B${n + 3}" for n in range(1, len(ASSUMPTIONS) + 1)}
    for row, line in enumerate(LINES, 6):
        if isinstance(line, str):
            model.write(row - 1, 0, line, bold)
            continue
        label, formula, first = line
        model.write(row - 1, 0, label)
        for month in range(MONTHS):
            columns = {"c": xl_col_to_name(month + 1), "p": xl_col_to_name(month)}
            content = "=" + (first if first and not month else formula).format(**columns, **inputs)
            if label == "Trials" and month == ACTUALS:
                content = f"={inputs['A3']}*(1+{inputs['A4']})"
            elif label in HISTORY and month < ACTUALS:
                content = HISTORY[label][month]
            elif (label, month) == ("Churned customers", 18):
                content = 0
            put(model, row, month + 2, content, "count" if row <= 10 or row == 37 else "money")
    book.close()
    return buffer.getvalue()


if __name__ == "__main__":
    engine = formualizer.load_workbook_bytes(workbook())
    engine.evaluate_all()

    def computed(sheet, row, column):
        value = engine.get_value(sheet, row, column)
        return "#DIV/0!" if isinstance(value, dict) else value

    Path(__file__).with_name("model.xlsx").write_bytes(workbook(computed))
