"""What a checklist item is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tieout_agents.checklist.found import Found
from tieout_agents.checklist.model import Model
from tieout_contracts.analyses import Item, Status

CITED_CELLS = 12


class Verdict(NamedTuple):
    status: Status
    evidence: str
    cells: tuple[str, ...] = ()
    needs_answer: bool = False


def graded(passes: object, warns: object, evidence: str, cells: Iterable[object] = ()) -> Verdict:
    return Verdict("pass" if passes else "warn" if warns else "fail", evidence, tuple(map(str, cells)))


def shown(passes: object, warns: object, *found: Found, note: str = "") -> Verdict:
    """A verdict whose evidence is the lines that were found, and those that were sought in vain."""
    sentences = list(dict.fromkeys(filter(None, (note, *(lines.sentence for lines in found)))))
    if absent := [lines.sought for lines in found if not lines.sentence]:
        sentences.append(f"Not found: {'; '.join(absent)}.")
    return graded(passes, warns, " ".join(sentences), (cell for lines in found for cell in lines.cited))


def ask(question: str) -> Verdict:
    return Verdict("warn", question, needs_answer=True)


def through_formulas(model: Model, verdict: Verdict) -> Verdict:
    """A link cannot be shown in a file that holds only values, so that is a question for the founder."""
    if verdict.status == "warn" and not model.workbook.has_formulas:
        return verdict._replace(evidence=f"{verdict.evidence} The file has no formulas to follow.", needs_answer=True)
    return verdict


class Scope(NamedTuple):
    words: str
    applies: Callable[[Model], object]


def revenue_models(*names: str, traits: tuple[str, ...] = ()) -> Scope:
    return Scope(
        f"to these businesses: {', '.join(dict.fromkeys(names + traits))}",
        lambda model: model.position.revenue_model in names or set(traits) & set(model.company.traits),
    )


FROM_SEED = Scope("from seed on", lambda model: model.position.stage != "pre-seed")


@dataclass(frozen=True)
class Check:
    id: str
    title: str
    fix: str
    scope: Scope | None
    test: Callable[[Model], Verdict]

    def assess(self, model: Model) -> Item:
        if self.scope and not self.scope.applies(model):
            return self.skipped(self.scope.words)
        status, evidence, cells, needs_answer = self.test(model)
        return Item(
            id=self.id,
            title=self.title,
            status=status,
            evidence=evidence,
            cells=tuple(dict.fromkeys(cells))[:CITED_CELLS],
            fix=None if status == "pass" else self.fix,
            needs_answer=needs_answer,
        )

    def skipped(self, scope: str) -> Item:
        return Item(id=self.id, title=self.title, status="not_applicable", evidence=f"Applies only {scope}.")


def item(id: str, title: str, fix: str, scope: Scope | None = None) -> Callable[[Callable[[Model], Verdict]], Check]:
    return lambda test: Check(id, title, fix, scope, test)
