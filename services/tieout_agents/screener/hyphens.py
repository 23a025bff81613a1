"""Mends the words that a page broke at the end of a line."""

import re

from tieout_agents.screener.resemblance import model, stems

BROKEN = re.compile(r"\b([A-Za-z]{2,20})-\n?([a-z]{2,20})\b")


def is_known(word: str) -> bool:
    return model().vocabulary.issuperset(stems(word.lower()))


def mended(text: str) -> str:
    """ "guaran-teed" is one word, and "risk-free" is two."""

    def whole(broken: re.Match[str]) -> str:
        start, end = broken.groups()
        return start + end if is_known(start + end) and not (is_known(start) and is_known(end)) else f"{start}-{end}"

    return BROKEN.sub(whole, text)
