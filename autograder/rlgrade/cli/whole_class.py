"""rlgrade class"""

from __future__ import annotations

import re
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rlgrade.cli import shared

if TYPE_CHECKING:
    from rlgrade.classroom.run import ClassRun

_LISTED = 20
_TIMES = [f"%Y-%m-%dT%H:%M{seconds}{offset}" for offset in ("", "%z") for seconds in ("", ":%S")]


@click.command("class")
@shared.assignment_argument
@click.argument("export", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the grades, report and feedback. Use it again to resume, to regrade "
    "or to add late work.",
)
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Canvas's gradebook or Moodle's grading worksheet (CSV), to be filled in.",
)
@click.option("--gradebook-column", metavar="TITLE", help="Its column that takes the score.")
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The roster of Classroom 50 or GitHub Classroom (CSV): whose each repository is.",
)
@shared.seed_option
@shared.settings_option
@click.option(
    "--due",
    type=click.DateTime(_TIMES),
    metavar="TIME",
    help="One due date for the late penalty, as in 2026-10-01T23:59 with --timezone.",
)
@click.option(
    "--timezone",
    metavar="NAME",
    help="The zone of due dates and of the export's times, as in America/Los_Angeles.",
)
@click.option(
    "--regrade",
    is_flag=True,
    help="Grade all stored work again. Without it, an upgrade leaves stored scores as they are.",
)
@click.option(
    "--anonymous/--no-anonymous",
    default=None,
    help="Hide who wrote what in marking/. A later run keeps this choice.",
)
@click.option(
    "--layout",
    type=click.Choice(
        ["gradescope", "canvas", "moodle", "blackboard", "brightspace", "github", "plain"]
    ),
    help="The kind of export, should its file names mislead.",
)
@click.option(
    "--earlier",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="An earlier year's --out folder, to compare the work with. It may be repeated.",
)
@click.option("--jobs", type=click.IntRange(min=1), help="Processes to use. Default: all cores.")
@shared.unconfined_option
def command(**arguments: Any) -> None:
    """Grade a whole class, and write its grades, report and feedback.

    EXPORT is a download from Gradescope, Canvas, Moodle, Blackboard, Brightspace, Classroom 50 or
    GitHub Classroom, or a folder of submissions; zipped or not.
    """
    from rlgrade.classroom.grading.request import Request
    from rlgrade.classroom.run import grade_class

    resolved: dict[str, Any] = {
        name: value.resolve() if isinstance(value, Path) else value
        for name, value in arguments.items()
    }
    run = grade_class(Request(**resolved))
    standings = run.standings
    click.echo("\n".join([*_summary(run), *_moves(run.moves)]))
    written = (re.sub("/.*", "/", name) for name in standings.record.written or {})
    files = dict.fromkeys([*standings.record.outputs, *written, "results/"])
    click.echo(f"Wrote {', '.join(files)} in {click.format_filename(arguments['out'])}.")
    if standings.faults:
        click.secho(
            f"The grader failed on {standings.faults} submission(s), which have no score. "
            "Run the same command again to retry them.",
            fg="red",
            err=True,
        )
        sys.exit(1)


def _moves(moves: list[str] | None) -> list[str]:
    """Lists every score that has moved, however many: no other output has the earlier ones."""
    if moves is None:
        return []
    if not moves:
        return ["No score has moved since the last run."]
    return [f"{len(moves)} score(s) have moved:", *(f"  {line}" for line in moves)]


def _summary(run: ClassRun) -> list[str]:
    from rlgrade.classroom.exports.platforms import title_of
    from rlgrade.classroom.likeness.comparing import coverage_of

    standings = run.standings
    rows, roster = standings.rows, standings.record.roster
    counts = Counter(row.status for row in rows)
    statuses = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    lines = [
        f"{title_of(roster)} export: {len(roster.submissions)} submission(s), "
        f"{run.kept} unchanged since the last run.",
        f"{len(rows)} student(s): {statuses}.",
        f"Seed {standings.record.settings.seed}, out of {standings.record.total:g} points. "
        "A later run into this folder keeps these and the other settings, unless given new ones.",
    ]
    if roster.layout == "plain":
        lines.insert(1, "It is no known platform's, so each file or folder is taken for a student.")
    if coverage := coverage_of(standings.record):
        lines.append(coverage)
    noted = sorted((row for row in rows if row.notes), key=lambda row: row.score is not None)
    lines += [f"  {roster.name_of(row.student)}: {' '.join(row.notes)}" for row in noted[:_LISTED]]
    if noted[_LISTED:]:
        lines.append(f"  and {len(noted) - _LISTED} more: see the notes in grades.csv.")
    return lines + [click.style(notice, fg="yellow") for notice in standings.notices]
