"""Made-up filings, and payloads that cite them."""

import json

from tieout import Client

YEAR, PRIOR_YEAR = ("2025-01-01", "2025-12-31"), ("2024-01-01", "2024-12-31")
ACCESSION = "0000000000-26-000001"
MILLION = 1_000_000
FLOWS = {
    "Revenues": 48213,
    "GrossProfit": 18807,
    "OperatingIncomeLoss": 6354,
    "InterestExpense": 412,
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest": 5981,
    "IncomeTaxExpenseBenefit": 1307,
    "NetIncomeLoss": 4674,
    "DepreciationDepletionAndAmortization": 1875,
    "NetCashProvidedByUsedInOperatingActivities": 7126,
    "PaymentsToAcquirePropertyPlantAndEquipment": 2341,
}
BALANCES = {
    "Assets": 39752,
    "Liabilities": 17431,
    "StockholdersEquity": 22321,
    "LongTermDebt": 7109,
    "LongTermDebtCurrent": 906,
    "LongTermDebtNoncurrent": 6203,
    "CommercialPaper": 250,
}
TRUE = {
    "operating_cash_flow": 7126,
    "capex": 2341,
    "ebit": 6354,
    "da": 1875,
    "net_income": 4674,
    "revenue_current": 48213,
    "gross_profit": 18807,
    "total_assets": 39752,
    "total_liabilities": 17431,
    "shareholders_equity": 22321,
    "total_debt": 7359,
}


def rows(flows, balances=None, period=YEAR, accession=ACCESSION, form="10-K", unit="USD"):
    """Amounts are in millions, and a null one is left out."""
    filing = {"end": period[1], "accn": accession, "form": form, "fy": 1999}
    return [
        (tag, unit, filing | start | {"val": value * MILLION})
        for facts, start in ((flows, {"start": period[0]}), (balances or {}, {}))
        for tag, value in facts.items()
        if value is not None
    ]


def companyfacts(path, facts, taxonomy="us-gaap"):
    concepts = {}
    for tag, unit, row in facts:
        concepts.setdefault(tag, {"units": {}})["units"].setdefault(unit, []).append(row)
    path.write_text(json.dumps({"cik": "1", "entityName": "Example Tools", "facts": {taxonomy: concepts}}))
    return path


def inline(path, body, doctype=""):
    """Its contexts are `year`, `end` and `segment`."""
    entity = '<x:identifier scheme="s">1</x:identifier>'
    year = f"<x:period><x:startDate>{YEAR[0]}</x:startDate><x:endDate>{YEAR[1]}</x:endDate></x:period>"
    path.write_text(
        f"""{doctype}<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ix="http://www.xbrl.org/2013/inlineXBRL"
        xmlns:x="http://www.xbrl.org/2003/instance" xmlns:gaap="http://fasb.org/us-gaap/2025" xmlns:own="urn:own"
        xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><body><ix:header>
        <x:context id="year"><x:entity>{entity}</x:entity>{year}</x:context>
        <x:context id="segment"><x:entity>{entity}<x:segment><own:East/></x:segment></x:entity>{year}</x:context>
        <x:context id="end"><x:entity>{entity}</x:entity>
        <x:period><x:instant>{YEAR[1]}</x:instant></x:period></x:context>
        <x:unit id="usd"><x:measure>iso4217:USD</x:measure></x:unit></ix:header>{body}</body></html>""",
        encoding="utf-8",
    )
    return path


def fact(tag, text, **attributes):
    given = {"contextRef": "year", "unitRef": "usd", "scale": 6, "decimals": -6} | attributes
    written = " ".join(f'{name}="{value}"' for name, value in given.items())
    return f'<ix:nonFraction name="{tag if ":" in tag else f"gaap:{tag}"}" {written}>{text}</ix:nonFraction>'


def validate(filing, figures, **citation):
    """Figures are in millions, but for the tax rate."""
    scaled = {field: value and value * (1 if "rate" in field else MILLION) for field, value in figures.items()}
    payload = {"FilingRetrieval": {"period_end": YEAR[1]} | citation, "FinancialExtractor": scaled}
    return Client().audit({"kind": "validate", "payload": payload, "filing": filing, "agents": list(payload)}).result


def listed(filing, **citation):
    reply = Client().audit({"kind": "validate", "filing": filing, "describe": citation})
    return {tie["field"]: tie["filed_value"] for tie in reply.result["tie_outs"]}


def notes(result, severity):
    return {note["field"]: note["issue"] for note in result["audit_notes"] if note["severity"] == severity}


def tie(result, field):
    return next(tie for tie in result["tie_outs"] if tie["field"] == field)
