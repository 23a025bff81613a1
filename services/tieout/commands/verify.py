from pathlib import Path
from typing import Annotated

import typer

from tieout.terminal import printable
lazy from tieout.reports.folder import verify


def command(folder: Annotated[Path, typer.Argument(help="A folder that `tieout review` wrote.")]) -> None:
    """Run both gates again on a saved review."""
    faults = verify(folder.parent if folder.name.startswith("report.") and folder.is_file() else folder)
    typer.echo(printable("\n".join(faults)) or "Both gates pass.")
    raise typer.Exit(1 if faults else 0)
