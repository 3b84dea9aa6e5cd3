"""`grader.check` and `grader.check_saved`, in a real kernel."""

import json
import sys
import zipfile

import nbformat
import pytest

from support import edited
from uploads import CELLS, FUNCTIONS, SOLUTION, notebook, write, zipped

pytestmark = pytest.mark.slow

CHECK = 'grader.check("action_values")'
PASSES = "action_values: passes all"
RIGHT = FUNCTIONS["action_values"]
WRONG = edited(RIGHT, "gamma * P", "P")
BY_HELPER = "def action_values(P, R, v, gamma):\n    return R + gamma * ahead(P, v)"
HELPER = "def ahead(P, v):\n    return P @ v"
COLAB = """
    import sys, types
    colab = sys.modules["google.colab"] = types.ModuleType("google.colab")
    colab.files = types.SimpleNamespace(upload=lambda: uploads)
    colab._message = types.SimpleNamespace(blocking_request=lambda *_, **__: {"ipynb": in_browser})
    """


def with_body(*lines):
    return "\n    ".join(["def action_values(P, R, v, gamma):", *lines, "return R + gamma * P @ v"])


@pytest.fixture
def kernel(start_kernel, unpack):
    started = start_kernel(unpack())
    assert started.set_up() == ""
    started("import numpy as np")
    return started


@pytest.mark.parametrize("has_otter", [False, True])
def test_it_is_the_check_that_pytest_makes(start_kernel, unpack, has_otter):
    kernel = start_kernel(unpack(), has_otter)
    assert kernel.set_up() == ""
    assert kernel("print(hasattr(grader, 'export'))") == f"{has_otter}\n"
    assert "is not defined: run the cell" in kernel(CHECK)
    kernel("import os, numpy as np", "os.chdir('checks')")
    assert PASSES in kernel(RIGHT, CHECK)
    assert "[gamma-ignored]" in kernel(WRONG, CHECK)

    iteration = "def value_iteration(P, R, gamma, *_):\n    action_values(P, R, R[:, 0], gamma)"
    blamed = kernel(iteration, 'grader.check("value_iteration")')
    assert "it calls action_values, so put that right first" in blamed

    about = kernel.folder / "checks" / "assignment.json"
    as_built = about.read_text()
    about.write_text(json.dumps(json.loads(as_built) | {"time_limit": 1}))
    endless = kernel(with_body("while True: pass"), CHECK)
    about.write_text(as_built)
    assert "the time limit" in endless
    assert "It had got to your notebook, line 2, in action_values" in endless

    foreign = kernel("import zmq", with_body("zmq.zmq_version()"), CHECK)
    assert "fails" in foreign and "Warning: the grader does not have zmq" in foreign

    printing = kernel(with_body("print('states:', len(v), *'\\n' * 50, 'more')"), CHECK)
    assert PASSES in printing and "states: " in printing and len(printing.splitlines()) < 15

    assert kernel.set_up() == ""
    assert PASSES in kernel("grader.check(action_values)")
    assert 'as in grader.check("action_values")' in kernel('grader.check("action_value")')
    assert "in quotes" in kernel("grader.check(np.zeros(2))")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
def test_memory_is_limited(kernel):
    assert PASSES in kernel(with_body("np.empty(10**7)"), CHECK)
    assert "more memory than the limit" in kernel(with_body("np.empty(10**8)"), CHECK)


def test_what_ran_last_is_judged(kernel):
    assert "fails" in kernel(RIGHT, WRONG, CHECK)
    assert PASSES in kernel(RIGHT, CHECK)
    stub = 'def action_values(P, R, v, gamma):\n    "Q."\n    raise NotImplementedError'
    assert "not written yet" in kernel(stub, CHECK)
    assert PASSES in kernel(HELPER, BY_HELPER, CHECK)
    assert "fails" in kernel(HELPER + " * 2", CHECK)
    assert PASSES in kernel(f"%%time\n{HELPER}", CHECK)
    wrapper = "first = action_values\ndef action_values(*arguments):\n    return first(*arguments)"
    assert PASSES in kernel(RIGHT, wrapper, CHECK)
    assert "fails" in kernel("K = 1", with_body("R = R * K"), "K = 2", CHECK)
    assert "is not defined" in kernel(RIGHT, "del action_values", CHECK)


