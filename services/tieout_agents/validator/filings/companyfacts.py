"""The SEC's companyfacts JSON, which holds all of a company's filings."""

import json
from datetime import date

from tieout_agents.validator.filings.facts import Fact, Filing

STANDARD_PREFIXES = ("us-gaap", "ifrs-full")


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
