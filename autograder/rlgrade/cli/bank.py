"""rlgrade list"""

from __future__ import annotations

import re

import click


@click.command("list")
def command() -> None:
    """Show the bank, from which a homework file takes its exercises."""
    from rlgrade.catalog import NAMES, course_bank, load_assignment

    bank = course_bank()
    in_order = [s.path.parent.name for name in NAMES for s in load_assignment(name).sections[1:]]
    exercises, studies, passages = [], [], []
    for name in dict.fromkeys([*in_order, *bank.names]):
        section, exercise, needs, _ = bank[name]
        first_heading = re.search(r"(?m)^# #+ (.*)", section.text)
        title = first_heading[1] if first_heading else ""
        if exercise:
            kind = type(exercise).__name__.lower()
            exercises.append(f"{name:<26}{exercise.points:>3g}  {kind:<10}{title}")
        elif runs := [each for each in needs if bank[each].exercise]:
            studies.append(f"{name:<26}{0:>3}  {title} ({', '.join(runs)})")
        else:
            passages.append(f"{name:<31}{title}")
    for heading, lines in (
        ("Exercises, with their usual points", exercises),
        ("Studies, with the exercises that they run", studies),
        ("Passages, which come by themselves with what needs them", passages),
        ("Built-in homework", [", ".join(NAMES)]),
    ):
        click.echo("\n  ".join([click.style(heading, bold=True), *lines]) + "\n")
    click.echo("`rlgrade copy NAME` copies any of these here, for you to change.")
