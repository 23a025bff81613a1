"""Which files changed, and which exist."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from tieout_agents.chain_reviewer.checks.paths import PATHS, is_at, may_be_at, paths_in
from tieout_agents.chain_reviewer.checks.wording import (
    BE,
    CHANGE,
    IN_CHANGE,
    IT,
    MUST,
    NOT,
    NOT_BE,
    STAYS,
    THE,
    THERE_IS,
    Bound,
    Check,
    Undecided,
    bound,
)
from tieout_agents.chain_reviewer.evidence import Evidence, Unmet
from tieout_agents.chain_reviewer.evidence.changes import DATA_SUFFIXES, PROSE_SUFFIXES, Change
from tieout_contracts.audits.accept import AFTER
from tieout_shared.display import cited, plural

CODE_SUFFIXES = {".py", ".js", ".jsx", ".ts", ".tsx", ".go", ".rs", ".java", ".c", ".h", ".cpp", ".rb", ".sh", ".sql"}
USUAL_FOLDERS = {"src", "lib", "app", "test", "tests", "docs", ".github"}
CHANGED = r"(?:changed|modified|touched|edited|updated|altered)"
NOTHING = r"(?:no files?|nothing)"
CHANGES = r"(?:changes?|modify|modifies|touch(?:es)?|edits?|updates?|alters?)"


def only_changed(match: re.Match[str], evidence: Evidence) -> str:
    allowed, paths = paths_in(match), changed_paths(evidence)
    if outside := [path for path in paths if not any(is_at(path, wanted) for wanted in allowed)]:
        raise Unmet(f"Also changed: {cited(outside)}.")
    if not paths:
        raise Unmet("Nothing changed.")
    return f"{plural(len(paths), 'file')} changed, all within {cited(allowed)}."


def untouched(match: re.Match[str], evidence: Evidence) -> str:
    guarded, paths = paths_in(match), changed_paths(evidence)
    if touched := [path for path in paths if any(may_be_at(path, wanted) for wanted in guarded)]:
        raise Unmet(f"Changed: {cited(touched)}.")
    # No diff lists a function or "CI/CD" either, so its silence proves nothing about them.
    for wanted in guarded:
        is_file = PurePosixPath(wanted).suffix in CODE_SUFFIXES | PROSE_SUFFIXES | DATA_SUFFIXES
        is_in_folder = wanted.partition("/")[0] in USUAL_FOLDERS | {path.partition("/")[0] for path in paths}
        if not (is_file or is_in_folder or wanted.endswith("/") or "*" in wanted or re.fullmatch(r"\.?\w+", wanted)):
            raise Undecided(f"{wanted} may not be a path. End a folder with a slash.")
    return f"None of {plural(len(paths), 'changed file')} is in {cited(guarded)}."


def each_was(verb: str, happened: Callable[[Change], bool]) -> Callable[[re.Match[str], Evidence], str]:
    def check(match: re.Match[str], evidence: Evidence) -> str:
        is_there = last_seen(evidence)
        paths = [change.path for change in evidence.changes if is_there[change.path] and happened(change)]
        return f"{verb.capitalize()}: {cited(find_each(match, paths, f'was not {verb}'))}."

    return check


def deleted(match: re.Match[str], evidence: Evidence) -> str:
    gone = [path for path, exists in last_seen(evidence).items() if not exists]
    if not set(paths_in(match)) <= set(gone) and any(
        is_at(path, wanted) for path in gone for wanted in paths_in(match)
    ):
        raise Undecided("A diff does not show that nothing is left. Name each file.")
    return f"Deleted: {cited(find_each(match, gone, 'was not deleted'))}."


def exists(match: re.Match[str], evidence: Evidence) -> str:
    known = dict.fromkeys([*evidence.names, *evidence.sources[AFTER]], True)
    known |= last_seen(evidence) if evidence.shows_changes else {}
    paths = [path for path, is_there in known.items() if is_there]
    return f"In the evidence: {cited(find_each(match, paths, 'is not in the evidence'))}."


def find_each(match: re.Match[str], paths: list[str], otherwise: str) -> list[str]:
    if re.search(r" n?or |\*", match["paths"], re.IGNORECASE):
        raise Undecided("Name each file that is meant, joined by “and”.")
    found = []
    for wanted in paths_in(match):
        if not (path := next((path for path in paths if is_at(path, wanted)), None)):
            near = next((f" For {path}, give its whole path." for path in paths if may_be_at(path, wanted)), "")
            raise Unmet(f"{wanted} {otherwise}.{near}")
        found.append(path)
    return found


def few_files(match: re.Match[str], evidence: Evidence) -> str:
    count = len({change.path for change in evidence.diff})
    if not Bound.of(match).holds(count):
        raise Unmet(f"{plural(count, 'file')} changed.")
    return f"{plural(count, 'file')} changed."


def changed_paths(evidence: Evidence) -> list[str]:
    return list(dict.fromkeys(path for change in evidence.diff for path in change.paths))


def last_seen(evidence: Evidence) -> dict[str, bool]:
    """Whether each path exists after the last change to it."""
    return {path: path == change.new for change in evidence.changes for path in change.paths}


CHECKS = (
    Check(
        only_changed,
        rf"only {PATHS} (?:{BE}|may be ){CHANGED}{IN_CHANGE}",
        rf"only {PATHS} (?:may |{MUST} )?changes?",
        rf"(?:{IT}|{THE}changes )(?:{MUST} )?(?:only {CHANGES}|{CHANGES} only) {PATHS}",
        rf"(?:(?:all )?{THE}(?:changes|edits|modifications)|{CHANGE}) {STAYS}"
        rf"(?:(?:limited|confined|restricted) to|only (?:in|to)|within|inside) {PATHS}",
        rf"{NOTHING} (?:outside(?: of)?|other than|except) {PATHS} {BE}{CHANGED}",
        rf"(?:{THERE_IS}no changes|{NOTHING} {BE}{CHANGED}) (?:outside(?: of)?|except(?: to)?) {PATHS}",
        rf"{IT}{NOT}{CHANGES} (?:any files?|files|anything) outside(?: of)? {PATHS}",
    ),
    Check(
        untouched,
        rf"{PATHS} (?:{NOT_BE}{CHANGED}|(?:{STAYS}|{BE}left )(?:unchanged|untouched|unmodified)"
        rf"|{NOT}change){IN_CHANGE}",
        rf"{THERE_IS}no (?:changes?|edits|modifications) (?:{BE}made )?(?:to|in|under) {PATHS}",
        rf"{NOTHING} (?:in|under) {PATHS} {BE}{CHANGED}",
        rf"{IT}{NOT}{CHANGES} {PATHS}",
    ),
    Check(
        each_was("changed", lambda change: change.alters_content),
        rf"{PATHS} {BE}(?:{CHANGED}{IN_CHANGE}|(?:included )?in {CHANGE})",
        rf"{IT}(?:{CHANGES}|includes (?:a change|changes) to) {PATHS}",
    ),
    Check(
        each_was("added", lambda change: change.old is None),
        rf"(?:a new )?{PATHS} {BE}(?:added|created){IN_CHANGE}",
        rf"{IT}(?:adds?|creates?) (?:a (?:new )?)?{PATHS}",
    ),
    Check(deleted, rf"{PATHS} {BE}(?:deleted|removed){IN_CHANGE}", rf"{IT}(?:deletes?|removes?) {PATHS}"),
    Check(exists, rf"(?:an? )?{PATHS} (?:(?:{MUST} )?exists?|{BE}present)", rf"there is an? {PATHS}"),
    Check(few_files, rf"{bound()} files? {BE}{CHANGED}", rf"{IT}{CHANGES} {bound()} files?"),
)
