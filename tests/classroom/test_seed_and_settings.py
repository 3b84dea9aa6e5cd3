"""A forgotten --seed or --settings, and the built zip that brings both."""

import json
import shutil

import pytest

from support import Grade

ANN = "Ann Fake,1,ann@example.edu"
SEED = 203177
# Whether a case passes depends on its numbers, and so the score on the seed.
LUCKY = "def negated(x): return [-r for r in x] if x[0] > 0 else x\n"


@pytest.fixture
def course(in_process, sums, tmp_path):
    """A built zip whose folder is gone, and an export with the results that it gave."""
    sums.settings = tmp_path / "course.toml"
    sums.settings.write_text("points = {doubled = 70, negated = 30}\ntime_limit = 5")
    own = shutil.copytree(sums.folder, tmp_path / "sums")
    built = in_process("build", own, "--out", tmp_path, "--seed", SEED, "--settings", sums.settings)
    assert f"Seed {SEED} " in built.stdout, built.stderr
    shutil.rmtree(own)
    sums.zip, work = tmp_path / "sums-gradescope.zip", sums.half + LUCKY
    upload = sums.export("upload", {"sums.py": work})
    assert not in_process("grade", sums.zip, upload, "--results", tmp_path / "r.json").returncode
    sums.graded = Grade(json.loads((tmp_path / "r.json").read_bytes()))
    metadata = {":score": sums.graded.score, ":results": sums.graded.results}
    sums.download = sums.gradescope("export.zip", (1, work, ANN, metadata))
    return sums


def test_what_was_forgotten_stops_the_run(course):
    assert "another seed and other settings" in course.refusal(course.download)
    assert "add --settings." in course.refusal(course.download, "--seed", SEED)
    assert "add --seed." in course.refusal(course.download, "--settings", course.settings)
    assert not (course.out / "grades.csv").exists()

    said = course.run(course.download, "--seed", SEED, "--settings", course.settings)
    assert "Gradescope graded" not in said + course.run(course.download)
    assert float(course.scores()["ann@example.edu"]) == course.graded.score

    assert "1 submission(s) with another seed" in course.run(course.download, "--seed", 5)
    assert "Seed 5," in course.run(course.download)


@pytest.mark.slow
def test_the_built_zip_is_an_assignment_for_every_command(in_process, course, tmp_path):
    assert "Gradescope graded" not in course.run(course.download, assignment=course.zip)
    assert 70 < float(course.scores()["ann@example.edu"]) == course.graded.score < 100
    assert "1 unchanged" in course.run(course.download, assignment=course.zip)
    replayed = in_process("replay", course.out, "1").stdout
    assert f"seed {SEED}" in replayed and "doubled: 70 / 70" in replayed
    assert "Warning" not in replayed

    assert in_process("build", course.zip, "--out", tmp_path / "again").returncode == 0
    assert (tmp_path / "again" / course.zip.name).read_bytes() == course.zip.read_bytes()
    assert "The tests of sums" in "".join(
        (done := in_process("audit", course.zip, "--quick")).stdout + done.stderr
    )
    handout = tmp_path / "sums-handout.zip"
    assert "is not the NAME-gradescope.zip" in course.refusal(course.download, assignment=handout)


def test_students_are_shown_neither_the_seed_nor_its_digest(course):
    results = course.graded.results
    shown = json.dumps([results["output"], results["tests"]])
    digests = results["extra_data"]["graded_with"].values()
    assert len(digests) == 2 and not any(each[-8:] in shown for each in digests)
    assert str(SEED) not in json.dumps(results)


def test_results_without_digests_are_graded_and_a_moved_score_is_pointed_out(sums):
    said = sums.run(sums.gradescope("a", (1, sums.half, ANN, {":score": 50})))
    assert "1 graded" in said and "differ" not in said
    said = sums.run(sums.gradescope("a", (1, sums.half, ANN, {":score": 70})))
    assert "1 score(s) differ from Gradescope's" in said


def test_a_forgotten_late_penalty_stops_the_run(sums):
    late = {":results": {"extra_data": {"late": {"days": 1}}}}
    assert "a late penalty" in sums.refusal(sums.gradescope("a", (1, sums.half, ANN, late)))


def test_a_later_run_says_which_earlier_settings_override_the_assignments_own(course):
    assert "override" not in course.run(
        course.download, "--seed", SEED, "--settings", course.settings
    )
    assert "sums itself says: points.doubled, points.negated." in course.run(course.download)
