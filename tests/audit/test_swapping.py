"""The model solution with some of its functions swapped."""

import pytest

from rlgrade.audit.swapping import swapped

SOLUTION = "def f():\n    return 1\n\ndef f2():\n    return 2\n\nclass C:\n    def f(self): ...\n"


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        ("def f(:", "def f()", "def original_f()"),
        ("g = f = abs", "def f()", "def original_f()"),
        ("class C: ...", "class C", "class original_C"),
        ("def g():\n    f = f2", "", ""),
    ],
)
def test_only_what_the_code_defines_is_renamed(code, old, new):
    assert swapped(SOLUTION, code) == f"{SOLUTION.replace(old, new)}\n\n{code}\n"
