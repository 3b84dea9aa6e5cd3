import shutil

import pytest

from rlgrade.cache import cache_folder
from rlgrade.catalog import load_assignment
from rlgrade.exercise.groups import Group
from rlgrade.judge.grader import Grader
from rlgrade.settings import Settings
from support import SUMS, edited, plus, sample


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RLGRADE_CACHE_HOME", str(tmp_path))


@pytest.fixture
def drawn(monkeypatch):
    """The names of the groups that have been drawn from."""
    names, draws = [], Group.draws.fget
    monkeypatch.setattr(Group, "draws", property(lambda x: (names.append(x.name), draws(x))[1]))
    return names


def keeping(path, sandbox=None, **settings):
    grader = Grader(load_assignment(str(path)), Settings(**settings), sandbox)
    grader.keep_cases()
    return grader


def test_kept_cases_give_the_results_of_new_ones(sandbox, tmp_path, drawn):
    exercises = "q_learning = 1\nsample_episode = 1\ntd0 = 1\nLinearQAgent = 1"
    (homework := tmp_path / "hw.toml").write_text(f"[exercises]\n{exercises}")
    work = plus(sample("td0_adds_target"), sample("linear_q_agent_in_place"))
    (upload := tmp_path / "hw.py").write_text(work)
    keeping(homework)
    drawn.clear()
    kept = keeping(homework, sandbox)
    assert not drawn
    fresh = Grader(load_assignment(str(homework)), Settings(), sandbox).grade(upload)
    assert kept.grade(upload).as_json() == fresh.as_json() and 1 < fresh.score < 2


def test_cases_are_made_again_for_another_seed_or_an_edit_but_not_for_other_points(tmp_path, drawn):
    folder = shutil.copytree(SUMS, tmp_path / "sums")

    def draws(**settings):
        drawn.clear()
        keeping(folder, **settings)
        return bool(drawn)

    assert [draws(), draws(points={"doubled": 3}), draws(seed=1)] == [True, False, True]
    sizes = folder / "sizes.json"
    sizes.write_text(edited(sizes.read_text(), "4", "5"))
    assert [draws(), draws()] == [True, False]


def test_student_code_can_neither_read_nor_write_the_cache(sandbox, tmp_path):
    grader = keeping(SUMS, sandbox)
    entry = next(cache_folder().iterdir())
    (upload := tmp_path / "sums.py").write_text(f"""
def doubled(*arguments):
    refused = 0
    for path, mode in [({str(entry)!r}, "rb"), ({str(entry)!r}, "ab"), ({f"{entry}2"!r}, "wb")]:
        try:
            open(path, mode)
        except PermissionError:
            refused += 1
    raise RuntimeError(f"refused {{refused}} times")
""")
    assert b"refused 3 times" in grader.grade(upload).as_json()


def test_cases_are_made_again_after_an_edit_of_a_file_outside_the_folder(tmp_path, drawn):
    folder = shutil.copytree(SUMS, tmp_path / "sums")
    definition, outside = folder / "assignment.py", (folder / "sizes.json").rename(tmp_path / "far")
    definition.write_text(edited(definition.read_text(), '"sizes.json"', '"../far"'))
    keeping(folder)
    outside.write_text(edited(outside.read_text(), "4", "5"))
    drawn.clear()
    keeping(folder)
    assert drawn
