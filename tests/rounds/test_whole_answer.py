"""Each kind of written answer that students hand in reaches the marker whole."""

import base64
import io
import json

import pytest

from rlgrade.build.master import Master
from rlgrade.catalog import load_assignment
from rlgrade.settings import Settings
from rlgrade_core.written.answer import answer_in
from written_work import HOMEWORK, code_cell, notebook, png, text_cell

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'
CIRCLE = SVG.format('<circle r="4"/>')
TABLE = "  alpha   rms\n    0.1  0.25"
CHECK = 'grader.check("why")'


def found(text, name="hw.ipynb"):
    return answer_in([(name, text.encode())], "why")


def in_base64(text):
    return base64.b64encode(text.encode()).decode()


def printing(source, text):
    stream = {"output_type": "stream", "name": "stdout", "text": text.splitlines(keepends=True)}
    return {**code_cell(source), "outputs": [stream]}


@pytest.mark.parametrize(
    "link",
    [
        "![x](<attachment:my plot (1).png>)",
        "![x](attachment:my plot (1).png)",
        '![x [1]](attachment:my%20plot%20%281%29.png "A title")',
        '<img width="300" src="attachment:my plot (1).png">',
        f"![x][one]\n\n[one]: <data:image/png;base64,{png()}>",
    ],
)
def test_an_image_is_found_however_it_is_linked(link):
    cell = text_cell(f"See {link}", attachments={"my plot (1).png": {"image/png": png()}})
    answer = found(notebook(cell))
    assert (answer.text, answer.problems) == ("See [plot]", [])
    assert answer.plots == [f"data:image/png;base64,{png()}"]


def test_an_attachment_is_shown_even_if_its_link_is_not_understood():
    cell = text_cell("<img src=attachment:a.png>", attachments={"a.png": {"image/png": png()}})
    assert len(found(notebook(cell)).plots) == 1


@pytest.mark.parametrize(
    "cell",
    [
        code_cell("f()", {"image/svg+xml": [CIRCLE], "text/plain": "<Figure>"}),
        text_cell("![](attachment:a)", attachments={"a": {"image/svg+xml": in_base64(CIRCLE)}}),
        text_cell(f"![](data:image/svg+xml;base64,{in_base64(CIRCLE)})"),
    ],
)
def test_an_svg_is_shown(cell):
    assert found(notebook(cell)).plots == [f"data:image/svg+xml;base64,{in_base64(CIRCLE)}"]


@pytest.mark.slow
def test_matplotlibs_own_svg_is_shown():
    from matplotlib.figure import Figure

    figure = Figure()
    figure.subplots().imshow([[0, 1]])
    figure.savefig(file := io.StringIO(), format="svg")
    assert len(found(notebook(code_cell("f()", {"image/svg+xml": file.getvalue()}))).plots) == 1


@pytest.mark.parametrize(
    "svg",
    [
        SVG.format(
            "".join(f'<g id="{n}">' + f'<use href="#{n + 1}"/>' * 9 + "</g>" for n in range(9))
        ),
        SVG.format('<use id="a" href="#a"/>'),
        SVG.format(f'<image href="data:image/png;base64,{png(claimed=(50_000, 50_000))}"/>'),
        f'<!DOCTYPE svg [<!ENTITY a "b">]>{CIRCLE}',
    ],
    ids=["uses", "loop", "pixels", "entities"],
)
def test_an_svg_that_could_stall_the_markers_browser_is_left_out(svg):
    answer = found(notebook(code_cell("f()", {"image/svg+xml": svg})))
    assert not answer.plots and "left out" in answer.problems[0]


@pytest.mark.parametrize(
    "said", ["why: found 2 words\n", "why: not written yet\n\nThis looks at the saved notebook.\n"]
)
def test_the_checks_cell_gives_its_plot_and_table_but_not_what_the_check_said(said):
    cell = printing(f"plot()\nprint(table)\n{CHECK}", f"{TABLE}\n{said}")
    cell["outputs"] += code_cell("", {"image/png": png()})["outputs"]
    answer = found(notebook(cell))
    assert (len(answer.plots), answer.printed, answer.text) == (1, TABLE, "")
    assert not found(notebook(printing(CHECK, said)))


@pytest.mark.parametrize(
    "cell",
    [
        printing("print(table)", f"10%\r\x1b[1m{TABLE}\x1b[0m\r\n"),
        code_cell("frame", {"text/html": "<table><tr><td>0.1", "text/plain": TABLE}),
        code_cell("Markdown(table)", {"text/markdown": TABLE, "text/plain": "<Markdown object>"}),
    ],
)
def test_a_printed_table_is_part_of_the_answer(cell):
    answer = found(notebook(cell))
    assert (answer.printed, answer.problems) == (TABLE, [])
    assert answer.summary == "no words, 2 printed lines and no plots, in hw.ipynb"
    assert answer.digest != found(notebook(printing("f()", "0.3"))).digest


