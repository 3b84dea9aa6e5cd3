"""rlgrade mark"""

from __future__ import annotations

from pathlib import Path

import click


@click.command("mark")
@click.argument("out", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument(
    "sheets", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--replace", is_flag=True, help="Let a sheet's mark replace one that the sheet had not seen."
)
def command(out: Path, sheets: tuple[Path, ...], replace: bool) -> None:
    """Take the marks and comments for written answers and for code.

    OUT is the folder that rlgrade class wrote. A sheet is a CSV file from its marking/, filled in,
    or one that a page there has saved.
    """
    from rlgrade.classroom.mark import take_marks
    from rlgrade.classroom.store.folder import OutFolder

    click.echo(take_marks(OutFolder(out), sheets, replace))
