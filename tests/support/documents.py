"""Small documents, written out in the test that uses them."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZipFile

PICTURE = object()
"""A page that holds a picture and no text."""

STANDARD = "http://schemas.openxmlformats.org"
LINK = f"{STANDARD}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:p="{STANDARD}/presentationml/2006/main" xmlns:a="{STANDARD}/drawingml/2006/main" xmlns:r="{LINK}" '
    f'xmlns:c="{STANDARD}/drawingml/2006/chart" xmlns:w="{STANDARD}/wordprocessingml/2006/main"'
)


def drawing_of(page):
    if isinstance(page, tuple):
        return b"\n".join(map(drawing_of, page))
    if page is PICTURE:
        return b"q 99 0 0 99 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    if isinstance(page, str):
        page = [(40, 800 - 14 * row, 12, line) for row, line in enumerate(page.splitlines())]
    shown = (f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET" for x, y, size, text in page)
    return "\n".join(shown).encode()


def pdf_of(*pages, password=None):
    """Each page is its text, `PICTURE`, or a list of (x, y, size, text) with y from the bottom of an A4 page.

    A tuple of these is one page with them all.
    With a password, the file declares encryption, which is as far as a reader without the password gets.
    """
    font = b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    kids = b" ".join(b"%d 0 R" % (3 + 2 * index) for index in range(len(pages)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Kids[%b]/Count %d>>" % (kids, len(pages))]
    for drawing in map(drawing_of, pages):
        page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources%b/Contents %d 0 R>>"
        objects += [page % (font, len(objects) + 2), b"<</Length %d>>stream\n%b\nendstream" % (len(drawing), drawing)]
    body, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>" % (b"o" * 32, b"u" * 32) if password else b""
    return (
        body + table + b"trailer<</Size %d/Root 1 0 R%b>>\nstartxref\n%d\n%%%%EOF" % (len(objects) + 1, lock, len(body))
    )


def package_of(main, links=(), **parts):
    """Each part is (root element, XML inside it). A link is (from, kind, to); its id is the name of its target."""
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, (root, inside) in parts.items():
            archive.writestr(f"{name}.xml", f"<{root} {NAMESPACES}>{inside}</{root.split()[0]}>")
        links = [("", "officeDocument", main), *links]
        for source in dict.fromkeys(link[0] for link in links):
            listed = "".join(
                f'<Relationship Id="{target}" Type="{LINK}/{kind}" Target="{target}.xml"/>'
                for start, kind, target in links
                if start == source
            )
            listing = f'<Relationships xmlns="{STANDARD}/package/2006/relationships">{listed}</Relationships>'
            archive.writestr(f"_rels/{source and f'{source}.xml'}.rels", listing)
    return file.getvalue()


def paragraphs_of(text, prefix="a"):
    return "".join(
        f"<{prefix}:p><{prefix}:r><{prefix}:t>{escape(line)}</{prefix}:t></{prefix}:r></{prefix}:p>"
        for line in text.splitlines()
    )


def frame_of(left, top, width, height, prefixes=("off", "ext")):
    x, y, cx, cy = (round(12_700 * points) for points in (left, top, width, height))
    return f'<a:{prefixes[0]} x="{x}" y="{y}"/><a:{prefixes[1]} cx="{cx}" cy="{cy}"/>'


def box_of(text, *place, holder=None):
    """A text box at (left, top, width, height) in points. `holder` makes it a placeholder of that type."""
    role = f'<p:nvSpPr><p:nvPr><p:ph type="{holder}"/></p:nvPr></p:nvSpPr>' if holder else ""
    frame = f"<p:spPr><a:xfrm>{frame_of(*place)}</a:xfrm></p:spPr>" if place else ""
    return f"<p:sp>{role}{frame}<p:txBody>{paragraphs_of(text)}</p:txBody></p:sp>"


def table_of(*rows):
    cells = ("".join(f"<a:tc><a:txBody>{paragraphs_of(cell)}</a:txBody></a:tc>" for cell in row) for row in rows)
    return f"<p:graphicFrame><a:tbl>{''.join(f'<a:tr>{row}</a:tr>' for row in cells)}</a:tbl></p:graphicFrame>"


def pptx_of(*slides, links=(), **parts):
    """Each slide is its text, whose first line is the title, or a list of shapes from `box_of` and `table_of`."""
    for number, slide in enumerate(slides, 1):
        if isinstance(slide, str):
            title, _, body = slide.partition("\n")
            slide = [box_of(title, 40, 20, 640, 60, holder="title"), box_of(body, 40, 100, 640, 400)]
        parts[f"slide{number}"] = ("p:sld", f"<p:cSld><p:spTree>{''.join(slide)}</p:spTree></p:cSld>")
    names = [f"slide{number}" for number in range(1, len(slides) + 1)]
    listed = "".join(f'<p:sldId id="{256 + index}" r:id="{name}"/>' for index, name in enumerate(names))
    deck = ("p:presentation", f"<p:sldIdLst>{listed}</p:sldIdLst>")
    return package_of("deck", [*(("deck", "slide", name) for name in names), *links], deck=deck, **parts)


def docx_of(body, links=(), **parts):
    """`body` is WordprocessingML, such as `paragraphs_of(text, "w")` gives."""
    return package_of("document", links, document=("w:document", f"<w:body>{body}</w:body>"), **parts)
