"""Office's number formats, in a cell or on a chart."""

import re

LITERAL = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].')


def codes_in(number_format: str) -> str:
    """Without what it prints as it stands: the % of `0%` multiplies by 100, and that of `0"%"` does not."""
    return LITERAL.sub("", number_format)
