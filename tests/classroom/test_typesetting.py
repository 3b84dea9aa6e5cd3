"""Markdown, LaTeX and plots as the pages show them."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest

from rlgrade.classroom.pages.typesetting import MAX_CHARACTERS, typeset, typeset_question
from rlgrade_core.written.answer import answer_in
from written_work import code_cell, notebook, png, text_cell


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (r"**$G_t < v_\pi$**", "<msub><mi>v</mi><mi>π</mi></msub></mrow></math></span></strong>"),
        ("$$\na\n- b\n$$", '<math display="block"><mrow><mi>a</mi><mo>−</mo>'),
        (r"\(x\) and \[y\]", '<math display="block"><mrow><mi>y</mi>'),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", '<mtd columnalign="left">'),
        (r"$\mathbb E$", "𝔼"),
        (r"$\arg\max_a Q$", "<mo>arg</mo>"),
        ("$50% x$", "<mi>x</mi>"),
        ("|a|b|\n|-|-:|\n|$|x|$|2|", '<td style="text-align:right">2</td>'),
        ("H<sub>2</sub>", "H<sub>2</sub>"),
        ("One.\n\n    Indented *text*\nand more", "Indented <em>text</em><br>"),
    ],
)
def test_it_is_typeset(text, part):
    assert part in typeset(text)


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5, or $6 and $7.",
        "r + gamma*V(s) + alpha*(x**2) - q*(s)",
        "if a<b and c>d",
        r"$\unknown{x}$",
        r"$\frac{a}$",
        "$x_a_b$",
        "$" + r"\sqrt" * 30 + " x$",
        "$" + "{" * 900 + "$",
        r"$\def\a{x x}\def\b{\a\a}\b$",
        "a<b>c",
        "[a](javascript:alert(1)) ![b](https://example.org/b.png)",
        "<svg onload=alert(1)><script>1</script><b onclick=x>",
        "![](data:image/svg+xml;base64,AAAA)",
        "*a* " * (MAX_CHARACTERS // 4) + "b",
        "|a" * 200 + "\n" + "|-" * 200 + "\n|" * 200,
    ],
    ids=lambda text: text[:30],
)
def test_it_is_shown_as_typed(text):
    shown = typeset(text)
    assert set(re.findall(r"<(\w+)", shown)) <= {"div", "p", "code", "pre"}
    assert shown.striptags() == " ".join(text.split())


def test_an_equation_brings_no_markup_address_or_style():
    shown = typeset(
        r"$\text{</math><img src=x onerror=a>} \style{background:url(x)}{y} \class{script}{z}$"
        r" $\href{url}{x}$ $\color{white} \unicode{x3C} b$ `$c$`"
    )
    assert "&lt;img" in shown and "<code>$c$</code>" in shown
    assert not re.search("<img|<b|url|script|white", shown)


def test_each_plot_is_shown_once_and_a_questions_figure_is_shown():
    shown = typeset('a ![x"y](plot:2) b ![](plot:2) ![](plot:9) \ufdd11 \ufdd1', ["one", "two"])
    assert re.findall('src="(.*?)" alt="(.*?)"', shown) == [("two", "x&#34;y"), ("one", "Plot 1")]
    figure = f"data:image/png;base64,{png()}"
    assert f'src="{figure}" alt="A grid"' in typeset_question(f"See ![A grid]({figure})")


def test_plots_stand_where_the_student_put_them():
    pasted = {"a.png": {"image/png": png()}}
    cells = [
        code_cell("plt.plot(x)", {"image/png": png(5, 5)}),
        text_cell(
            "*Write your answer here.* ![](lost.png), ![](attachment:a.png)", attachments=pasted
        ),
        code_cell("plt.plot(y)", {"image/png": png(6, 6)}),
        text_cell("So TD wins."),
    ]
    answer = answer_in([("hw.ipynb", notebook(*cells).encode())], "why")
    placed = "![](plot:1) [plot], ![](plot:2) ![](plot:3) So TD wins."
    assert answer.text_with_plots.split() == placed.split()
    # As 0.3.0 stored it, with no places.
    assert replace(answer, places=[]).text_with_plots == answer.text
    old = replace(answer, places=[], plots=answer.plots[:2])
    assert old.text_with_plots.startswith("![](plot:1), ![](plot:2)")


def test_grading_imports_no_typesetter():
    code = "import sys, rlgrade.cli.grade, rlgrade.hosted.gradescope; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "rlgrade.judge.grader" in modules
    assert not {"nh3", "latex2mathml", "markdown_it"} & set(modules)