@pytest.mark.parametrize(
    "shown",
    [
        {"application/vnd.plotly.v1+json": {"data": []}},
        {"text/html": "<script>plot()</script>", "text/plain": "alt.Chart(...)"},
        {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "interactive(children=())"},
    ],
)
def test_what_cannot_be_shown_gets_a_note(shown):
    assert "cannot be shown" in found(notebook(code_cell("f()", shown))).problems[0]


def test_what_plotting_leaves_behind_does_not_unmark_an_answer():
    left = [
        {"text/plain": "[<matplotlib.lines.Line2D at 0x7f>]"},
        {"text/plain": "Text(0.5, 1.0, 'Error')"},
        {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "  0%|   | 0/9 [?it/s]"},
    ]
    answer = found(notebook(text_cell("Noise."), code_cell("plot()", {"image/png": png()}, *left)))
    # The digest is the one that release 0.2.0 gave.
    assert (answer.digest, answer.problems) == ("65ce7065852e", [])


@pytest.mark.parametrize("has_failed", [False, True])
@pytest.mark.parametrize(
    "prose",
    [
        "TD(0) pools the episodes.",
        "With alpha = 0.1, it's less noisy.",
        "## My answer\nIt bootstraps.",
        "# It bootstraps.\n# So it is less noisy.",
        "for small steps TD wins",
    ],
)
def test_prose_in_a_code_cell_is_text(prose, has_failed):
    cell = {**code_cell(prose), "outputs": [{"output_type": "error"}] if has_failed else []}
    assert found(notebook(cell)).text == prose


def test_code_is_no_answer_but_is_kept_for_its_comments():
    code = (
        '%matplotlib inline\nfor a in alphas:  # TD wins here\n    f(a, "two words") if a else g()'
    )
    answer = found(notebook(code_cell(code)))
    assert not answer and answer.code == code


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    """The cells of a hand-out in which a study follows the question, and the marker's place."""
    folder = tmp_path_factory.mktemp("handout")
    (folder / "hw.toml").write_text(HOMEWORK)
    master = Master(load_assignment(str(folder / "hw.toml")), Settings())
    cells = json.loads(master.notebook())["cells"]
    marker = next(i for i, x in enumerate(cells) if "Your answer to" in "".join(x["source"]))
    cells[marker + 4]["source"] = "## A study\nIt is not the answer."
    return cells, marker


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("deleted", [[3], [2, 3], [0], [0, 2]])
def test_an_answer_with_a_heading_is_found_when_cells_are_deleted(handout, deleted, has_ids):
    (cells, marker), text = handout, "## My answer\nIt bootstraps."
    cells = [{**cell, "id": cell["id"] if has_ids else "x"} for cell in cells]
    cells[marker + 1]["source"] = text
    kept = [cell for i, cell in enumerate(cells) if i - marker not in deleted]
    answer = found(json.dumps({"cells": kept}))
    assert answer.text.endswith(text) and bool(answer.problems) != has_ids
    assert answer.text == text or (0 in deleted and not has_ids)


def test_without_the_check_further_headings_and_definitions_are_the_students(handout):
    cells, marker = handout
    own = [
        text_cell("Noise."),
        text_cell("## Part b"),
        code_cell("def f(): 1", {"image/png": png()}),
    ]
    answer = found(json.dumps({"cells": [*cells[: marker + 1], *own, *cells[marker + 4 :]]}))
    assert (answer.text, len(answer.plots)) == ("Noise.\n\n## Part b", 1)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (
            'why = (\n    "TD pools "  # it\'s so\n    \'episodes.\'\n)\nx = "y"',
            "TD pools episodes.",
        ),
        ('why = "TD pools " + "episodes."', "TD pools episodes."),
        ('why = "One.\\n" + \\\n    r"Two \\nu" "."', "One.\nTwo \\nu."),
        ('why = "TD pools "\nwhy += "episodes."', "TD pools episodes."),
        ('why: str = textwrap.dedent("""TD pools.""").strip()\nx = """y"""', "TD pools."),
        ('why = "TD pools " + rest', '"TD pools " + rest'),
        ('why = " ".join([\n"TD",\n"pools"])', '" ".join([\n"TD",\n"pools"])'),
        (f'"""**Your answer to `why`:**\n\nTD pools.\n"""\n\n{CHECK}', "TD pools."),
        (f"# **Your answer to `why`:**\n\n# TD pools.\n\n# In[7]:\n\n{CHECK}", "TD pools."),
    ],
)
def test_all_of_an_answer_in_a_script_is_taken(code, text):
    assert found(code, "hw.py").text == text
