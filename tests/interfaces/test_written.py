"""Written questions: in the hand-out, in an upload, in the self-check and in the results."""

import base64
import io
import json
import subprocess
import sys
import zipfile

import pytest

from rlgrade.build.master import Master
from rlgrade.catalog import load_assignment
from rlgrade.faults import SetupError
from rlgrade.judge.grader import Grader
from rlgrade.settings import Settings
from rlgrade_core.written.answer import answer_in
from rlgrade_core.written.script import PLACEHOLDER
from support import edited, rlgrade
from written_work import HOMEWORK, code_cell, notebook, png, script, text_cell


def found(**files):
    named = [(name.replace("_", "."), text.encode()) for name, text in files.items()]
    return answer_in(named, "why")


def homework(folder, text=HOMEWORK):
    (folder / "hw.toml").write_text(text)
    return load_assignment(str(folder / "hw.toml"))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ('why = """\r\n\\underbrace{x} is "so"\r\n"""\r\n', '\\underbrace{x} is "so"'),
        ("why = 'It's noisy'  # mine\nx = 'y'", "It's noisy"),
        (f'why = r"""\n{PLACEHOLDER}\nNoise.\n"""', "Noise."),
        (f'why = "Noise."\nwhy = """{PLACEHOLDER}"""', "Noise."),
        ('why = """Never closed', "Never closed"),
        (f'why = r"""\n{PLACEHOLDER}\n"""', ""),
        ('why_not = "Another"\nwhy = None', ""),
    ],
)
def test_an_answer_in_a_script_is_taken_as_typed(code, text):
    assert found(hw_py=code).text == text


def test_a_notebook_gives_the_text_and_plots_between_the_marker_and_the_check():
    from PIL import Image

    Image.new("RGB", (30, 20)).save(photo := io.BytesIO(), "JPEG")
    jpeg = base64.b64encode(photo.getvalue()).decode()
    cells = [
        text_cell("# Mine\nSee ![](attachment:a.png)", attachments={"a.png": {"image/png": png()}}),
        code_cell("plt.plot(x)", {"image/png": [png(5, 5), "\n"], "text/plain": "Figure"}),
        text_cell(f"![photo](data:image/jpeg;base64,{jpeg})"),
        code_cell("This was meant as text."),
    ]
    answer = found(hw_ipynb=notebook(*cells))
    assert answer.text == "# Mine\nSee [plot]\n\n[plot]\n\nThis was meant as text."
    assert [each.partition(",")[2] for each in answer.plots] == [png(), png(5, 5), jpeg]
    assert answer.plots[2].startswith("data:image/jpeg;") and not answer.problems

    without_check = found(hw_ipynb=notebook(text_cell("Noise."), end="x = 1"))
    assert (without_check.text, without_check.plots) == ("Noise.", [])


@pytest.mark.parametrize(
    ("cell", "plots", "problem"),
    [
        (text_cell("![](plot.png)"), 0, "not a link"),
        (code_cell("f()", {"image/svg+xml": "<svg onload='x()'/>"}), 0, "PNG or JPEG"),
        (code_cell("f()", {"image/png": base64.b64encode(b"<svg/>").decode()}), 0, "PNG or JPEG"),
        (code_cell("f()", {"image/png": f'{png()}" onerror="x()'}), 0, "PNG or JPEG"),
        (code_cell("f()", {"image/png": png(claimed=(50_000, 50_000))}), 0, "million pixels"),
        (code_cell("f()", *({"image/png": png(n, n)} for n in range(1, 9))), 6, "may have 6"),
        (text_cell("word " * 5_000), 0, "cut at 8,000"),
    ],
)
def test_what_is_left_out_is_said(cell, plots, problem):
    answer = found(hw_ipynb=notebook(cell))
    assert len(answer.plots) == plots and len(answer.text) <= 8_000
    assert problem in " ".join(answer.problems)


