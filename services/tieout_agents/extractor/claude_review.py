"""Claude points at rows that the extractor missed or doubts. Code reads them, and the stop gate judges them."""

from contextlib import suppress

from tieout_contracts.base import Contract, Refusal
from tieout_contracts.inputs import Inputs
from tieout_shared import claude
from tieout_shared.agent import Run
from tieout_shared.layout import layout_of
from tieout_shared.layout.reading import series_at
from tieout_shared.workbook import Workbook

WANTED = {
    "revenue": "total recognised revenue; not bookings, collections or one segment",
    "cogs": "total cost of goods sold",
    "opex": "total operating expenses",
    "net_income": "net profit or loss",
    "cash": "the closing cash balance; not a flow",
    "mrr": "total monthly recurring revenue",
    "customers": "total customers at the end of each period",
    "headcount": "total staff",
}
INSTRUCTIONS = """You are given an outline of a financial model: each line's label, range and first numbers. For each
wanted input that one of those lines truly holds, give that line's range exactly as the outline writes it. Leave out
any input that the model lacks or that you are unsure of. Never give a value."""
MOST_LINES = 600


class Change(Contract):
    name: str
    range: str


class ProposedChanges(Contract):
    changes: list[Change]


def reviewed(inputs: Inputs, workbook: Workbook, run: Run) -> Inputs:
    wanted = {name: meaning for name, meaning in WANTED.items() if name not in inputs.series}
    if not wanted:
        return inputs
    try:
        reply = claude.ask(run, ProposedChanges, INSTRUCTIONS, {"wanted": wanted, "outline": outline(workbook)})
    except claude.ClaudeUnavailable as cause:
        return inputs.model_copy(update={"notes": (*inputs.notes, f"{cause} The inputs are the extractor's own.")})
    taken = {point.cell for name, series in inputs.series.items() if name not in wanted for point in series.points}
    added = {}
    for change in (change for change in reply.changes if change.name in wanted):
        with suppress(Refusal):
            series = series_at(workbook, change.name, change.range)
            # MRR may be the revenue line; otherwise one line is one input.
            if change.name == "mrr" or taken.isdisjoint(point.cell for point in series.points):
                added[change.name] = series
    notes = [f"Claude pointed at “{series.label}” for {name}; code read its cells." for name, series in added.items()]
    return inputs.model_copy(update={"series": inputs.series | added, "notes": (*inputs.notes, *notes)})


def outline(workbook: Workbook) -> list[str]:
    lines = [line for line in layout_of(workbook).lines[:MOST_LINES] if line.cells]
    return [
        f"{line.label[:80]} | {line.cells[0]}:{str(line.cells[-1]).rpartition('!')[2]} | "
        + ", ".join(f"{value:.6g}" for value in line.values[:3])
        for line in lines
    ]
