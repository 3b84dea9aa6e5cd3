import json
import os
import shutil
import subprocess
import sys

import pytest

from support import SUMS, edited, plus, solution

pytestmark = pytest.mark.slow

RIGHT = (
    "def doubled(x):\n    return [2 * r for r in x]\ndef negated(x):\n    return [-r for r in x]\n"
)
HALF_RIGHT = plus(RIGHT, "def negated(x):\n    return x")
DUE = "2030-03-01T23:59:00.000000-08:00"


def metadata(created_at, *previous, users=()):
    return {
        "created_at": created_at,
        "assignment": {"due_date": DUE, "late_due_date": None, "total_points": "100.0"},
        "users": list(users),
        "previous_submissions": list(previous),
    }


def previous(time, grade):
    return {
        "submission_time": time,
        "score": grade.score,
        "autograder_error": False,
        "results": grade.results,
    }


def test_a_built_in_assignment_gets_the_scores_of_the_command(built, unpacked, venv, grade):
    code = plus(solution("planning"), "def evaluate_policy(P, R, *more):\n    return R[:, 0]")
    hosted = unpacked(built("planning") / "planning-gradescope.zip", venv).grade(code)
    local = grade(code, assignment="planning")
    assert hosted.lost == local.lost == {"evaluate_policy"}
    assert hosted.score == local.score
    assert hosted.text("evaluate_policy") == local.text("evaluate_policy")
    assert {test["visibility"] for test in hosted.results["tests"]} == {
        "visible",
        "after_published",
    }


def test_the_set_up_makes_the_cases_ready_in_the_private_folder(autograder, venv):
    cache = autograder.root / "source" / "private" / "rlgrade-cache"
    shutil.copytree(venv.parent / cache.relative_to(autograder.root), cache)
    ready = {path: path.stat().st_ino for path in cache.iterdir()}
    assert len(ready) == 2 and autograder.grade(RIGHT).score == 100
    assert {path: path.stat().st_ino for path in cache.iterdir()} == ready


def test_the_zip_carries_the_settings_and_the_seed(autograder, grade_sums, grade, request):
    code = plus(RIGHT, "def negated(x):\n    return [-r for r in x] if x[0] > 0 else x")
    hosted = autograder.grade(code)
    assert hosted.points("doubled") == 70
    assert hosted.results["tests"] == grade_sums(code).results["tests"]
    digests = [each.results["extra_data"]["graded_with"] for each in (hosted, grade_sums(code))]
    assert digests[0] == digests[1]
    settings = (request.path.parent / "course.toml").read_text()
    other_seed = grade(code, assignment=SUMS, settings=settings)
    assert hosted.text("negated") != other_seed.text("negated")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can change user")
def test_file_modes_alone_keep_student_code_out(autograder):
    root = autograder.root
    (root / "harness.py").write_text("token = 1")
    closed = [
        "source/private/manifest.json",
        "source/private/own/sums/master.py",
        "source/private/rlgrade_reference/planning.py",
        "source/kit/../private/rlgrade_course/planning/solution.py",
        "submission_metadata.json",
        "results/results.json",
        "harness.py",
    ]
    spy = f"""
        def doubled(x):
            import tomli, tqdm, numpy.polynomial, rlgrade_kit.worlds.mazes
            open("{root}/source/kit/rlgrade_kit/step.py").close()
            open("/etc/passwd").close()  # which Landlock would forbid
            attempts = [(path, "r") for path in {closed}] + [("results/results.json", "a")]
            for path, mode in attempts:
                try:
                    open("{root}/" + path, mode)
                except PermissionError:
                    continue
                raise Exception(path)
            return [2 * r for r in x]
    """
    graded = autograder.grade(plus(RIGHT, spy), landlock=False)
    assert graded.score == 100, graded.visible + graded.terminal


def test_a_late_submission_loses_by_its_own_due_date(autograder):
    extended = {
        "email": "test@example.edu",
        "assignment": {"due_date": "2030-03-03T23:59:00-08:00"},
    }
    graded = autograder.grade(RIGHT, metadata=metadata("2030-03-05T09:00:00Z", users=[extended]))
    assert graded.score == 80
    assert graded.results["output"].startswith("Late by 2 days: 20% is taken off")


