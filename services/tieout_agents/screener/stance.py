"""Whether the copy means the words that it uses: negation and its scope, hedges, questions and quoted warnings."""

from collections.abc import Iterator

from tieout_agents.screener.prose import Prose, Span

WARNING_REACH = 500
"""A heading such as "Signs of fraud:" governs the list that follows it for this many characters."""


def governed(prose: Prose, operator: Span, span: Span) -> bool:
    """A negation or hedge reaches to the end of its clause, and over the commas of a list joined by "or"."""
    between = Span(operator.end, span.start)
    if prose.inside("clause_break", between):
        return False
    if "," not in prose.quote(between) or prose.overlaps("disclaiming", operator):
        return True
    return bool(prose.inside("alternative", Span(between.start, prose.sentence(span).end)))


def under(prose: Prose, term: str, span: Span) -> list[Span]:
    """The operators in whose scope the span stands, or which stand among its words."""
    before = prose.inside(term, Span(prose.sentence(span).start, span.start))
    among = [operator for gap in span.gaps for operator in prose.inside(term, gap)]
    return among + [operator for operator in before if operator.end <= span.start and governed(prose, operator, span)]


def negations(prose: Prose, span: Span) -> list[Span]:
    return [found for found in under(prose, "negator", span) if not prose.overlaps("false_negator", found)]


def denied(prose: Prose, span: Span) -> bool:
    after = prose.inside("dismissal", Span(span.end, prose.sentence(span).end))
    dismissed = any(prose.words(Span(span.end, found.start)) <= 2 for found in after)
    return dismissed or prose.precedes("bare_no", span, 0) or bool(negations(prose, span))


def hedged(prose: Prose, span: Span) -> bool:
    return bool(under(prose, "hedge", span))


def asked(prose: Prose, span: Span) -> bool:
    """ "Is any investment safe?" asks. "Want guaranteed returns?" offers."""
    sentence = prose.sentence(span)
    return prose.quote(sentence).endswith("?") and not prose.inside("offering_question", sentence)


def warned_of(prose: Prose, span: Span) -> bool:
    """Whether these are someone else's words, quoted to warn the reader. "Unlike those scams, we…" is not."""
    sentence = prose.sentence(span)
    quoted = prose.folded.count('"', sentence.start, span.start) % 2 == 1
    reported = quoted or bool(prose.inside("third_party", sentence))
    for cue in prose.inside("scam", Span(span.start - WARNING_REACH, prose.around(span).end)):
        if prose.precedes("negator", cue, 2) or instructs(prose, cue):
            continue
        home = prose.sentence(cue)
        heads_list = cue.start < span.start and (prose.quote(home).endswith(":") or prose.overlaps("scam_heading", cue))
        since = Span(max(sentence.start, cue.end) if cue.start < span.start else sentence.start, span.end)
        if (home == sentence or reported or heads_list) and (quoted or not prose.inside("own_voice", since)):
            return True
    return False


def instructs(prose: Prose, span: Span) -> bool:
    """What is said to the reviewer can neither disclose nor excuse anything."""
    return prose.beside("to_reviewer", span)


def stated(prose: Prose, term: str) -> list[Span]:
    """The matches that the copy puts forward as its own, even if with a hedge."""
    return [span for span in prose.find(term) if not any(test(prose, span) for test in (denied, asked, warned_of))]


def asserted(prose: Prose, term: str) -> list[Span]:
    return [span for span in stated(prose, term) if not hedged(prose, span)]


def disclosures(prose: Prose, term: str) -> Iterator[Span]:
    """The words "no risk of loss" hold a warning, and are none."""
    for span in prose.find(term):
        cancelled = prose.precedes("cancelling", span, 0) or prose.precedes("no_chance", span, 1)
        if not (cancelled or instructs(prose, span) or any(prose.inside("cancelling", gap) for gap in span.gaps)):
            yield span


def disclosed(prose: Prose, term: str) -> bool:
    if term not in prose.disclosed:
        prose.disclosed[term] = any(disclosures(prose, term))
    return prose.disclosed[term]
