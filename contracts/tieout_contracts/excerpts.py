"""The parts of a workbook that a report cites, so that a reader can see a number where it stands."""

from pydantic import Field

from tieout_contracts.base import Contract


class Excerpt(Contract):
    """From one sheet."""

    values: dict[str, str] = Field(description="By address, such as B7: the cited cells and their neighbours.")
    formulas: dict[str, str]
    labels: dict[int, int] = Field(description="For each row, the column that holds its label; 0 for none.")
    headings: dict[int, int] = Field(description="For a cited row, the row that holds its column headings.")