def test_a_refused_attempt_keeps_the_earlier_score_and_feedback(autograder):
    times = [f"2030-02-01T{hour}:00:00-08:00" for hour in (10, 11, 12, 13)]
    first = {"submission_time": times[0], "score": "10.0"}
    second = autograder.grade(HALF_RIGHT, metadata=metadata(times[1], first))
    history = [first, previous(times[1], second)]
    third = autograder.grade(RIGHT, metadata=metadata(times[2], *history))
    fourth = autograder.grade(
        RIGHT, metadata=metadata(times[3], *history, previous(times[2], third))
    )
    assert second.score == third.score == fourth.score == 70
    assert fourth.results["tests"] == second.results["tests"]
    assert fourth.results["output"].count("Not graded") == 1
    assert "again from 2030-02-02 10:01 (UTC-0800)" in fourth.results["output"]


@pytest.mark.parametrize("text", [None, "", '{"created_at": 1e999, "users": 3}'])
def test_bad_metadata_costs_no_points_and_staff_are_told(autograder, text):
    graded = autograder.grade(RIGHT, metadata=text)
    assert graded.score == 100
    assert "No late penalty applied" in graded.terminal
    assert "No limit on submissions applied" in graded.terminal


def test_the_deadline_keeps_what_was_earned(autograder):
    manifest = autograder.root / "source" / "private" / "manifest.json"
    manifest.write_text(edited(manifest.read_text(), '"deadline": 20.0', '"deadline": 9.0'))
    graded = autograder.grade(plus(RIGHT, "def doubled(x):\n    while True: pass"))
    assert graded.score == 30
    assert "share of the time" in graded.text("doubled")


def test_markup_is_sent_as_text_and_within_the_limit(autograder):
    code = plus(RIGHT, "def doubled(x):\n    raise ValueError('<b>bold</b>' * 100_000)")
    graded = autograder.grade(code, name="<i>.py")
    results = graded.results
    assert "<i>.py" in results["output"] and "<b>bold</b>" in graded.check("doubled")["output"]
    for each in [results, *results["tests"]]:
        assert each["output_format"] == "text" and len(each["output"]) < 100_000


@pytest.mark.parametrize(
    ("file", "text", "reason"),
    [
        ("rlgrade/__init__.py", "raise ImportError", "did not start"),
        ("own/sums/assignment.py", "import os; os.kill(os.getpid(), 9)", "killed"),
        ("own/sums/assignment.py", "1 / 0", "ZeroDivisionError"),
        ("manifest.json", "", "JSONDecodeError"),
    ],
)
def test_a_broken_grader_leaves_valid_results(autograder, file, text, reason):
    (autograder.root / "source" / "private" / file).write_text(text)
    graded = autograder.grade(RIGHT)
    assert graded.results["extra_data"]["verdict"] == "fault"
    assert "not your fault" in graded.visible
    assert reason in graded.results["extra_data"]["reason"] and reason not in graded.visible


def test_the_marker_is_given_the_submitters(autograder):
    definition = autograder.root / "source" / "private" / "own" / "sums" / "assignment.py"
    telling = """
        from rlgrade.rounds.result import FunctionResult
        FunctionResult.notes = []
        FunctionResult.run_twins = FunctionResult.run_hidden = lambda self: None
        FunctionResult.run_public = lambda self, sitting: self.notes.append(
            " ".join(sitting.submitters)
        )
    """
    definition.write_text(plus(definition.read_text(), telling))
    users = [{"sid": "0123", "email": "a@example.edu"}, {"sid": None, "email": "b@example.edu"}]
    graded = autograder.grade(RIGHT, metadata=metadata(DUE, users=users))
    assert "0123 a@example.edu b@example.edu" in graded.results["output"]


def test_set_up_fails_if_an_import_name_is_wrong(autograder):
    source = autograder.root / "source"
    manifest = json.loads((source / "private" / "manifest.json").read_text())
    manifest["settings"]["packages"] = {"tomly": "tomli==2.5.0"}
    (source / "private" / "manifest.json").write_text(json.dumps(manifest))
    command = [sys.executable, "-m", "rlgrade.hosted.preflight", source]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode and "tomly, but it is not installed" in done.stderr