def test_an_answer_may_follow_on_the_markers_line_and_speak_of_the_check():
    cells = notebook(text_cell("Your answer to that is grader.check."))
    answer = found(hw_ipynb=edited(cells, "`why`:**", "`why`:** Noise."))
    assert answer.text == "Noise.\n\nYour answer to that is grader.check."


def test_two_files_answers_are_both_shown_and_a_damaged_notebook_has_none():
    both = found(hw_py=script("Old."), hw_ipynb=notebook(text_cell("New.")))
    assert both.text == "In hw.py:\nOld.\n\nIn hw.ipynb:\nNew."
    assert not found(hw_ipynb='{"cells": [3, "why"]}', b_ipynb='{"cells": [{"why')


def test_the_handout_has_the_question_but_neither_an_answer_nor_the_model_answer(tmp_path):
    master = Master(homework(tmp_path), Settings())
    assert master.questions["why"] == "Why is TD's **error** smaller?"
    assert "must be given the true" in master.questions["q12_model"]
    for name, text in [("hw_py", master.script), ("hw_ipynb", master.notebook)]:
        assert "**error** smaller" in text() and "bootstraps" not in text()
        assert "## Written question: `why`" in text()
        assert not found(**{name: text()})
        assert found(**{name: text(solved=True)}).text.endswith("of one step, \\gamma.")


def test_the_answer_is_shown_outside_the_autograders_total(tmp_path, sandbox):
    grader = Grader(homework(tmp_path), Settings(), sandbox)
    for answer, status in [("<b>Noise.</b>", "passed"), (PLACEHOLDER, "failed")]:
        (tmp_path / "hw.py").write_text(script(answer))
        results = grader.grade(tmp_path / "hw.py")
        assert results.score == pytest.approx(sum(t.max_score for t in results.tests)) == 70
        entry = results.tests[-1]
        assert (entry.status, entry.visibility, entry.output_format) == (status, "visible", "text")
        assert "30 points" in entry.name and (answer in entry.output) == (status == "passed")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points = 30", "points = -1", "points of why"),
        ("points = 30", "points = true", "points of why"),
        ("question =", "questoin =", "takes points, a question"),
        ("[written.why]", "[written.why-td]", "as a variable"),
        ("[written.why]", "[written.q12_model]", "both under"),
        ("[written.why]", "[written]", "takes points, a question"),
    ],
)
def test_a_faulty_question_is_refused(tmp_path, old, new, message):
    with pytest.raises(SetupError, match=message):
        homework(tmp_path, edited(HOMEWORK, old, new))


def test_a_homework_needs_something_for_the_autograder(tmp_path):
    with pytest.raises(SetupError, match="needs an exercise"):
        Grader(homework(tmp_path, "[exercises]\nwhy_batch = 5"), Settings(), None)


@pytest.mark.slow
def test_the_self_check_says_whether_the_answer_is_there(tmp_path):
    import nbclient
    import nbformat

    homework(tmp_path)
    built = rlgrade("build", "hw.toml", "--out", ".", cwd=tmp_path)
    assert "full marks are 70. Marked by hand: why (30)." in built.stdout, built.stderr
    with zipfile.ZipFile(tmp_path / "hw-handout.zip") as archive:
        assert not any(b"noise of one step" in archive.read(name) for name in archive.namelist())
        archive.extractall(tmp_path / "student")
    path = next((tmp_path / "student").rglob("hw.ipynb"))
    command = [sys.executable, "-m", "pytest", "-k", "why"]
    checked = subprocess.run(command, cwd=path.parent, capture_output=True, text=True)
    assert checked.returncode == 1 and "todo why: not written yet" in checked.stdout

    path.write_text(edited(path.read_text(), f"*{PLACEHOLDER}*", "Less noise."))
    ran = nbclient.execute(nbformat.read(path, 4), cwd=path.parent)
    assert json.dumps(ran).count("why: found 2 words and no plots, in hw.ipynb") == 2
