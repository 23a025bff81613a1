"""The public Python API stays compatible."""

import re
from collections import Counter
from collections.abc import Iterable

from tieout_agents.chain_reviewer.checks.wording import BE, IT, NOT, NOT_BE, STAYS, THE, THERE_IS, Check, Undecided
from tieout_agents.chain_reviewer.evidence import Evidence, Unmet
from tieout_agents.chain_reviewer.evidence.changes import Change, is_code, is_test
from tieout_agents.chain_reviewer.evidence.kinds import SOURCES
from tieout_contracts.audits.accept import AFTER, BEFORE, LONE_SOURCE
from tieout_shared.display import cited
lazy from tieout_agents.chain_reviewer.checks.signatures import breaking_changes

SIGNATURES = r"(?:function |method )?signatures"
# A bare "API" may be one served over HTTP, which sources do not show.
API = rf"{THE}(?:existing )?(?:public (?:Python )?|Python (?:public )?)(?:API surface|APIs?|interfaces?|{SIGNATURES})"
BACKWARD = r"(?:backwards?[ -])?"
COMPATIBILITY = rf"(?:{API} {BACKWARD}compatibility|{BACKWARD}compatibility (?:of|with|for) {API})"


def compatible(match: re.Match[str], evidence: Evidence) -> str:
    return compare(match, evidence, both_ways=False)


def unchanged(match: re.Match[str], evidence: Evidence) -> str:
    return compare(match, evidence, both_ways=True)


def compare(match: re.Match[str], evidence: Evidence, *, both_ways: bool) -> str:
    evidence.check_whole(SOURCES)
    before, after = evidence.sources[BEFORE], evidence.sources[AFTER]
    if not evidence.shows_changes:
        raise Unmet("The evidence has no sources from before and after the change.")
    changes = [c for c in evidence.changes if any(is_code(path) and not is_test(path) for path in c.paths)]
    python = [change for change in changes if any(path.endswith(".py") for path in change.paths)]
    if unseen := [change.path for change in python if not is_shown(change, before, after)]:
        raise Unmet(f"The evidence needs the sources of {cited(unseen)} from before and after the change.")
    if faults := breaking_changes(before, after):
        raise Unmet(f"Breaking: {cited(faults)}.")
    if both_ways and (additions := breaking_changes(after, before)):
        raise Unmet(f"Not the same: {cited([addition.partition(' ')[0] for addition in additions])}.")
    if (others := [c.path for c in changes if c not in python]) and "python" not in match[0].lower():
        raise Undecided(f"Only Python is compared, and {cited(others)} changed too. Say “public Python API”.")
    return "Every public Python name and signature still works." if python else "No Python module changed."


def is_shown(change: Change, before: dict[str, bytes], after: dict[str, bytes]) -> bool:
    """Whether the sources are of this change. They may start below the diff's root, or be one file alone."""

    def lines_at(path: str, sources: dict[str, bytes]) -> Counter[str]:
        names = [name for name in sources if is_source_of(path, name)]
        code = sources[max(names, key=len)].decode(errors="replace") if names else ""
        return counted_lines(code.split("\n"))

    expected = lines_at(change.old or change.path, before) + counted_lines(line.value for line in change.added)
    expected.subtract(counted_lines(line.value for line in change.removed))
    is_there = change.old is None or any(is_source_of(change.old, name) for name in before)
    return is_there and expected == lines_at(change.path, after)


def is_source_of(path: str, name: str) -> bool:
    return f"/{path}".endswith(f"/{name}") or name == LONE_SOURCE


def counted_lines(lines: Iterable[str]) -> Counter[str]:
    return Counter(filter(None, (line.strip().lstrip("\ufeff") for line in lines)))


CHECKS = (
    Check(
        compatible,
        rf"{API} {STAYS}(?:fully )?(?:{BACKWARD}compatible|intact|preserved)",
        rf"{API} (?:{NOT_BE}broken|{NOT}break|has no breaking changes)",
        rf"{THERE_IS}no (?:breaking|{BACKWARD}incompatible) changes? (?:{BE}(?:made|introduced) )?(?:to|in|of) {API}",
        rf"{THERE_IS}no (?:breaking {API} changes?|{API} (?:breaks|breakages?))",
        rf"{IT}{NOT}break {API}",
        rf"{IT}(?:keeps?|leaves?) {API} {BACKWARD}compatible",
        rf"{IT}(?:keeps?|preserves?|maintains?) {COMPATIBILITY}",
        rf"{COMPATIBILITY} {BE}(?:kept|preserved|maintained)",
    ),
    Check(
        unchanged,
        rf"{API} (?:{STAYS}(?:unchanged|the same)|{NOT_BE}changed|{NOT}change)",
        rf"{THERE_IS}no (?:changes? (?:to|in) {API}|{API} changes?)",
        rf"no {API} {BE}(?:removed or )?changed",
        rf"{IT}{NOT}(?:change|alter|modify) {API}",
    ),
)
