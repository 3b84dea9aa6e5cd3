"""A course's own script or notebook as the master: its markers, its hand-out and its uploads."""

import json
import subprocess
import sys
import zipfile

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_raw_cell as raw

from rlgrade.build.handout import text_files
from rlgrade.build.master import Master
from rlgrade.catalog import load_assignment
from rlgrade.faults import SetupError
from rlgrade.settings import Settings
from rlgrade_core.upload.sources import read_sources
from rlgrade_core.upload.statements import statements_of
from support import edited

ASSIGNMENT = """\
from pathlib import Path
from rlgrade.authoring import *

def doubled(x): return 2 * x
def halved(x): return x / 2

groups = [Group("any", lambda rng: {{"x": rng.uniform(1, 9)}})]
exercises = [Exercise(f, 100, groups, outputs=[Output("y", "number")]) for f in [{graded}]]
ASSIGNMENT = Assignment("hw1", Path(__file__).parent, exercises, master={master!r})
"""
SOLVED = "def doubled(x):\n\t### BEGIN SOLUTION\n\treturn x + x  # SECRET\n\t### END SOLUTION"
STUB = "def doubled(x):\n\t# YOUR CODE HERE\n\traise NotImplementedError()"


def as_notebook(cells, **fields):
    return json.dumps(nbformat.v4.new_notebook(cells=cells, **fields))


@pytest.fixture
def own(tmp_path):
    """Makes the folder of an assignment whose master is this text, or these cells."""

    def make(master, name=None, graded="doubled", **fields):
        folder = tmp_path / "hw1"
        folder.mkdir(exist_ok=True)
        if isinstance(master, str):
            (folder / (name or "master.py")).write_text(master)
        else:
            (folder / (name or "master.ipynb")).write_text(as_notebook(master, **fields))
        (folder / "assignment.py").write_text(ASSIGNMENT.format(master=name, graded=graded))
        return folder

    return make


def handout_of(source):
    files = text_files(load_assignment(str(source)), Settings())
    assert not [path for path, content in files.items() if b"SECRET" in content]
    return {path: content.decode() for path, content in files.items()}


def cells_of(notebook):
    """The cells of a valid notebook, less the set-up and the checks."""
    nbformat.validate(json.loads(notebook))
    return [x for x in nbformat.reads(notebook, 4).cells if "grader" not in x.source]


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ("# BEGIN SOLUTION|return x + x  # SECRET|# END SOLUTION", "raise NotImplementedError"),
        (
            "### BEGIN SOLUTION|y = x + x|### END SOLUTION|### BEGIN HIDDEN TESTS|SECRET"
            "|### END HIDDEN TESTS|return y",
            "# YOUR CODE HERE|raise NotImplementedError()|return y",
        ),
        ("y = x + x # SOLUTION|return y # SOLUTION", "y = ...|..."),
        (
            "y = x # SOLUTION NO PROMPT|# BEGIN SOLUTION|y += x|# END SOLUTION|SECRET # IGNORE"
            "|seed = 1 # SEED|return y",
            "...|return y",
        ),
        (
            '# BEGIN SOLUTION NO PROMPT|y = x + x|# END SOLUTION|""" # BEGIN PROMPT|y = ... + x'
            '|"""; # END PROMPT|return y',
            "y = ... + x|return y",
        ),
    ],
)
def test_a_script_changes_only_by_the_stub_of_its_markers_tool(own, body, left):
    def script(lines):
        indented = "".join(f"\t{line}\n" for line in lines.split("|"))
        return f"### Homework 1\n# Start solving here.\n\ndef doubled(x):\n{indented}\n\n#end\n"

    folder = own(script(body))
    files = handout_of(folder)
    assert files["hw1.py"] == script(left)
    assert "hw1.ipynb" not in files
    assert "| `doubled` | 100 |" in files["README.md"]
    names = {}
    exec(Master(load_assignment(str(folder)), Settings()).script(solved=True), names)
    assert names["doubled"](4) == 8


