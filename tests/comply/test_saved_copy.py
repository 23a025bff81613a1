"""However copy is saved, its phrases stay whole."""

import pytest

from support.documents import docx_of, pdf_of
from tieout import Client

WARNING = "Our strategy is simple. Past performance {} future results."
TURNED = "<w:p><w:r><w:t>{} </w:t><w:lastRenderedPageBreak/><w:t>{}</w:t></w:r></w:p>"


def checks(tmp_path, name, content):
    (file := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    result = Client().audit({"kind": "comply", "document": file, "channel": "email"}).result
    return {finding["check"] for finding in result["findings"]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", WARNING.format("[doesn't](https://example.com) **guarantee**")),
        ("a.md", "> " + WARNING.format("is no\n> guarantee of")),
        ("a.txt", WARNING.format("doesn't¹ **guarantee**")),
        ("a.pdf", pdf_of(*WARNING.format("is no|guarantee of").split("|"))),
        ("a.docx", docx_of(TURNED.format(*WARNING.format("Is No|Guarantee Of").split("|")))),
        (
            "a.eml",
            ("Content-Type: text/plain; charset=iso-8859-1\n\n" + WARNING.format("doesn’t guarantee")).encode("cp1252"),
        ),
        ("a.eml", "Content-Type: text/plain; format=flowed\n\n" + WARNING.format("Is No \nGuarantee Of")),
    ],
    ids=lambda value: value if len(value) < 9 else "",
)
def test_a_warning_does_not_become_a_promise(tmp_path, name, content):
    assert checks(tmp_path, name, content) == set()


def test_a_promise_is_found_across_a_hyphen(tmp_path):
    assert "P1" in checks(tmp_path, "a.pdf", pdf_of("Our fund pays guaran-\nteed returns."))
