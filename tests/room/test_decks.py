"""A deck as people type and save it makes the same statements as a clean one."""

from io import BytesIO
from xml.sax.saxutils import quoteattr

import pypdfium2
import pytest

from support.documents import box_of, pdf_of, pptx_of, table_of
from tieout_agents.claim_checker.claims import claims_in, statements_of
from tieout_shared.documents import read_document

TILES = [(40, 780, 24, "Traction"), (40, 700, 30, "$877K"), (40, 680, 12, "ARR"), (300, 700, 30, "133")]
TILES += [(300, 680, 12, "customers")]


def claimed(name, content):
    return [
        (claim.metric, claim.claimed, claim.period) for claim in claims_in(statements_of(name, content), name, None)
    ]


def point(value):
    return f'<c:pt idx="0"><c:v>{value}</c:v></c:pt>'


@pytest.mark.parametrize(
    "text",
    [
        "Net profit of $1.4\xa0million in December\xa02027",
        "Net proﬁt of  $1.4M  in Dec. 2027",
        "Net profit of $1.4M¹ in December 2027",
        "Net profit of approx. $1.4M in December 2027",
        "Customers love the UX. Net profit was $1.4M in December 2027.",
    ],
)
def test_typography_does_not_change_a_claim(text):
    assert claimed("a.pptx", pptx_of(f"Plan\n{text}")) == [("net_income", 1.4e6, "2027-12")]


def test_a_footnotes_number_is_no_part_of_the_figure():
    raised = '</a:r><a:r><a:rPr baseline="30000"/><a:t>1</a:t></a:r>'
    slides = pptx_of([box_of("Customers: 133", 0, 0, 99, 9).replace("</a:r>", raised)])
    printed = pdf_of([(40, 700, 20, "Customers: 133"), (182, 707, 12, "1")])

    assert claimed("a.pptx", slides) == claimed("a.pdf", printed) == [("customers", 133, None)]


@pytest.mark.parametrize("above", [["Financial summary", "", ""], ["", "Actual", "Forecast"]])
def test_a_tables_periods_may_stand_under_another_row(above):
    table = table_of(above, ["$K", "2026", "2027"], ["Revenue", "555", "1,384"])

    assert claimed("a.ppsx", pptx_of([table])) == [("revenue", 555e3, "2026"), ("revenue", 1384e3, "2027")]


@pytest.mark.parametrize(
    ("number_format", "period"), [(r"mmm\-yy", "2026-12"), ("m/d/yyyy", "2026-12"), ("yyyy", "2026")]
)
def test_a_charts_axis_may_hold_dates(number_format, period):
    dates = f"<c:cat><c:numRef><c:formatCode>{number_format}</c:formatCode>{point(46357)}</c:numRef></c:cat>"
    series = f"<c:ser><c:tx>{point('MRR ($K)')}</c:tx>{dates}<c:val>{point(73)}</c:val></c:ser>"
    deck = pptx_of(['<c:chart r:id="c"/>'], links=[("slide1", "chart", "c")], c=("c:chartSpace", series))

    assert claimed("a.pptx", deck) == [("mrr", 73e3, period)]


@pytest.mark.parametrize("corner", ["$'000", "$000s", "USD 000"])
def test_a_printed_tables_corner_may_give_its_scale_in_zeros(corner):
    header = [(40, 780, 24, "The plan"), (40, 700, 12, corner), (200, 700, 12, "2026")]
    row = [(300, 700, 12, "2027"), (40, 660, 12, "Revenue"), (200, 660, 12, "555"), (300, 660, 12, "1,384")]

    assert claimed("a.pdf", pdf_of(header + row)) == [("revenue", 555e3, "2026"), ("revenue", 1384e3, "2027")]


def test_a_tiles_caption_may_stand_to_its_right():
    rows = [(40, 700, 30, "$877K"), (150, 705, 12, "ARR"), (40, 600, 30, "133"), (150, 605, 12, "customers")]

    assert claimed("a.pdf", pdf_of([TILES[0], *rows])) == [("arr", 877e3, None), ("customers", 133, None)]


def test_a_caption_with_a_year_is_not_a_columns_period():
    tile = [(40, 700, 30, "3,400"), (40, 680, 12, "Orders in 2027")]

    assert claimed("a.pdf", pdf_of([TILES[0], *tile])) == [(None, 3400, "2027")]


def labelled(number_format, linked=0):
    return f"<c:dLbls><c:numFmt formatCode={quoteattr(number_format)} sourceLinked='{linked}'/></c:dLbls>"


@pytest.mark.parametrize(
    ("value", "source", "own", "shared"),
    [
        (0.022, "0.0%", "", ""),
        (2.2, '0.0"%"', "", ""),
        (2.2, r"0.0\%", "", ""),
        (0.022, "General", labelled("0.0%"), labelled("0")),
        (2.2, "General", "", labelled('0.0"%"')),
        (0.022, "0.0%", labelled("General", linked=1), labelled("0")),
    ],
)
def test_a_charts_percentage_is_read_as_its_label_shows_it(value, source, own, shared):
    values = f"<c:cat>{point('Dec 2026')}</c:cat><c:val><c:formatCode>{source}</c:formatCode>{point(value)}</c:val>"
    plot = f"<c:barChart><c:ser><c:tx>{point('Monthly churn')}</c:tx>{own}{values}</c:ser>{shared}</c:barChart>"
    deck = pptx_of(['<c:chart r:id="c"/>'], links=[("slide1", "chart", "c")], c=("c:chartSpace", plot))

    assert claimed("a.pptx", deck) == [("churn", pytest.approx(0.022), "2026-12")]
    assert "| 2.2%" in read_document("a.pptx", deck).pages[0].text


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_page_stored_on_its_side_is_read_upright(degrees):
    with pypdfium2.PdfDocument(pdf_of(TILES)) as pdf:
        page = pdf[0]
        for text in page.get_objects():
            text.transform(pypdfium2.PdfMatrix().rotate(degrees, ccw=True))
        page.set_mediabox(-842, -842, 842, 842)
        page.set_rotation(degrees)
        page.gen_content()
        pdf.save(saved := BytesIO())

    assert claimed("a.pdf", saved.getvalue()) == [("arr", 877e3, None), ("customers", 133, None)]


def test_an_emoji_in_a_pdf_stays_one_character():
    rocket = b"/ToUnicode 9 0 R>>>>>>"
    mapping = b"1 beginbfchar <7E> <D83DDE80> endbfchar"
    stream = b"9 0 obj\n<</Length %d>>stream\n%b\nendstream\nendobj\nxref" % (len(mapping), mapping)
    pdf = pdf_of("~ 133 customers").replace(b">>>>>>", rocket).replace(b"xref", stream, 1)

    assert [statement.text for statement in statements_of("a.pdf", pdf)] == ["🚀 133 customers"]
