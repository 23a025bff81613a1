"""How figures are compared and written."""

import math

LEAST_DIGITS = 3


def digits_of(value: float) -> str:
    """The significant digits."""
    return f"{abs(value):.14e}".partition("e")[0].replace(".", "").rstrip("0")


def is_rounding(value: float, exact: float) -> bool:
    """Whether `value` is `exact`, rounded to three or more digits."""
    if not value or not exact:
        return value == exact
    last_place = math.floor(math.log10(abs(exact))) + 1 - max(LEAST_DIGITS, len(digits_of(value)))
    return abs(value - exact) <= 0.5001 * 10.0**last_place


def written(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1e4 else f"{value:,.4f}".rstrip("0").rstrip(".")
