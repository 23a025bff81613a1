"""Reads SEC companyfacts JSON, inline XBRL and XBRL instances."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal

from lxml import etree

from tieout_agents.validator.filings.facts import Fact, Filing
from tieout_contracts.base import Refusal
from tieout_shared.caching import ParsedFiles

XBRLI = "{http://www.xbrl.org/2003/instance}"
NIL = "{http://www.w3.org/2001/XMLSchema-instance}nil"
STANDARD_PREFIXES = ("us-gaap", "ifrs-full")
STANDARD_NAMESPACE = re.compile(r"https?://(fasb\.org/us-gaap|xbrl\.us/us-gaap|xbrl\.ifrs\.org)/")
ZERO_FORMATS = {"fixedzero", "zerodash", "numdash"}
COMMA_FORMATS = {"numcommadecimal", "numcommadecimalapos", "numdotcomma", "numspacecomma", "numcomma"}
FORMATS = "SEC companyfacts JSON, inline XBRL or an XBRL instance"


def read_filings(name: str, content: bytes) -> list[Filing]:
    content = content.removeprefix(codecs.BOM_UTF8).lstrip()
    try:
        return [from_xbrl(content)] if b"<" in content[:4] else from_companyfacts(content)
    except KeyError as error:
        raise Refusal(f"{name} is not {FORMATS}: it lacks {error}.") from error
    except (ValueError, etree.XMLSyntaxError) as error:
        raise Refusal(f"{name} is not {FORMATS}: {error}.") from error
    except (TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise Refusal(f"{name} is not {FORMATS}: it has another structure.") from error


open_filings = ParsedFiles(read_filings, keep=8)


def from_companyfacts(content: bytes) -> list[Filing]:
    """`fy` and `fp` describe the filing and not the fact, so only dates and accessions are read."""
    company = json.loads(content)
    filings: dict[str, Filing] = {}
    for prefix, concepts in company["facts"].items():
        for name, concept in concepts.items() if prefix != "dei" else ():
            tag = name if prefix in STANDARD_PREFIXES else f"{prefix}:{name}"
            for unit, rows in concept["units"].items():
                for row in rows:
                    if (accession := str(row["accn"])) not in filings:
                        filings[accession] = Filing(str(company["entityName"]), accession, str(row["form"]))
                    start = date.fromisoformat(row["start"]) if row.get("start") else None
                    filings[accession].add(tag, unit, start, date.fromisoformat(row["end"]), Fact(float(row["val"])))
    return list(filings.values())


def from_xbrl(content: bytes) -> Filing:
    root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
    if root.find(f".//{XBRLI}context") is None:
        raise ValueError("it has no XBRL contexts")
    periods = dict(whole_company_periods(root))
    units = {
        unit.get("id"): unit.findtext(f"{XBRLI}measure", "").strip().rpartition(":")[2]
        for unit in root.iter(f"{XBRLI}unit")
    }
    filing = Filing()
    elements = root.iterchildren("{*}*") if root.tag == f"{XBRLI}xbrl" else root.iter("{*}nonFraction", "{*}nonNumeric")
    for element in elements:
        if not (period := periods.get(element.get("contextRef", ""))):
            continue
        tag = tag_of(element)
        if tag == "dei:EntityRegistrantName":
            filing.entity = text_of(element)
        elif tag == "dei:DocumentType":
            filing.form = text_of(element)
        elif (unit := element.get("unitRef")) in units and not tag.startswith("dei:") and (fact := fact_in(element)):
            filing.add(tag, units[unit], *period, fact)
    return filing


def whole_company_periods(root: etree._Element) -> Iterator[tuple[str, tuple[date | None, date]]]:
    """A context with dimensions is about a part, such as one segment."""
    for context in root.iter(f"{XBRLI}context"):
        if not any(len(part) for part in context.iter(f"{XBRLI}segment", f"{XBRLI}scenario")):
            days = context.iter(f"{XBRLI}startDate", f"{XBRLI}endDate", f"{XBRLI}instant")
            if dates := [date.fromisoformat(text_of(day)[:10]) for day in days]:
                yield context.get("id", ""), (dates[0] if len(dates) > 1 else None, dates[-1])


def tag_of(element: etree._Element) -> str:
    prefix, _, name = (element.get("name") or f"{element.prefix}:{etree.QName(element).localname}").rpartition(":")
    return name if STANDARD_NAMESPACE.match(element.nsmap.get(prefix, "")) else f"{prefix}:{name}"


def text_of(element: etree._Element) -> str:
    return " ".join("".join(element.itertext()).split())


def fact_in(element: etree._Element) -> Fact | None:
    """Null for a nil fact, or one written in words."""
    style = element.get("format", "").rpartition(":")[2].replace("-", "")
    digits = re.sub(r"[\s'’]", "", text_of(element))
    if style in ZERO_FORMATS or (style == "numwordsen" and digits.lower() in ("no", "none", "nil", "zero")):
        digits = "0"
    elif style in COMMA_FORMATS:
        digits = digits.replace(".", "").replace(",", ".")
    if element.get(NIL) not in ("true", "1"):
        with suppress(ArithmeticError, ValueError):
            value = float(Decimal(digits.replace(",", "")).scaleb(int(element.get("scale", 0))))
            decimals = element.get("decimals", "INF")
            step = 1e-9 if decimals == "INF" else 10.0 ** -int(decimals)
            return Fact(-value if element.get("sign") == "-" else value, step)
    return None
