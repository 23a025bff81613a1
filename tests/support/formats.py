"""Writes one small table in each file format."""

import ctypes
import io
import struct
import zipfile
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import pypdfium2
import xlwt
from pypdfium2 import raw

PLAN = [
    ["USD", "Jan 2027", "Feb 2027", "Mar 2027"],
    ["Total revenue", 12500.5, 13750.25, 1215125.0],
    ["Total operating expenses", 41000.0, None, 42000.0],
    ["Net income", -28499.5, 13750.25, 1173125.0],
]


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def xlsx(rows, **cells):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Plan"
    for row in rows:
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    book.save(buffer)
    return buffer.getvalue()


def xls(rows):
    book, buffer = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Plan")
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            sheet.write(row, column, value)
    book.save(buffer)
    return buffer.getvalue()


def encrypted_xls():
    """The record that follows the first is made a FilePass record."""
    return xls(PLAN).replace(b"\xe1\0\x02\0\xb0\x04", b"\x2f\0\x02\0\x01\0", 1)


def encrypted_xlsx():
    """Excel wraps an encrypted package in the container of an .xls, as a stream of this name."""
    content = xls(PLAN)
    at = content.index("Workbook".encode("utf-16-le"))
    name = "EncryptedPackage\0".encode("utf-16-le")
    return content[:at] + name.ljust(64, b"\0") + struct.pack("<H", len(name)) + content[at + 66 :]


def xlsb(rows):
    def record(kind, body=b""):
        return bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]) + bytes([len(body)]) + body

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    cells = b""
    for row, values in enumerate(rows):
        cells += record(0, struct.pack("<IIH3xI", row, 0, 300, 0))
        for column, value in enumerate(values):
            at = struct.pack("<II", column, 0)
            if value is not None:
                cells += record(6, at + wide(value)) if type(value) is str else record(5, at + struct.pack("<d", value))
    extent = record(148, struct.pack("<IIII", 0, len(rows) - 1, 0, len(rows[0]) - 1))
    sheets = record(143) + record(156, struct.pack("<II", 0, 1) + wide("rId1") + wide("Plan")) + record(144)
    links = '<Relationships><Relationship Id="rId1" Type="{}" Target="{}"/></Relationships>'
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    return zipped(
        {
            "_rels/.rels": links.format(f"{kinds}/officeDocument", "xl/workbook.bin"),
            "xl/workbook.bin": record(131) + sheets + record(157, bytes(26)) + record(132),
            "xl/_rels/workbook.bin.rels": links.format(f"{kinds}/worksheet", "worksheets/sheet1.bin"),
            "xl/worksheets/sheet1.bin": record(129) + extent + record(145) + cells + record(146) + record(130),
        }
    )


def ods(rows, after_rows="", after_sheet=""):
    """A cell is a value, or a formula and its result."""

    def cell(value):
        formula, value = value if isinstance(value, tuple) else (None, value)
        start = "<table:table-cell" + (f" table:formula={quoteattr(formula)}" if formula else "")
        if not isinstance(value, str):
            return start + ("/>" if value is None else f' office:value-type="float" office:value="{value}"/>')
        error = ' office:string-value="" calcext:value-type="error"' if value.startswith("#") else ""
        return f'{start} office:value-type="string"{error}><text:p>{escape(value)}</text:p></table:table-cell>'

    oasis = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{space}="{oasis}:{space}:1.0"' for space in ("office", "table", "text"))
    spaces += ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    sheet = f'<table:table table:name="Plan">{body}{after_rows}</table:table>{after_sheet}'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{oasis}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>{sheet}"
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def pdf(*pages, align="right", turned=False):
    """Each page is a list of rows, whose first cell is a label. `align` is that of the first row."""
    document, buffer = pypdfium2.PdfDocument.new(), io.BytesIO()
    for rows in pages:
        page = document.new_page(800, 800)
        page.set_rotation(90 * turned)
        for line, row in enumerate(rows):
            for column, value in ((column, value) for column, value in enumerate(row) if value):
                shown = text_object(document, f"{value:,.2f}" if isinstance(value, float) else value)
                page.insert_obj(shown)
                spare = 66 - shown.get_bounds()[2]
                indent = spare * {"left": 0, "centre": 0.5, "right": 1}[align if line == 0 else "right"]
                x, y = 112 + 70 * column + indent if column else 30, 760 - 14 * line
                shown.transform(pypdfium2.PdfMatrix(*((0, 1, -1, 0, 800 - y, x) if turned else (1, 0, 0, 1, x, y))))
        page.gen_content()
    document.save(buffer)
    return buffer.getvalue()


def text_object(document, text):
    shown = raw.FPDFPageObj_NewTextObj(document, b"Helvetica", 9)
    letters = [*map(ord, text.removeprefix("[Red]")), 0]
    raw.FPDFText_SetText(shown, (ctypes.c_ushort * len(letters))(*letters))
    raw.FPDFPageObj_SetFillColor(shown, 255 * text.startswith("[Red]"), 0, 0, 255)
    return pypdfium2.PdfObject(shown, pdf=document)
