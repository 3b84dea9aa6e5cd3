"""rlgrade audit"""

from __future__ import annotations

import textwrap
from pathlib import Path

import click

from rlgrade.cli import shared


@click.command("audit")
@shared.assignment_argument
@click.option("--quick", is_flag=True, help="Fewer seeds, samples, mutants and simulations.")
@click.option(
    "--sampler-runs",
    type=click.IntRange(min=1),
    help="How often correct programs take the statistical tests.  [default: 100; quick: 5]",
)
@shared.seed_option
@shared.settings_option
@shared.unconfined_option
def command(
    assignment: str,
    quick: bool,
    sampler_runs: int | None,
    seed: int | None,
    settings: Path | None,
    unconfined: bool,
) -> None:
    """Measure how good an assignment's tests are, and fail if they fall short."""
    from rlgrade.audit.functions import audit_functions
    from rlgrade.audit.worksheet import audit_worksheet
    from rlgrade.grading.functions import Assignment
    from rlgrade.judge.grader import Grader
    from rlgrade.questions.worksheet import Worksheet
    from rlgrade.rules import load_rules

    rules = load_rules(assignment, settings, seed)
    loaded, options = rules.assignment, rules.options
    short = []
    with shared.sandbox_unless(unconfined) as sandbox:
        Grader(loaded, options, sandbox).check_confinement()
        if isinstance(loaded, Assignment):
            runs = sampler_runs or (5 if quick else 100)
            findings = audit_functions(loaded, options, sandbox, quick, runs)
        else:
            assert isinstance(loaded, Worksheet)
            findings = audit_worksheet(loaded, options, sandbox, quick)
        for title, lines, ok in findings:
            mark = click.style("ok", fg="green") if ok else click.style("FALLS SHORT", fg="red")
            click.echo(f"{click.style(title, bold=True)}: {mark}")
            click.echo(textwrap.indent("\n".join(lines), "  ") + "\n")
            short += [] if ok else [title]
    if short:
        raise click.ClickException(f"The tests of {loaded.name} fall short: {'; '.join(short)}.")
    click.echo(f"The tests of {loaded.name} pass the audit.")
