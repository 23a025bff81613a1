"""Promises that use no set phrase, recognised from the parts of the sentence."""

from tieout_agents.screener.prose import Prose, Span
from tieout_agents.screener.stance import asked, warned_of


def clause(prose: Prose, span: Span) -> Span:
    sentence = prose.sentence(span)
    breaks = prose.inside("clause_break", sentence)
    start = max((found.start for found in breaks if found.end <= span.start), default=sentence.start)
    return Span(start, min((found.end for found in breaks if found.start >= span.end), default=sentence.end))


def in_earnest(prose: Prose, span: Span) -> bool:
    return not (asked(prose, span) or warned_of(prose, span))


def losses_ruled_out(prose: Prose) -> list[Span]:
    """A setback under exactly one reversal. "No strategy prevents loss" has two, and so warns."""

    def ruled_out(span: Span) -> bool:
        words = clause(prose, span)
        reversals = [found for found in prose.inside("refusing", words) if not prose.overlaps("false_negator", found)]
        near = [found for found in reversals if found.start < span.end or prose.words(Span(span.end, found.start)) < 4]
        qualified = any(prose.inside(term, words) for term in ("shielding", "about_loss", "hedge"))
        conceded = prose.overlaps("conceded_loss", span)
        return len(reversals) == len(near) == 1 and not (qualified or conceded) and prose.beside("party", span)

    return [span for span in prose.find("setback") if ruled_out(span) and in_earnest(prose, span)]


def gains_made_certain(prose: Prose) -> list[Span]:
    """A gain beside an absolute, or a figure offered outright, in a sentence that qualifies neither."""
    absolute = [span for span in prose.find("gaining") if prose.beside("absolute", span)]
    underlined = [span for span in prose.find("gaining") if prose.inside("emphasis", prose.around(span))]
    warned = bool(prose.find("risk_wording"))
    offered = [span for span in prose.find("offered_figure") if not warned or prose.inside("will", span)]
    return [
        span
        for span in absolute + underlined + offered
        if not any(prose.beside(term, span) for term in ("tentative", "not_a_gain")) and in_earnest(prose, span)
    ]
