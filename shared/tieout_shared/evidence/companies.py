"""Company names, and the short forms that questions use for them."""

import re
from functools import lru_cache
from itertools import groupby

LEGAL_FORM = r"(?:inc|incorporated|corp|corporation|company|co|plc|ltd|limited|llc|lp|gmbh|ag|nv|sa)"
NAMED = re.compile(
    rf"(?!(?:the|our) {LEGAL_FORM}\b)(.{{2,50}}?),? {LEGAL_FORM}\.?(?: and (?:subsidiar|consolidated).*)?",
    re.IGNORECASE,
)
WORD = re.compile(r"[^\W_]+|&")


def company_named(line: str) -> str | None:
    """The company, if the line is its name alone, as at the head of a statement."""
    found = NAMED.fullmatch(line.strip("# "))
    return found[1] if found and all(w[0].isupper() or len(w) < 4 for w in found[1].split()) else None


@lru_cache(maxsize=4096)
def stands_for(short: str, name: str) -> bool:
    """Whether `short` is made of the starts of the name's words, as AMD, AmEx and JnJ are, or is a ticker like MSFT."""
    letters, words = "".join(WORD.findall(short.lower())), WORD.findall(name.lower().removeprefix("the "))

    def spelled(rest: str, words: list[str], whole: bool) -> bool:
        if not rest or not words:
            return (not rest and whole) or bool(re.fullmatch(LEGAL_FORM, rest))
        word, later = words[0], words[1:]
        if word in ("&", "and", "of"):
            return any(rest.startswith(s) and spelled(rest[len(s) :], later, True) for s in ("", "n", "&", word))
        return any(
            rest.startswith(word[:n]) and spelled(rest[n:], later, len(rest) < len(letters) or n >= min(len(word), 4))
            for n in range(len(word), 0, -1)
        )

    first = iter("".join(words[:1]))
    is_ticker = short.isupper() and 3 <= len(letters) <= 4 and all(letter in first for letter, _ in groupby(letters))
    return len(letters) > 1 and (spelled(letters, words[:6], False) or (is_ticker and letters[0] == words[0][0]))
