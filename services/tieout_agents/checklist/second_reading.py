"""Claude looks again for what the search by words may have missed. Only quotations that code finds are kept."""

from tieout_agents.checklist.model import Model
from tieout_contracts.analyses import Item
from tieout_contracts.base import Contract
from tieout_shared import claude
from tieout_shared.agent import Run
from tieout_shared.workbook import Cell

CRITERIA = {
    "STRUCT_04": "the model holds at least two named cases, or a sensitivity table",
    "STRUCT_06": "the model states its version or its date",
    "UNIT_10": "the model has a line for volume (customers, units) or for price",
    "UNIT_11": "the model has a line for customers or revenue lost",
    "UNIT_12": "the model has a line for price or revenue per customer",
    "UNIT_19": "the model has funnel conversion rates",
    "CASH_20": "the model has a line for headcount or payroll",
    "CASH_21": "the model adds employer taxes or benefits to salaries",
    "CASH_22": "the model has receivables, payables, inventory or payment terms",
    "SECTOR_39": "the model has lines for gross merchandise value and take rate",
    "SECTOR_40": "the model has a line for compute or inference costs",
    "SECTOR_43": "the model has a line for retention",
}
"""What lifts each item from fail to warn. A pass needs a test of formulas or figures, which only code can make."""
INSTRUCTIONS = """A search by English words found nothing in a financial model for each of these criteria. Read the
model's labels, in whatever language. For each criterion that is in fact met, give the cell that shows it and that
cell's text, word for word. Leave out the others."""
MOST_LABELS, LONGEST_LABEL, SHORTEST_QUOTATION = 1500, 100, 2


class Citation(Contract):
    item: str
    cell: str
    quotation: str


class SecondReading(Contract):
    citations: list[Citation]


def second_reading(items: list[Item], model: Model, run: Run) -> tuple[list[Item], tuple[str, ...]]:
    """The items, and a note for the report."""
    doubted = {item.id: CRITERIA[item.id] for item in items if item.status == "fail" and item.id in CRITERIA}
    if not doubted:
        return items, ()
    labels = list({text[:LONGEST_LABEL]: str(cell) for cell, text in reversed(model.layout.texts.items())}.items())
    material = {"criteria": doubted, "labels": {cell: text for text, cell in labels[::-1][:MOST_LABELS]}}
    try:
        citations = claude.ask(run, SecondReading, INSTRUCTIONS, material).citations
    except claude.ClaudeUnavailable as cause:
        return items, (f"{cause} The checklist had no second reading.",)
    found = {c.item: cell for c in citations if c.item in doubted and (cell := cell_saying(c, model))}
    note = f"Claude gave the checklist a second reading, which changed: {', '.join(found) or 'nothing'}."
    return [lifted(item, found[item.id], model) if item.id in found else item for item in items], (note,)


def cell_saying(citation: Citation, model: Model) -> Cell | None:
    cell = Cell.parse(citation.cell)
    text = model.layout.texts.get(cell, "") if cell else ""
    return (
        cell
        if len(citation.quotation.strip()) >= SHORTEST_QUOTATION and claude.quoted_span(citation.quotation, text)
        else None
    )


def lifted(item: Item, cell: Cell, model: Model) -> Item:
    evidence = f"Claude takes “{model.layout.texts[cell][:LONGEST_LABEL]}” at {cell} to show that {CRITERIA[item.id]}."
    return item.model_copy(update={"status": "warn", "evidence": evidence, "cells": (str(cell),), "needs_answer": True})
