"""The command `rlgrade build`."""

from __future__ import annotations

import gc
import sys
from pathlib import Path

import click

from rlgrade.cli import shared


@click.command("build")
@shared.assignment_argument
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to.",
)
@shared.seed_option
@shared.settings_option
def command(assignment: str, out: Path, seed: int | None, settings: Path | None) -> None:
    """Write the hand-out, the Gradescope zip, the otter zip and the model solution."""
    from rlgrade.build.archive import write_zip
    from rlgrade.build.gradescope import gradescope_files
    from rlgrade.build.handout import handout_files
    from rlgrade.build.master import Master
    from rlgrade.build.otter import otter_files
    from rlgrade.build.preparing import prepare
    from rlgrade.exercise.sections import given_imports, given_modules
    from rlgrade.files import write_atomically
    from rlgrade.rules import load_rules
    from rlgrade.terminal import progress
    from rlgrade_core.upload.submission import DISPLAY_PACKAGES, PACKAGES

    gc.set_threshold(100_000)  # a build keeps nearly all that it makes, so collecting frees little
    rules = load_rules(assignment, settings, seed)
    loaded, course = rules.assignment, rules.settings
    with progress("Preparing self-checks", len(loaded.names)) as advance:
        prepare(loaded, rules.source, course, advance)
    zips = {
        "handout": handout_files(loaded, course),
        "gradescope": gradescope_files(loaded, course),
        "otter": otter_files(loaded, course),
    }
    for kind, files in zips.items():
        path = out / f"{loaded.name}-{kind}.zip"
        write_zip(path, files)
        click.echo(f"Wrote {path} ({'for students' if kind == 'handout' else 'staff only'})")
    solution = Master(loaded, course).script(solved=True).encode()
    path = out / f"{loaded.name}-solution.py"
    modules = given_modules(loaded.sections, solved=True)
    if modules == given_modules(loaded.sections):
        write_atomically(path, solution)
    else:  # it imports a module that the grader does not supply
        path = path.with_suffix(".zip")
        files = {name: text.encode() for name, text in modules.items()}
        write_zip(path, {**files, f"{loaded.name}.py": solution})
    click.echo(f"Wrote {path} (staff only: hand it in to test the autograder)")
    if likes := [each.original_name for each in loaded.exercises if each.is_like]:
        click.echo(
            f"Students are held to the conventions that `rlgrade list {likes[0]}` shows, and so on "
            "for each `like`. Check that your own text states them, or else waive them."
        )
    provided = {*sys.stdlib_module_names, *PACKAGES, *DISPLAY_PACKAGES, *course.packages}
    provided |= {path.partition("/")[0].removesuffix(".py") for path in modules}
    if lacking := sorted(set(given_imports(loaded.sections)) - provided):
        click.echo(
            f"The hand-out imports {', '.join(lacking)}, which the grader lacks. If students may "
            "use that in a graded function, add it to the setting `packages`."
        )
    points = loaded.points(course)
    scored = {n: x for n, x in loaded.autograded_points(course).items() if n not in course.bonus}
    if loaded.marked_by_hand or course.bonus:
        sentences = [f"The autograder's full marks are {sum(scored.values()):g}."]
        if by_hand := [f"{name} ({points[name]:g})" for name in loaded.marked_by_hand]:
            sentences.append(f"Marked by hand: {', '.join(by_hand)}.")
        if course.bonus:
            sentences.append(f"Bonus: {', '.join(course.bonus)}.")
        click.echo(" ".join(sentences))
    click.echo(
        f"Seed {course.seed} (staff only: it gives the hidden cases). To grade with this seed and "
        f"these settings, give {loaded.name}-gradescope.zip as ASSIGNMENT."
    )
