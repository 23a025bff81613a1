import io
import json
import struct
import subprocess
import sys
import zipfile

import pytest

from support.formats import PLAN, ods, pdf, xlsx, zipped
from support.formulas import edited
from tieout.uploads.sources import MAX_FILE_BYTES, fetch
from tieout_contracts.base import Refusal
from tieout_shared.unpacking import MAX_UNPACKED_BYTES
from tieout_shared.workbook import read_workbook


def bomb():
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/workbook.xml", "w") as part,
    ):
        for _ in range(MAX_UNPACKED_BYTES // 2**20 + 1):
            part.write(bytes(2**20))
    return buffer.getvalue()


def understated_bomb():
    content = zipped({"xl/workbook.xml": bytes(2**24)})
    return content.replace(struct.pack("<I", 2**24), struct.pack("<I", 100))


def repeated_cells():
    cell = '<table:table-cell table:number-columns-repeated="99" office:value-type="float" office:value="1"/>'
    return ods(PLAN, f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>')


TOO_LARGE = {
    "bomb.xlsx": (bomb, "unpacks to more than the limit of 256 MB"),
    "understated.xlsx": (understated_bomb, "corrupt"),
    "corner.xlsx": (lambda: xlsx(PLAN, XFD1048576=1), "reach Plan!XFD1048576"),
    "aborting.xlsx": (lambda: xlsx(PLAN, CA1048576=1), "reach Plan!CA1048576"),
    "low.xlsx": (lambda: xlsx(PLAN, F1048576=1), "reach Plan!F1048576"),
    "formula.xlsx": (lambda: xlsx(PLAN, XFD1048576="=1+1"), "reach Plan!XFD1048576"),
    "repeated.ods": (repeated_cells, "reach Plan!CU1000004"),
    "commas.csv": (lambda: b"1," * 5_100_000, "limit of 5,000,000 cells"),
    "ragged.csv": (lambda: b"1," * 9_000 + b"\n1" * 9_000, "limit of 5,000,000 cells"),
    "long.pdf": (lambda: pdf(*[[]] * 501), "limit of 500 pages"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_file_past_a_limit_is_refused_and_the_next_is_read(name):
    write, cause = TOO_LARGE[name]

    with pytest.raises(Refusal, match=cause):
        read_workbook(name, write())
    assert read_workbook("plan.xlsx", xlsx(PLAN)).sheets["Plan"].rows == PLAN


@pytest.mark.parametrize(
    "end",
    [
        '</sheetData><mergeCells><mergeCell ref="F1:XFD1048576"/></mergeCells>',
        '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>',
    ],
    ids=["whole-column merge", "formatted empty cell"],
)
def test_formatting_does_not_count_towards_the_limit(end):
    formatted = edited(io.BytesIO(xlsx(PLAN)), io.BytesIO(), "</sheetData>", end)

    assert read_workbook("plan.xlsx", formatted.getvalue()).sheets["Plan"].rows == PLAN


def test_empty_records_at_the_end_do_not_count():
    assert read_workbook("a.csv", b"Cash,5" + b"\r\n,,,,,,,," * 2**20).sheets["a"].rows == [["Cash", 5]]


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)

    with pytest.raises(Refusal, match="larger than the limit of 100 MB"):
        fetch(str(tmp_path / "big.csv"))


@pytest.mark.skipif(sys.platform != "linux", reason="The cap is set with Linux's ulimit.")
def test_a_batch_under_a_2_gb_cap_outlives_a_native_abort(tmp_path):
    (tmp_path / "bad.xlsx").write_bytes(xlsx(PLAN, CA1048576=1))
    (tmp_path / "good.xlsx").write_bytes(xlsx(PLAN))
    requests = [{"kind": "extract", "model": f"{name}.xlsx"} for name in ("bad", "good", "bad", "good")]
    (tmp_path / "requests").write_text("\n".join(map(json.dumps, requests)))

    command = ["sh", "-c", 'ulimit -v 2097152 && exec "$0" -m tieout batch requests', sys.executable]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert [json.loads(line)["outcome"] for line in done.stdout.splitlines()] == ["refused", "passed"] * 2
