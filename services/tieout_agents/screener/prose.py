"""Copy as sentences, in which the vocabulary's terms can be found."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tieout_agents.screener.wording import REFERENCE, Chain, chains, compiled
from tieout_shared.sentences import ABBREVIATIONS, LINKING_WORDS

REACH = 300
"""No sentence extends further than this many characters from a match, so unpunctuated text costs no more."""
PAGE_BREAK = "\f"
LOOKALIKES = str.maketrans("‘’‚`“”„‐‑−–İ*_¹²³½", "''''\"\"\"----i      ")
UNFINISHED = "|".join(rf"(?<=\b{word}.)" for word in LINKING_WORDS)
WRAPPED = re.compile(
    rf"(?<=[^\n\f])[\n\f](?:(?=[a-z])|(?:{UNFINISHED}|(?<=[^\n\f]{{55}}[\w,]\n))(?=[\w$(]))", re.DOTALL
)
SENTENCE_END = re.compile(
    "(?:(?:"
    + "".join(rf"(?<!(?<![\w'&]){word})" for word in ("[a-z]", *ABBREVIATIONS))
    + r"(?!(?<=\bno)\. \d)\.|[!?])[\"')]?) "
)
"""Unlike a document's, a sentence of copy may start with a small letter."""


class Span(NamedTuple):
    start: int
    end: int
    gaps: tuple[Span, ...] = ()
    """The words that a pattern skipped."""


def folded(text: str) -> str:
    """The text as patterns see it, character for character: in lower case, with one sentence on each line."""
    plain = WRAPPED.sub(" ", text).translate(LOOKALIKES).lower().replace(PAGE_BREAK, "\n").replace(" - ", " — ")
    plain = re.sub(r"(?<=[a-z])-(?=\w)|(?<=\w)-(?=[a-z])", " ", plain)
    return SENTENCE_END.sub(lambda end: f"{end[0][:-1]}\n", plain)


class Prose:
    def __init__(self, text: str) -> None:
        self.text, self.folded = text, folded(text)
        self.breaks = [-1, *(found.start() for found in re.finditer("\n", self.folded)), len(text)]
        self.pages = [found.start() for found in re.finditer(PAGE_BREAK, text)]
        self.found: dict[str, list[Span]] = {}
        self.disclosed: dict[str, bool] = {}

    def find(self, term: str) -> list[Span]:
        """Every match, in order, whatever the sentence says about it."""
        return self._part(f"@{term}")

    def inside(self, term: str, span: Span) -> list[Span]:
        """The matches that start within the span."""
        return starting(self.find(term), span.start, span.end)

    def beside(self, term: str, span: Span) -> bool:
        """Whether the span's sentence holds the term."""
        return bool(self.inside(term, self.sentence(span)))

    def overlaps(self, term: str, span: Span) -> bool:
        return any(found.end > span.start for found in self.inside(term, Span(span.start - REACH, span.end)))

    def precedes(self, term: str, span: Span, words: int) -> bool:
        before = self.inside(term, Span(self.sentence(span).start, span.start))
        return any(self.words(Span(found.end, span.start)) <= words for found in before)

    def words(self, span: Span) -> int:
        return len(re.findall(r"\w\S*", self.folded[span.start : span.end]))

    def sentence(self, span: Span) -> Span:
        start = self.breaks[bisect_left(self.breaks, span.start) - 1] + 1
        end = self.breaks[bisect_left(self.breaks, span.end)]
        if start < span.start - REACH:
            start = self.folded.find(" ", span.start - REACH, span.start) + 1 or span.start
        if end > span.end + REACH:
            end = max(self.folded.rfind(" ", span.end, span.end + REACH), span.end)
        return Span(start, end)

    def sentences(self) -> list[Span]:
        return [Span(start + 1, end) for start, end in pairwise(self.breaks) if end > start + 1]

    def around(self, span: Span) -> Span:
        """The span's sentence, with the one before and the one after."""
        own = self.sentence(span)
        before, after = max(own.start - 2, 0), min(own.end + 2, len(self.text))
        return Span(self.sentence(Span(before, before)).start, self.sentence(Span(after, after)).end)

    def near(self, span: Span) -> Span:
        return Span(span.start - REACH, span.end + REACH)

    def quote(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def page(self, span: Span) -> int | None:
        return bisect_right(self.pages, span.start) + 1 if self.pages else None

    def _part(self, part: str) -> list[Span]:
        if part not in self.found:
            if named := REFERENCE.fullmatch(part):
                self.found[part] = sorted({span for chain in chains(named[1]) for span in self._chained(chain)})
            else:
                self.found[part] = [Span(*found.span()) for found in compiled(part).finditer(self.folded)]
        return self.found[part]

    def _chained(self, chain: Chain) -> list[Span]:
        spans = self._part(chain.parts[0])
        for gap, part in zip(chain.gaps, chain.parts[1:], strict=True):
            spans = [longer for span in spans for longer in self._extended(span, gap, part)]
        return spans

    def _extended(self, span: Span, most_words: int, part: str) -> Iterator[Span]:
        for following in starting(self._part(part), span.end, self.sentence(span).end):
            gap = Span(span.end, following.start)
            if self.words(gap) > most_words:
                return
            yield Span(span.start, following.end, (*span.gaps, gap, *following.gaps))


def starting(spans: list[Span], start: int, end: int) -> list[Span]:
    return spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]
