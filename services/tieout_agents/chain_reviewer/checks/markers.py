"""No new TODO or FIXME markers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from unidiff.patch import Line

from tieout_agents.chain_reviewer.checks.wording import BE, CHANGE, IN_CHANGE, IT, NOT, NOT_BE, THERE_IS, Check
from tieout_agents.chain_reviewer.evidence import Evidence, Unmet
from tieout_agents.chain_reviewer.evidence.changes import Change
from tieout_shared.display import cited, plural

WORD = r"`?(?:TO-?DO|FIX-?ME|XXX|HACK)`?'?s?"
MARKERS = rf"(?P<words>{WORD}(?:(?: ?/ ?|,? (?:or|and|nor) |, ){WORD})*)(?: (?:marker|comment|note|tag|item)s?)?"
ADDED = r"(?:added|introduced)"
IN_CODE = rf"(?:{IN_CHANGE}| (?:in|to|into) (?:the )?(?:(?:new |changed )?(?:code|files)|codebase))"
LONGEST_NOTE, MOST_COMPARED = 200, 50


def no_new_markers(match: re.Match[str], evidence: Evidence) -> str:
    marker, changes = marker_named(match), evidence.changes
    # A note that only moved is not new.
    removed = Counter(note for change in changes for _, note in notes_on(change.removed, marker))
    added = Counter(note for change in changes for _, note in notes_on(change.added, marker))
    moved, gone = removed & added, removed - added
    if new := [place for change in changes for place in new_markers(change, marker, moved, gone)]:
        raise Unmet(f"New marker at {cited(new)}.")
    return f"No new marker in {plural(sum(len(change.added) for change in changes), 'added line')}."


def no_markers(match: re.Match[str], evidence: Evidence) -> str:
    marker = marker_named(match)
    places = [
        f"{change.path}:{line.target_line_no}"
        for change in evidence.changes
        for hunk in change.hunks
        for line, _ in notes_on(hunk.target_lines(), marker)
    ]
    if places:
        raise Unmet(f"Marker at {cited(places)}. To allow old ones, say “no new TODOs”.")
    return "No marker on any line that the diff shows."


def marker_named(match: re.Match[str]) -> re.Pattern[str]:
    """In capitals anywhere; in small letters only where it opens a comment or a note."""
    words = "|".join(["TO-?DO", "FIX-?ME", *re.findall("XXX|HACK", match["words"].upper())])
    return re.compile(
        rf"\b(?:{words})[Ss]?\b|(?i:(?:#|//|/\*|<!--|--|@|^\s*\*)\s?\s?(?:{words})\b|\b(?:{words})(?:: |!?\())"
    )


def notes_on(lines: Iterable[Line], marker: re.Pattern[str]) -> Iterator[tuple[Line, str]]:
    """The words after each marker."""
    for line in lines:
        yield from ((line, " ".join(note.split()).strip(":")[:LONGEST_NOTE]) for note in marker.split(line.value)[1:])


def new_markers(change: Change, marker: re.Pattern[str], moved: Counter[str], gone: Counter[str]) -> Iterator[str]:
    """Each removed note accounts for one added note: itself, or a rewording in the same hunk."""
    for hunk in change.hunks:
        old = [note for _, note in notes_on((line for line in hunk if line.is_removed), marker)][:MOST_COMPARED]
        for line, note in notes_on((line for line in hunk if line.is_added), marker):
            if moved[note] > 0:
                moved[note] -= 1
            elif (original := next((was for was in old if gone[was] > 0 and is_edit(was, note)), None)) is not None:
                gone[original] -= 1
            else:
                yield f"{change.path}:{line.target_line_no}"


def is_edit(old: str, new: str) -> bool:
    shared = set(re.findall(r"\w{4,}", old.lower())) & set(re.findall(r"\w{4,}", new.lower()))
    return old in new or SequenceMatcher(None, old, new).ratio() >= (0.5 if shared else 0.75)


CHECKS = (
    Check(
        no_new_markers,
        rf"{THERE_IS}(?:no|zero) (?:new|added|additional|newly added) {MARKERS}"
        rf"(?: {BE}(?:{ADDED}|left(?: behind)?))?{IN_CODE}",
        rf"no {MARKERS} {BE}{ADDED}{IN_CODE}",
        rf"(?:new )?{MARKERS} {NOT_BE}{ADDED}{IN_CODE}",
        rf"{IT}(?:(?:adds?|introduces?) no|{NOT}(?:add|introduce)(?: any)?) (?:new )?{MARKERS}{IN_CODE}",
        rf"{CHANGE} (?:(?:has|contains) no|{NOT}(?:have|contain)(?: any)?|is free of) new {MARKERS}",
        rf"(?:new|added) (?:code|lines) (?:has|have|contains?) no {MARKERS}",
        rf"no {MARKERS} in (?:the )?(?:new|added) (?:code|lines)",
    ),
    Check(
        no_markers,
        rf"{THERE_IS}no (?:leftover |stray )?{MARKERS}(?:(?: {BE}left| remains?)? in {CHANGE})?",
        rf"{CHANGE} (?:(?:has|contains) no|{NOT}(?:have|contain)(?: any)?|is free of) {MARKERS}",
    ),
)