def test_a_script_with_cells_keeps_them_and_its_name(own):
    scheme = "# === BEGIN MARK SCHEME ===\n# SECRET\n# === END MARK SCHEME ===\n"
    answer = '# %% [markdown] nbgrader={"solution": true}\n# SECRET\n'
    master = f"# %% [markdown]\n#Why?\n#\n{scheme}\n{answer}# %% The solution\n# %%time\n{SOLVED}\n"
    expected = master.replace(scheme, "").replace(SOLVED, STUB)
    files = handout_of(own(master, "week 1.py"))
    assert files["week 1.py"] == expected.replace("SECRET", "YOUR ANSWER HERE")


def test_nothing_in_an_nbgrader_notebook_leaks(own):
    solution = {"nbgrader": {"solution": True, "checksum": "SECRET"}}
    output = nbformat.v4.new_output("stream", text="SECRET")
    pictures = {"a.png": {"image/png": "shown"}, "b.png": {"image/png": "SECRET"}}
    question = "![](attachment:a.png)"
    scheme = "\n=== BEGIN MARK SCHEME ===\n![](attachment:b.png)\n=== END MARK SCHEME ==="
    cells = [
        text(question + scheme, attachments=pictures),
        code("%matplotlib inline\n?print", outputs=[output], metadata={"note": "SECRET"}),
        code("%%bash\nls -l | wc"),
        code(SOLVED, metadata=solution),
        code("plot(SECRET)", metadata=solution),
        text("SECRET", metadata=solution),
    ]
    folder = own(cells, "MC Prediction.ipynb", metadata={"widgets": {"state": "SECRET"}})
    notebook = handout_of(folder)["MC Prediction.ipynb"]
    left = cells_of(notebook)
    whole = "# YOUR CODE HERE\nraise NotImplementedError()"
    given = [each.source for each in cells[1:3]]
    assert [x.source for x in left] == [question, *given, STUB, whole, "YOUR ANSWER HERE"]
    assert list(left[0].attachments) == ["a.png"]
    assert len(json.loads(notebook)["cells"]) == len(cells) + 3


def test_otters_raw_cells(own):
    cells = [
        raw("# ASSIGNMENT CONFIG\nseed: SECRET"),
        code("## Ignore ##\nSECRET"),
        *(raw("# BEGIN QUESTION\nname: q1"), text("Double it."), raw("# BEGIN SOLUTION")),
        *(code(SOLVED.replace("###", "#")), text("SECRET"), raw("# END SOLUTION")),
        *(raw("# BEGIN TESTS"), code("# HIDDEN\nSECRET"), raw("# END TESTS")),
        text("```otter\n# END QUESTION\n```"),
        *(raw("# BEGIN QUESTION\nname: q2\nmanual: true"), text("Why?"), raw("# BEGIN SOLUTION")),
        *(text("SECRET"), raw("# END SOLUTION"), raw("# END QUESTION")),
    ]
    assert [each.source for each in cells_of(handout_of(own(cells))["hw1.ipynb"])] == [
        "Double it.",
        "def doubled(x):\n\t...",
        "Why?",
        "_Type your answer here, replacing this text._",
    ]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (code("### BEGIN SOLUTION\ny = 1"), "cell 2, line 1: no `END SOLUTION`"),
        (code("y = 1\n### END HIDDEN TESTS"), "line 2: expected `BEGIN HIDDEN TESTS`"),
        (code("### BEGIN HIDDEN TESTS\n### END SOLUTION"), "expected `END HIDDEN TESTS`"),
        (code("# begin solution\ny = 1\n# end solution"), "looks like a marker"),
        (code("# BEGIN_SOLUTION\ny = 1\n# END_SOLUTION"), "looks like a marker"),
        (code("y = 1  # solution"), "looks like a marker"),
        (code("y = 1  # SOLUTION NOPROMPT"), "looks like a marker"),
        (code("## Hidden Test ##\ny"), "looks like a marker"),
        (code("y = (1 +\n     2)  # SOLUTION"), "a longer statement"),
        (code("y = 1", metadata={"tags": ["solution"]}), "tags or metadata"),
        (text("**SOLUTION:** it is 1."), "looks like a marker"),
        (text("=== Begin mark scheme ===\n1 point"), "looks like a marker"),
        (raw("# BEGIN TESTS"), "no raw cell `# END TESTS`"),
        (raw("# END SOLUTION"), "expected a raw cell `# BEGIN SOLUTION`"),
    ],
)
def test_a_marker_that_is_not_understood_stops_the_build(own, cell, message):
    with pytest.raises(SetupError, match=message):
        handout_of(own([code(SOLVED), cell]))


