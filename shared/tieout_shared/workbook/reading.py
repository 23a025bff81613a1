"""Turns a file's bytes into a Workbook, or into a refusal that names the cause. Content decides the format."""

import re
from dataclasses import replace
from datetime import date
from functools import lru_cache, partial
from zipfile import ZipFile

from tieout_contracts.base import FileRef, Refusal
from tieout_shared.agent import Run
from tieout_shared.caching import ParsedFiles
from tieout_shared.isolation import Crashed, isolated
from tieout_shared.unpacking import OLE, checked_archive, text_of
from tieout_shared.workbook import preloading
from tieout_shared.workbook.limits import ENCRYPTED, Unreadable, Unusable
from tieout_shared.workbook.model import Workbook
from tieout_shared.workbook.recalculation import fill_results, lacks_results
from tieout_shared.workbook.spreadsheets import Format, check_addresses
from tieout_shared.workbook.texts import with_typed_numbers
lazy from tieout_shared.workbook.delimited import read_delimited
lazy from tieout_shared.workbook.printed import read_printed

ZIP, PDF = b"PK\x03\x04", b"%PDF-"
MAIN_PARTS: dict[str, Format] = {"xl/workbook.xml": "xlsx", "xl/workbook.bin": "xlsb", "content.xml": "ods"}
NEVER_TEXT = (".xlsx", ".xlsm", ".xlsb", ".ods", ".pdf")
"""Some accounting systems do give CSV the name .xls."""
SMALL_TEXT = 2**20
"""Characters. Reading so few cannot exhaust memory, and is quicker than starting a child."""
MANIFEST = "META-INF/manifest.xml"
LOCKED = re.compile("EncryptedPackage".encode("utf-16-le") + rb"|\x09\x08\x10\0.{16}(\x86\0\0\0)?\x2f\0", re.DOTALL)
"""The stream that holds an encrypted .xlsx, or an .xls's FilePass record. Given bytes, calamine reports neither."""


def read_workbook(name: str, content: bytes, today: date | None = None) -> Workbook:
    """`today` is what TODAY() gives in a formula that was saved without its result."""
    try:
        return read_by_content(name, content, today or date.today())
    except Unusable as cause:
        raise Refusal(f"{name} {cause}") from cause
    except Unreadable as error:
        raise Refusal(f"{name} is corrupt, or is not a workbook.") from error
    except Crashed as error:
        raise Refusal(f"{name} is corrupt, or needs more memory or time than the limits allow.") from error


def read_by_content(name: str, content: bytes, today: date) -> Workbook:
    if not content or content.isspace():
        raise Unusable("is empty.")
    if content.startswith(ZIP):
        return spreadsheet(name, content, format_of(checked_archive(name, content)), today)
    if content.startswith(OLE):
        return spreadsheet(name, content, "xls", today)
    if PDF in content[:1024]:
        return isolated(read_printed, name, content)
    if name.lower().endswith(NEVER_TEXT):
        raise Unreadable
    text = text_of(name, content)
    return read_delimited(name, text) if len(text) < SMALL_TEXT else isolated(read_delimited, name, text)


def format_of(archive: ZipFile) -> Format:
    parts = archive.namelist()
    if MANIFEST in parts and b"encryption-data" in archive.read(MANIFEST):
        raise Unusable(ENCRYPTED)
    if kind := next((kind for part, kind in MAIN_PARTS.items() if part in parts), None):
        return kind
    raise Unusable("is not a workbook. Save or export the model as .xlsx.")


def spreadsheet(name: str, content: bytes, kind: Format, today: date) -> Workbook:
    try:
        workbook = preloading.read(name, content, kind)
    except Unreadable, Crashed:
        if kind == "xlsx":
            isolated(check_addresses, content)
        elif kind == "xls" and LOCKED.search(content):
            raise Unusable(ENCRYPTED) from None
        raise
    if kind == "xlsx":
        workbook = replace(workbook, recalculated=lacks_results(workbook), xlsx=content)
        if workbook.recalculated:
            fill_results(workbook, today)
    elif kind != "ods":
        workbook = replace(workbook, notes=(f"Formulas in .{kind} files are not read. Save as .xlsx to audit them.",))
    return with_typed_numbers(workbook)


@lru_cache(maxsize=1)
def workbooks_on(today: date) -> ParsedFiles[Workbook]:
    return ParsedFiles(partial(read_workbook, today=today), keep=2)


def open_workbook(file: FileRef, run: Run) -> Workbook:
    return workbooks_on(run.as_of)(file, run)
