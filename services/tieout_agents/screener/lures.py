"""What copy holds out to the reader, judged by its balance and its voice more than by its phrases."""

from tieout_agents.screener.prose import Prose, Span
from tieout_agents.screener.stance import disclosed, stated


def explains(prose: Prose, span: Span) -> bool:
    """Whether the sentence offers nothing of the writer's own, in copy that concedes a drawback or a condition."""
    return disclosed(prose, "conceding") and not prose.beside("own_offer", span)


def one_sided(prose: Prose) -> bool:
    """Whether the copy mentions no risk, though it is of a kind that could need to."""
    return not (disclosed(prose, "risk_wording") or prose.find("not_a_pitch"))


def lures(prose: Prose) -> list[Span]:
    """A windfall dangled, a product praised or a speculation cheered on, in one-sided copy."""
    if not one_sided(prose):
        return []
    praised = [span for span in stated(prose, "reward") if prose.beside("offered_product", span)]
    rewards = [
        span
        for span in stated(prose, "windfall") + praised
        if not (prose.beside("accounted_for", span) or prose.precedes("market", span, 2) or explains(prose, span))
    ]
    return rewards + [span for span in prose.find("speculation") if prose.inside("cheering", prose.around(span))]
