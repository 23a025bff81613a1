# /// script
# dependencies = ["python-pptx"]
# ///
"""Writes room/: the example model, a deck with planted disagreements, and a customer survey.

Planted: ARR is overstated, 2027's forecast revenue is given as achieved, payback is too short, the chart's last
bar is too tall, and nothing backs the uptime.
"""

import shutil
from pathlib import Path

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches, Pt

HERE = Path(__file__).parent
SURVEY = """# Customer survey, November 2026

We asked every active clinic, and 84 answered.

Our net promoter score is 62.

Clinics save 11 staff hours on scheduling each week.
"""
PLAN = [
    ["USD in thousands", "2026A", "2027E", "2028E"],
    ["Revenue", "555", "1,384", "2,566"],
    ["Gross margin", "78%", "79%", "79%"],
    ["Customers", "133", "272", "461"],
    ["Headcount", "6", "9", "11"],
]


def slide(deck, title, *bullets):
    page = deck.slides.add_slide(deck.slide_layouts[1 if bullets else 5])
    page.shapes.title.text = title
    if bullets:
        page.placeholders[1].text = "\n".join(bullets)
    return page


def tiles(page, *pairs):
    for n, pair in enumerate(pairs):
        for text, top, size in zip(pair, (2.8, 3.7), (40, 16), strict=True):
            frame = page.shapes.add_textbox(Inches(0.5 + 3.1 * n), Inches(top), Inches(2.9), Inches(0.8)).text_frame
            frame.word_wrap, frame.text = True, text
            frame.paragraphs[0].font.size = Pt(size)


def build():
    deck = Presentation()
    slide(deck, "Shiftwell", "Scheduling software for clinics", "Seed round, January 2027")
    slide(deck, "The market", "Clinics spend $9B a year on scheduling", "The market grows 12% a year")
    tiles(slide(deck, "Traction"), ("$1.2M", "ARR today"), ("133", "paying customers"), ("78%", "gross margin in 2026"))
    slide(
        deck,
        "Customers stay",
        "Monthly churn is 2.2%, and CAC payback is 1.3 months",
        "Net promoter score of 62",
        "99.99% uptime",
        "We have already generated $1.38M of revenue in 2027",
    )
    frame = (Inches(0.6), Inches(1.8), Inches(8.8), Inches(4))
    table = slide(deck, "The plan").shapes.add_table(len(PLAN), len(PLAN[0]), *frame).table
    for row, cells in enumerate(PLAN):
        for column, text in enumerate(cells):
            table.cell(row, column).text = text
    data = CategoryChartData()
    data.categories = ["Dec 2026", "Dec 2027", "Dec 2028"]
    data.add_series("MRR ($K)", [73, 155, 350])
    slide(deck, "Where we are going").shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *frame, data)
    slide(
        deck,
        "The ask",
        "We have $1.2M in the bank, and burn $34K a month",
        "Projections rest on the assumptions in our model, and actual results may differ.",
        "Investing in a startup is risky and illiquid, and you could lose all of your investment.",
    )
    return deck


if __name__ == "__main__":
    (HERE / "room").mkdir(exist_ok=True)
    build().save(HERE / "room" / "deck.pptx")
    shutil.copy(HERE / "model.xlsx", HERE / "room")
    (HERE / "room" / "survey.md").write_text(SURVEY)
