"""What passes the self-check on a student's Python and numpy passes on the hosted grader's."""

import glob
import os
import shutil
import subprocess
import sys

import pytest

from rlgrade.build.gradescope import PINS
from rlgrade_core.portability.lacking import VERSIONS
from support import plus
from uploads import SOLUTION, write

# The first Python that runs each.
TOO_NEW = {
    "import tomllib": (3, 11),
    "import math; math.cbrt(8)": (3, 11),
    "from typing import Self": (3, 11),
    "P[*[0, 0]]": (3, 11),
    "try: pass\n    except* OSError: pass": (3, 11),
    "from itertools import batched": (3, 12),
    'f"{", ".join("ab")}"': (3, 12),
    "f'{\"\\n\".join([])}'": (3, 12),
    "f'{1 +\n 1}'": (3, 12),
    "f'''{1 # one\n}'''": (3, 12),
    "type Table = list": (3, 12),
    "import copy; copy.replace": (3, 13),
    "t'{v}'": (3, 14),
    "try: pass\n    except OSError, KeyError: pass": (3, 14),
}
PORTABLE = [
    "P[(*[0, 0],)], np.ptp(v)",
    """f"\\n{', '.join('ab')!r:>{len(v)}} \\" {f'{v}'} # {{" f'''{"a"} ' {v\n}'''""",
    "try: from itertools import batched\n    except ImportError: pass",
    "import math; hasattr(math, 'sumprod') and math.sumprod([], [])",
    "exec('from math import *; from numpy import *; sqrt(e)', globals().copy())",
    "assert np.NINF < np.float_(np.product([2, np.math.factorial(3)])) == 12 < np.Inf",
]


def with_line(line):
    function = f"def action_values(P, R, v, gamma):\n    {line}\n    return R + gamma * P @ v"
    return plus(SOLUTION, function)


@pytest.fixture
def verdict_on(unpack, run_pytest):
    folder = unpack()

    def run(line, python=sys.executable):
        write(folder, {"planning.py": with_line(line)})
        return run_pytest(folder, "-k", "action_values", python=python)

    return run


def assert_held_to_the_grader(verdict_on, python, version):
    for line in (line for line, since in TOO_NEW.items() if since <= version):
        output = verdict_on(line, python)
        assert "FAIL action_values" in output and f"The grader runs {VERSIONS}" in output, line
    assert "ok   action_values" in verdict_on("\n    ".join(PORTABLE), python)


@pytest.mark.slow
def test_on_this_python(verdict_on):
    assert_held_to_the_grader(verdict_on, sys.executable, sys.version_info[:2])


@pytest.mark.slow
def test_the_grader_runs_what_the_self_check_lets_pass(grade):
    assert grade(with_line("\n    ".join(PORTABLE)), assignment="planning").score == 100


def test_the_list_is_of_the_pinned_versions():
    pinned = dict(pin.split("==") for pin in PINS)
    for package in ("numpy", "scipy"):
        assert f"{package} {pinned[package].rpartition('.')[0]}" in VERSIONS, "see list_lacking.py"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("minor", "packages"), [(10, "numpy==1.26.* pytest==6.2.4"), (13, "numpy pytest")]
)
def test_on_another_python(verdict_on, tmp_path, minor, packages):
    from_pyenv = glob.glob(os.path.expanduser(f"~/.pyenv/versions/3.{minor}.*/bin/python"))
    base = next(iter(from_pyenv), shutil.which(f"python3.{minor}"))
    if not base:
        pytest.skip(f"needs Python 3.{minor}")
    python = tmp_path / "venv" / "bin" / "python"
    subprocess.run([base, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", *packages.split()], check=True)
    assert_held_to_the_grader(verdict_on, python, (3, minor))
    for line in ("v.ptp()", "v.copy().itemset(0, 1)", "np.find_common_type([float], [])"):
        assert f"The grader runs {VERSIONS}" in verdict_on(line, python)
