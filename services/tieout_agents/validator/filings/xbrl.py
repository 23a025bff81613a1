"""One filing, as inline XBRL or an XBRL instance."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal

from lxml import etree

from tieout_agents.validator.filings.facts import Fact, Filing

XBRLI = "{http://www.xbrl.org/2003/instance}"
NIL = "{http://www.w3.org/2001/XMLSchema-instance}nil"
STANDARD_NAMESPACE = re.compile(r"https?://(fasb\.org/us-gaap|xbrl\.us/us-gaap|xbrl\.ifrs\.org)/")
ZERO_FORMATS = {"fixedzero", "zerodash", "numdash"}
COMMA_FORMATS = {"numcommadecimal", "numcommadecimalapos", "numdotcomma", "numspacecomma", "numcomma"}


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
