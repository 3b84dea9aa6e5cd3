"""rlgrade replay and rlgrade override."""

import json
import re
import subprocess
import sys
import textwrap

import numpy as np
import pytest

from rlgrade.classroom.store.folder import OutFolder
from rlgrade.faults import SetupError


@pytest.mark.slow
def test_a_replayed_case_can_be_pasted_and_gives_what_is_shown(in_process, kit, own_class):
    said = in_process("replay", own_class.out, "Odd Fake", "action_values", "--all").stdout
    points = kit.grades(own_class.out)["odd@example.edu"]["action_values"]
    assert "seed 7" in said and f"action_values: {points} / 14" in said and "Warning" not in said
    case = max(said.split("  A hidden ")[1:], key=len)
    code = textwrap.dedent(re.search(r"To try it:\n((?: {8}.*\n)+)", case)[1])
    code = code.replace("print(", "(lambda q: print(q.tolist()))(")
    for whose, source in [("expected", kit.right), ("yours", kit.odd)]:
        shown = re.findall(rf"{whose} +\w+ = (.*)", case)[-1]
        printed = subprocess.check_output([sys.executable], input=f"{source}\n{code}".encode())
        np.testing.assert_allclose(json.loads(printed), json.loads(shown), atol=1e-5)


def test_replay_warns_when_the_work_is_no_longer_what_was_graded(
    in_process, kit, own_class, tmp_path
):
    moved = kit.write(tmp_path / "moved", {"assignment_9_export/submission_4/x.py": kit.right})
    said = in_process("replay", own_class.out, "odd@example.edu", "--export", moved).stdout
    assert "have changed since" in said and said.count("No case fails") == 5


def test_a_manual_score_survives_a_regrade_and_can_be_removed(
    in_process, kit, graded_class, own_class
):
    out = own_class.out
    done = in_process("override", out, "0123", 90.5, "--reason", "=Copied <one> function")
    assert "rest of the group is unchanged: Yan Fake" in done.stdout
    (out / "results/submission_1.json").write_text("{")
    assert "5 unchanged" in own_class.rerun()
    zoe, yan = (kit.grades(out)[f"{name}@example.edu"] for name in ("zoe", "yan"))
    assert (zoe["score"], zoe["graded_score"], yan["score"]) == ("90.5", "100", "100")
    assert zoe["manual_reason"] == "'=Copied <one> function"
    assert "=Copied &lt;one&gt; function" in (out / "report.html").read_text("utf-8")
    assert json.loads((out / "overrides.json").read_text())["version"] == 4

    assert in_process("override", out, "zoe@example.edu", "--remove").returncode == 0
    for name in ("grades.csv", "report.html"):
        assert (out / name).read_bytes() == (graded_class.out / name).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Fake", 1, "--reason", "x"], "fits 6 students"),
        (["nobody", 1, "--reason", "x"], "No student is called"),
        (["0123", "nan", "--reason", "x"], "between 0 and 100"),
        (["0123", 1], "--reason"),
    ],
)
def test_a_doubtful_manual_score_is_refused(in_process, own_class, arguments, message):
    done = in_process("override", own_class.out, *arguments)
    assert done.returncode and message in done.stderr
    assert not (own_class.out / "overrides.json").exists()


@pytest.mark.parametrize(
    ("text", "message"), [('{"version": 99}', "version 99"), ('{"version": 1, "stu', "repair")]
)
def test_manual_scores_that_cannot_be_read_are_not_taken_as_none(tmp_path, text, message):
    (tmp_path / "overrides.json").write_text(text)
    with pytest.raises(SetupError, match=message):
        OutFolder(tmp_path).overrides()


def test_two_commands_cannot_share_a_folder(tmp_path):
    out = OutFolder(tmp_path)
    with out.held(), pytest.raises(SetupError, match="Another rlgrade"), out.held():
        pass


def test_a_manual_score_is_scaled_when_the_total_changes(in_process, sums, tmp_path):
    sums.run(export := sums.export("export", {"ann.py": sums.right}))
    assert in_process("override", sums.out, "ann", 50, "--reason", "Half").returncode == 0
    (tmp_path / "course.toml").write_text("[points]\ndoubled = 70")
    sums.run(export, "--settings", tmp_path / "course.toml")
    ann = sums.rows()["ann"]
    assert (ann["score"], ann["graded_score"]) == ("60", "120")
    assert "50 of 100" in ann["notes"]


def test_a_forgotten_option_changes_no_grade(sums, tmp_path):
    settings, late = tmp_path / "course.toml", {":created_at": "2026-09-30 02:00:00.000000000 Z"}
    settings.write_text("[points]\ndoubled = 70\n[late_penalty]\npercent_per_day = 10")
    sums.run(export := sums.gradescope("export", (1, sums.right, "Ann Fake,1,", late)), "--seed", 7)
    assert "Seed 7," in sums.run(export, "--settings", settings, "--due", "2026-09-30T00:00Z")
    assert sums.scores() == {"1": "108"}
    before = (sums.out / "grades.csv").read_bytes()
    assert "Seed 7, out of 120" in sums.run(export)
    assert (sums.out / "grades.csv").read_bytes() == before
