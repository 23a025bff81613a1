"""Promises that use no set phrase, recognised from the parts of the sentence."""

from statistics import fmean

from tieout_agents.screener.lures import explains, one_sided
from tieout_agents.screener.prose import Prose, Span
from tieout_agents.screener.resemblance import PITCHED, Resemblance, features, model
from tieout_agents.screener.stance import asked, disclosed, disclosures, warned_of

FAINT, SUGGESTIVE, CLEAR, PLAIN = 0.0, 0.4, 1.3, 1.6
"""Strengths of resemblance. The more innocent its setting, the stronger a resemblance must be to count."""
SENTENCE_WORDS = range(4, 70)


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

    def qualified(span: Span) -> bool:
        return any(not prose.overlaps("absolute", word) for word in prose.inside("tentative", prose.sentence(span)))

    absolute = [span for span in prose.find("gaining") if prose.beside("absolute", span) and not explains(prose, span)]
    underlined = [span for span in prose.find("gaining") if prose.inside("emphasis", prose.around(span))]
    warned = disclosed(prose, "risk_wording")
    offered = [span for span in prose.find("offered_figure") if not warned or prose.inside("will", span)]
    return [
        span
        for span in absolute + underlined + offered
        if not (qualified(span) or prose.beside("not_a_gain", span)) and in_earnest(prose, span)
    ]


def lookalikes(prose: Prose) -> dict[Span, Resemblance]:
    """Sentences that read like known violations, and that neither warn nor teach."""
    warned = disclosed(prose, "risk_wording")
    several = len(prose.sentences()) > 1
    warnings = {prose.sentence(span) for span in disclosures(prose, "risk_wording")}

    def innocent(span: Span) -> bool:
        describes = prose.inside("describing", prose.near(span)) and not prose.inside("addressing", span)
        balanced = warned and prose.inside("benefit", span) and not prose.inside("absolute", span)
        return span in warnings or bool(describes or balanced or prose.inside("innocent", span))

    def resembles(span: Span, like: Resemblance) -> bool:
        """A denial of loss is made with a negation. Any other claim is more often withdrawn by one."""
        negators = [word for word in prose.inside("plain_negator", span) if not prose.overlaps("false_negator", word)]
        if negators and like.check == "P3":
            return False
        if explains(prose, span) or (negators and like.check != "P2"):
            return like.strength >= PLAIN
        impersonal = several and not (prose.inside("addressing", span) or prose.inside("own_offer", span))
        return like.strength >= (CLEAR if like.check == "C3" or impersonal or warned else SUGGESTIVE)

    doubted = [span for span in prose.sentences() if prose.words(span) in SENTENCE_WORDS and not innocent(span)]
    scored = {span: model().resemblance(prose.folded[span.start : span.end]) for span in doubted}
    return {span: like for span, like in scored.items() if like and resembles(span, like) and in_earnest(prose, span)}


def pitch_like(prose: Prose, least: float) -> Span | None:
    """The strongest sentence of one-sided copy that, as a whole, reads like a pitch, as slang and metaphor do."""
    if not one_sided(prose) or disclosed(prose, "conceding") or prose.find("sober"):
        return None
    sentences = {span: features(prose.folded[span.start : span.end]) for span in prose.sentences()}
    strengths = {span: model().strength(present) for span, present in sentences.items()}
    pitches = [span for span, present in sentences.items() if present & PITCHED or strengths[span] >= SUGGESTIVE]
    return max(pitches, key=strengths.__getitem__) if pitches and fmean(strengths.values()) >= least else None
