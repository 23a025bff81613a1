"""A value in a JSON file meets a bound."""

import json
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from operator import ge, le
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError

from tieout_agents.chain_reviewer.checks.report_values import Value, in_report, is_report, key_of
from tieout_agents.chain_reviewer.checks.wording import BE, NUMBER, STAYS, THE, Bound, Check, Undecided, bound
from tieout_agents.chain_reviewer.evidence import Evidence, Unmet
from tieout_agents.chain_reviewer.evidence.kinds import DATA
from tieout_shared.vocabulary.units import SIGNS, currency_codes

PATH = r"`(?P<path>[^`]+)`|(?P<dotted>(?=[^\W_]*[._\[])\w++(?:\.\w++|\[\d+\])*)"
WORD = r"(?!(?:and|or|but|is|are|not|no|than)\b)[\w/:'-]+"
SUBJECT = rf"{THE}(?:{PATH}|(?P<words>{WORD}(?: {WORD}){{0,4}}?))(?: in `?(?P<file>[\w./-]+\.json)`?)?"
UNIT = r"(?: ?(?P<unit>%|percent|x|×|months?|years?|weeks?|days?|ms|seconds?))?"
AMOUNT = bound(UNIT).replace("(?P<number>", f"(?P<currency>[{SIGNS}])?(?P<number>")
UNITS = {"%": "percent", "×": "x"}
KEY_ENDINGS = {"percent": ("pct", "percent"), "second": ("s", "seconds")}
CONTAINERS = ("result", "results", "metrics", "summary", "totals", "stats", "data")
DEEPEST = 4


def meets_bound(match: re.Match[str], evidence: Evidence) -> str:
    if "low" in match.groupdict():
        bounds = [Bound(ge, Decimal(match["low"].replace(",", ""))), Bound(le, Decimal(match["high"].replace(",", "")))]
    else:
        bounds = [Bound.of(match)]
    sign, unit = match.groupdict().get("currency") or "", (match["unit"] or "").lower()
    unit = currency_codes().get(sign, sign) or UNITS.get(unit) or re.sub("(?<=..)s$", "", unit)
    said = []
    for name, data in documents(match, evidence):
        for value in numbers_in(data, match, unit):
            said.append(f"{name} gives {value.words}.")
            if not value.readings or not all(b.holds(reading) for b in bounds for reading in value.readings):
                raise Unmet(said[-1])
    return verified(said, match)


def is_literal(match: re.Match[str], evidence: Evidence) -> str:
    wanted = {"true": True, "false": False}.get(match["literal"].strip("`").lower(), match["literal"][1:-1])
    said = []
    for name, data in documents(match, evidence):
        for path, value in found_in(data, match, ""):
            said.append(f"{name} gives {path} = {json.dumps(value, ensure_ascii=False)[:80]}.")
            if type(value) is not type(wanted) or (value == wanted) == bool(match["negated"]):
                raise Unmet(said[-1])
    return verified(said, match)


def verified(said: list[str], match: re.Match[str]) -> str:
    if not said:
        subject = match["path"] or match["dotted"] or match["words"]
        raise Undecided(f"No JSON in the evidence has a value for “{subject}”. Give its path in backticks.")
    return " ".join(said[:3])


def documents(match: re.Match[str], evidence: Evidence) -> list[tuple[str, Any]]:
    evidence.check_whole(DATA)
    return [(name, data) for name, data in evidence.found.get(DATA, []) if match["file"] in (None, name)]


def numbers_in(data: Any, match: re.Match[str], unit: str) -> Iterator[Value]:
    report = data.get("result", data) if isinstance(data, dict) else None
    if match["words"] and is_report(report):
        yield from in_report(report, match["words"], unit)
        return
    for path, value in found_in(data, match, unit):
        words = f"{path} = {json.dumps(value, ensure_ascii=False)[:80]}"
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < math.inf:
            yield Value(f"{words}, which is not a number", ())
        elif unit == "percent" and 0 < abs(value) <= 1 and not path.lower().endswith(KEY_ENDINGS[unit]):
            yield Value(f"{words}, which may be a fraction or a percentage", (value, Decimal(str(value)) * 100))
        else:
            yield Value(words, (value,))


def found_in(data: Any, match: re.Match[str], unit: str) -> Iterator[tuple[str, Any]]:
    if path := match["path"] or match["dotted"]:
        if unit and (named := re.search(r"_(months|years|weeks|days|ms|seconds)$", path)) and unit not in named[1]:
            raise Undecided(f"{path} is in another unit.")
        roots = (data, data.get("result")) if isinstance(data, dict) else (data,)
        try:
            value = next((value for root in roots if (value := jmespath.search(path, root)) is not None), None)
        except JMESPathError, TypeError, RecursionError:
            value = None
        if value is not None:
            yield from ((path, item) for item in (value if isinstance(value, list) and value else [value]))
        return
    endings = ("", *KEY_ENDINGS.get(unit, (unit, f"{unit}s") if unit else ()))
    wanted = {key_of(match["words"]) + ending.lower() for ending in endings}
    for keys, value in leaves(data, ()):
        if wanted & {key_of("".join(keys)), key_of("".join(key for key in keys if key not in CONTAINERS))}:
            yield ".".join(keys), value


def leaves(data: Any, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(data, dict) and len(keys) < DEEPEST:
        for key, value in data.items():
            yield from leaves(value, (*keys, key))
    else:
        yield keys, data


CHECKS = (
    Check(
        meets_bound,
        rf"{SUBJECT}(?: {STAYS}(?:of )?| ?(?=[<>=≥≤])| (?:must|should) (?=exceed)){AMOUNT}",
        rf"{SUBJECT} {BE}between (?P<low>{NUMBER}) and (?P<high>{NUMBER}){UNIT}",
        rf"(?:there (?:is|are) |(?:we|the company) ha(?:s|ve) )?{AMOUNT} of {SUBJECT}",
    ),
    Check(
        is_literal,
        rf"{THE}(?:{PATH})(?: in `?(?P<file>[\w./-]+\.json)`?)? "
        r"(?:is|equals|==|(?:must|should) be|(?P<negated>is not|!=|(?:must|should) not be)) "
        r"(?P<literal>\"[^\"]*\"|'[^']*'|`[^`]*`|true|false)",
    ),
)
