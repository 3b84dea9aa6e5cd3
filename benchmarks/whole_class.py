"""Makes Gradescope exports of fake students, and checks or measures `rlgrade class` on them.

    python benchmarks/whole_class.py make 30 export.zip
    python benchmarks/whole_class.py check 300
    python benchmarks/whole_class.py measure 100 300 1000
    python benchmarks/whole_class.py reprice 100

All the work in an export is model-written: the model solution, and the sample programs.
Measuring needs Linux.
"""

from __future__ import annotations

import csv
import ctypes
import io
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click

from rlgrade.audit.swapping import swapped
from rlgrade.catalog import COURSE, load_assignment
from rlgrade.exercise.assignment import Assignment
from rlgrade.pool import usable_cores
from rlgrade.terminal import progress

RLGRADE = [sys.executable, "-m", "rlgrade"]
# Of every 20 students. The first four are one of each kind.
MIX = ["correct", "wrong", "messy", "hanging", *["correct", "wrong"] * 7, "messy", "messy"]
_PR_SET_CHILD_SUBREAPER = 36

assignment_option = click.option("--assignment", default="prediction", show_default=True)
settings_option = click.option("--settings", type=click.Path(exists=True, dir_okay=False))


def work_of(kind: str, assignment: Assignment, number: int) -> dict[str, bytes]:
    """One student's files."""
    rng = random.Random(number)
    source = f"# Fake Student {number}\n" + (COURSE / assignment.name / "solution.py").read_text(
        "utf-8"
    )
    if kind == "wrong":
        samples = sorted(
            p for n in assignment.names for p in COURSE.glob(f"bank/{n}/samples/wrong/*.py")
        )
        random.Random(0).shuffle(samples)
        # As in a real class, a few mistakes are much more common than the rest.
        weights = [1 / rank for rank in range(1, len(samples) + 1)]
        for sample in rng.choices(samples, weights, k=rng.randint(1, 4)):
            source = swapped(source, sample.read_text("utf-8"))
    elif kind == "hanging":
        source = swapped(source, f"def {assignment.names[-1]}(*_):\n    while True: pass\n")
    elif kind == "messy":
        return rng.choice(messes(assignment.name, source))
    return {f"{assignment.name}.py": source.encode()}


def messes(name: str, source: str) -> list[dict[str, bytes]]:
    cells = ["%matplotlib inline\n!pip install gym", source, "input('go?')\nassert False"]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr(zipfile.ZipInfo("my work/final.py"), source)
    return [
        {f"Copy of {name} (1).ipynb": json.dumps(notebook).encode()},
        {f"{name}.py.txt": source.replace("\n", "\r\n").encode("utf-8-sig")},
        {"hand in.zip": zipped.getvalue(), "__MACOSX/._hand in.zip": b"\0"},
        {f"hw/{name}.py": b"from helpers import *\n", "hw/helpers.py": source.encode()},
        {f"{name}.py": f"{source}\nimport torch\nwhile True:\n    print(1)\n".encode()},
        {f"{name}.ipynb": json.dumps(notebook).encode()[:2000]},
        {"report.pdf": b"%PDF-1.7"},
    ]


def make_export(path: Path, name: str, size: int, kinds: Sequence[str] = MIX) -> None:
    assignment, metadata = load_assignment(name), ""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(1, size + 1):
            kind = kinds[(number - 1) % len(kinds)]
            for file, content in work_of(kind, assignment, number).items():
                archive.writestr(f"assignment_1_export/submission_{number}/{file}", content)
            earlier = "" if kind == "wrong" else "  :score: 100.0\n"
            metadata += (
                f"submission_{number}:\n  :submitters:\n  - :name: Fake Student {number:04}\n"
                f"    :sid: '{number:07}'\n    :email: fake{number}@example.edu\n"
                f"  :created_at: 2026-10-01 02:52:07.938335000 Z\n{earlier}"
            )
        archive.writestr("assignment_1_export/submission_metadata.yml", metadata)


class Cost(NamedTuple):
    cpu: float
    wall: float
    parent_mb: float
    total_mb: float


def cost_of(command: Sequence[str | Path], watch_memory: bool = True) -> Cost:
    """Of the command and all that it starts."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    # rlgrade limits BLAS to one thread, so the floor is given the same.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    parent = total = 0.0
    while watch_memory and process.poll() is None:
        sizes = memory_of_tree(process.pid) or [0]
        parent, total = max(parent, sizes[0]), max(total, sum(sizes))
        time.sleep(0.1)
    if process.wait():
        raise click.ClickException(f"{' '.join(map(str, command))} failed.")
    wall = time.monotonic() - start
    with suppress(ChildProcessError):
        while True:
            os.wait()  # orphans count too
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(cpu, wall, parent, total)


def memory_of_tree(pid: int) -> list[float]:
    """Proportional set sizes in MB, so that shared pages count once. The first is `pid`'s."""
    sizes = []
    with suppress(OSError, IndexError):  # it has just ended
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
        sizes.append(int(rollup.split("\nPss:")[1].split()[0]) * 1024 / 1e6)
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            sizes += memory_of_tree(int(child))
    return sizes


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("size", type=click.IntRange(min=1))
@click.argument("export", type=click.Path(dir_okay=False, path_type=Path))
@assignment_option
def make(size: int, export: Path, assignment: str) -> None:
    """Write a zipped export with correct, wrong, messy and hanging work."""
    make_export(export, assignment, size)


