"""The claims that the compliance screen wants evidence for. They go through the same search."""

from collections.abc import Iterator

from tieout_contracts.audits.room import Claim
from tieout_contracts.base import Reply


def claims_to_substantiate(compliance: Reply, deck: str, numeric: list[Claim]) -> Iterator[Claim]:
    """A claim whose figure is already checked is not listed twice."""
    for wanted in (compliance.result or {}).get("claims", ()):
        text, page = " ".join(wanted["quote"].split()), wanted["page"] or 1
        if not any(claim.page == page and claim.figure and claim.figure in text for claim in numeric):
            yield Claim(text=text, file=deck, page=page, status="unsupported", note=f"Needs: {wanted['evidence']}")
