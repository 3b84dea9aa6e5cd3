"""No upload makes the judge crash or hang."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade_core.upload.choice import Choice
from rlgrade_core.upload.files import Refusal
from rlgrade_core.upload.readings import readings_of
from rlgrade_core.upload.sources import Cell, read_sources
from rlgrade_core.upload.submission import Submission
from support import part_of, seeded
from uploads import link, write, zipped

WORK = "def action_values(P, R, v, gamma):\n    return R + gamma * P @ v\n"
FRAGMENTS = [
    *"\n\n\n\t\r\f\0 ()[]{}:;,.=@%!?#\\'\"*\ufeff\udc80é",
    *("    ", '"""', "'''", "%%time", "%%bash", "%run ", "%time ", "x", "1", "f'{", "lambda: "),
    *("def ", "class ", "import ", "from ", "global ", "del ", "else", "for x in ", "if x:"),
    *("return ", "async ", "exec(", "action_values", "solve_policy", "def solve_policy():"),
    *("from . import *", "from .. import a", "import a.b", "\nsolve_policy = ", "%%writefile a.py"),
]
sources = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)
values = st.recursive(
    st.none() | st.integers() | st.floats() | sources,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["cells", "source", "cell_type", "worksheets"]), inner)
    ),
    max_leaves=6,
)
cells = st.fixed_dictionaries({"source": sources | values}, optional={"cell_type": values})
notebooks = (values | st.fixed_dictionaries({"cells": st.lists(cells | values)})).map(json.dumps)
ZIP = zipped({"a/w.py": WORK, link("l.py"): "a/w.py", "in.zip": zipped({"é.py": WORK})})


@pytest.fixture(scope="module")
def verdict(grader_for):
    grader = grader_for(part_of("planning", "action_values", "solve_policy"), "time_limit = 0.5")

    def run(name, content):
        with tempfile.TemporaryDirectory() as folder:
            results = grader.grade(write(Path(folder), {name: content}))
        # This is what a crash in the worker's loader looks like.
        assert "too deeply nested to be read" not in results.output
        assert "exited Python" not in results.as_json().decode()
        return results.verdict, results.extra_data

    return run


@pytest.mark.slow
@seeded(35)
@given(sources, sources)
def test_any_source_is_graded_or_refused(verdict, before, after):
    kind, why = verdict("a.py", f"{before}\n{WORK}{after}".encode(errors="surrogateescape"))
    assert kind in ("graded", "refused"), why


@seeded(60)
@given(notebooks)
def test_any_notebook_is_graded_or_refused(verdict, text):
    kind, why = verdict("a.ipynb", text)
    assert kind in ("graded", "refused"), why


@seeded(500)
@given(sources, sources, st.sampled_from([0, 1]))
def test_any_other_cell_leaves_the_work_found(before, after, in_notebook):
    texts = [before, WORK, after] if in_notebook else [f"{before}\n{WORK}{after}"]
    clean = [text.replace("\r", "\n").replace("\0", " ").replace("\udc80", "é") for text in texts]
    files = {"a": [Cell(in_notebook * number, text) for number, text in enumerate(clean, 1)]}
    submission = Submission(files, ["action_values", "solve_policy"], [])
    # In one file, a string, a decorator or a continued line may swallow the work.
    may_be_swallowed = not in_notebook and set(before) & set("'\"@\\")
    try:
        readings = readings_of(submission, Choice(submission, "planning"), "action_values")
    except Refusal:
        assert may_be_swallowed
    else:
        statements = submission.program("a").statements
        found = [statements[each.definition] for each in readings if each.definition >= 0]
        place = "a, cell 2" if in_notebook else "a"
        above = 0 if in_notebook else clean[0].partition(WORK)[0].count("\n")
        # A broken statement stands at the line of its error, which may be below its start.
        assert may_be_swallowed or any(x.place == place and x.line > above for x in found)


@seeded(500)
@given(st.lists(st.tuples(st.integers(0, len(ZIP) - 1), st.binary(max_size=4)), max_size=4))
def test_any_damage_to_a_zip_is_read_or_refused(damage):
    content = bytearray(ZIP)
    for position, replacement in damage:
        content[position : position + (len(replacement) or 1)] = replacement
    with tempfile.TemporaryDirectory() as folder:
        try:
            found = read_sources(write(Path(folder), {"a.zip": bytes(content)}), ["action_values"])
        except Refusal as refusal:
            assert damage and str(refusal)
        else:
            assert {cell.text for cells in found.files.values() for cell in cells} == {WORK}