@pytest.mark.parametrize(
    ("master", "name", "message"),
    [
        ("def doubled(x): return 2 * x", None, "no solution between markers for doubled"),
        ('{"cells": [', "a.ipynb", "is damaged"),
        (SOLVED, "a.txt", "has no script or notebook a.txt"),
        (SOLVED, "hw1-solution.py", "Rename it"),
        (SOLVED, "conftest.py", "the hand-out needs that name"),
    ],
)
def test_a_master_that_cannot_be_used(own, master, name, message):
    with pytest.raises(SetupError, match=message):
        handout_of(own(master, name))


def test_a_file_that_the_notebook_wrote_is_not_handed_out(own):
    folder = own([code(f"%%writefile work.py\n{SOLVED}"), code("import work, tools")])
    (folder / "work.py").write_text("SECRET")
    (folder / "tools.py").write_text("import work")
    assert {"work.py", "tools.py"} & handout_of(folder).keys() == {"tools.py"}


def test_a_homework_file_picks_one_function_of_a_script(own, tmp_path):
    other = edited(SOLVED, "doubled", "halved")
    own(f"import math\n{other}\n{SOLVED}\nprint(halved(1))\n", graded="doubled, halved")
    (tmp_path / "week.toml").write_text('own = ["hw1"]\n[exercises]\ndoubled = 5\n')
    script = handout_of(tmp_path / "week.toml")["week.py"]
    assert "import math" in script and "def doubled(x):\n\traise NotImplementedError" in script
    assert "halved" not in script


LAB = [
    code("from magics import Mine\nget_ipython().register_magics(Mine)"),
    code("import gym\nfrom lib import plotting"),
    code("%%keep work.py\nfrom lib import plotting\nFACTORS = {}\nFACTORS['two'] = plotting.TWO"),
    code("%%keep -a work.py\n" + edited(SOLVED, "x + x", "FACTORS['two'] * x")),
]
MODULES = {
    "lib/__init__.py": "",
    "lib/plotting.py": "try:\n    import gym\nexcept ImportError:\n    pass\nTWO = 2",
    "magics.py": """\
from IPython.core.magic import Magics, cell_magic, magics_class

@magics_class
class Mine(Magics):
    @cell_magic
    def keep(self, line, cell):
        with open(line.split()[-1], "a" if "-a" in line else "w") as file:
            file.write(cell)
        self.shell.run_cell(cell)
""",
}


def with_modules(folder):
    (folder / "lib").mkdir()
    for path, source in MODULES.items():
        (folder / path).write_text(source)
    return folder


@pytest.mark.parametrize("form", ["notebook", "written file", "jupyter export", "colab export"])
def test_cells_that_are_run_and_written_to_a_file(own, grade, tmp_path, form):
    folder = with_modules(own(LAB))
    (folder / "lib/plotting.py").write_text("import pandas as pd\nTWO = 2\npd.set_option('a', 1)")
    parts = [each.source[2:].replace(" ", "\n", 1).split("\n", 2) for each in LAB[2:]]
    colab = "# Commented out IPython magic to ensure Python compatibility.\n# "
    uploads = {
        "notebook": as_notebook(LAB),
        "written file": "\n".join(body for _, _, body in parts),
        "jupyter export": "\n".join(f"get_ipython().run_cell_magic{tuple(x)}" for x in parts),
        "colab export": "\n\n".join(colab + x.source.replace("\n", "\n# ") for x in LAB[2:]),
    }
    upload = tmp_path / ("lab.ipynb" if form == "notebook" else "lab.py")
    upload.write_text(uploads[form])
    graded = grade(upload, assignment=folder)
    assert graded.score == 100
    assert "took the one" not in graded.visible


