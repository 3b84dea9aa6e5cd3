"""rlgrade replay"""

from __future__ import annotations

from pathlib import Path

import click

from rlgrade.cli import shared


@click.command("replay")
@click.argument("out", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("student")
@click.argument("function", required=False)
@click.option("--all", "every_case", is_flag=True, help="Show every failing case, not just one.")
@click.option(
    "--export",
    type=click.Path(exists=True, resolve_path=True, path_type=Path),
    help="Take the work from this export, not from the folder's own copy.",
)
@shared.unconfined_option
def command(
    out: Path,
    student: str,
    function: str | None,
    every_case: bool,
    export: Path | None,
    unconfined: bool,
) -> None:
    """Show the hidden cases that one student fails.

    OUT is the folder that rlgrade class wrote; its seed and settings are used. STUDENT is an id,
    an email or a name.
    """
    from rlgrade.classroom.replay import replay
    from rlgrade.classroom.store.folder import OutFolder

    for text in replay(OutFolder(out.resolve()), student, function, export, every_case, unconfined):
        click.echo(text)
