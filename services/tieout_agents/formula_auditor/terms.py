"""What can be told from the parts of one formula."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from tieout_shared.workbook.shapes import Reference, Shape

NUMBER = re.compile(r"\d+\.?\d*(E[+-]?\d+)?|\.\d+", re.IGNORECASE)
ARITHMETIC = frozenset({"SUM", "AVERAGE", "ROUND", "ROUNDUP", "ROUNDDOWN", "MIN", "MAX", "ABS", "INT"})


@lru_cache(maxsize=4096)
def terms_of(shape: Shape) -> tuple[tuple[int, Reference], ...]:
    """The sign of each reference, for a formula that only adds and subtracts cells; otherwise nothing."""
    references, terms, outer, sign = iter(shape.references), [], [1], 1
    for part in shape.skeleton:
        if part is None:
            terms.append((outer[-1] * sign, next(references)))
        elif part.upper() in ("SUM(", "("):
            outer.append(outer[-1] * sign)
        elif part == ")" and len(outer) > 1:
            outer.pop()
        elif part not in ("+", "-", ","):
            return ()
        sign = -sign if part == "-" else sign if part == "+" else 1
    return tuple(terms)


def is_number(part: str | None) -> bool:
    return bool(part and NUMBER.fullmatch(part))


def factors_of(shape: Shape) -> Iterator[Reference]:
    """The single cells that multiply or divide, as a price does, or a rate in (1 + rate)."""
    parts = ("", "", *shape.skeleton, "")
    places = (place for place, part in enumerate(parts) if part is None)
    for place, reference in zip(places, shape.references, strict=True):
        scales = {parts[place - 1], parts[place + 1]} & {"*", "/", "^"}
        if not reference.end and (scales or parts[place - 2 : place] in (("1", "+"), ("1", "-"))):
            yield reference


def divisors_of(shape: Shape) -> list[Reference]:
    before = (part for part, following in pairwise(("", *shape.skeleton)) if following is None)
    return [reference for part, reference in zip(before, shape.references, strict=True) if part == "/"]


def with_reference(shape: Shape, old: Reference, new: Reference) -> Shape:
    return Shape(tuple(new if part == old else part for part in shape.parts), shape.names)
