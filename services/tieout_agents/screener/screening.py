"""The screen by rules: classify the piece, then run the analyzers that are due."""

from collections.abc import Iterable, Mapping

from tieout_agents.screener.analyzers import ANALYZERS
from tieout_agents.screener.analyzers.recordkeeping import analyze_recordkeeping
from tieout_agents.screener.analyzers.standards import overall_impression
from tieout_agents.screener.claims import checkable_claims
from tieout_agents.screener.classifiers.assets import classify_asset_class
from tieout_agents.screener.classifiers.content import classify_content_complexity
from tieout_agents.screener.classifiers.request_type import check_reviewable, classify_request_type, separate
from tieout_agents.screener.piece import Fault, Piece
from tieout_agents.screener.prose import Prose
from tieout_agents.screener.rulebook import finding
from tieout_contracts.compliance import AnalyzerReport, CopyAnalyses, CopyFinding

STANDARDS = "analyze_communications_standards"


def classified(text: str, facts: Mapping[str, str]) -> Piece:
    note, prose = map(Prose, separate(text))
    check_reviewable(prose, facts)
    request = classify_request_type(prose, note, facts)
    return Piece(prose, note, request, classify_asset_class(prose, note, request))


def findings(faults: Iterable[Fault], piece: Piece) -> tuple[CopyFinding, ...]:
    """Several matches in one sentence make one finding."""
    return tuple(dict.fromkeys(found for fault in faults if (found := finding(fault, piece))))


def analyzed(piece: Piece) -> CopyAnalyses:
    analyses = CopyAnalyses(
        classify_request_type=piece.request,
        classify_content_complexity=classify_content_complexity(piece.prose, piece.note),
        classify_asset_class=piece.assets,
        analyze_recordkeeping=analyze_recordkeeping(piece),
    )
    found = {
        name: findings((fault for check in analyzer.checks for fault in check(piece)), piece)
        for name, analyzer in ANALYZERS.items()
        if name in analyses.due()
    }
    if all(each.severity == "LOW" for report in found.values() for each in report):
        found[STANDARDS] += findings(overall_impression(piece), piece)
    claims = {STANDARDS: checkable_claims(piece.prose)}
    reports = {name: AnalyzerReport(findings=found[name], claims=claims.get(name, ())) for name in found}
    return analyses.model_copy(update=reports)
