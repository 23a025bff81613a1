"""A request of each kind at a given size, where 1 is a usual input. Every seed gives new bytes, so no cache answers."""

import json
import random

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from support.documents import pdf_of, pptx_of
from support.files import ROOT

COLUMNS = [xl_col_to_name(month + 1) for month in range(60)]
TOPICS = ["supply chain", "litigation", "pensions", "leases", "hedging", "warranties", "segments", "competition"]
QUESTION = "What was Acme's capital expenditure in 2026?"


def workbook(path, size, rng):
    """20,000 cells for each unit of size, nearly all formulas, with their results saved."""
    accounts = [(rng.randint(200, 900), 1 + rng.randint(1, 4) / 100) for _ in range(330 * size)]
    sales = [sum(start * growth**month for start, growth in accounts) for month in range(60)]
    costs, cash = 700.0 * len(accounts), 9000.0 * len(accounts)
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Model")
        sheet.write_row(0, 0, ["USD", *(f"{2027 + month // 12}-{month % 12 + 1:02}" for month in range(60))])
        labels = ["Total revenue", "COGS", "Total operating expenses", "Net income", "Closing cash"]
        sheet.write_column(1, 0, labels + [f"Account {number}" for number in range(len(accounts))])
        for month, (column, revenue) in enumerate(zip(COLUMNS, sales, strict=True)):
            before = COLUMNS[month - 1]
            sheet.write_formula(1, month + 1, f"=SUM({column}7:{column}{len(accounts) + 6})", None, revenue)
            sheet.write_formula(2, month + 1, f"={column}2*0.25", None, revenue / 4)
            sheet.write_number(3, month + 1, costs)
            sheet.write_formula(4, month + 1, f"={column}2-{column}3-{column}4", None, 0.75 * revenue - costs)
            if not month:
                sheet.write_column(5, 1, [cash, *(start for start, _ in accounts)])
                continue
            cash += 0.75 * revenue - costs
            sheet.write_formula(5, month + 1, f"={before}6+{column}5", None, cash)
            for row, (start, growth) in enumerate(accounts, 6):
                sheet.write_formula(row, month + 1, f"={before}{row + 1}*{growth}", None, start * growth**month)
    return path


def prose(rng, lines):
    return "\n".join(
        f"In {rng.randint(2020, 2026)} Acme's {rng.choice(TOPICS)} costs were ${rng.randint(10, 999)} million."
        for _ in range(lines)
    )


def saved(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def of_a_model(**extra):
    return lambda folder, size, rng: {"model": workbook(folder / "model.xlsx", size, rng)} | extra


def diff(folder, size, rng):
    return {name: workbook(folder / f"{name}.xlsx", size, rng) for name in ("old", "new")}


def validate(folder, size, rng):
    """The example filing, with 3,000 more facts for each unit of size."""
    example = ROOT / "examples" / "filing"
    start, end, rest = (example / "annual-report.xml").read_text().rpartition("</")
    fact = next(line for line in start.splitlines() if "contextRef" in line and "unitRef" in line)
    tag = fact.strip().split()[0].rpartition(":")[2]
    more = "".join(fact.replace(tag, f"Other{rng.getrandbits(40)}") for _ in range(3000 * size))
    payload = json.loads((example / "payload.json").read_text())
    return {"payload": payload, "agents": list(payload), "filing": saved(folder / "f.xml", start + more + end + rest)}


def accept(folder, size, rng):
    files = (
        f"--- a/m{n}.py\n+++ b/m{n}.py\n@@ -0,0 +1,50 @@\n" + "".join(f"+x = {rng.random()}\n" for _ in range(50))
        for n in range(20 * size)
    )
    cases = "".join(f'<testcase classname="m" name="test_{rng.getrandbits(40)}"/>' for _ in range(500 * size))
    evidence = [
        saved(folder / "a.diff", "".join(files)),
        saved(folder / "junit.xml", f"<testsuite>{cases}</testsuite>"),
    ]
    return {"criteria": ["No new TODO markers", "All tests pass"], "evidence": evidence}


def judge(_, size, rng):
    return {"question": QUESTION, "passages": [{"chunk_id": f"c{n}", "text": prose(rng, 25)} for n in range(5 * size)]}


def find(folder, size, rng):
    pages = (prose(rng, 50) for _ in range(50 * size))
    return {"question": QUESTION, "documents": [saved(folder / "report.pdf", pdf_of(*pages))]}


def comply(_, size, rng):
    copy = (ROOT / "examples" / "marketing.txt").read_text()
    return {"text": "\n\n".join(f"{copy} We serve {rng.randint(100, 999)} families." for _ in range(5 * size))}


def room(folder, size, rng):
    slides = (
        f"Plan {n}\nRevenue will reach ${rng.randint(2, 90)}M in {rng.randint(2027, 2031)}\nGross margin of 75% in 2027"
        for n in range(12 * size)
    )
    return {"documents": [workbook(folder / "model.xlsx", size, rng), saved(folder / "deck.pptx", pptx_of(*slides))]}


BUILDERS = {"extract": of_a_model(), "lint": of_a_model(), "review": of_a_model()}
BUILDERS |= {"whatif": of_a_model(set={"Model!B7": 5000})}
BUILDERS |= {build.__name__: build for build in (diff, validate, accept, judge, find, comply, room)}


def request(kind, size, seed, folder):
    return {"kind": kind} | BUILDERS[kind](folder, size, random.Random(seed))
