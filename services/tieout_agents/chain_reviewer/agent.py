from collections.abc import Iterator

from tieout_agents.chain_reviewer.deciding import decide
from tieout_agents.chain_reviewer.evidence import Evidence
from tieout_agents.chain_reviewer.second_opinion import second_opinions
from tieout_contracts.audits.accept import AcceptRequest, AcceptResult, CriterionResult
from tieout_contracts.events import Finished
from tieout_shared.agent import Agent, Run
from tieout_shared.display import cited

NO_EVIDENCE = "no handoff evidence found"


def review(request: AcceptRequest, run: Run) -> Iterator[Finished]:
    evidence = Evidence.of([(file.name, run.read(file)) for file in request.evidence], request.unreadable)
    if evidence.is_empty:
        rows = [CriterionResult(criterion=text, passed=False, feedback=NO_EVIDENCE) for text in request.criteria]
    else:
        decisions = [decide(criterion, evidence) for criterion in request.criteria]
        undecided = [decision.result for decision in decisions if decision.is_open]
        opinions = second_opinions(undecided, evidence, run) if undecided and run.event.claude else {}
        rows = [opinions.get(decision.result.criterion, decision.result) for decision in decisions]
    result = conclusion(rows, evidence)
    yield Finished.judging(result, passed=result.verdict == "approved")


def conclusion(rows: list[CriterionResult], evidence: Evidence) -> AcceptResult:
    failed = [row for row in rows if not row.passed]
    tally = f"{len(rows) - len(failed)} of {len(rows)} criteria met."
    unread = f" Could not read {cited(list(evidence.unreadable))}." if evidence.unreadable else ""
    follow_ups = [f"Supply a readable {name}." for name in evidence.unreadable]
    if evidence.is_empty:
        follow_ups = follow_ups or ["Supply the evidence of the hand-off."]
        summary = f"Rejected: {NO_EVIDENCE}.{unread}"
        return AcceptResult(verdict="rejected", criteria=tuple(rows), summary=summary, follow_ups=tuple(follow_ups))
    return AcceptResult(
        verdict="needs_changes" if failed else "approved",
        criteria=tuple(rows),
        summary=f"{'Needs changes' if failed else 'Approved'}: {tally}{unread}",
        follow_ups=(*(f"{row.criterion}: {row.feedback}" for row in failed), *follow_ups),
    )


AGENT: Agent = {AcceptRequest: review}
