"""rlgrade audit"""

from __future__ import annotations

import textwrap
from contextlib import closing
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
    from rlgrade.audit.experiments import audit
    from rlgrade.audit.running import Auditor
    from rlgrade.rules import load_rules

    rules = load_rules(assignment, settings, seed)
    runs = sampler_runs or (5 if quick else 100)
    auditor = Auditor(rules.source, rules.settings, quick, runs, unconfined)
    name, short = rules.assignment.name, []
    with (
        auditor.bench(rules.assignment) as bench,
        closing(audit(bench, auditor.outcomes)) as measurements,
    ):
        bench.grader().check_confinement()
        for title, lines, ok in measurements:
            mark = click.style("ok", fg="green") if ok else click.style("FALLS SHORT", fg="red")
            click.echo(f"{click.style(title, bold=True)}: {mark}")
            click.echo(textwrap.indent("\n".join(lines), "  ") + "\n")
            if not ok:
                short.append(title)
    if short:
        raise click.ClickException(f"The tests of {name} fall short: {'; '.join(short)}.")
    click.echo(f"The tests of {name} pass the audit.")
