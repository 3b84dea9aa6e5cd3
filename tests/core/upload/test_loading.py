"""What a function `f` returns once it is found and loaded in a confined worker."""

import sys
import textwrap
from contextlib import closing
from functools import partial

import pytest

from rlgrade.sandbox.policy import WorkerPolicy
from rlgrade.settings import Settings
from rlgrade_core.replies import Call
from rlgrade_core.running.readings import Merit, try_readings
from rlgrade_core.running.runner import Runner
from rlgrade_core.upload.sources import read_sources
from rlgrade_core.upload.submission import PACKAGES
from uploads import notebook, write

POLICY = WorkerPolicy(PACKAGES, 400)
F = "def f():\n    return 1\n"
WRONG_F = "def f():\n    return 2\n"
READS_X = "def f():\n    return X\n"
COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"
STUB = 'def f():\n    """To do."""\n    raise NotImplementedError\n'


@pytest.fixture
def outcome(sandbox, tmp_path):
    """The value of f(), or the text of its fault. `g` is graded too, and 1 is right for both."""

    def run(files, seconds=1):
        if isinstance(files, list):
            files = {"hw.ipynb": notebook(*files)}
        elif isinstance(files, str):
            files = {"hw.py": textwrap.dedent(files)}
        sources = read_sources(write(tmp_path, files), ["f", "g"])
        start = partial(sandbox.start, POLICY)
        with closing(Runner(start, sources, ["f", "g"], [], seconds)) as runner:
            runner.choose("hw")

            def attempt(name):
                if fault := runner.load(name, 0).fault:
                    return fault.text
                (reply,) = runner.call([Call([])])
                return reply.fault.text if reply.fault else reply.values[0][0]

            def merit(value):
                return Merit(value == 1, value == 1, not isinstance(value, str))

            for name in "gf":
                value = try_readings(runner, name, partial(attempt, name), merit)
            run.notes = "\n".join(runner.files_and_notes()[1])
            runner.close()
            assert attempt("f") == value  # as in the hidden cases' worker
        return value

    return run


def text_cell(source, kind="markdown"):
    return {"cell_type": kind, "source": source}


