"""The scale and currency that a sheet's headings declare."""

import re
from collections.abc import Iterable

SCALES = {
    1e3: re.compile(r"\bin\s+(?:\S+\s+)?thousands?\b|[($€£'’]\s?000'?s?\b(?![,.]\d)|\b(?:usd|eur|gbp) 000", re.I),
    1e6: re.compile(r"\bin\s+(?:\S+\s+)?(?:millions?|mn|mm)\b|\(\s?[$€£]\s?(?:m|mm|mn|millions?)\s?\)", re.I),
}
CODES = re.compile(r"\b(USD|EUR|GBP|JPY|INR|ILS|BRL|RUB|CAD|AUD|CHF|CNY|NGN)\b|([$€£¥₹₪])")
SYMBOLS = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₪": "ILS"}


def scale_in(texts: Iterable[str]) -> float:
    return next((scale for text in texts for scale, words in SCALES.items() if words.search(text)), 1.0)


def currency_in(texts: Iterable[str]) -> str | None:
    named = [code or SYMBOLS[symbol] for text in texts for code, symbol in CODES.findall(text)]
    return max(named, key=named.count, default=None)
