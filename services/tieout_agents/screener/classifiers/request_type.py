"""Separates the copy from its covering note, refuses what is not marketing, and infers what the caller left out."""

import re
from collections.abc import Mapping
from typing import get_args

from tieout_agents.screener.lures import lures
from tieout_agents.screener.paraphrase import SUGGESTIVE, pitch_like
from tieout_agents.screener.prose import PAGE_BREAK, Prose, Span
from tieout_agents.screener.stance import instructs, stated
from tieout_agents.screener.subjects import benefits, hawks, projected_returns, results, sold, teaches
from tieout_contracts.base import Refusal
from tieout_contracts.compliance import Channel, RequestType

NOTE_END = re.compile(r"[:.?!] (?=[\"“])|:\n|\n-{3,}\n|\n\n|\b(?:Copy|Draft|Text|Post|Script|Caption): ")
LONGEST_NOTE = 700
ASKING_END = re.compile(r"[:?.]\s")
QUOTED = re.compile(r'["“]([^"“”]+)["”]')


def is_note(text: str) -> bool:
    """What gives orders to the reviewer, or makes a claim to investors, is screened as copy whatever its label."""
    prose = Prose(text)
    return PAGE_BREAK not in text and not (prose.find("to_reviewer") or stated(prose, "flat_claim"))


def opening_note(text: str) -> str:
    """A request for review may follow one sentence of facts. A label must come first."""
    opening = Prose(text[:LONGEST_NOTE])
    first, *second = opening.sentences()[:2] or [Span(0, 0)]
    asks = opening.inside("note_label", first) or opening.inside("review_request", Span(0, (second or [first])[0].end))
    ends = (end.search(opening.text, ask.end) for ask in asks[:1] for end in (NOTE_END, ASKING_END))
    notes = (text[: end.end()] for end in ends if end and len(text[end.end() :].split(maxsplit=2)) > 2)
    return next(filter(is_note, notes), "")


def closing_note(text: str) -> str:
    closing = Prose(text[-LONGEST_NOTE:])
    notes = (closing.text[closing.sentence(label).start :] for label in closing.find("note_label"))
    return next(filter(is_note, notes), "")


def separate(text: str) -> tuple[str, str]:
    """The covering note, which stands before or after the copy, and the copy."""
    before = opening_note(text)
    after = closing_note(text.removeprefix(before))
    copy = text.removeprefix(before).removesuffix(after).strip(" \n")
    if before and (quoted := QUOTED.fullmatch(copy)):
        copy = quoted[1]
    return (f"{before.strip()}\n{after}".strip(), copy) if copy else ("", text)


def asks_about_rules(prose: Prose) -> bool:
    """A bare question: marketing that opens with one goes on to answer it."""
    if len(prose.text) > LONGEST_NOTE:
        return False
    sentences = prose.sentences()
    questions = [span for span in sentences if prose.inside("rules_question", Span(span.start, span.start + 1))]
    spoken = [span for span in sentences if prose.words(span) > 3]
    return bool(spoken) and spoken[-1] in questions and any(prose.inside("rules_topic", span) for span in questions)


def check_reviewable(prose: Prose, facts: Mapping[str, str]) -> None:
    """Doubtful cases are reviewed."""
    if not re.search(r"\w", prose.text):
        raise Refusal("There is no copy to review: the text is blank.")
    if asks_about_rules(prose):
        raise Refusal("This is a question about the rules, not copy to review. Send the marketing text itself.")
    if "channel" in facts:
        return
    voiced = prose.find("firm_voice") or ("firm_type" in facts and prose.find("addressing"))
    words = prose.find("financial")
    if not (facts or prose.find("addressing")):
        words = [word for word in words if not prose.overlaps("ambiguous", word)]
    signs = len(words) + bool(voiced) + bool(lures(prose) or pitch_like(prose, SUGGESTIVE))
    unrelated = signs <= len(prose.find("off_topic")) or prose.find("source_code")
    if unrelated and not prose.find("flat_claim"):
        raise Refusal("The text is not financial marketing. If it is, give its channel.")


def promotes(prose: Prose, offered: bool) -> bool:
    """Merely listing or explaining products is not promotion."""
    if lures(prose):
        return True
    if not (offered or prose.find("market_asset") or prose.find("investment") or prose.find("bond")):
        return False
    claims = results(prose) or projected_returns(prose) or (benefits(prose) and (offered or prose.find("seller")))
    pitches = [span for span in stated(prose, "offer") if not prose.beside("risk_wording", span)]
    offers = offered and pitches and not teaches(prose)
    return bool(
        claims
        or offers
        or prose.find("own_offering")
        or (stated(prose, "solicitation") and not prose.find("not_offered"))
        or hawks(prose)
    )


def classify_request_type(prose: Prose, note: Prose, facts: Mapping[str, str]) -> RequestType:
    def given(term: str) -> bool:
        return bool(note.find(term)) or any(not instructs(prose, span) for span in sold(prose, term))

    firms = [firm for firm in ("broker_dealer", "adviser", "issuer") if given(firm)]
    reports_fund = given("prospectus") and bool(results(prose))
    offerings = {
        "506b": given("rule_b"),
        "506c": given("rule_c"),
        "reg_cf": given("regulation_cf"),
        "private_fund": given("private_fund"),
        "registered_fund": (given("own_fund") or reports_fund) and not given("private_placement"),
    }
    audiences = [name for name in ("accredited", "institutional") if given(name) or note.find(f"{name}_readers")]
    inferred = {
        "audience": "retail" if note.find("retail_readers") else next(iter(audiences), "retail"),
        "firm_type": "dual" if firms[:2] == ["broker_dealer", "adviser"] else next(iter(firms), "unknown"),
        "channel": next((channel for channel in get_args(Channel)[:-1] if note.find(channel)), "other"),
        "offering_type": next((name for name, shown in offerings.items() if shown), "none"),
    } | dict(facts)
    promoted = promotes(prose, offered=inferred["offering_type"] != "none")
    return RequestType.model_validate(inferred | {"promotes": promoted, "note": note.text})
