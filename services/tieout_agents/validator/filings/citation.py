"""Finds the filing and period that a citation means."""

from dataclasses import dataclass
from datetime import date

from tieout_agents.validator.filings.definitions import FIGURES, Reading, readings
from tieout_agents.validator.filings.facts import Filing, Statement
from tieout_contracts.audits.validate import Citation, Source
from tieout_shared.display import cited

ANNUAL_FORMS = ("10-K", "20-F", "40-F")
NO_STATEMENTS = (
    "The file holds no financial statements. Some filers put them in another document, such as Exhibit 13: "
    "use the filing's XBRL instance, or companyfacts."
)


class NotInFile(Exception):
    """The citation does not lead to one set of statements."""

    def __init__(self, field: str, issue: str) -> None:
        self.field, self.issue = field, issue


@dataclass(frozen=True)
class Cited:
    statements: list[Statement]
    """One, or for a quarterly report each period that ends on the day, the shortest first."""
    filings: list[Filing]

    def lookup(self, figure: str) -> tuple[Statement, list[Reading]]:
        """A quarterly report gives income for the quarter, but cash flows only for the year to date."""
        options = [(statement, readings(figure, statement)) for statement in self.statements]
        return max(options, key=lambda option: (any(reading.settles for reading in option[1]), bool(option[1])))

    def source(self, file: str) -> Source:
        filing, (currency, start, end) = self.statements[0].filing, self.statements[0].at
        where = Citation(accession=filing.accession, period_start=start, period_end=end, currency=currency)
        return Source(file=file, entity=filing.entity, form=filing.form, **dict(where))


def locate(citation: Citation, filings: list[Filing]) -> Cited:
    filing = filing_meant(citation, filings)
    currency = (citation.currency or filing.currencies[0]).upper()
    if currency not in filing.currencies:
        raise NotInFile("currency", f"The filing gives amounts in {cited(filing.currencies)}, and none in {currency}.")
    end, start = citation.period_end or filing.own_end, citation.period_start
    held = [s for s in filing.statements if s.at.currency == currency and s.at.start and has_figures(s)]
    found = sorted((s for s in held if s.at.end == end and start in (None, s.at.start)), key=lambda s: s.days)
    if not found:
        periods = sorted({f"{s.at.start} to {s.at.end}" for s in held}, reverse=True)
        wanted = f"from {start} to {end}" if start else f"ending {end}"
        raise NotInFile("period_end", f"The filing has no period {wanted}. It has {cited(periods, 4) or 'none'}.")
    # An annual report also holds its last quarter, and stray periods with a fact or two.
    return Cited(found if filing.is_quarterly else [max(found[::-1], key=lambda s: len(filing.facts[s.at]))], filings)


def latest_annual(citation: Citation, filings: list[Filing]) -> Citation:
    """Fills in a citation that names neither a filing nor a period."""
    annual = [filing for filing in filings if filing.form in ANNUAL_FORMS and filing.own_end]
    if citation.accession or citation.period_end or not annual:
        return citation
    return citation.model_copy(update={"accession": max(annual, key=lambda f: f.own_end or date.min).accession})


def filing_meant(citation: Citation, filings: list[Filing]) -> Filing:
    if citation.accession:
        # An XBRL document does not state its own accession.
        wanted = citation.accession.replace("-", "")
        filings = [filing for filing in filings if (filing.accession or wanted).replace("-", "") == wanted]
        if not filings:
            raise NotInFile("accession", f"The file has no filing with the accession {citation.accession}.")
    if not (filings := [filing for filing in filings if any(map(has_figures, filing.statements))]):
        raise NotInFile("filing", NO_STATEMENTS)
    if len(filings) == 1:
        return filings[0]
    if not (end := citation.period_end):
        raise NotInFile("accession", f"The file holds {len(filings)} filings. Cite an accession or a period_end.")
    holders = [filing for filing in filings if any(s.at.end == end and s.at.start for s in filing.statements)]
    if not holders:
        raise NotInFile("period_end", f"No filing in the file has a period ending {end}.")
    reports = [f for f in holders if f.own_end == end and (f.form or "").startswith((*ANNUAL_FORMS, "10-Q"))] or holders
    first = max(reports, key=lambda filing: sum(map(len, filing.facts.values())))
    if any(disagree(first, other, end) for other in reports):
        titles = cited([filing.title for filing in reports])
        raise NotInFile("accession", f"{titles} give different figures for {end}. Cite one accession.")
    return first


def has_figures(statement: Statement) -> bool:
    return any(readings(figure, statement) for figure in FIGURES)


def disagree(one: Filing, other: Filing, end: date) -> bool:
    theirs = {statement.at: statement for statement in other.statements}
    return any(
        a.tag == b.tag and a.value != b.value
        for ours in one.statements
        if ours.at.end == end and ours.at in theirs
        for figure in FIGURES
        for a, b in zip(readings(figure, ours), readings(figure, theirs[ours.at])[:1], strict=False)
    )
