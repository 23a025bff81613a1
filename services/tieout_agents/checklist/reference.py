"""Writes docs/checklist.md from the items' docstrings: `python -m tieout_agents.checklist.reference`."""

from tieout_agents.checklist.check import Check
from tieout_agents.checklist.scoring import CHECKS

PREFACE = """\
# The checklist

A [review](review.md) tests each item that applies for a pass, then for a warning; anything else fails. This page is
written by `python -m tieout_agents.checklist.reference`.

- A *line* is a label with numbers beside it. It *feeds* a series when formulas lead from it to that series. With no
  cash line, profit, costs or revenue stands in for cash.
- What needs formulas is a question for the founder in a file that holds only values, and counts as a warning.
- A stated metric that is a line over time is compared by its median over our periods. That, or a label that extraction
  did not read, is a *loose match*: it can pass an item, but a gap only warns.
- Revenue, payroll, customers and churn are found in every language that [extraction](extract.md) reads. Other topics
  are sought mostly in English, so a model may have what an item did not find. The words are in
  [terms.toml](../services/tieout_agents/checklist/terms.toml); a file of that name in `TIEOUT_DATA_DIR` overrides any.
- The thresholds are house cut-offs, meant for startups.

| Item | Applies | Pass | Warn |
|---|---|---|---|
"""


def row(check: Check) -> str:
    passes, warns = " ".join((check.test.__doc__ or "").split()).removeprefix("Pass: ").split(" Warn: ")
    scope = check.scope.words.removeprefix("to these businesses: ") if check.scope else "always"
    return f"| `{check.id}` {check.title} | {scope} | {passes} | {warns} |\n"


def reference() -> str:
    return PREFACE + "".join(map(row, CHECKS))


if __name__ == "__main__":
    print(reference(), end="")
