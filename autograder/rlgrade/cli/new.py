"""The command `rlgrade new`."""

from __future__ import annotations

import shlex
from pathlib import Path

import click

from rlgrade.build.starter import start_assignment


@click.command("new")
@click.argument("name", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--from",
    "file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your homework's script or notebook, with its solutions between markers.",
)
def command(name: Path, file: Path | None) -> None:
    """Start an assignment of your own in the folder NAME."""
    if file:
        _start_from(name, file)
        return
    start_assignment(name)
    folder = shlex.quote(str(name))
    click.echo(
        f"Made {name}. master.py has the text and the model solution; assignment.py has the "
        "cases and mistakes. It works as it is:\n\n"
        f"  rlgrade grade {folder} {folder}/samples/counts_from_one.py\n"
        f"  rlgrade audit {folder}\n"
        f"  rlgrade build {folder} --out dist"
    )


def _start_from(folder: Path, file: Path) -> None:
    from rlgrade.build.from_own_file import start_from

    copied, definitions = start_from(folder, file)
    click.echo(f"Made {folder}, with copies of {', '.join(copied)}.\n\n{file.name} defines:")
    for each in definitions:
        if each.guess:
            remark = f"has a solution; a guess from its name: like {each.guess.name}"
        elif each.has_solution:
            remark = "has a solution; no exercise in the bank has a name like it"
        else:
            remark = "has no solution between markers, so students get it as it is"
        click.echo(f"  {each.signature}\n      {remark}")
    click.echo(
        "\nNext:\n"
        f"  1. In {folder}/assignment.py, check each `like` line and set its points.\n"
        "     `rlgrade list` shows the bank, and `rlgrade list NAME` what one exercise asks for.\n"
        f"  2. In {folder}/adapters.py, fill in each stub. Delete it if your function takes and\n"
        "     returns just what the bank's does, or is not graded.\n"
        f"  3. Run: rlgrade build {shlex.quote(str(folder))} --out dist"
    )