STYLES = {
    "lambda": "f = lambda: 1",
    "alias": "def mine():\n    return 1\nf = mine",
    "partial": "from functools import partial\nf = partial(int, 1)",
    "bound method": "class A:\n    def run(self):\n        return 1\nf = A().run",
    "rewrapped": "import functools\n" + F + "f = functools.cache(f)",
    "under a condition": "import sys\nif sys.maxsize:\n    def f():\n        return 1",
    "made by exec": "exec('def f(): return 1')",
    "looked up by name": "def one():\n    return 1\ndef f():\n    return globals()['one']()",
    "star import": "from numpy import *\ndef f():\n    return ones(1)[0]",
    "optional package": """
        try:
            from numba import njit
        except ImportError:
            njit = lambda function: function
        @njit
        def f():
            return 1
        """,
    "missing package on the same line": "import torch, math\ndef f():\n    return math.cos(0)",
    "annotation from a missing package": "import torch\ndef f() -> torch.Tensor:\n    return 1",
    "dataclass and enum": """
        import enum
        from dataclasses import dataclass, field
        from typing import ClassVar, NamedTuple
        class Kind(enum.IntEnum):
            ONE = 1
        class Pair(NamedTuple):
            kind: Kind
        @dataclass
        class Box:
            size: ClassVar[int] = 0
            pairs: list[Pair] = field(default_factory=lambda: [Pair(Kind.ONE)])
        def f():
            return Box().pairs[0].kind
        """,
    "register filled by a decorator": """
        RULES = {}
        def rule(function):
            RULES[function.__name__] = function
        @rule
        def one():
            return 1
        def f():
            return RULES["one"]()
        """,
    "subclass found through its base": """
        class Base: pass
        class One(Base):
            value = 1
        def f():
            return Base.__subclasses__()[0].value
        """,
    "dispatch on an annotation": """
        from numbers import Real
        from functools import singledispatch
        @singledispatch
        def size(x):
            return 0
        @size.register
        def _(x: Real):
            return 1
        def f():
            return size(5)
        """,
    "set-up function": "def init():\n    global X\n    X = 1\ndef go():\n    init()\ngo()\n"
    + READS_X,
    "set-up that also tries the work": READS_X
    + "def main():\n    global X\n    X = 1\n    print(f())\nmain()",
    "filled by a call whose result is kept": """
        T = {}
        def fill(table):
            table[0] = 1
            return True
        done = fill(T)
        def f():
            return T[0]
        """,
    "filled through an alias": "T = {}\nt = T\nt[0] = 1\ndef f():\n    return T[0]",
    "filled row by row": """
        T = [[], []]
        for i, row in enumerate(T):
            row.append(i)
        def f():
            return T[1][0]
        """,
    "recursion limit raised in a helper": """
        import sys
        def prepare():
            sys.setrecursionlimit(10_000)
        prepare()
        def f(n=3000):
            return f(n - 1) if n else 1
        """,
    "threads": """
        from concurrent.futures import ThreadPoolExecutor
        import numpy as np
        def f():
            with ThreadPoolExecutor(4) as pool:
                return min(pool.map(np.linalg.det, [np.eye(3)] * 8))
        """,
    "notebook bar": "from tqdm.notebook import tqdm\ndef f():\n    return sum(tqdm([1]))",
    "old notebook bar": "from tqdm import tqdm_notebook as t\nf = lambda: sum(t([1]))",
    "automatic bar": "from tqdm.auto import trange\ndef f():\n    return sum(trange(2))",
    "logging and a scratch file": """
        import logging, pickle
        logging.basicConfig(filename="log.txt")
        class One:
            value = 1
        def f():
            logging.warning("hello")
            return pickle.loads(pickle.dumps(One())).value
        """,
    "the kit's classes pickled": """
        import pickle
        from rlgrade_kit import Step
        from rlgrade_kit.worlds import ab
        def f():
            step, env = pickle.loads(pickle.dumps((Step(1, 0, 0.0, None), ab().env())))
            return step.state * env.action_space.n
        """,
    "sweep over a constant": "X = 1\n" + READS_X + "for X in (2, 3):\n    print(f())",
    "result kept under a constant's name": "X = 1\n" + READS_X + "X, y = f() + 1, 0",
    "result kept under the function's name": F + "f = f()",
    "constant made by a graded function": "def g():\n    return 1\nX = g()\n" + READS_X,
    "helper deleted": "X = 1\n" + READS_X + "del X",
    "main guard": "X = 1\n" + READS_X + "if __name__ == '__main__':\n    X = 2",
    "stub below the work": F + STUB,
    "rebinding that never ends": "X = 1\n" + READS_X + "while True:\n    X = 1",
    "rebinding that exits": "import os\nX = 1\n" + READS_X + "X = os._exit(0)",
    "neighbour with an open bracket": "def g():\n    return (1,\n" + F,
    "neighbour with an open docstring": 'def g():\n    """Oh.\n'
    + F.replace(":\n", ':\n    """A."""\n'),
    "neighbour indented by a space": F + " def g():\n    return 2\n",
    "stray indent under an import": "import math\n  print(1)\ndef f():\n    return math.cos(0)",
    "neighbour nested too deeply": "g = " + "lambda: " * 600 + "0\n" + F,
    "long unindented table beside a magic": "%ls\nT = [\n"
    + "1,\n" * 900
    + "]\nX = T[0]\n"
    + READS_X,
    "modulo that looks like a magic": "%ls\nn = 2\nX = (3\n%n)\n" + READS_X,
    "unindented docstring beside an error": 'def f():\n    """\ndef x\n"""\n    return 1\nx = = 1',
    "Jupyter's export": "get_ipython().run_cell_magic('time', '', 'def f():\\n    return 1\\n')",
    "Colab's export": "# Commented out IPython magic to ensure Python compatibility.\n"
    "# # Mine\n# %%time\n# def f():\n# \n#     return 1\n\n!pip install x\n",
    "cells run out of order": ["def f(x=X):\n    return x", "X = math.cos(0)", "import math"],
    "title above a magic": ["#@title Mine\n%%time\n" + F],
    "unknown cell magic": ["%%memit\n" + F],
    "another language": ["X = 1", READS_X, "%%bash\nX=2"],
    "timed line": ["%time X = 1", READS_X],
    "help and shell lines": ["import math\nmath.cos?\npip install x\nn = !ls\nX = 1", READS_X],
    "first line indented": [text_cell(" import math\nX = math.cos(0)", "code"), READS_X],
    "cells turned into text": [STUB, text_cell("X = 1"), text_cell("# Mine\n" + READS_X)],
    "old version kept as text": [F, text_cell(WRONG_F, "raw")],
    "formula in the text": ["def f():\n    return max(0, 1)", text_cell("max = 3")],
    "half an emoji in a comment": [F + "    # \ud83d\n"],
    "module written by a cell": ["%%writefile mine.py\nX = 1", "from mine import X", READS_X],
    "module run by a magic": {"hw.ipynb": notebook("%run mine.py", READS_X), "mine.py": "X = 1"},
    "module reloaded": {
        "hw.py": "import importlib, mine\nimportlib.reload(mine)\ndef f():\n    return mine.X",
        "mine.py": "X = 1\nwhile True:\n    input()",
    },
    "module imported in the call": {
        "hw.py": "def f():\n    from mine import X\n    return X",
        "mine.py": "X = int('1')",
    },
    "module configured": {
        "hw.py": "import mine\nmine.configure(1)\nmine.experiment()\nf = lambda: mine.get()",
        "mine.py": "X = 0\ndef configure(x):\n    global X\n    X = x\ndef get():\n    return X\n"
        "def experiment():\n    while True: pass",
    },
    "module's table filled": {
        "hw.py": "from mine import T\nT.append(1)\ndef f():\n    return T[0]",
        "mine.py": "T = []",
    },
    "module renamed by a browser": {
        "hw.py": "from mine import X\n" + READS_X,
        "mine (1).py": "X = 1",
    },
    "module named like a standard one": {
        "hw.py": "from code import X\n" + READS_X,
        "code.py": "X = 1",
    },
    "work named like a standard module": {
        "random.py": "import random\nX = random.choice([1])\n" + READS_X
    },
    "package": {
        "hw.py": "import rl.core.maths\ndef f():\n    return rl.core.maths.one()",
        "rl/__init__.py": "",
        "rl/core/__init__.py": "ZERO = 0",
        "rl/core/maths.py": "from . import ZERO\nfrom ..base import X\none = lambda: X + ZERO",
        "rl/base.py": "X = 1",
    },
    "folder on sys.path": {
        "hw.py": "import sys\nsys.path.append('src')\nfrom mine import *\n" + READS_X,
        "src/mine.py": "X = 1",
    },
    "modules that import each other": {
        "hw.py": "import mine\nX = 1\ndef f():\n    return mine.get()",
        "mine.py": "import hw\ndef get():\n    return hw.X",
    },
    "work imported above the stub": {"hw.py": "from mine import *\n" + STUB, "mine.py": F},
    "skeleton imported below the work": {
        "hw.ipynb": notebook(F, "from hw import *"),
        "hw.py": STUB,
    },
    "own tests beside the work": {"mine.py": F, "t.py": "from mine import f\nassert f()"},
    "editor's backup": {"mine.py": F, "mine.py~": WRONG_F},
    "graded name as a variable elsewhere": {
        "mine.py": F + "def g():\n    return 2",
        "a.py": "g = 3",
    },
    "helper that shares a graded name": {
        "main.py": "import a\ndef f():\n    return a.g(1)\ndef g():\n    return 2",
        "a.py": "def g(x):\n    return x",
    },
    "helper's name used again": [
        "def one():\n    return 1\ndef f():\n    return one()",
        "def one(a, b):\n    return a",
    ],
    "helper below the function, and its name used again": READS_X + "X = 1\nX = 2",
    "list turned into an array": [
        "import numpy as np\nlog = []",
        "def f():\n    log.append(0)\n    return 1",
        "log = np.array(log)",
    ],
    "builtin's name used above": "max = 3\ndef f():\n    return max(0, 1)",
    "old draft below": [F, WRONG_F],
    "broken draft below": F + "def f(:\n    pass",
    "draft below that never ends": F + "def f():\n    while True: pass",
    "draft of the exercise that it calls": [
        "def g():\n    return 1",
        "def g():\n    return 2",
        "def f():\n    return g()",
    ],
    "helper of the exercise that it calls used again": [
        "X = 1\ndef g():\n    return X",
        "X = 2",
        "def f():\n    return g()",
    ],
    "abandoned start": {"hw.py": WRONG_F, "Copy of hw.ipynb": notebook(F)},
    "half in each file": {"hw.py": STUB + "def g():\n    return 1", "hw.ipynb": notebook(F)},
    "folder made at the top": "import os\nos.makedirs('logs')\n"
    "def f():\n    return open('logs/a', 'w').write('x')",
    "warnings as errors": """
        import warnings
        warnings.filterwarnings("error")
        def f():
            try:
                warnings.warn("x")
            except Warning:
                return 1
        """,
    "property added to Step": """
        import rlgrade_kit
        setattr(rlgrade_kit.Step, "one", property(lambda self: 1))
        def f():
            from rlgrade_kit import Step
            return Step(0, 0, 0.0, None).one
        """,
    "name deleted to free a builtin": "max = 3\ndel max\ndef f():\n    return max(0, 1)",
    "name put together": "def f_a():\n    return 1\ndef f():\n    return globals()['f_' + 'a']()",
    "set-up under the main guard": READS_X
    + "if __name__ == '__main__':\n    globals().update(X=1)",
    "annotations read at run time": """
        from dataclasses import dataclass, fields
        @dataclass
        class Config:
            size: int
        def f(x: float = 1):
            return fields(Config)[0].type(f.__annotations__["x"]("1"))
        """,
    "annotations postponed": "from __future__ import annotations\n"
    "def f(x: int = 1):\n    return f.__annotations__['x'] == 'int'",
    "table that takes long to fill": "T = []\nfor i in range(50_000):\n    T.append(i)\n"
    "def f():\n    return T[-1] - 49_998",
    "set-up that fails half-way": "T = []\ndef go():\n    T.append(1)\n    open('data')\ngo()\n"
    "def f():\n    return T[0]",
    "set-up beside an experiment that fills the memory": """
        import numpy as np
        T, held = [], []
        while True:
            held.append(np.ones(1_000_000))
        T.append(1)
        def f():
            return np.ones(30_000_000)[0] * T[0]
        """,
    "set-up beside an experiment that fails with its memory held": """
        import numpy as np
        T, held = [], []
        for size in (40_000_000, -1):
            held.append(np.ones(size))
        T.append(1)
        def f():
            return np.ones(30_000_000)[0] * T[0]
        """,
    "missing package in a shared try": "try:\n    import torch\n    import math\n"
    "except ImportError:\n    pass\ndef f():\n    return math.cos(0)",
    "unused missing package in the function": "def f():\n    import pandas as pd\n    return 1",
    "scipy": "from scipy import linalg, signal, sparse, stats\n"
    "def f():\n    return linalg.solve([[2]], signal.lfilter([2], [1], [1.0]))[0]",
    "plots": """
        import matplotlib.pyplot as plt, seaborn as sns
        from matplotlib.pyplot import *
        from IPython import display as show
        from IPython.display import clear_output
        plt.rcParams["figure.dpi"] = 50
        def f():
            figure, (left, middle, right) = plt.subplots(1, 3)
            (line,) = left.plot([1])
            with sns.axes_style("dark"):
                for axes in plt.subplots(2, 2)[1].flat:
                    axes.set_title(f"{axes.get_xlim()[0] + 1:.2f}")
            plot([1]), clear_output(wait=True), show.display(figure)
            return 1
        """,
    "plots that compute": """
        import matplotlib.pyplot as plt
        def f():
            plt.ylim(0, max(plt.ylim()[1], 1))
            plt.text(0, int(plt.xlim()[0]), "w" if plt.imshow([[1]]).norm(1) < 0.5 else "k")
            return 1
        """,
    "pylab": ["%pylab inline", "def f():\n    plot([1])\n    return max(0, dot([1], np.ones(1)))"],
    "helper that shares the notebook's names": {
        "hw.ipynb": notebook("import math", "%run -i mine.py", "def f():\n    return one()"),
        "mine.py": "def one():\n    return math.cos(0)",
    },
    "timed assignment": ["X = %time int(1)", READS_X],
    "timed lines in Jupyter's export": "get_ipython().run_line_magic('time', 'Y = 1')\n"
    "X = get_ipython().run_line_magic('time', \"Y * int('1')\")\n" + READS_X,
    "timed line in Colab's export": COLAB + "# %time X = 1\n" + READS_X,
    "% that Colab took for a magic": COLAB + "def f():\n    return int('%d'\n#       % (1))\n",
    "shell and help in a function": [
        "def f():\n    n = !ls\n    !ls\n    len?\n    return len([n])"
    ],
    "shell in an exported function": "def f():\n    get_ipython().system('ls')\n    return 1",
    "prompts": [">>> X = 1\n>>> def f():\n...     return X\n..."],
    "file written in two cells": [
        "%%file mine.py\nY = 1",
        "%%writefile -a mine.py\nX = Y",
        "from mine import X\n" + READS_X,
    ],
    "file written in Jupyter's export": "get_ipython().run_cell_magic("
    "'writefile', 'mine.py', 'X = 1\\n')\nfrom mine import X\n" + READS_X,
    "file written in Colab's export": COLAB
    + "# %%writefile mine.py\n# X = 1\n\nfrom mine import X\n"
    + READS_X,
    "notebook run by a magic": {
        "hw.ipynb": notebook('%run "./my helpers.ipynb"', "def f():\n    return _X"),
        "my helpers.ipynb": notebook("_X = 1", "input()"),
    },
    "notebook run in Jupyter's export": {
        "hw.py": "get_ipython().run_line_magic('run', 'mine.ipynb')\n" + READS_X,
        "mine.ipynb": notebook("X = 1"),
    },
    "module named in a string": {
        "hw.py": "import importlib\ndef f():\n    return importlib.import_module('mine').X",
        "mine.py": "X = 1",
    },
    "notebook saved as JSON": {"hw.json": notebook(F)},
}


