"""Finds what both classifiers and analyzers ask about: whose results these are, and what is being pitched."""

from tieout_agents.screener.prose import Prose, Span
from tieout_agents.screener.stance import denied, stated, warned_of

LABEL_REACH = 20
"""A label such as "(backtested)" may follow its figure by this many characters."""


def of_investing(prose: Prose, span: Span) -> bool:
    """A company's revenue, a deposit's rate and a coupon are not investment performance."""
    if prose.overlaps("not_a_result", span):
        return False
    if prose.overlaps("return_measure", span):
        return True
    near = Span(span.start, prose.sentence(span).end)
    after = any(prose.words(Span(span.end, found.start)) <= 2 for found in prose.inside("business_metric", near))
    return not (after or prose.precedes("business_metric", span, 4))


def the_firms_own(prose: Prose, span: Span) -> bool:
    """General market commentary is not the firm's result. A figure with no subject, such as "Up 31%", is."""
    if prose.precedes("own_product", span, 12) and not prose.precedes("market", span, 2):
        return True
    if prose.precedes("market", span, 8) or prose.beside("deposit", span):
        return False
    if prose.overlaps("return_measure", span) or prose.overlaps("gain_figure", span):
        return True
    if prose.precedes("performer", span, 2) and prose.beside("after_or_before_fees", span):
        return True
    if prose.beside("other_percentage", span) or prose.beside("business_metric", span):
        return False
    if prose.beside("grown_stake", span):
        return True
    subjectless = prose.words(Span(prose.sentence(span).start, span.start)) == 0
    return (subjectless or prose.beside("performer", span)) and bool(prose.inside("investing", prose.near(span)))


def results(prose: Prose) -> list[Span]:
    """Past investment results that the copy claims."""
    unreal = ("projected_return", "promised_gain")
    return [
        span
        for span in prose.find("result")
        if of_investing(prose, span)
        and the_firms_own(prose, span)
        and not any(prose.overlaps(term, span) for term in unreal)
        and not prose.beside("illustration", span)
        and not prose.inside("backtest", Span(prose.sentence(span).start, span.end + LABEL_REACH))
        and not warned_of(prose, span)
    ]


def projected_returns(prose: Prose) -> list[Span]:
    """Arithmetic illustrations, analysis tools and research price targets are left out."""

    def illustrates(span: Span) -> bool:
        return bool(prose.inside("arithmetic", prose.around(span))) and not prose.beside("own_product", span)

    found = stated(prose, "projected_return")
    return [span for span in found if of_investing(prose, span) and not illustrates(span)]


def backtests(prose: Prose) -> list[Span]:
    """Hypothetical results that are shown, not merely mentioned."""
    shown = [span for span in stated(prose, "backtest") if prose.inside("outcome", prose.around(span))]
    return [span for span in shown if prose.find("own_product") or not prose.find("arithmetic")]


def testimonials(prose: Prose) -> list[Span]:
    """A quotation from the firm's own officer, or from a sage, is none."""
    spoken = [span for span in prose.find("testimonial") if not prose.inside("other_speaker", prose.around(span))]
    return [span for span in spoken if not (denied(prose, span) or warned_of(prose, span))]


def sold(prose: Prose, asset: str) -> list[Span]:
    """Mentions of the asset, other than as the thing that the product is compared with."""
    return [span for span in prose.find(asset) if not prose.precedes("likening", span, 3)]


def benefits(prose: Prose) -> list[Span]:
    """What the reader stands to gain, unless the copy only teaches, or speaks of a business's own growth."""
    found = [] if teaches(prose) else stated(prose, "benefit")
    return [span for span in found if not prose.precedes("business_metric", span, 2)]


def teaches(prose: Prose) -> bool:
    return bool(prose.find("lesson")) and not (prose.find("solicitation") or prose.find("own_product"))


def hawks(prose: Prose) -> list[Span]:
    """Urging one high-risk asset on the reader is promotion, even with no benefit named. A list of products is not."""
    named = [
        asset
        for asset in ("stock", "bond", "index_fund", "mutual_fund", "options", "futures", "crypto", "private_equity")
        if sold(prose, asset)
    ]
    if len(named) > 2 or prose.find("advisory_service") or teaches(prose) or not prose.find("urging"):
        return []
    return [span for span in stated(prose, "hawked_asset") if not prose.precedes("likening", span, 3)]
