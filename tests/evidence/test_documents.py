from email.message import EmailMessage

import pytest

from support.documents import PICTURE, box_of, docx_of, frame_of, paragraphs_of, pdf_of, pptx_of, table_of
from tieout_contracts.base import Refusal
from tieout_shared.documents import read_document
from tieout_shared.documents.model import Box
from tieout_shared.documents.slides import slides_in


def texts(name, content):
    return [page.text for page in read_document(name, content).pages]


def test_pdf_pages_count_from_one_and_scanned_ones_are_named():
    document = read_document("a.pdf", pdf_of("Revenue 10\nCosts 4", PICTURE, "", "Cash 6"))

    assert [(page.number, page.text) for page in document.pages if page.text] == [
        (1, "Revenue 10\nCosts 4"),
        (4, "Cash 6"),
    ]
    assert document.scanned_pages == (2,)


def test_word_keeps_tables_page_breaks_and_footers_and_drops_deleted_text():
    cells = "".join(f"<w:tc>{paragraphs_of(text, 'w')}</w:tc>" for text in ("Revenue", "10"))
    body = f"""<w:p><w:del><w:r><w:t>Draft</w:t></w:r></w:del><w:ins><w:r><w:t>Results</w:t></w:r></w:ins>
        <w:r><w:br w:type="page"/></w:r></w:p><w:tbl><w:tr>{cells}</w:tr></w:tbl>"""
    word = docx_of(body, [("document", "footer", "foot")], foot=("w:ftr", paragraphs_of("Unaudited", "w")))

    assert texts("a.docx", word) == ["Results", "Revenue | 10\nUnaudited"]


