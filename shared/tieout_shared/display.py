"""Numbers as people read them."""

from collections.abc import Sequence

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "ILS": "₪"}
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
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
NAMES = {
    "pre-seed": "pre-seed",
    "saas-plg": "product-led SaaS",
    "saas-sales-led": "sales-led SaaS",
    "later": "later stage",
    "other": "other revenue model",
    "usage-based": "usage-based",
    "ai-native": "AI-native",
    "sales_marketing": "sales and marketing",
    "prior_quarter_sales_marketing": "prior quarter's sales and marketing",
    "opex": "operating expenses",
    "stated_ltv_cac": "stated LTV/CAC",
}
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


def short_money(amount: float, currency: str | None = None) -> str:
    """For the axis of a chart: $250K."""
    limit, suffix = next(
        ((n, s) for n, s in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "K")) if abs(amount) >= n), (1, "")
    )
    return f"{'-' if amount < 0 else ''}{SYMBOLS.get(currency or '', '')}{abs(amount) / limit:.4g}{suffix}"


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def month(name: str) -> str:
    """2027-03 is “Mar 2027”."""
    return f"{MONTHS[int(name[-2:]) - 1]} {name[:-3]}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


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
    return sentence(
        NAMES.get(name) or " ".join(SPELLINGS.get(word, word) for word in name.replace("-", "_").split("_"))
    )


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
