import csv
import json
import shutil
import zipfile
from types import SimpleNamespace

import pytest
import yaml

from support import COURSE, SUMS, plus, rlgrade, solution

MARKUP = '=<img src=x onerror="document.title=1">Mallory Fake'
METADATA = f"""\
---
submission_1:
  :submitters:
  - :name: Zoë Fake
    :sid: 0123
    :email: zoe@example.edu
  - :name: Yan Fake
    :sid:
    :email: yan@example.edu
  :created_at: &1 2026-10-01 02:52:07.938335000 Z
  :score: 100.0
  :results: {{score: 100.0, tests: []}}
  :history: []
submission_2:
  :submitters:
  - {{":name": Wrong Fake, ":sid": '2', ":email": wrong@example.edu}}
  :created_at: 2026-10-03 01:00:00.000000000 -07:00
  :score: 50.0
  :results: {{score: 50.0, extra_data: {{late: {{days: 1, percent: 10}}}}}}
submission_3:
  :submitters:
  - :name: '{MARKUP}'
    :email: mallory@example.edu
  :created_at: *1
submission_4:
  :submitters:
  - {{":name": Odd Fake, ":email": odd@example.edu}}
  :created_at: *1
  :history:
  - :created_at: 2026-10-02 00:00:00.000000000 Z
submission_5:
  :submitters:
  - {{":name": Lost Fake, ":email": lost@example.edu}}
  :score: 80.0
submission_6:
  :submitters:
  - {{":name": Wrong Fake, ":sid": '2', ":email": wrong@example.edu}}
  :created_at: *1
"""


def write_files(path, files):
    """As a zip, if the path ends in .zip."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return path
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read_grades(out):
    with open(out / "grades.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    by_id = {row["id"]: row for row in rows}
    assert len(by_id) == len(rows)
    return by_id


@pytest.fixture(scope="session")
def kit():
    """Planning submissions, and ways to make exports of them and read the grades."""
    right = solution("planning")
    sample = COURSE / "bank/action_values/samples/wrong/action_values_no_discount.py"
    return SimpleNamespace(
        right=right,
        wrong=plus(right, sample.read_text("utf-8")),
        odd=plus(right, "def action_values(P, R, v, gamma): return R + gamma * P @ v + 0.37"),
        markup=MARKUP,
        write=write_files,
        grades=read_grades,
        result=lambda out, name: json.loads((out / "results" / f"{name}.json").read_bytes()),
    )


@pytest.fixture
def sums(in_process, tmp_path):
    """A class on a small assignment. The work scores 100, 50 and 0.

    It is graded in this process, unless there are options for a new one.
    """
    doubled = "def doubled(rewards): return [2 * each for each in rewards]\n"
    out = tmp_path / "out"

    def attempt(export, *more, assignment=SUMS, **options):
        command = rlgrade if options else in_process
        return command("class", assignment, export, "--out", out, "--jobs", 1, *more, **options)

    def run(export, *more, **options):
        done = attempt(export, *more, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def refusal(export, *more, **options):
        done = attempt(export, *more, **options)
        assert done.returncode == 1 and len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr

    return SimpleNamespace(
        folder=SUMS,
        out=out,
        right=doubled + "def negated(rewards): return [-each for each in rewards]\n",
        half=doubled,
        wrong="def doubled(rewards): return rewards\n",
        export=lambda name, files: write_files(tmp_path / name, files),
        gradescope=lambda name, *entries: write_files(tmp_path / name, gradescope_files(entries)),
        attempt=attempt,
        run=run,
        refusal=refusal,
        rows=lambda: read_grades(out),
        scores=lambda: {key: row["score"] for key, row in read_grades(out).items()},
    )


def gradescope_files(entries):
    """Each entry is a number, the work, "name,sid,email", and perhaps further metadata."""
    files, metadata = {}, {}
    for number, work, who, *more in entries:
        files[f"submission_{number}/work.py"] = work
        submitter = dict(zip([":name", ":sid", ":email"], who.split(",")))
        metadata[f"submission_{number}"] = {":submitters": [submitter], **dict(*more)}
    return {**files, "submission_metadata.yml": yaml.safe_dump(metadata)}


@pytest.fixture(scope="session")
def graded_class(kit, made_once):
    """A zipped Gradescope export, graded by the real command. `own_class` is a copy to change."""
    shouts = "def solve_policy(*_): raise ValueError('</pre><script>document.title=2</script>')"
    files = {
        "submission_metadata.yml": METADATA,
        "submission_1/planning.py": kit.right,
        "submission_2/planning.py": kit.wrong,
        "submission_3/planning.py": plus(kit.odd, shouts),
        "submission_4/my work/final.py": kit.odd,
        "submission_6/report.pdf": "%PDF",
        "submission_7/planning.py": kit.wrong,
    }

    def arguments(folder):
        return "class", "planning", folder / "export.zip", "--seed", 7

    def grade(folder):
        write_files(folder / "export.zip", {f"assignment_9_export/{x}": files[x] for x in files})
        done = rlgrade(*arguments(folder), "--out", folder / "out")
        assert done.returncode == 0, done.stdout + done.stderr
        (folder / "said.txt").write_text(done.stdout, "utf-8")

    folder = made_once("class", grade)
    return SimpleNamespace(
        export=folder / "export.zip",
        out=folder / "out",
        arguments=arguments(folder),
        said=(folder / "said.txt").read_text("utf-8"),
    )


@pytest.fixture
def own_class(in_process, graded_class, tmp_path):
    out = shutil.copytree(graded_class.out, tmp_path / "out")

    def rerun(*more):
        done = in_process(*graded_class.arguments, "--out", out, *more)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return SimpleNamespace(out=out, rerun=rerun)
