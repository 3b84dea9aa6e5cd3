"""The command `rlgrade new`."""

import shlex
from pathlib import Path

import click

from rlgrade.build.starter import start_assignment


@click.command("new")
@click.argument("name", type=click.Path(file_okay=False, path_type=Path))
def command(name: Path) -> None:
    """Start an assignment of your own in the folder NAME."""
    start_assignment(name)
    folder = shlex.quote(str(name))
    click.echo(
        f"Made {name}. master.py has the text and the model solution; assignment.py has the "
        "cases and mistakes. It works as it is:\n\n"
        f"  rlgrade grade {folder} {folder}/samples/counts_from_one.py\n"
        f"  rlgrade audit {folder}\n"
        f"  rlgrade build {folder} --out dist"
    )
