"""Chooses the single labelled numbers that stand for inputs."""

from tieout_shared.layout import Entry, Layout
from tieout_shared.vocabulary import meanings, unit_of


def fact_names(entry: Entry) -> dict[str, int]:
    """A unit beside the number is part of its label: "Churn | per month | 3%"."""
    return meanings("facts", f"{entry.label} {entry.remark}") or meanings("facts", entry.label)


def stated_facts(layout: Layout) -> dict[str, Entry]:
    """A name that the model gives several values, as it may for each tier or scenario, is left out."""
    entries: dict[str, list[tuple[int, Entry]]] = {}
    for entry in layout.entries:
        for name, rank in fact_names(entry).items():
            if is_possible(name, entry.value) and not any(layout.locate(entry.cell)):
                entries.setdefault(name, []).append((rank, entry))
    facts = {}
    for name, ranked in entries.items():
        clearest = min(rank for rank, _ in ranked)
        first, *others = (entry for rank, entry in ranked if rank == clearest)
        if all(abs(other.value - first.value) <= 0.05 * abs(first.value) for other in others):
            facts[name] = first
    return facts


def is_possible(name: str, value: float) -> bool:
    unit = unit_of("facts", name)
    if unit == "rate":
        return 0.3 <= value <= 300 if name in ("stated_nrr", "stated_grr") else abs(value) <= 100
    return value > (name in ("stated_cac", "stated_ltv")) or (value == 0 and name in ("cash", "opening_cash"))
