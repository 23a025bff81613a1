"""How large a workbook may be, and how a reader says that it cannot use one."""

from tieout_shared.workbook.address import Cell

MAX_CELLS = 5_000_000
"""In all sheets, counting the empty cells between A1 and each sheet's last row and column."""
TOO_MANY_CELLS = f"has more than the limit of {MAX_CELLS:,} cells"
ENCRYPTED = "is encrypted. Save a copy without the password."


class Unusable(Exception):
    """Continues a sentence that starts with the file's name. Unlike `Refusal`, it costs a child no import."""


class Unreadable(Exception):
    """A library gave up on the file, for a reason that means nothing to its author."""


def check_extents(corners: list[Cell]) -> None:
    """Takes each sheet's bottom right corner."""
    if sum(corner.row * corner.column for corner in corners) > MAX_CELLS:
        furthest = max(corners, key=lambda corner: corner.row * corner.column)
        raise Unusable(
            f"{TOO_MANY_CELLS}: its rows and columns reach {furthest}. Delete any stray cells, and data that the "
            "model does not need."
        )
