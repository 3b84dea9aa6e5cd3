"""rlgrade copy"""

from __future__ import annotations

import shutil
from pathlib import Path

import click

from rlgrade.faults import SetupError


@click.command("copy")
@click.argument("name")
@click.option(
    "--to",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of your homework file. Default: this one.",
)
def command(name: str, to: Path) -> None:
    """Copy an exercise, a study, a passage or a built-in homework file, to change it."""
    from rlgrade.catalog import HOMEWORK, course_bank

    original = HOMEWORK.get(name) or course_bank()[name].section.path.parent
    copy = to / original.name
    if copy.exists():
        raise SetupError(f"{copy} exists already.")
    if name in HOMEWORK:
        shutil.copyfile(original, copy)
        click.echo(f"Made {copy}. Rename it, edit it, and give it as ASSIGNMENT.")
    else:
        shutil.copytree(original, copy, ignore=shutil.ignore_patterns("__pycache__"))
        click.echo(
            f"Made {copy} (staff only). Its text is in master.py. A homework file beside this "
            f"folder now takes {name} from it, and not from the bank."
        )
