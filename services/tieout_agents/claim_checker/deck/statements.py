"""From text boxes on a page to statements. A figure that stands alone takes its meaning from its neighbours."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tieout_agents.claim_checker.language.dates import periods_in, periods_meant, without_dates
from tieout_agents.claim_checker.language.figures import declared_scale, figures_in
from tieout_agents.claim_checker.language.words import mentions_in
from tieout_shared.documents.model import Box
from tieout_shared.sentences import sentences_in, tidied

ITEM_END = re.compile(r"[\n•▪●|]|\s·\s")
AROUND_A_PERIOD = re.compile(
    r"\(.*\)|\b(?:act|fore|fcs|plan|budg|est|proj|target|end|year|month|quarter|fiscal|calendar|full|ytd|[tl]tm)\w*",
    re.IGNORECASE,
)
LONGEST_CAPTION, LONGEST_SENTENCE = 80, 600


class Statement(NamedTuple):
    page: int
    text: str
    title: str
    """The page's."""
    heading: str = ""
    """What a table or chart says of all its figures."""
    tabular: bool = False
    subtitle: str = ""
    """For a tile: the page's other text, if it names a period and no figure or metric."""


def is_figure(text: str) -> bool:
    figures = figures_in(text[:LONGEST_CAPTION])
    return len(figures) == 1 and not re.sub(
        r"/ ?(mo(nth)?|y(ea)?r)|\W", "", text[: figures[0].start] + text[figures[0].end :]
    )


def is_period(text: str) -> bool:
    """As against a caption that has one, such as "Orders in 2027"."""
    if len(text) > 24 or len(periods_meant(text)) != 1 or figures_in(text) or mentions_in(text):
        return False
    return not re.search(r"[^\W\d]{3}", AROUND_A_PERIOD.sub("", without_dates(text)))


def statements_on(page: int, title: str, boxes: list[Box]) -> Iterator[Statement]:
    title, boxes = tidied(title), [box._replace(text=tidied(box.text)) for box in boxes]
    figures = [box for box in boxes if is_figure(box.text)]
    labels = [box for box in boxes if box not in figures and len(box.text) <= LONGEST_CAPTION and box.text != title]
    periods = [box for box in labels if is_period(box.text)]
    names = [box for box in labels if box not in periods]
    heading = scale_note([box.text for box in boxes])
    subtitle = " ".join(
        box.text for box in labels if periods_in(box.text) and not mentions_in(box.text) and not figures_in(box.text)
    )
    captions = set()
    for box in boxes:
        if box in figures:
            if words := in_table(box, names, periods):
                yield Statement(page, f"{words}: {box.text}", title, heading, tabular=True)
            elif (caption := caption_of(box, names)) and not in_chart(box, periods, figures + names):
                captions.add(caption)
                yield Statement(page, f"{box.text} {' '.join(caption.text.split())}", title, subtitle=subtitle)
            elif period := in_chart(box, periods, figures):
                above = [name for name in names if name.bottom <= box.top and mentions_in(name.text)]
                name = min(above, key=lambda name: abs(middle(name) - middle(box)), default=box._replace(text=title))
                # Under "Sales and EBITDA", position does not say which series a label belongs to.
                if " and " not in name.text or len({mention.metric for mention in mentions_in(name.text)}) < 2:
                    yield Statement(page, f"{name.text}, {period.text}: {box.text}", title, heading, tabular=True)
    for box in boxes:
        if box not in figures and box not in captions:
            yield from (Statement(page, text, title) for text in sentences(box.text))


def sentences(text: str) -> Iterator[str]:
    """A tile in one box, the figure on a line above its caption, is one sentence."""
    lines = [
        line if is_figure(line) else line.strip(" -–*") for item in ITEM_END.split(text) for line in sentences_in(item)
    ]
    if 2 <= len(lines) <= 3 and sum(map(is_figure, lines)) == 1 and len(text) <= 2 * LONGEST_CAPTION:
        lines = [" ".join(sorted(lines, key=lambda line: not is_figure(line)))]
    return (line[:LONGEST_SENTENCE] for line in lines if not is_figure(line))


def scale_note(texts: list[str]) -> str:
    notes = (text for text in texts if len(text) <= LONGEST_CAPTION and not figures_in(text))
    return next((text for text in notes if declared_scale(text) > 1 and (len(texts) < 3 or not mentions_in(text))), "")


def middle(box: Box) -> float:
    return (box.left + box.right) / 2


def in_column(box: Box, other: Box, slack: float = 0) -> bool:
    return other.left - slack < box.right and box.left < other.right + slack


def in_row(box: Box, other: Box) -> bool:
    return (
        other.top < (box.top + box.bottom) / 2 < other.bottom or box.top < (other.top + other.bottom) / 2 < box.bottom
    )


def in_table(box: Box, names: list[Box], periods: list[Box]) -> str | None:
    """A name to the left and a period above, or the other way round; or only a name, in a list of figures."""

    def leftward(others: list[Box]) -> Box | None:
        return max((o for o in others if in_row(box, o) and o.right <= box.left), key=lambda o: o.right, default=None)

    def upward(others: list[Box]) -> Box | None:
        above = [o for o in others if o.bottom <= box.top and in_column(box, o, slack=60)]
        return min(
            above, key=lambda o: (not in_column(box, o), abs(middle(o) - middle(box)) // 20, -o.top), default=None
        )

    for name, period in ((leftward(names), upward(periods)), (upward(names), leftward(periods))):
        if name and period:
            return f"{name.text}, {period.text}"
    name = leftward(names)
    return name.text if name and not figures_in(name.text) and not caption_of(box, names, reach=0.8) else None


def caption_of(box: Box, names: list[Box], reach: float = 2.5) -> Box | None:
    def gap(name: Box) -> float:
        # A caption below is more usual than one above, and either than one to the right.
        if in_row(box, name):
            return (name.left - box.right) / 2 + 20
        return name.top - box.bottom if name.top > box.top else 1.5 * (box.top - name.bottom) + 4

    near = [name for name in names if in_column(box, name) and not in_row(box, name)]
    beside = [name for name in names if in_row(box, name)]
    if len(beside) == 1 and beside[0].left >= box.right and not figures_in(beside[0].text):
        near += beside
    return min((name for name in near if gap(name) <= reach * min(box.bottom - box.top, 40)), key=gap, default=None)


def in_chart(box: Box, periods: list[Box], others: list[Box]) -> Box | None:
    """The period under a data label, or over a negative one. Two series over one period are left unread."""
    axis = [p for p in periods if in_column(box, p) and any(other != p and in_row(p, other) for other in periods)]
    sided = [p for p in axis if p.top >= box.top or figures_in(box.text)[0].value < 0]
    period = min(sided, key=lambda p: (abs(middle(p) - middle(box)) // 20, abs(p.top - box.top)), default=None)
    in_way = [other for other in others if period and other != box and in_column(other, period)]
    rivals = [
        other
        for other in in_way
        if period
        and (
            min(box.top, period.top) < other.top < max(box.top, period.top)
            or (is_figure(other.text) and other.top < period.top)
        )
    ]
    if period and not rivals:
        return period
    # In a chart of horizontal bars, a label shares its row with its period and nothing else.
    beside = [other for other in (*periods, *others) if other != box and in_row(box, other)]
    return beside[0] if len(beside) == 1 and beside[0] in periods and beside[0].right < box.left else None
