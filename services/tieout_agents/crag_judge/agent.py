from collections import Counter
from collections.abc import Iterator, Sequence

from tieout_agents.crag_judge.claude_labels import labelled_by_claude
from tieout_agents.crag_judge.labels import labelled
from tieout_agents.crag_judge.rewriting import rewrite
from tieout_contracts.audits.find import PassagesJudged, PassagesRetrieved, SearchAttempt
from tieout_contracts.audits.judge import EvidenceVerdict, GivenPassage, JudgeRequest, JudgeResult
from tieout_contracts.events import Finished
from tieout_shared import claude
from tieout_shared.agent import Agent, Run
from tieout_shared.evidence.matching import match
from tieout_shared.evidence.question import read_question


def verdict_of(correct: int, partial: int) -> EvidenceVerdict:
    if correct and correct + partial >= 2:
        return "SUFFICIENT"
    return "RETRY_WITH_REWRITE" if correct or partial >= 2 else "INSUFFICIENT"


def judged(asked: str, passages: Sequence[GivenPassage], tried: Sequence[str], run: Run) -> JudgeResult:
    question = read_question(asked)
    matches = [match(question, passage.text, passage.company) for passage in passages]
    judgments, by_claude, notice = labelled(question, passages, matches), False, None
    if passages and run.event.claude:
        try:
            judgments, by_claude = labelled_by_claude(asked, passages, run), True
        except claude.ClaudeUnavailable as cause:
            notice = str(cause)
    labels = Counter(judgment.label for judgment in judgments)
    verdict = verdict_of(labels["CORRECT"], labels["PARTIAL"])
    retry = rewrite(question, matches, bool(labels["CORRECT"]), tried) if verdict == "RETRY_WITH_REWRITE" else None
    return JudgeResult(
        passage_judgments=tuple(judgments),
        verdict=verdict,
        rewrite_query=retry.query if retry else None,
        rewrite_reason=retry.reason if retry else None,
        labelled_by="claude" if by_claude else "code",
        notice=notice,
    )


def judge(request: JudgeRequest, run: Run) -> Iterator[Finished]:
    result = judged(request.question, request.passages, [request.question], run)
    yield Finished.judging(result, passed=result.verdict == "SUFFICIENT")


def judge_attempt(message: PassagesRetrieved, run: Run) -> Iterator[PassagesJudged]:
    tried = [message.query, *(attempt.query for attempt in message.earlier)]
    result = judged(message.request.question, message.passages, tried, run)
    attempt = SearchAttempt(query=message.query, passages=message.passages, **dict(result))
    yield PassagesJudged(request=message.request, attempts=(*message.earlier, attempt))


AGENT: Agent = {JudgeRequest: judge, PassagesRetrieved: judge_attempt}
