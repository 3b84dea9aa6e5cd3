"""rlgrade build"""

from __future__ import annotations

from pathlib import Path

import click

from rlgrade.cli import shared


@click.command("build")
@shared.assignment_argument
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write the zips to.",
)
@shared.seed_option
@shared.settings_option
def command(assignment: str, out: Path, seed: int | None, settings: Path | None) -> None:
    """Write the hand-out, the Gradescope zip and the otter zip."""
    from rlgrade.catalog import load_assignment
    from rlgrade.packaging.archive import write_zip
    from rlgrade.packaging.handout import kit_files, own_files
    from rlgrade.terminal import progress

    loaded, options = load_assignment(assignment), shared.options_from(settings, seed)
    with progress("Preparing self-checks", len(loaded.names)) as advance:
        handout = own_files(loaded, options, advance) | kit_files(loaded)
    write_zip(out / f"{loaded.name}-handout.zip", handout)
