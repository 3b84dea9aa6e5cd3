"""Options that several subcommands take."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import click

from rlgrade.sandbox.sandbox import Sandbox

assignment_argument = click.argument("assignment")
seed_option = click.option("--seed", type=int, help="Draw other hidden cases.")
settings_option = click.option(
    "--settings",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The course's settings file (TOML).",
)
unconfined_option = click.option(
    "--unconfined", is_flag=True, help="Run code that you trust without confinement."
)


def sandbox_unless(unconfined: bool) -> AbstractContextManager[Sandbox | None]:
    return nullcontext() if unconfined else Sandbox()
