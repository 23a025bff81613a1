"""Small documents, written out in the test that uses them."""

from io import BytesIO

from reportlab.pdfgen.canvas import Canvas


def pdf_of(*pages, password=None):
    """Each page is its text, or a picture."""
    canvas = Canvas(file := BytesIO(), encrypt=password, invariant=True)
    for page in pages:
        if isinstance(page, str):
            text = canvas.beginText(40, 800)
            text.textLines(page)
            canvas.drawText(text)
        else:
            canvas.drawInlineImage(page, 0, 0)
        canvas.showPage()
    canvas.save()
    return file.getvalue()