def test_students_are_warned_only_of_their_own_missing_imports(own, grade):
    folder = own(f"import gym.spaces\n{SOLVED}")
    graded = grade(f"import gym.spaces, torch\n{SOLVED}", assignment=folder)
    assert graded.score == 100
    assert "the grader does not have torch;" in graded.visible


@pytest.mark.parametrize(
    ("magic", "runs"),
    [("write_and_run a.py -a", True), ("writefile a.py", False), ("script python a.py", False)],
)
def test_only_a_courses_own_magic_both_writes_and_runs(tmp_path, magic, runs):
    (tmp_path / "lab.ipynb").write_text(as_notebook([code("x = 1"), code(f"%%{magic}\nx = 2")]))
    cells = read_sources(tmp_path, ["x"]).files["lab.ipynb"]
    assert len(statements_of("lab.ipynb", cells)) == (2 if runs else 1)


@pytest.mark.slow
def test_both_checks_work_in_a_built_notebooks_handout(own, tmp_path, in_process):
    done = in_process("build", with_modules(own(LAB)), "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    folder = tmp_path / "student"
    zipfile.ZipFile(tmp_path / "hw1-handout.zip").extractall(folder)
    path = folder / "hw1.ipynb"
    path.write_text(edited(path.read_text(), "raise NotImplementedError()", "return 2 * x"))
    printed = []
    manager, client = start_new_kernel(cwd=str(folder))
    try:
        for source in ["import sys; sys.modules['otter'] = None"] + [
            cell.source for cell in nbformat.read(path, 4).cells
        ]:
            client.execute_interactive(
                source, output_hook=lambda x: printed.append(x["content"].get("text", ""))
            )
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert "".join(printed).count("doubled: passes") == 2, printed
    assert "does not hold what you last ran" not in "".join(printed)
    assert "does not have gym" not in "".join(printed)
    assert (folder / "work.py").exists()
    check = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=folder, capture_output=True, text=True, timeout=300
    )
    assert "1 passed" in check.stdout and "is empty" not in check.stdout


HOMEWORK = """\
import sys
sys.path.append("../")
from lib import plotting

def get_discounted_returns(rewards, discount=1.0):
    ### BEGIN SOLUTION
    return SECRET
    ### END SOLUTION

class Table:
    def update(self, state):
        self.last = state  # SOLUTION

def show(values): ...
"""


def test_new_from_a_file(tmp_path, in_process):
    (with_modules(tmp_path) / "week").mkdir()
    (tmp_path / "week" / "my work.py").write_text(HOMEWORK)
    folder = tmp_path / "hw1"
    said = in_process("new", folder, "--from", tmp_path / "week" / "my work.py").stdout
    assert "class Table: update(self, state)\n      has a solution; no exercise" in said
    assert "show(values)\n      has no solution between markers" in said
    like = '    like("discounted_returns", "get_discounted_returns", 10),  # A GUESS'
    assert like in (folder / "assignment.py").read_text()
    adapters = (folder / "adapters.py").read_text()
    assert "get_discounted_returns(rewards, discount=1.0)" in adapters
    bank = "discounted_returns(rewards, gamma) -> G (list)"
    assert bank in adapters and bank in in_process("list", "discounted_returns").stdout
    assert "is still a stub" in in_process("build", folder, "--out", tmp_path / "dist").stderr
    filled = edited(adapters, "raise NotImplementedError", "return function(rewards, gamma)", 1)
    (folder / "adapters.py").write_text(filled)
    assert {"my work.py", "lib/plotting.py", "adapters.py"} <= handout_of(folder).keys()


def test_new_from_a_file_without_markers_makes_nothing(tmp_path, in_process):
    (tmp_path / "work.py").write_text(STUB)
    done = in_process("new", tmp_path / "hw1", "--from", tmp_path / "work.py")
    assert "has a solution between markers" in done.stderr and done.returncode == 1
    assert not (tmp_path / "hw1").exists()
