"""English prose, however it was typed, and where its sentences end."""

import re
import unicodedata

INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
DECORATIVE = re.compile("[\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff]+")
EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})(?![\s*_])(.{1,300}?)(?<![\s*_])\1(?![\w*])")
FOOTNOTE_MARK = re.compile(r"(?<=\S)[¹²³⁰⁴-⁹]+")
ABBREVIATIONS = (
    "vs",
    "mr",
    "ms",
    "mrs",
    "dr",
    "st",
    "jr",
    "inc",
    "corp",
    "est",
    "avg",
    "approx",
    "reg",
    "incl",
    "excl",
)
LINKING_WORDS = ("of", "and", "in", "into", "to", "by", "from", "with", "at", "a", "an", "the", "is", "was", "for")
"""No sentence ends on one of these."""
SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\bNo\.)"
    + "".join(rf"(?<!\b(?i:{word})\.)" for word in ABBREVIATIONS)
    + r"(?: (?=[^a-z\d])|(?:(?<=[a-z]{4}.)|(?<=\d[\d%KMB].)) (?=\d)|(?<= \.) )| (?=•)"
)


def tidied(text: str) -> str:
    """The same words however saved: no fancy or invisible letters, footnote marks, emphasis or runs of white space."""
    plain = DECORATIVE.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), INVISIBLE.sub("", text))
    lines = EMPHASIS.sub(r"\2", FOOTNOTE_MARK.sub("", plain)).splitlines()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in lines)).strip()


def sentences_in(paragraph: str) -> list[str]:
    return [sentence for sentence in SENTENCE_END.split(" ".join(paragraph.split())) if sentence.strip(" .")]