def test_word_leaves_out_hidden_text():
    runs = [("", "Invest now."), ("<w:vanish/>", " You may lose money."), ('<w:vanish w:val="0"/>', " Call us.")]
    body = "".join(f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>" for look, text in runs)

    assert texts("a.docx", docx_of(f"<w:p>{body}</w:p>")) == ["Invest now. Call us."]


def test_slides_keep_tables_charts_and_notes():
    def points(*values):
        return "".join(f'<c:pt idx="{index}"><c:v>{value}</c:v></c:pt>' for index, value in enumerate(values))

    series = f"""<c:ser><c:tx>{points("Churn")}</c:tx><c:cat><c:strRef>{points(2025, 2026)}</c:strRef></c:cat>
        <c:val><c:numRef><c:formatCode>0%</c:formatCode>{points(0.07, 0.04)}</c:numRef></c:val></c:ser>"""
    deck = pptx_of(
        [box_of("Below", 0, 90, 9, 9), box_of("Above", 0, 9, 9, 9), table_of(["ARR", "$2M"]), '<c:chart r:id="c"/>'],
        links=[("slide1", "chart", "c"), ("slide1", "notesSlide", "notes")],
        c=("c:chartSpace", series),
        notes=("p:notes", box_of("Pause here", holder="body") + box_of("1", holder="sldNum")),
    )

    [page] = read_document("a.pptx", deck).pages

    assert page.text == "Above\nBelow\nARR | $2M\nSeries | 2025 | 2026\nChurn | 7% | 4%"
    assert page.notes == "Pause here"


def test_a_box_is_placed_by_its_group_or_by_the_master():
    stretch = frame_of(100, 200, 40, 40) + frame_of(10, 10, 20, 20, ("chOff", "chExt"))
    group = f"<p:grpSp><p:grpSpPr><a:xfrm>{stretch}</a:xfrm></p:grpSpPr>{box_of('Grouped', 15, 10, 5, 5)}</p:grpSp>"
    deck = pptx_of(
        [group, box_of("Traction", holder="title")],
        links=[("slide1", "slideLayout", "layout"), ("layout", "slideMaster", "master")],
        layout=("p:sldLayout", box_of("", holder="title")),
        master=("p:sldMaster", box_of("", 30, 20, 600, 50, holder="title")),
    )

    [slide] = slides_in("a.pptx", deck)

    assert slide.title == "Traction"
    assert slide.boxes == [Box("Traction", 30, 20, 630, 70), Box("Grouped", 110, 200, 120, 210)]


def test_slides_keep_smartart_and_what_the_layout_prints():
    deck = pptx_of(
        [
            box_of("Growth", 0, 0, 9, 9),
            f'<p:graphicFrame><p:xfrm>{frame_of(0, 50, 9, 9)}</p:xfrm><a:relIds r:dm="art"/></p:graphicFrame>',
        ],
        links=[("slide1", "diagramData", "art"), ("slide1", "slideLayout", "layout"), ("layout", "slideMaster", "top")],
        art=("a:dataModel", paragraphs_of("133 customers")),
        layout=("p:sldLayout", box_of("Click to add a title", holder="title")),
        top=("p:sldMaster", box_of("You may lose money.")),
    )

    assert texts("a.pptx", deck) == ["Growth\n133 customers\nYou may lose money."]


def test_a_footnotes_number_does_not_lengthen_a_figure():
    raised = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{}</w:t></w:r>'
    runs = f"<w:r><w:t>NPS of 62</w:t></w:r>{raised.format(1)}<w:r><w:t> in our 2</w:t></w:r>{raised.format('nd')}"

    assert texts("a.docx", docx_of(f"<w:p>{runs}</w:p>")) == ["NPS of 62 in our 2nd"]
    assert texts("a.html", b"NPS of 62<sup>(1)</sup> in our 2<sup>nd</sup>") == ["NPS of 62 in our 2nd"]


def test_a_table_that_only_lays_out_a_newsletter_keeps_its_paragraphs_apart():
    markup = b"<table><tr><td></td><td><h1>No waiting</h1><p>Guaranteed returns</p></td></tr></table>"

    assert texts("a.html", markup) == ["No waiting\nGuaranteed returns"]


def test_markdown_is_read_as_it_is_rendered():
    text = "# Plan\n\n- Net **sales** [rose](a.html)<!-- draft -->\n\n| | 2026 |\n|--|--|\n| Sales | 84 |"

    assert texts("a.md", text.encode()) == ["Plan\n• Net sales rose\n2026\nSales | 84"]


def test_email_keeps_the_text_after_a_picture_and_a_forwarded_message():
    forwarded, mail = EmailMessage(), EmailMessage()
    forwarded["Subject"] = "Fund"
    forwarded.set_content("Returns of 9%")
    mail.set_content("Before")
    mail.add_attachment(b"GIF89a", "image", "gif", disposition="inline")
    mail.add_attachment("After", disposition="inline")
    mail.add_attachment(forwarded)

    assert texts("a.eml", mail.as_bytes())[0].split() == ["Before", "After", "Fund", "Returns", "of", "9%"]


def test_attached_documents_follow_the_message_as_pages():
    mail = EmailMessage()
    mail.set_content("See attached")
    mail.add_attachment(b"GIF89a", "image", "gif", filename="logo.gif")
    mail.add_attachment(b"<p>Guaranteed returns</p>", "application", "octet-stream", filename="Flyer.HTML")

    assert texts("a.eml", mail.as_bytes()) == ["See attached", "Guaranteed returns"]


def test_a_cover_note_does_not_pass_for_an_attachment_that_cannot_be_read():
    mail = EmailMessage()
    mail.set_content("See attached")
    mail.add_attachment(b"%PDF-1.7 cut short", "application", "pdf", filename="deck.pdf")

    with pytest.raises(Refusal, match=r"An attachment cannot be read\. deck\.pdf"):
        texts("a.eml", mail.as_bytes())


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_an_email_that_names_no_character_set_keeps_its_letters(encoding):
    assert texts("a.eml", "Subject: Fund\n\nYou can’t lose €1".encode(encoding)) == ["Fund\nYou can’t lose €1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    assert texts("a.md", "Cash is €5\r\nin all\fDebt".encode(encoding)) == ["Cash is €5\nin all", "Debt"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf_of(PICTURE), "scanned"),
        ("a.pdf", pdf_of((PICTURE, "Scanned with PocketScan\nPage 1 of 1")), "scanned"),
        ("a.pdf", pdf_of("Secret", password="x"), "encrypted"),
        ("a.pdf", pdf_of("Cut short")[:200], "corrupt"),
        ("a.docx", b"PK\x03\x04 cut short", "corrupt"),
        ("a.pptx", docx_of(""), "not a PowerPoint"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "encrypted"),
        ("a.txt", b"page\f" * 3001, "limit is 3,000"),
        ("a.html", b"<div>" * 5000 + b"deep", "nested too deeply"),
        ("a.html", b"<!-- nothing -->", "no text"),
        ("a.eml", b'Content-Type: text/plain; charset="a\0b"\n\nHello', "unknown character set"),
        ("a.txt", b" ", "empty"),
        ("a.png", b"\x89PNG", "not a kind of document"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(Refusal, match=f"{name} .*{cause}"):
        read_document(name, content)
