"""A figure that a question shows goes wherever the question goes."""

import base64
import shutil
import zipfile

import pytest

from rlgrade.build.handout import text_files
from rlgrade.catalog import load_assignment
from rlgrade.faults import SetupError
from rlgrade.rules import load_rules
from rlgrade.settings import Settings
from support import edited, rlgrade
from written_work import HOMEWORK, code_cell, notebook, png, text_cell

EMBEDDED = f"data:image/png;base64,{png()}"


def homework(folder, link="![The chain](<figures/a chain.png>)"):
    (folder / "figures").mkdir()
    (folder / "figures/a chain.png").write_bytes(base64.b64decode(png()))
    (folder / "hw.toml").write_text(edited(HOMEWORK, "smaller?", f"smaller at $x$? {link}"))
    return str(folder / "hw.toml")


def handout(path):
    return text_files(load_assignment(path), Settings())


@pytest.mark.parametrize(
    "link", ["![](figures/a%20chain.png)", "<img src='./figures/a chain.png'>"]
)
def test_the_handout_holds_the_figure(tmp_path, link):
    files = handout(homework(tmp_path, link))
    assert files["figures/a chain.png"] == base64.b64decode(png())
    assert b"(figures/a%20chain.png)" in files["hw.py"] and EMBEDDED.encode() in files["hw.ipynb"]


def test_two_folders_figures_of_one_name_are_both_handed_out(tmp_path):
    for name, size in (("one", 3), ("two", 4)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "master.py").write_text("# %% [markdown]\n# ![](a.png)\n")
        (tmp_path / name / "a.png").write_bytes(base64.b64decode(png(size)))
    (tmp_path / "hw.toml").write_text("[exercises]\none = 0\ntwo = 0\ntd0 = 1")
    files = handout(str(tmp_path / "hw.toml"))
    assert files["a.png"] != files["two/a.png"] and b"![](two/a.png)" in files["hw.py"]


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("![](gone.png)", "gone.png must lie in"),
        ("![](../a.png)", "in or below"),
        ("![](hw.toml)", "must be a PNG"),
    ],
)
def test_a_figure_that_cannot_be_handed_out_is_named(tmp_path, link, message):
    with pytest.raises(SetupError, match=message):
        handout(homework(tmp_path, link))


def test_a_web_address_and_an_example_in_backticks_are_left_alone(tmp_path):
    links = "![](https://example.edu/a.png) `![](b.png)`"
    assert links.encode() in handout(homework(tmp_path, links))["hw.ipynb"]


def test_a_homework_file_may_be_in_capitals_and_its_points_have_exponents(tmp_path):
    (tmp_path / "HW.TOML").write_text(edited(HOMEWORK, "= 30", "= 3e1").replace("= 50", "= 5E+1"))
    rules = load_rules(str(tmp_path / "HW.TOML"))
    assert rules.assignment.name == "HW"
    assert list(rules.assignment.points(rules.settings).values()) == [50, 20, 30]


def test_the_report_shows_the_figure_of_a_typed_question(tmp_path, in_process):
    folder = tmp_path / "chain"
    folder.mkdir()
    (folder / "a.png").write_bytes(base64.b64decode(png()))
    (folder / "master.py").write_text(
        "# %% [markdown]\n# Which state is best? ![The chain](a.png)\n\n"
        '# %%\n# BEGIN SOLUTION\nchain = "A"\n# END SOLUTION\n'
    )
    (folder / "exercise.py").write_text(
        "from rlgrade.authoring import Concept, Form\n"
        'EXERCISE = Concept("chain", 1, Form("one option", 2), "A", "It is nearer the goal.")\n'
    )
    (tmp_path / "hw.toml").write_text("seed = 48151623\n[exercises]\nchain = 1")
    (tmp_path / "export").mkdir()
    (tmp_path / "export/ann.py").write_text('chain = "B"\n')
    done = in_process("class", "hw.toml", "export", "--out", "out", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "out/report.html").read_text("utf-8")
    assert f'<img src="{EMBEDDED}" alt="The chain"' in page and "img-src data:" in page
    assert page.count("base64") == 1 and page.count("Which state is best?") == 2


@pytest.mark.slow
def test_the_pages_show_the_figure_and_the_whole_answer_from_the_built_zip_alone(tmp_path):
    def run(*arguments):
        done = rlgrade(*arguments, cwd=tmp_path)
        assert done.returncode == 0, done.stderr

    run("build", homework(tmp_path), "--out", ".")
    assert "figures/a chain.png" in zipfile.ZipFile(tmp_path / "hw-handout.zip").namelist()
    shutil.rmtree(tmp_path / "figures")
    outputs = [
        {"image/svg+xml": '<svg xmlns="http://www.w3.org/2000/svg"/>'},
        {"text/plain": "alpha <b>"},
        {"application/vnd.plotly.v1+json": {}},
    ]
    (tmp_path / "export").mkdir()
    (tmp_path / "export/ann.ipynb").write_text(
        notebook(text_cell("Hm."), code_cell("f()", *outputs))
    )
    run("class", "hw-gradescope.zip", "export", "--out", "out", "--jobs", 1)
    sheet = tmp_path / "out/marking/why.csv"
    sheet.write_text(edited(sheet.read_text("utf-8"), "-0,,,", "-0,30,,"), "utf-8")
    run("mark", "out", sheet)
    for path in ("marking/why.html", "feedback/ann.html"):
        page = (tmp_path / "out" / path).read_text("utf-8")
        for wanted in (
            f'<img src="{EMBEDDED}"',
            "image/svg+xml",
            "alpha &lt;b&gt;",
            "cannot be shown",
        ):
            assert wanted in page
    assert "alpha <b>" in next((tmp_path / "out/results").iterdir()).read_text()