@pytest.mark.parametrize("style", STYLES)
def test_style_loads(outcome, style):
    # Importing scipy.stats alone takes a second, so it gets the limit that students have.
    assert outcome(STYLES[style], Settings().time_limit if style == "scipy" else 1) == 1


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("\n\ndef f():\n    return 1 / 0", ["hw.py, line 4, in f", "return 1 / 0"]),
        (["x = 1", "%%time\ndef f():\n    return 1 / 0"], ["hw.ipynb, cell 2, line 3, in f"]),
        (["", "%ls\n\ndef f():\n    return 1 +"], ["Syntax error in hw.ipynb, cell 2, line 4"]),
        ("x = (\ndef f():\n    break", ["Syntax error in hw.py, line 3"]),
        ("def f():\n    x = 1\n  return x", ["Syntax error in hw.py, line 3"]),
        (
            "def one(:\n    pass\ndef f():\n    return one()",
            ["'one'", "Syntax error in hw.py, line 1"],
        ),
        ("X = open('data.csv')\n" + READS_X, ["line 1", "data.csv"]),
        ({"hw.py": "from a import f", "a.py": "\ndef f():\n    1 / 0"}, ["a.py, line 3, in f"]),
        ({"hw.py": "from a import *\ng = abs", "a.py": STUB}, ["Not written yet"]),
    ],
)
def test_error_points_at_the_students_line(outcome, files, expected):
    text = outcome(files)
    assert [each for each in expected if each not in text] == [], text


