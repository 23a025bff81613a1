from email.message import EmailMessage
from io import BytesIO

import docx
import pptx
import pytest
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from support.documents import pdf_of
from tieout_contracts.base import Refusal
from tieout_shared.documents import read_document


def texts(name, content):
    return [page.text for page in read_document(name, content).pages]


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def test_pdf_pages_count_from_one_and_scanned_ones_are_named():
    document = read_document("a.pdf", pdf_of("Revenue 10\nCosts 4", Image.new("L", (9, 9)), "", "Cash 6"))

    assert [(page.number, page.text) for page in document.pages if page.text] == [
        (1, "Revenue 10\nCosts 4"),
        (4, "Cash 6"),
    ]
    assert document.scanned_pages == (2,)


def test_word_keeps_tables_page_breaks_and_footers():
    word = docx.Document()
    word.add_paragraph("Results")
    word.add_page_break()
    for cell, text in zip(word.add_table(1, 2).rows[0].cells, ["Revenue", "10"], strict=True):
        cell.text = text
    word.sections[0].footer.paragraphs[0].text = "Unaudited"

    assert texts("a.docx", saved(word)) == ["Results", "Revenue | 10\nUnaudited"]


def test_slides_keep_groups_tables_charts_and_notes():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    table = slide.shapes.add_table(1, 2, 0, 200, 90, 90).table
    table.cell(0, 0).text, table.cell(0, 1).text = "ARR", "$2M"
    slide.shapes.add_group_shape().shapes.add_textbox(0, 100, 9, 9).text_frame.text = "Traction"
    data = CategoryChartData()
    data.categories = ["2025", "2026"]
    data.add_series("Customers", [40, 95])
    slide.shapes.add_chart(XL_CHART_TYPE.LINE, 0, 300, 9, 9, data)
    slide.notes_slide.notes_text_frame.text = "Pause here"

    [page] = read_document("a.pptx", saved(deck)).pages

    assert page.text == "Traction\nARR | $2M\nSeries | 2025 | 2026\nCustomers | 40 | 95"
    assert page.notes == "Pause here"


def test_html_is_read_as_a_reader_sees_it():
    markup = """<script>no()</script><p>Net <b>sa</b>les
        rose</p><p style="display:none">no</p><hr style="page-break-after: always">
        <table><tr><td>Loss</td><td>$</td><td>(4</td><td>)</td></tr></table>"""

    assert texts("a.html", markup.encode()) == ["Net sales rose", "Loss | $(4)"]


def test_email_gives_its_subject_and_the_body_that_recipients_see():
    mail = EmailMessage()
    mail["Subject"] = "Café fund"
    mail.set_content("View this in a browser")
    mail.add_alternative("<p>Returns of 9%</p>", subtype="html")

    assert texts("a.eml", mail.as_bytes()) == ["Café fund\nReturns of 9%"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    assert texts("a.md", "Cash is €5\r\nin all\fDebt".encode(encoding)) == ["Cash is €5\nin all", "Debt"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf_of(Image.new("L", (9, 9))), "scanned"),
        ("a.pdf", pdf_of("Secret", password="x"), "encrypted"),
        ("a.pdf", pdf_of("Cut short")[:200], "corrupt"),
        ("a.docx", b"PK\x03\x04 cut short", "corrupt"),
        ("a.pptx", saved(docx.Document()), "not a PowerPoint"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "encrypted"),
        ("a.txt", b"page\f" * 3001, "limit is 3,000"),
        ("a.html", b"<div>" * 5000 + b"deep", "nested too deeply"),
        ("a.html", b"<!-- nothing -->", "no text"),
        ("a.txt", b" ", "empty"),
        ("a.png", b"\x89PNG", "not a kind of document"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(Refusal, match=f"{name} .*{cause}"):
        read_document(name, content)
