"""A graded class whose written answers wait for marks, as a fixture."""

import csv
import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from rlgrade.cli import main
from support import edited
from written_work import HOMEWORK, RIGHT, script

ODD = edited(RIGHT, "[sum(", "[0.37 * t * t + sum(")
WORK = {"ann": script(), "bob": script("=2+2 <b>", ODD), "cy": script("", ODD, "B")}
RUBRIC = """
[written.why.rubric]
"Pools episodes" = 20
"Markov" = 10
"=Too long" = -4
"""


def blackboard(work, day):
    return {f"hw_{who}_attempt_2026-10-0{day}-12-00-00_hw.py": work[who] for who in work}


@pytest.fixture
def term(in_process, kit, made_once, tmp_path, monkeypatch):
    """Three students who are one day late, in a folder to change."""

    def grade(folder):
        (folder / "hw.toml").write_text(HOMEWORK)
        kit.write(folder / "export", blackboard(WORK, 2))
        done = in_process(
            *["class", "hw.toml", "export", "--out", "out", "--due", "2026-10-01T23:59+02:00"],
            cwd=folder,
        )
        assert "3 pending" in done.stdout, done.stderr

    monkeypatch.chdir(shutil.copytree(made_once("written-term", grade), tmp_path / "term"))
    out = tmp_path / "term/out"

    def run(command, *arguments, code=0):
        done = CliRunner().invoke(
            main, [command, "out", *map(str, arguments)], catch_exceptions=False
        )
        assert done.exit_code == code, done.output
        return done.output

    def regrade(export="export", *more):
        done = in_process("class", "hw.toml", export, "--out", "out", "--jobs", 1, *more)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def set_rubric(text):
        (out.parent / "hw.toml").write_text(HOMEWORK + text)
        return regrade()

    def rows_of(name="why"):
        with open(out / f"marking/{name}.csv", encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def sheet(path=out / "marking/why.csv", delimiter=",", name="why", **marks):
        """Each mark is "POINTS COMMENT", or a tuple of that and the items to tick."""
        rows = rows_of(name)
        for row in (row for row in rows if row["id"] in marks):
            given = marks[row["id"]]
            typed, *items = given if isinstance(given, tuple) else [given]
            row["mark"], _, row["comment"] = typed.partition(" ")
            row |= {f"item: {item}": "x" for item in items}
        with open(path, "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)
        return path

    return SimpleNamespace(
        out=out,
        run=run,
        regrade=regrade,
        set_rubric=set_rubric,
        rows_of=rows_of,
        sheet=sheet,
        mark_all=lambda: run("mark", sheet(ann="30", bob="10 Say <why>.", cy="0")),
        column=lambda name: [row[name] for row in kit.grades(out).values()],
        page=lambda who: (out / f"feedback/{who}.html").read_text("utf-8"),
    )
