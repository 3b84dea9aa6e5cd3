"""rlgrade grade"""

from __future__ import annotations

import sys
from pathlib import Path

import click

from rlgrade.cli import shared


@click.command("grade")
@shared.assignment_argument
@click.argument("submission", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--results",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write Gradescope's results.json format here.",
)
@shared.seed_option
@shared.settings_option
@click.option(
    "--submitter", "submitters", multiple=True, help="A submitter's id or email, for a worksheet."
)
@shared.unconfined_option
def command(
    assignment: str,
    submission: Path,
    results: Path | None,
    seed: int | None,
    settings: Path | None,
    submitters: tuple[str, ...],
    unconfined: bool,
) -> None:
    """Grade a .py file, notebook, zip or folder."""
    with shared.sandbox_unless(unconfined) as sandbox:
        # Imported while the sandbox starts.
        from rlgrade.judge.grader import Grader
        from rlgrade.rules import load_rules
        from rlgrade.terminal import report

        if results:
            results.parent.mkdir(parents=True, exist_ok=True)
        rules = load_rules(assignment, settings, seed)
        grader = Grader(
            rules.assignment,
            rules.settings,
            sandbox,
            secrets=rules.files,
            outputs=[results] if results and not results.is_char_device() else [],
        )
        grader.keep_cases()
        graded = grader.grade(submission, submitters)
    if results:
        graded.write(results)
    click.echo(report(graded))
    sys.exit(graded.verdict == "fault")
