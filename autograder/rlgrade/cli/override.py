"""rlgrade override"""

from __future__ import annotations

from datetime import datetime
from pathlib import Path

import click

_USAGE = """\
Give one of these:
  STUDENT SCORE [--exercise NAME] --reason TEXT [--comment TEXT]
  --group ID SCORE --reason TEXT [--comment TEXT]
  STUDENT --due TIME --reason TEXT
  STUDENT [--exercise NAME] --remove
  STUDENT --remove-extension
  --group ID --remove"""
_TIMES = [f"%Y-%m-%dT%H:%M{seconds}{zone}" for zone in ("%z", "") for seconds in ("", ":%S")]


@click.command("override", epilog=f"\b\n{_USAGE}")
@click.argument("out", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("words", metavar="[STUDENT] [SCORE]", nargs=-1)
@click.option("--exercise", metavar="NAME", help="Set its points, and not the total.")
@click.option("--group", metavar="ID", help="Set the points of a group of answers in the report.")
@click.option(
    "--due",
    type=click.DateTime(_TIMES),
    metavar="TIME",
    help="Give an extension, as in 2026-10-05T23:59. Without a zone, it takes the class's.",
)
@click.option("--reason", help="Why, for staff: it is shown in grades.csv and the report.")
@click.option("--comment", help="For the student: it is shown in their feedback.")
@click.option("--remove", is_flag=True, help="Go back to the grader's score.")
@click.option("--remove-extension", is_flag=True, help="Go back to the class's due date.")
def command(
    out: Path,
    words: tuple[str, ...],
    exercise: str | None,
    group: str | None,
    due: datetime | None,
    reason: str | None,
    comment: str | None,
    remove: bool,
    remove_extension: bool,
) -> None:
    """Give a manual score or an extension, which survives regrades.

    OUT is the folder that rlgrade class wrote. STUDENT is an id, an email or a name.
    """
    from rlgrade.classroom import override
    from rlgrade.classroom.store.folder import OutFolder

    folder, reason = OutFolder(out), (reason or "").strip()
    options = click.get_current_context().params
    given = {name for name, value in options.items() if value} - {"out", "words"}

    def points() -> override.Points:
        return override.Points(click.FLOAT(words[-1]), reason, comment or "")

    if len(words) == 2 and reason and given <= {"exercise", "reason", "comment"}:
        said = override.set_points(folder, words[0], exercise, points())
    elif len(words) == 1 and reason and group and given <= {"group", "reason", "comment"}:
        said = override.set_group_points(folder, group, points())
    elif len(words) == 1 and reason and due and given == {"due", "reason"}:
        said = override.set_extension(folder, words[0], due, reason)
    elif len(words) == 1 and given in ({"remove"}, {"remove", "exercise"}, {"remove_extension"}):
        said = override.remove(folder, words[0], exercise, remove_extension)
    elif not words and group and given == {"group", "remove"}:
        said = override.remove_group_points(folder, group)
    else:
        raise click.UsageError(_USAGE)
    click.echo(said)
