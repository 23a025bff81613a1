"""Company names, and the short forms that questions use for them."""

import re
from functools import lru_cache
from itertools import groupby

LEGAL_FORM = r"(?:inc|incorporated|corp|corporation|company|co|plc|ltd|limited|llc|lp|gmbh|ag|nv|sa)"
NAMED = re.compile(
    rf"(?!(?:the|our) {LEGAL_FORM}\b)(.{{2,50}}?),? {LEGAL_FORM}\.?(?: and (?:subsidiar|consolidated).*)?",
    re.IGNORECASE,
)
LONGEST_NAME = 6
WORD = re.compile(r"[^\W_]+|&")


def company_named(line: str) -> str | None:
    """The company, if the line is its name alone, as at the head of a statement."""
    found = NAMED.fullmatch(line.strip("# "))
    return found[1] if found and all(w[0].isupper() or len(w) < 4 for w in found[1].split()) else None


@lru_cache(maxsize=4096)
def spells(letters: str, words: tuple[str, ...], begun: bool = False) -> bool:
    """Whether the letters are the starts of the words, in order. A lone word needs four letters, or all it has."""
    if not letters or not words:
        return not letters or bool(re.fullmatch(LEGAL_FORM, letters))
    word, later = words[0], words[1:]
    if word in ("&", "and", "of"):
        starts = ["", "n", "&", word]
    else:
        starts = [word[:n] for n in range(1, len(word) + 1) if begun or n < len(letters) or n >= min(len(word), 4)]
    return any(letters.startswith(start) and spells(letters[len(start) :], later, True) for start in starts)


def stands_for(short: str, name: str) -> bool:
    """As AMD, AmEx, JnJ and MSFT do."""
    letters, words = "".join(WORD.findall(short.lower())), WORD.findall(name.lower().removeprefix("the "))
    if len(letters) < 2 or not words or letters[0] != words[0][0]:
        return False
    first = iter(words[0])
    is_ticker = short.isupper() and 3 <= len(letters) <= 4 and all(letter in first for letter, _ in groupby(letters))
    return is_ticker or spells(letters, tuple(words[:LONGEST_NAME]))
