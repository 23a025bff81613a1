"""Decides which file in a room is the model, and which the deck."""

import re
from pathlib import PurePath
from typing import NamedTuple

from tieout_contracts.audits.room import Filed, RoomRequest
from tieout_contracts.base import FileRef, Refusal
from tieout_shared.agent import Run
from tieout_shared.documents import open_document, reader_for
from tieout_shared.layout import layout_of
from tieout_shared.vocabulary import meanings
from tieout_shared.workbook import open_workbook

SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".csv", ".tsv"}
NO_TEXT = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".mp4", ".mov", ".toml"}
MODEL_LINES = {"revenue", "mrr", "arr", "opex", "net_income", "cash"}
DECK_NAME = re.compile(r"deck|pitch|slides|presentation", re.IGNORECASE)
MOST_WORDS_ON_A_SLIDE = 150


class Candidate(NamedTuple):
    filed: Filed
    """What it is if it is not chosen."""
    role: str = ""
    strength: int = 0
    why: str = ""


def sort_files(request: RoomRequest, run: Run) -> tuple[tuple[Filed, ...], str | None]:
    """Each file's role, and the question to ask if two could fill one."""
    candidates = [examined(file, run) for file in dict.fromkeys(request.documents)]
    files = {candidate.filed.file: candidate.filed for candidate in candidates}
    for role, named in (("model", request.model_name), ("deck", request.deck_name)):
        best = strongest([c for c in candidates if c.role == role])
        if named:
            best = [c._replace(why="You named it.") for c in candidates if c.filed.file.name == named]
            if not best:
                raise Refusal(f"{named} is not among the room's files.")
        if len(best) > 1:
            names = " or ".join(candidate.filed.file.name for candidate in best)
            return tuple(files.values()), f"Which is the {role}: {names}? Name it with --{role}."
        if best and best[0].filed.role != "unread":
            file, why = best[0].filed.file, best[0].why
            files |= {
                copy: Filed(file=copy, role="other", why=f"A copy of the {role}, which cannot back itself.")
                for copy in files
                if role == "deck" and files[copy].role == "supporting" and is_copy(copy, file)
            }
            files[file] = Filed.model_validate({"file": file, "role": role, "why": why})
    return tuple(files.values()), None


def is_copy(one: FileRef, other: FileRef) -> bool:
    return one.digest == other.digest or PurePath(one.name).stem == PurePath(other.name).stem


def strongest(candidates: list[Candidate]) -> list[Candidate]:
    most = max((candidate.strength for candidate in candidates), default=0)
    return [candidate for candidate in candidates if candidate.strength == most]


def examined(file: FileRef, run: Run) -> Candidate:
    suffix = PurePath(file.name).suffix.lower()
    if suffix in NO_TEXT:
        return Candidate(Filed(file=file, role="other", why="Not a document."))
    try:
        return as_model(file, run) if suffix in SPREADSHEETS else as_deck(file, run)
    except Refusal as refusal:
        return Candidate(Filed(file=file, role="unread", why=str(refusal)))


def as_model(file: FileRef, run: Run) -> Candidate:
    labels = {line.label for line in layout_of(open_workbook(file, run)).lines}
    lines = sorted(MODEL_LINES & {name for label in labels for name in meanings("series", label)})
    otherwise = Filed(file=file, role="other", why="A spreadsheet that is not the model; it is not searched.")
    why = f"It has these over time: {', '.join(lines).replace('_', ' ')}." if lines else "The only spreadsheet."
    return Candidate(otherwise, "model", min(len(lines), 2), why)


def as_deck(file: FileRef, run: Run) -> Candidate:
    pages, reader = open_document(file, run).pages, reader_for(file.name, run.read(file))
    otherwise = Filed(file=file, role="supporting", why="Searched for claims that the model does not settle.")
    is_slides, is_named = reader == "slides", bool(DECK_NAME.search(file.name))
    is_sparse = sum(len(page.text.split()) for page in pages) <= MOST_WORDS_ON_A_SLIDE * len(pages)
    if not (is_slides or (reader == "pdf" and (is_named or is_sparse))):
        return Candidate(otherwise)
    why = "It is a presentation." if is_slides else "Its name says so." if is_named else "Its pages read like slides."
    return Candidate(otherwise, "deck", 4 * is_named + 2 * is_slides + (len(pages) > 2), why)