@main.command()
@click.argument("size", type=click.IntRange(min=1))
@assignment_option
@settings_option
def check(size: int, assignment: str, settings: str | None) -> None:
    """Compare each score in grades.csv with what rlgrade grade gives."""
    options = ["--settings", settings] if settings else []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        export, out = folder / "export.zip", folder / "out"
        make_export(export, assignment, size)
        subprocess.run([*RLGRADE, "class", assignment, export, "--out", out, *options], check=True)
        with open(out / "grades.csv", encoding="utf-8-sig", newline="") as file:
            together = {row["submission"]: float(row["score"]) for row in csv.DictReader(file)}
        with zipfile.ZipFile(export) as archive:
            archive.extractall(folder)

        def alone(key: str) -> float:
            upload, results = folder / "assignment_1_export" / key, folder / f"{key}.json"
            command = [*RLGRADE, "grade", assignment, str(upload), "--results", str(results)]
            subprocess.run([*command, *options], check=True, stdout=subprocess.DEVNULL)
            return float(json.loads(results.read_bytes())["score"])

        keys, differing = [f"submission_{number}" for number in range(1, size + 1)], 0
        with progress("One by one", size) as advance, ThreadPoolExecutor(usable_cores()) as pool:
            for key, score in zip(keys, pool.map(alone, keys)):
                if together.get(key) != score:
                    differing += 1
                    click.echo(f"{key}: {together.get(key)} in the class, {score} alone")
                advance()
    click.echo(f"{size - differing} of {size} scores agree.")
    sys.exit(differing > 0)


@main.command()
@click.argument("sizes", type=click.IntRange(min=1), nargs=-1, required=True)
@assignment_option
@settings_option
@click.option("--mixed", is_flag=True, help="Not only correct work, but also the other kinds.")
def measure(sizes: tuple[int, ...], assignment: str, settings: str | None, mixed: bool) -> None:
    """Print CPU per submission against `import numpy`, wall time and peak memory."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    options = ["--settings", settings] if settings else []

    def floors() -> list[float]:
        return [cost_of([sys.executable, "-c", "import numpy"], False).cpu for _ in range(7)]

    click.echo(f"{assignment}, {'mixed' if mixed else 'correct'} work, {usable_cores()} cores")
    click.echo("| size | floor, ms | CPU each, ms | × floor | wall, s | parent, MB | all, MB |")
    click.echo("|---" * 7 + "|")
    for size in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            export, out = Path(scratch, "export.zip"), Path(scratch, "out")
            make_export(export, assignment, size, MIX if mixed else ["correct"])
            before = floors()
            cost = cost_of([*RLGRADE, "class", assignment, export, "--out", out, *options])
            floor, each = statistics.median(before + floors()), cost.cpu / size
        click.echo(
            f"| {size} | {1000 * floor:.0f} | {1000 * each:.0f} | {each / floor:.1f} "
            f"| {cost.wall:.1f} | {cost.parent_mb:.0f} | {cost.total_mb:.0f} |"
        )


@main.command()
@click.argument("sizes", type=click.IntRange(min=1), nargs=-1, required=True)
@assignment_option
@click.option("--mixed", is_flag=True, help="Not only correct work, but also the other kinds.")
def reprice(sizes: tuple[int, ...], assignment: str, mixed: bool) -> None:
    """Print the CPU of a second run with other points and costs, as a share of the first."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    first_exercise = load_assignment(assignment).names[0]
    click.echo(f"{assignment}, {'mixed' if mixed else 'correct'} work, {usable_cores()} cores")
    click.echo("| size | whole run, CPU s | other points and costs, CPU s | share |")
    click.echo("|---" * 4 + "|")
    for size in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            export, settings = Path(scratch, "export.zip"), Path(scratch, "course.toml")
            make_export(export, assignment, size, MIX if mixed else ["correct"])
            settings.write_text(f"[points]\n{first_exercise} = 33\n[costs]\nidea = 25\n", "utf-8")
            command = [*RLGRADE, "class", assignment, str(export), "--out", f"{scratch}/out"]
            whole = cost_of(command, False).cpu
            again = cost_of([*command, "--settings", settings], False).cpu
        click.echo(f"| {size} | {whole:.1f} | {again:.1f} | {again / whole:.0%} |")


if __name__ == "__main__":
    main()
