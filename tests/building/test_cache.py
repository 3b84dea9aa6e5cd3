"""The cache: what its keys depend on, and that nothing wrong with it costs more than time."""

import os
import shutil
import stat

import pytest

from rlgrade import cache
from rlgrade.build.handout import check_files
from rlgrade.cache import cache_folder, cached, key_for, load, store
from rlgrade.catalog import load_assignment
from rlgrade.interfaces.function import Exercise
from support import COURSE, SUMS


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RLGRADE_CACHE_HOME", str(tmp_path / "home"))


def test_an_entry_is_made_once_in_a_private_folder():
    assert cached("kind", "key", lambda: b"first") == b"first"
    assert cached("kind", "key", lambda: b"second") == b"first"
    assert (load("other", "key"), load("kind", "other")) == (None, None)
    assert stat.S_IMODE(cache_folder().stat().st_mode) == 0o700


@pytest.mark.parametrize("damage", [lambda x: b"", lambda x: x[:-1], lambda x: x[:-1] + b"?"])
def test_a_damaged_entry_is_made_again(damage):
    store("kind", "key", b"first")
    (path,) = cache_folder().iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cached("kind", "key", lambda: b"second") == b"second"
    assert load("kind", "key") == b"second"


def test_a_cache_that_cannot_be_made_only_costs_time(tmp_path):
    (tmp_path / "home").write_text("a file")
    assert [cached("kind", "key", lambda x=x: x) for x in (b"1", b"2")] == [b"1", b"2"]


def test_a_folder_that_others_can_enter_is_neither_read_nor_written():
    store("kind", "key", b"first")
    cache_folder().chmod(0o755)
    assert cached("kind", "key", lambda: b"second") == b"second"
    cache_folder().chmod(0o700)
    assert load("kind", "key") == b"first"


def test_the_least_recently_used_entries_go_first(monkeypatch):
    for key in "abc":
        store("kind", key, bytes(100_000))
    for path in cache_folder().iterdir():
        os.utime(path, (0, 0))
    load("kind", "b")
    monkeypatch.setattr(cache, "_MOST_BYTES", 150_000)
    cache._trim_once.cache_clear()
    store("kind", "d", b"new")
    assert [key for key in "abcd" if load("kind", key)] == ["b", "d"]


def test_a_key_follows_the_details_and_the_files_but_not_what_a_build_writes(tmp_path):
    folder = shutil.copytree(SUMS, tmp_path / "sums")
    assignment = load_assignment(str(folder))
    first = key_for(assignment, 1)
    (folder / "sums-handout.zip").write_text("built")
    assert key_for(load_assignment(str(SUMS)), 1) == key_for(assignment, 1) == first
    assert key_for(assignment, 2) != first
    (folder / "data.csv").write_text("1,2")
    assert key_for(assignment, 1) != first


def test_a_self_check_is_made_again_only_if_it_may_have_changed(tmp_path, monkeypatch):
    own = shutil.copytree(COURSE / "bank" / "td0", tmp_path / "td0")
    homework, made = tmp_path / "hw.toml", []

    def make(exercise, mistakes):
        made.append(exercise.name)
        return {exercise.name: str(len(made)).encode()}

    def build(text):
        homework.write_text(text, "utf-8")
        made.clear()
        assignment = load_assignment(str(homework))
        return check_files(assignment, assignment.settings)

    monkeypatch.setattr(Exercise, "check_files", make)
    # One mistake in incremental_mc is to give the results of td0.
    listed = "[exercises]\ndiscounted_returns = 1\nincremental_mc = 1\ntd0 = 1\n"
    first = build(listed)
    assert made == ["discounted_returns", "incremental_mc", "td0"]
    assert build("seed = 7\n" + listed.replace("1", "5")) == first
    assert made == []
    with open(own / "exercise.py", "a") as file:
        file.write("EXERCISE.tolerance = 0.1\n")
    build(listed)
    assert made == ["incremental_mc", "td0"]