def test_a_failed_cell_counts_as_far_as_it_got(kernel):
    assert PASSES in kernel(f"\n\n{RIGHT}\nfor _ in 'ab':\n    1 / 0", CHECK)
    assert PASSES in kernel(HELPER, BY_HELPER, f"1 / 0\n{HELPER} * 2", CHECK)
    assert "cell failed when you last ran it\n\nZeroDivision" in kernel(f"1 / 0\n{RIGHT}", CHECK)
    assert "cell failed when you last ran it\n\nSyntaxError" in kernel(RIGHT, RIGHT + ")", CHECK)
    assert PASSES in kernel(RIGHT, CHECK)


def test_own_modules_are_found_before_the_notebook_is_saved(kernel):
    files = {"mine.py": "from tools.sums import ahead", "tools/sums.py": HELPER}
    write(kernel.folder, {**files, "tools/__init__.py": "", "planning.py": WRONG})
    assert PASSES in kernel("from mine import ahead", BY_HELPER, CHECK)
    write(kernel.folder, {"answers.py": RIGHT})
    assert PASSES in kernel(WRONG, WRONG + ")", "from answers import action_values", CHECK)


def test_the_saved_check_notices_a_deleted_cell_and_unsaved_work(kernel):
    assert PASSES in kernel(HELPER, BY_HELPER, CHECK)
    assert "does not hold what you last ran for action_values" in kernel("grader.check_saved()")
    write(kernel.folder, {"planning.ipynb": notebook(BY_HELPER)})
    deleted = kernel("grader.check_saved()")
    assert "FAIL action_values" in deleted and "'ahead' is not defined" in deleted
    assert "planning.ipynb, cell 1, line 2" in deleted
    write(kernel.folder, {"planning.ipynb": notebook(HELPER, BY_HELPER)})
    whole = kernel("grader.check_saved()")
    assert "ok   action_values" in whole and "Warning" not in whole


SAVED = "grader.check_saved()"


def test_the_saved_check_reads_the_open_notebook_and_no_other_copy(
    start_kernel, unpack, monkeypatch
):
    copies = {"planning.ipynb": notebook(*CELLS), "planning.py": SOLUTION}
    folder = write(unpack(), {**copies, "mine.ipynb": notebook(WRONG)})
    monkeypatch.setenv("JPY_SESSION_NAME", str(folder / "mine.ipynb"))
    kernel = start_kernel(folder)
    kernel.set_up()
    said = kernel(SAVED)
    assert said.startswith("Checked mine.ipynb\n") and "FAIL action_values" in said
    assert "\nok " not in said

    (folder / "mine.ipynb").rename(folder / "renamed.ipynb")
    write(folder, {"mine.ipynb": notebook(*CELLS)})
    kernel.set_up()
    assert kernel(SAVED).startswith("Checked renamed.ipynb\n")


def test_a_kernel_that_does_not_know_its_notebook_guesses_no_copy(kernel):
    write(kernel.folder, {"planning.ipynb": notebook(*CELLS), "mine.ipynb": notebook(WRONG)})
    said = kernel(SAVED)
    assert "does not know which of mine.ipynb, planning.ipynb" in said and "\nok " not in said
    assert "FAIL action_values" in kernel('grader.check_saved("mine.ipynb")')
    assert "There is no notebook" in kernel('grader.check_saved("mine")')


def test_a_written_answer_in_another_copy_is_not_approved(start_kernel, built, tmp_path):
    homework = '[exercises]\naction_values = 1\n[written.why]\npoints = 1\nquestion = "Why?"'
    folder = tmp_path / "handout"
    zips = built(write(tmp_path, {"essay.toml": homework}))
    zipfile.ZipFile(zips / "essay-handout.zip").extractall(folder)
    blank = (folder / "essay.ipynb").read_text("utf-8")
    write(folder, {"old.ipynb": edited(blank, "Write your answer here.", "Because.")})
    kernel = start_kernel(folder)
    kernel("__vsc_ipynb_file__ = 'essay.ipynb'")
    kernel(next(c.source for c in nbformat.reads(blank, 4).cells if c.cell_type == "code"))
    assert "todo why" in kernel(SAVED)
    assert "not written yet" in kernel('grader.check("why")')
    assert "ok   why" in kernel('grader.check_saved("old.ipynb")')


