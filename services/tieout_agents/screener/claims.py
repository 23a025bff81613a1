"""Claims that can be checked, with the evidence that each needs. Puffery matches none of these terms."""

from tieout_agents.screener.prose import Prose, Span
from tieout_agents.screener.stance import asserted
from tieout_agents.screener.subjects import results
from tieout_contracts.compliance import CheckableClaim

EVIDENCE = {
    "claimed_rank": "the ranking’s source, date and method",
    "claimed_share": "the underlying records, with the period and the way it was counted",
    "rival_comparison": "dated, like-for-like figures for both sides",
    "claimed_first": "a dated survey of competitors",
    "claimed_technology": "proof that the technology exists and is used as described",
    "claimed_insurance": "the insured institution’s name, and the terms of the cover",
    "claimed_scale": "current records of the figure",
}


def checkable_claims(prose: Prose) -> tuple[CheckableClaim, ...]:
    """One for each sentence, in the copy's order."""
    found = {evidence: asserted(prose, term) for term, evidence in EVIDENCE.items()}
    found["the account records and the calculation behind the result"] = results(prose)
    needs: dict[Span, dict[str, None]] = {}
    for evidence, spans in found.items():
        for span in spans:
            needs.setdefault(prose.sentence(span), {})[evidence] = None
    return tuple(
        CheckableClaim(quote=prose.quote(sentence), evidence="; and ".join(evidence), page=prose.page(sentence))
        for sentence, evidence in sorted(needs.items())
    )
