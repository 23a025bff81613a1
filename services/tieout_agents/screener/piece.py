"""A piece of marketing as the analyzers see it, and what they report."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from tieout_agents.screener.lures import lures
from tieout_agents.screener.prose import Prose, Span
from tieout_agents.screener.stance import disclosed
from tieout_agents.screener.subjects import benefits, projected_returns, results
from tieout_contracts.compliance import AssetClass, Disclosure, Grade, RequestType, Trigger

Rulebook = Literal["broker_dealer", "adviser", "issuer"]
DISCLOSURES: tuple[Disclosure, ...] = get_args(Disclosure)


@dataclass(frozen=True)
class Piece:
    prose: Prose
    note: Prose
    request: RequestType
    assets: AssetClass

    @property
    def retail(self) -> bool:
        return self.request.audience == "retail"

    @property
    def private(self) -> bool:
        return self.assets.tier == "VERY_HIGH"

    @property
    def registered_fund(self) -> bool:
        return self.request.offering_type == "registered_fund"

    @cached_property
    def results(self) -> list[Span]:
        return [span for span in results(self.prose) if not self.about_business(span)]

    @cached_property
    def projected_returns(self) -> list[Span]:
        return [span for span in projected_returns(self.prose) if not self.about_business(span)]

    @cached_property
    def benefits(self) -> list[Span]:
        return [span for span in benefits(self.prose) if not self.about_business(span)] + self.projected_returns

    @cached_property
    def lures(self) -> list[Span]:
        return [span for span in lures(self.prose) if not self.about_business(span)]

    def about_business(self, span: Span) -> bool:
        """What a company says of its product, or of its customers' gains, is no claim about an investment."""
        if self.request.firm_type != "issuer" or self.prose.beside("investor_stake", span):
            return False
        return self.request.channel in ("pitchbook", "presentation") or self.prose.beside("business", span)

    def says(self, term: str) -> bool:
        """Whether the copy itself makes this disclosure."""
        return disclosed(self.prose, term)

    def lacks(self, **terms: str) -> tuple[Disclosure, ...]:
        """The disclosures, each given with the term that would make it, which the copy does not make."""
        return tuple(item for item in DISCLOSURES if item in terms and not self.says(terms[item]))

    def shows(self, term: str) -> bool:
        """Whether the copy or its covering note gives this fact."""
        return bool(self.prose.find(term) or self.note.find(term))


class Fault(NamedTuple):
    """What a check saw. The rulebook makes a finding of it, with the check's own wording unless given other."""

    check: str
    span: Span | None = None
    message: str | None = None
    missing: tuple[Disclosure, ...] = ()
    severity: Grade | None = None
    trigger: Trigger | None = None
    only: Rulebook | None = None
    """The one rulebook under which this is a fault, where the check has several."""
    also: str | None = None
    """A further rule to cite."""


Check = Callable[[Piece], Iterable[Fault]]
