from collections.abc import Iterator

from tieout_agents.claim_checker.claims import books_of, claims_in, statements_of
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
from tieout_contracts.base import Json, Message, Refusal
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
    room = RoomSorted(company=request.company, files=files, children=())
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
    books, claims, children = None, list[Claim](), dict[int, Json]()
    if EXTRACT in replies and (result := replies[EXTRACT].result):
        [model] = room.taken_for("model")
        books = books_of(Inputs.model_validate(result), open_workbook(model, run), room.company, run.as_of)
        children[REVIEW] = {
            "kind": "review",
            "model": model.to_json(),
            "company": room.company.to_json(),
            "inputs": result,
        }
    for deck in room.taken_for("deck"):
        document = open_document(deck, run)
        claims += claims_in(statements_of(deck.name, run.read(deck)), deck.name, books)
        claims += list(claims_to_substantiate(replies[COMPLY], deck.name, claims))
        if pictures := document.scanned_pages:
            missing.append(
                f"These pages of {deck.name} are pictures, and were not read: {', '.join(map(str, pictures))}."
            )
        if books:
            children[REVIEW]["deck"] = [figure.to_json() for figure in deck_figures(claims)]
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
