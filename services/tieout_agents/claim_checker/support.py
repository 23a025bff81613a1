"""Whether a passage that the retriever found really states a claim."""

import re

from tieout_agents.claim_checker.deck.statements import Statement
from tieout_agents.claim_checker.language.dates import name_of, periods_in
from tieout_agents.claim_checker.language.figures import figures_in
from tieout_agents.claim_checker.language.reading import readings_of
from tieout_agents.claim_checker.language.words import topic_words
from tieout_contracts.audits.room import Claim, Passage
from tieout_contracts.base import Reply
from tieout_shared.sentences import sentences_in, tidied

LINE_END = re.compile(r"(?<=[.!?])\n|\n(?![a-z\d$])")
SHARED_WORDS = 0.5


def backed(claim: Claim, search: Reply) -> Claim:
    """The judge must find the passage relevant, and one sentence of it must give the figure for the same thing."""
    result = search.result or {}
    labels = {judgment["chunk_id"]: judgment["label"] for judgment in result.get("passage_judgments", ())}
    for passage in (p for p in result.get("passages", ()) if labels.get(p["chunk_id"]) == "CORRECT"):
        for sentence in (part for line in LINE_END.split(tidied(passage["text"])) for part in sentences_in(line)):
            if states(sentence, claim):
                found = Passage(file=passage["file"], page=passage["page"], text=sentence)
                return claim.model_copy(update={"status": "supported", "passage": found, "note": ""})
    return claim


def states(sentence: str, claim: Claim) -> bool:
    claimed = [
        figure
        for figure in figures_in(claim.text)
        if claim.figure in (None, claim.text[figure.start : figure.end].strip())
    ]
    given = figures_in(sentence)
    if not all(
        any(c.unit == g.unit and c.currency in (None, g.currency) and c.agrees_with(g.value) for g in given)
        for c in claimed
    ):
        return False
    periods = {name_of(dated.period) for dated in periods_in(sentence)}
    if claim.period and periods and claim.period not in periods:
        return False
    if claim.metric:
        # The sentence must give this figure for this metric, not merely mention both.
        readings = readings_of([Statement(claim.page, sentence, title="")], cover=sentence)
        return any(r.metric == claim.metric and claimed[0].agrees_with(r.figure.value) for r in readings)
    words = topic_words(claim.text)
    return bool(words) and len(words & topic_words(sentence)) >= SHARED_WORDS * len(words)
