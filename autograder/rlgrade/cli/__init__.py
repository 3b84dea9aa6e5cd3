"""The `rlgrade` command. Each subcommand is a module here, imported only when it is run."""

from __future__ import annotations

import atexit
import gc
import importlib
import io
import os
import sys
from typing import Any

import click

from rlgrade.faults import GraderFault, SetupError
from rlgrade.files import is_disk_full

_MODULES = {
    "grade": "grade",
    "build": "build",
    "class": "whole_class",
    "mark": "mark",
    "replay": "replay",
    "override": "override",
    "audit": "audit",
    "list": "bank",
    "copy": "copy",
    "new": "new",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{_MODULES[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (GraderFault, SetupError) as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if is_disk_full(error):
                where = f" at {error.filename}" if error.filename else ""
                raise click.ClickException(
                    f"The disk is full{where} ({error.strerror}). Make room, and run the command "
                    "again."
                ) from error
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}") from error


@click.group(cls=_Commands)
@click.version_option(package_name="rlgrade")
def main() -> None:
    """Auto-graded reinforcement-learning assignments.

    ASSIGNMENT is a built-in name (see `rlgrade list`), a homework file, a folder of your own, or a
    built Gradescope zip, which brings its seed and settings.
    """
    # The judge's matrices are tiny, and starting BLAS's threads takes longer than they do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A run is short and makes few cycles.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
