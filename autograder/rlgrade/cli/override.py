"""rlgrade override"""

from __future__ import annotations

from pathlib import Path

import click


@click.command("override")
@click.argument("out", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("student")
@click.argument("score", type=float, required=False)
@click.option("--reason", help="Why; it is shown in grades.csv and the report.")
@click.option("--remove", is_flag=True, help="Go back to the grader's score.")
def command(out: Path, student: str, score: float | None, reason: str | None, remove: bool) -> None:
    """Give one student a manual score, which survives regrades.

    OUT is the folder that rlgrade class wrote. STUDENT is an id, an email or a name.
    """
    from rlgrade.classroom.overrides import remove_override, set_override
    from rlgrade.classroom.record import OutFolder

    if remove and score is None and reason is None:
        click.echo(remove_override(OutFolder(out), student))
    elif not remove and score is not None and reason and reason.strip():
        click.echo(set_override(OutFolder(out), student, score, reason))
    else:
        raise click.UsageError("Give a SCORE and a --reason, or else just --remove.")
