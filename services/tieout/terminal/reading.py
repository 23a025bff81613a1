"""Reads what a command is given: files, standard input and typed amounts."""

import json
import re
import sys
from pathlib import Path
from typing import Any
lazy from decimal import Decimal

import typer
lazy import rtoml

lazy from tieout.uploads.sources import Upload, fetch
lazy from tieout_contracts.base import Refusal
lazy from tieout_shared.unpacking import text_of

AMOUNT = r"([+-]?)[$€£¥₹]?\s*((?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?)\s*([kmb]?)"
MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def standard_input() -> Upload:
    return Upload.read("standard input", sys.stdin.buffer)


def text_from(source: str) -> str:
    """A file's, or for `-` that of standard input."""
    upload = standard_input() if source == "-" else fetch(source)
    return text_of(upload.name, upload.content)


def json_from(source: str, meant: str) -> Any:
    try:
        return json.loads(text_from(source))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{source} is not {meant}: {error}.") from error


def read_profile(path: Path | None) -> dict[str, Any]:
    try:
        return rtoml.loads(path.read_text(encoding="utf-8-sig")) if path else {}
    except (OSError, ValueError) as error:
        raise Refusal(f"The profile {path} cannot be read: {error}.") from error


def amount(typed: str) -> float:
    """Money as people type it. “1,5” could be either of two numbers, and is not taken."""
    if found := re.fullmatch(AMOUNT, typed.strip().lower()):
        sign, digits, multiple = found.groups()
        return float(Decimal(sign + digits.replace(",", "")) * MULTIPLES[multiple])
    try:
        return float(typed)
    except ValueError:
        raise typer.BadParameter(f"“{typed}” is not an amount, such as 1200000, 1,200,000 or 1.2M.") from None


def year_and_month(typed: str) -> str:
    if not re.match(r"\d{4}-(0[1-9]|1[0-2])", typed.strip()):
        raise typer.BadParameter(f"“{typed}” is not a month, such as 2026-12.")
    return typed.strip()
