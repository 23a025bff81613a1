from collections.abc import Iterator

from tieout_agents.claim_checker.claims import books_of, claims_in, statements_of, unstated_scale
from tieout_agents.claim_checker.sorting import sort_files
from tieout_agents.claim_checker.substantiation import claims_to_substantiate
from tieout_agents.claim_checker.support import backed
from tieout_contracts.audits.review import DeckFigure
from tieout_contracts.audits.room import (
    COMPLY,
    EXTRACT,
    FIRST_SEARCH,
    REVIEW,
    Claim,
    ClaimsChecked,
    ClaimsTied,
    RoomRead,
    RoomRequest,
    RoomResult,
    RoomSearched,
    RoomSorted,
)
from tieout_contracts.base import FileRef, Json, Message, Refusal
from tieout_contracts.events import ChildRequested, Finished
from tieout_contracts.inputs import Inputs
from tieout_shared.agent import Agent, Run
from tieout_shared.documents import open_document
from tieout_shared.workbook import open_workbook

MOST_SEARCHES = 100
ORDER = ("differs", "unsupported", "supported", "agrees")


def started(children: dict[int, Json], run: Run) -> Iterator[ChildRequested]:
    for index, request in children.items():
        yield ChildRequested(index=index, request=request | {"claude": run.event.claude})


def open_room(request: RoomRequest, run: Run) -> Iterator[Message]:
    files, question = sort_files(request, run)
    if question:
        yield Finished(outcome="needs_input", result=RoomResult(files=files, question=question).to_json())
        return
    room = RoomSorted(company=request.company, scale=request.scale, files=files, children=())
    children: dict[int, Json] = {}
    for model in room.taken_for("model"):
        children[EXTRACT] = {"kind": "extract", "model": model.to_json()}
    for deck in room.taken_for("deck"):
        children[COMPLY] = {"kind": "comply", "document": deck.to_json(), "firm_type": "issuer", "channel": "pitchbook"}
    if not children:
        raise Refusal(" ".join(["The room holds neither a model nor a deck.", *unread(room)]))
    yield room.model_copy(update={"children": tuple(children)})
    yield from started(children, run)


def unread(room: RoomSorted) -> list[str]:
    return [filed.why for filed in room.files if filed.role == "unread"]


def tie_claims(message: RoomRead, run: Run) -> Iterator[Message]:
    room, replies = message.room, message.replies
    missing = unread(room) + [f"No {role} was found." for role in ("model", "deck") if not room.taken_for(role)]
    missing += [reply.error for reply in replies.values() if reply.error]
    inputs = replies[EXTRACT].result if EXTRACT in replies else None
    claims, children = list[Claim](), dict[int, Json]()
    for deck in room.taken_for("deck"):
        claims, gaps = deck_claims(deck, room, inputs, run)
        claims += list(claims_to_substantiate(replies[COMPLY], deck.name, claims))
        missing += gaps
    for model in room.taken_for("model") if inputs else ():
        figures = [figure.to_json() for figure in deck_figures(claims)] if room.taken_for("deck") else None
        facts = {"company": room.company.to_json(), "scale": room.scale, "inputs": inputs, "deck": figures}
        children[REVIEW] = {"kind": "review", "model": model.to_json()} | facts
    documents = [file.to_json() for file in room.taken_for("supporting")]
    open_claims = {n: claim.text for n, claim in enumerate(claims) if claim.status == "unsupported" and documents}
    questions = list(dict.fromkeys(open_claims.values()))
    indexes = {text: index for index, text in enumerate(questions[:MOST_SEARCHES], FIRST_SEARCH)}
    if len(questions) > MOST_SEARCHES:
        missing.append(f"Only the first {MOST_SEARCHES} open claims were looked for in the other documents.")
    children |= {
        index: {"kind": "find", "question": f"Does any document state: {text}", "documents": documents}
        for text, index in indexes.items()
    }
    searches = {n: indexes[text] for n, text in open_claims.items() if text in indexes}
    yield ClaimsTied(claims=tuple(claims), searches=searches, missing=tuple(missing), children=tuple(children))
    yield from started(children, run)


def deck_claims(deck: FileRef, room: RoomSorted, inputs: Json | None, run: Run) -> tuple[list[Claim], list[str]]:
    """The claims, and what could not be checked."""
    statements, gaps = statements_of(deck.name, run.read(deck)), []

    def tied_at(scale: float | None) -> list[Claim]:
        if not inputs:
            return claims_in(statements, deck.name, None)
        workbook = open_workbook(room.taken_for("model")[0], run)
        return claims_in(statements, deck.name, books_of(Inputs(**inputs), workbook, room.company, run.as_of, scale))

    claims = tied_at(room.scale)
    if inputs and inputs["scale"] == 1 and not room.scale and (scale := unstated_scale(claims)):
        claims = tied_at(scale)
        gaps.append(f"The model states no scale, and was read at {scale:,.0f} to fit the deck. Confirm with --scale.")
    if pictures := ", ".join(map(str, open_document(deck, run).scanned_pages)):
        gaps.append(f"These pages of {deck.name} are pictures, and were not read: {pictures}.")
    return claims, gaps


def deck_figures(claims: list[Claim]) -> Iterator[DeckFigure]:
    for claim in claims:
        if claim.claimed is not None and claim.found is not None:
            agrees = claim.status == "agrees"
            yield DeckFigure(text=claim.text, claimed=claim.claimed, found=claim.found, cell=claim.cell, agrees=agrees)


def check_claims(message: RoomSearched, run: Run) -> Iterator[ClaimsChecked]:
    tied, replies = message.tied, message.replies
    claims = [
        backed(claim, replies[tied.searches[n]]) if n in tied.searches else claim for n, claim in enumerate(tied.claims)
    ]
    missing = [*tied.missing, *(reply.error for reply in replies.values() if reply.error)]
    if REVIEW in replies and replies[REVIEW].outcome not in ("passed", "failed"):
        missing.append("The model may have been misread, so no claim is tied to it. See the review's stop gate.")
        untied = {"status": "unsupported", "found": None, "cell": None, "cells": (), "note": "The stop gate holds."}
        claims = [claim if claim.found is None else claim.model_copy(update=untied) for claim in claims]
    claims.sort(key=lambda claim: (ORDER.index(claim.status), claim.page))
    yield ClaimsChecked(claims=tuple(claims), missing=tuple(dict.fromkeys(missing)), children=())


AGENT: Agent = {RoomRequest: open_room, RoomRead: tie_claims, RoomSearched: check_claims}
