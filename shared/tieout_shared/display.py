"""Numbers as people read them."""

from collections.abc import Sequence

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "ILS": "₪"}
ACRONYMS = (
    "AI",
    "ARPA",
    "ARR",
    "CAC",
    "COGS",
    "EBITDA",
    "FTE",
    "GMV",
    "GRR",
    "LTV",
    "MRR",
    "NRR",
    "PLG",
    "SaaS",
    "USD",
)
SPELLINGS = {word.lower(): word for word in (*ACRONYMS, "A", "B")}


def money(amount: float, currency: str | None = None) -> str:
    size = abs(amount)
    if size >= 1e9:
        digits = f"{size / 1e9:,.2f}B"
    elif size >= 1e6:
        digits = f"{size / 1e6:.2f}M"
    else:
        digits = f"{size:,.0f}" if size >= 100 or size == round(size) else f"{size:.2f}"
    symbol = SYMBOLS.get(currency, f"{currency} ") if currency else ""
    return f"{'-' if amount < 0 else ''}{symbol}{digits}"


def percent(rate: float) -> str:
    return f"{100 * rate:,.1f}".removesuffix(".0") + "%"


def months(count: float | None) -> str:
    return "60+ months" if count is None else f"{count:,.1f} months"


def quantity(value: float, unit: str, currency: str | None = None) -> str:
    if unit == "money":
        return money(value, currency)
    return {"percent": percent(value), "months": months(value)}.get(unit, f"{value:,.2f}")


def cited(cells: Sequence[str], most: int = 3) -> str:
    return ", ".join(cells[:most]) + (f" and {len(cells) - most} more" if len(cells) > most else "")


def words(name: str) -> str:
    """An identifier as a reader would write it: `cac_payback` is “CAC payback”."""
    text = " ".join(SPELLINGS.get(word, word) for word in name.replace("-", "_").split("_"))
    return text[:1].upper() + text[1:]