def test_the_saved_check_misses_no_change_that_was_run(kernel):
    write(kernel.folder, {"planning.ipynb": notebook(HELPER + " * 2", BY_HELPER + " + 1")})
    assert "last ran for action_values, ahead." in kernel(HELPER, BY_HELPER, SAVED)
    write(kernel.folder, {"planning.ipynb": notebook(HELPER + " * 2", BY_HELPER)})
    assert "last ran for ahead." in kernel(SAVED)
    write(kernel.folder, {"planning.ipynb": notebook(HELPER, BY_HELPER)})
    assert "Warning" not in kernel("gamma = scratch = 0.9", SAVED)


def test_the_worksheet_says_where_quotes_are_lacking(start_kernel, unpack):
    kernel = start_kernel(unpack("worksheet"))
    kernel.set_up("worksheet")
    for name, typed in [
        ("student_id", "ada@example.edu"),
        ("student_id", "0123"),
        ("student_id", "2024-1234"),
        ("q12_model", "A, C"),
        ("q17_cost", "yes, no, no, yes, yes"),
        ("q19_weight", "25%"),
    ]:
        assert "put it in quotes" in kernel(f"{name} = {typed}", f"grader.check({name!r})").lower()
    kernel("from rlgrade_kit.worksheet.display import show_numbers")
    show = 'show_numbers("q1_returns", student_id)'
    assert "Put it in quotes" in kernel(show) and "rewards" not in kernel(show)
    assert "rewards" in kernel('student_id = "2024-1234"', show)
    assert "read as 2024-1234" in kernel('grader.check("student_id")')


def test_the_worksheet_shows_what_it_read_and_no_old_value(start_kernel, unpack):
    kernel = start_kernel(unpack("worksheet"))
    kernel.set_up("worksheet")
    check = 'grader.check("q19_weight")'
    assert "read as 0.25 (only the form" in kernel("q19_weight = '1/4'", check)
    for typed in ("25%", "a_quarter"):
        assert "its cell failed" in kernel("q19_weight = 0.5", f"q19_weight = {typed}", check)
    assert "cannot be read as 1 number" in kernel("q19_weight = 0,75", check)
    assert "not written yet" in kernel("q19_weight = None", check)
    assert "read as B, C " in kernel("q12_model = 'c and b'", 'grader.check("q12_model")')
    assert "Set student_id first" in kernel("q1_returns = 1,2,3,4", 'grader.check("q1_returns")')


def test_set_up_in_the_wrong_folder(start_kernel, tmp_path):
    assert "put this notebook beside planning.py" in start_kernel(tmp_path).set_up()


def test_on_a_mock_of_colab(start_kernel, unpack, tmp_path):
    folder = unpack()
    paths = (path for path in folder.rglob("*") if path.is_file())
    rezipped = zipped({str(path.relative_to(tmp_path)): path.read_bytes() for path in paths})
    kernel = start_kernel(write(tmp_path / "content", {}))
    for uploads in ({}, {"notes.txt": b"hello"}, {"other.zip": zipped({"a.py": ""})}):
        kernel(COLAB, f"uploads = {uploads!r}")
        assert "Run this cell again, and choose planning-handout.zip" in kernel.set_up()
    path = write(tmp_path / "downloads", {"rezipped.zip": rezipped})
    kernel(f"uploads = {{'rezipped (1).zip': open({str(path)!r}, 'rb').read()}}")
    assert kernel.set_up() == ""
    assert PASSES in kernel(RIGHT, CHECK)
    kernel(f"in_browser = {notebook(*CELLS)}")
    assert kernel("grader.check_saved()").count("\nok ") == 5