def test_of_wrong_readings_the_last_value_counts_as_in_python(outcome):
    assert outcome(["X = 2", READS_X, "X = 3"]) == 3
    assert outcome.notes == ""


def test_a_wrong_answer_is_preferred_to_none(outcome):
    assert outcome([WRONG_F, "def f():\n    return oops"]) == 2


def test_a_function_that_passes_without_an_experiment_does_not_run_it(outcome):
    source = """
        import os
        T = []
        for i in range(10**9):
            if i == 100_000:
                os.mkdir("waited")
        T.append(1)
        def f():
            return "waited" if os.listdir() else T[0]
        """
    assert outcome(source) == 1


@pytest.mark.parametrize(
    ("files", "note"),
    [
        ([F, WRONG_F], "For f: took the one in hw.ipynb, cell 1, line 1, not in"),
        ([WRONG_F, F], "For f: took the one in hw.ipynb, cell 2, line 1, not in"),
        ({"hw.py": WRONG_F, "b.py": F}, "For f: took the one in b.py, not in hw.py."),
        (["X = 1", READS_X, "X = 2"], "For f: took the names as they stood at its definition."),
        (
            {"hw.py": "import random\nf = lambda: random.choice([1])", "random.py": "x = 1"},
            "your own random.py hides Python's module random",
        ),
        ("<<<<<<< HEAD\nx = 1\n=======\n" + F, "merge conflict"),
        (F + "x = = 1", f"as Python 3.{sys.version_info.minor} reads it"),
    ],
)
def test_note(outcome, files, note):
    outcome(files)
    assert note in outcome.notes


def test_clutter_is_summed_up_and_each_failure_told_once(outcome):
    clutter = "".join(f"print({i})\nx{i} = = 1\n" for i in range(200))
    both = "def f():\n    return X\ndef g():\n    return X\n"
    assert outcome("X = 1\nX = open('data.csv')\n" + both + clutter) == 1
    assert outcome.notes.count("data.csv") == 1
    assert "197 more syntax errors" in outcome.notes
    assert len(outcome.notes.splitlines()) <= 10


def test_what_one_function_sets_up_does_not_carry_the_next(outcome):
    source = """
        import os
        os.makedirs("logs")
        def g():
            return open("logs/a", "w").write("x")
        def f():
            return open("logs/b", "w").write("x")
        """
    assert outcome(source) == 1
    assert "For f, g: ran the rest of hw.py first" in outcome.notes
