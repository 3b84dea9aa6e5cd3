"""What stops a run with one message, before anything is lost."""

import os
import shutil
import subprocess

import pytest

from hosts import WITHOUT_LANDLOCK, as_user
from support import edited, rlgrade

BOOK = 'Student,ID,Section,Sums (9)\n"Fake, Ann",11,A,3\n'


@pytest.fixture
def export(sums):
    return sums.export("export.zip", {"Zoë/wörk.py": sums.right, "bob.py": sums.half})


@pytest.mark.parametrize(
    ("name", "is_input"),
    [
        ("grades.csv", False),
        ("grades.csv", True),
        ("canvas-gradebook.csv", True),
        ("report.html", False),
        ("results/bob.py.json", False),
    ],
)
def test_a_file_that_rlgrade_did_not_write_is_left_alone(kit, sums, export, name, is_input):
    theirs = kit.write(sums.out, {name: BOOK}) / name
    options = ["--gradebook", theirs] if is_input else []
    assert "Move it" in sums.refusal(export, *options)
    assert theirs.read_text() == BOOK


def test_marks_typed_into_grades_csv_are_not_overwritten(in_process, sums, export):
    sums.run(export)
    grades = sums.out / "grades.csv"
    grades.write_bytes(typed := edited(grades.read_bytes(), b",50,graded", b",65,graded"))
    assert "use rlgrade override" in sums.refusal(export)
    assert in_process("override", sums.out, "bob", 65, "--reason", "Typed").returncode == 1
    assert grades.read_bytes() == typed and not (sums.out / "overrides.json").exists()
    grades.unlink()
    assert "2 unchanged" in sums.run(export)


@pytest.mark.slow
def test_an_ascii_locale(sums, export):
    plain = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "Set PYTHONUTF8=1" in sums.refusal(export, env=plain)
    sums.run(export, env={**plain, "PYTHONUTF8": "1"})
    assert sums.scores() == {"Zoë": "100", "bob": "50"}


@pytest.mark.slow
def test_a_machine_that_cannot_confine(sums, export):
    prefix = [*as_user("ordinary user"), *WITHOUT_LANDLOCK]
    assert "--unconfined" in sums.refusal(export, prefix=prefix)
    assert not (sums.out / "results").exists()
    audit = rlgrade("audit", sums.folder, "--quick", prefix=prefix)
    assert (audit.stdout, len(audit.stderr.splitlines())) == ("", 1)


@pytest.fixture
def small_disk(tmp_path):
    """Gives a prefix that runs a command with a disk of so many kB at a folder."""
    if not shutil.which("unshare") or subprocess.run(["unshare", "-m", "true"]).returncode:
        pytest.skip("needs a mount namespace")

    def prefix(folder, size, filled=0):
        folder.mkdir(exist_ok=True)
        script = f'mount -t tmpfs -o size={size}k tmpfs "$0" && '
        script += f'head -c {filled}k /dev/zero > "$0/other" && exec "$@"'
        return ["unshare", "-m", "sh", "-c", script, str(folder)]

    return prefix


@pytest.mark.slow
@pytest.mark.parametrize("size", [4, 12, 20, 44], ids=["copies", "unpacking", "results", "report"])
def test_a_full_disk(sums, export, small_disk, size):
    done = sums.attempt(export, prefix=small_disk(sums.out, size))
    (said,) = [line for line in done.stderr.splitlines() if not line.startswith("Grading: ")]
    assert done.returncode == 1 and f"The disk is full at {sums.out}" in said


def test_a_full_disk_for_temporary_files(sums, export, small_disk, tmp_path):
    full = {"prefix": small_disk(tmp_path / "tmp", 4, 4)}
    said = sums.refusal(export, **full, env={**os.environ, "TMPDIR": str(tmp_path / "tmp")})
    assert f"The disk is full at {tmp_path / 'tmp'}" in said
