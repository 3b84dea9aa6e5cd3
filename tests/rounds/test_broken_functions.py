"""Only the broken function loses points, and it is told why."""

import pytest

from support import edited, plus, solution

# Six independent functions of `prediction`; the other five must keep their marks.
VICTIMS = ["td0", "batch_td", "batch_mc", "sampled_replay", "incremental_mc", "every_visit_mc"]


def body(*lines):
    return "def NAME(*arguments):\n" + "".join(f"    {line}\n" for line in lines)


ROUNDS = {
    "ends the worker": [
        (body("while True: pass"), "time limit"),
        (body("import time", "time.sleep(999)"), "time.sleep(999)"),
        (body("while True: print('x' * 1000)"), "It printed:\n    xxx"),
        (body("import os", "os._exit(0)"), "exited Python"),
        (body("import ctypes", "ctypes.string_at(0)"), "crashed Python"),
        (body("for i in range(10**9): open(f'{i}', 'w').close()"), "more files than the limit"),
    ],
    "raises": [
        (body("return NAME(*arguments)"), "recursed too deeply"),
        (body("held = []", "while True: held.append(bytes(10**7))"), "more memory than the limit"),
        (body("exit()"), "exit()"),
        (body("return input()"), "Nobody can answer input()"),
        ("def NAME(episodes):\n    return 1", "Keep the skeleton's signature"),
        ("import torch\n" + body("return torch.zeros(3)"), "torch is not installed"),
    ],
    "returns nonsense": [
        (body("print(arguments)"), "returned None"),
        (body("return 'done'"), "the string 'done'"),
        (body("return np.zeros((50, 2))"), "wrong shape"),
        (body("return np.broadcast_to(0.0, (10**6, 10**6))"), "far too large"),
        (body("import itertools", "return itertools.count()"), "far too large"),
        (body("return np.full(arguments[1], np.nan)"), "nan"),
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ROUNDS)
def test_broken_functions_cost_only_themselves(grade, kind):
    broken = dict(zip(VICTIMS, ROUNDS[kind]))
    sources = [source.replace("NAME", name) for name, (source, _) in broken.items()]
    graded = grade(plus(solution(), *sources), settings="time_limit = 0.3")
    assert graded.lost == set(broken)
    for name, (_, message) in broken.items():
        assert graded.points(name) == 0
        assert message in graded.text(name)


def test_syntax_error_and_misspelt_name(grade):
    source = edited(edited(solution(), "def batch_td(", "def batchTD("), "def td0(", "def td0((")
    line = source[: source.index("def td0(")].count("\n") + 1
    graded = grade(source)
    assert graded.lost == {"td0", "batch_td"}
    assert f"Syntax error in prediction.py, line {line}" in graded.text("td0")
    assert "batchTD" in graded.text("batch_td")


@pytest.mark.parametrize(
    "damage", ["np.zeros = (3)", "sys.setrecursionlimit(20)", "sys.modules.clear()"]
)
def test_damage_to_python_stays_with_its_function(grade, damage):
    broken = f"import sys\ndef evaluate_policy(*arguments):\n    {damage}"
    graded = grade(plus(solution("planning"), broken), assignment="planning")
    assert graded.lost == {"evaluate_policy"}


def test_scratch_work_may_reuse_the_name_of_a_function_that_is_called(grade):
    scratch = "len = 3\nfor zip in range(2): pass\nlist = [0]\nlist.append(1)"
    assert grade(plus(solution(), scratch)).score == 100


def test_a_definition_that_does_nothing_or_does_not_parse_is_told_so(grade):
    endings = {
        "every_visit_mc": "return None",
        "batch_td": "raise NotImplementedError",
        "batch_mc": "return (",
    }
    graded = grade(plus(solution(), *(body(e).replace("NAME", n) for n, e in endings.items())))
    assert graded.lost == set(endings)
    assert "returns None" in graded.text("every_visit_mc")
    assert "Syntax error" in graded.text("batch_mc")
