"""Invoice totals."""


def total(amounts: list[float], discount: float = 0) -> float:
    if not 0 <= discount <= 1:
        raise ValueError("A discount is a fraction.")
    return round(sum(amounts) * (1 - discount), 2)
