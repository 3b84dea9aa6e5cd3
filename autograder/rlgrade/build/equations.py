"""The LaTeX in a master's text: left for the notebook to typeset, and spelt out for the script."""

from __future__ import annotations

import re
import textwrap
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

# With the "# " before it, a line fills 100 columns.
_WIDTH = 98
# It stands for a space inside an equation, until the paragraph has been filled.
_GLUE = "\N{NO-BREAK SPACE}"
# It marks an equation that has been spelt out, so that its paragraph is filled again.
_SPELT = "\0"

# Code, an equation or a plain dollar sign. An inline equation has no space just inside its dollars,
# and no word straight after them. So "$5 or $10" and "$HOME/$USER" are not equations.
_SPAN = re.compile(
    r"""
      (?P<code> ^[ ]*(?P<fence>```|~~~) .*? (?P=fence)
              | (?:\A|(?<=\n\n)) (?:[ ]{4}[^\n]*\n?)+
              | (?P<ticks>`+) [^`]+ (?P=ticks) )
    | \$\$ (?P<display>(?:(?!\n\n).)+?) \$\$
    | (?<!\d) \$ (?!\s) (?P<inline>(?:(?!\n\n)[^$`])+) (?<![\s\\]) \$ (?!\w)
    | (?P<dollar> \\\$ | \$(?=\d) )
    """,
    re.M | re.S | re.X,
)
# Lines of prose, with the marker of a list's item. Not headings, tables, quotations or code.
_MARKER = r"[ ]{0,3}(?:[-*+]|\d+\.)[ ]"
_PROSE = r"(?![ ]{4}|[#|>`~]{1,6}[ ]|\||```|~~~).*\S.*"
_PARAGRAPH = re.compile(rf"^({_MARKER}|)({_PROSE}(?:\n(?!{_MARKER}){_PROSE})*)", re.M)

_SIGNS = str.maketrans("-'", "−′")
_RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_FONTS = ("mathbf", "mathit", "mathcal", "mathbb", "mathrm", "boldsymbol", "operatorname")
_FRACTIONS = ("frac", "tfrac", "dfrac")
# Of the other macros with an argument, the library keeps the meaning of these.
_WRAPPERS = re.compile(r"(text|math).*|hat|bar|tilde|dot|vec|not")
_SIZES = [size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")]
# Where the library's choice is missing, or is one that few editors' fonts have.
_SYMBOLS = {
    **dict.fromkeys([*_SIZES, "left", "right", "displaystyle", "limits"], ""),
    **{"sum": "Σ", "prod": "Π", "top": "ᵀ", "gets": "←", "le": "≤", "ge": "≥", "ne": "≠"},
    **{name: name for name in ("arg", "det", "dim", "Pr")},
    **{"lvert": "|", "rvert": "|", "lVert": "‖", "rVert": "‖", "|": "‖"},
    **{"cdots": "…", "quad": "\t", "qquad": "\t\t"},
    # Until the braces of subscripts have been dealt with.
    **{"{": "⦃", "}": "⦄"},
}


def for_notebook(text: str) -> str:
    """The text with each plain dollar sign in a <span>, or two would be typeset as an equation."""
    return _SPAN.sub(lambda span: r"<span>\$</span>" if span["dollar"] else span[0], text)


def for_script(text: str) -> str:
    """The text with its equations in plain Unicode. One that cannot be spelt out stays LaTeX."""

    def spelt(span: re.Match[str]) -> str:
        latex = span["display"] or span["inline"]
        if not latex:
            return "$" if span["dollar"] else span[0]
        try:
            plain = _plain(latex)
        except (latexwalker.LatexWalkerError, LookupError):
            return span[0]
        if span["inline"]:
            return plain.replace(" ", _GLUE) + _SPELT
        is_amid_text = text[: span.start()].rpartition("\n")[2].strip()
        return plain if is_amid_text else textwrap.indent(plain, "    ")

    return _PARAGRAPH.sub(_filled, _SPAN.sub(spelt, text)).replace(_SPELT, "").replace(_GLUE, " ")


def _filled(paragraph: re.Match[str]) -> str:
    """The paragraph, wrapped again if an equation in it has been spelt out and so got shorter."""
    marker, text = paragraph.groups()
    if _SPELT not in text:
        return paragraph[0]
    return textwrap.fill(
        re.sub(r"\n *", " ", text.replace(_SPELT, "")),
        _WIDTH,
        initial_indent=marker,
        subsequent_indent=" " * len(marker),
        break_long_words=False,
        break_on_hyphens=False,
    )


@cache  # a build makes the script several times
def _plain(latex: str) -> str:
    """An equation in plain Unicode. Raises LookupError if it has a macro that cannot be spelt."""
    known = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, "*{") for name in _FONTS]
    macros += [macrospec.MacroSpec(name, "{{") for name in _FRACTIONS]
    known.add_context_category("equations", macros=macros, prepend=True)
    latex = " ".join(latex.replace("''", "″").split())
    walker = latexwalker.LatexWalker(latex, known, tolerant_parsing=False)
    nodes, _, _ = walker.get_latex_nodes(parsing_state=walker.make_parsing_state(in_math_mode=True))
    text = _Speller(strict_latex_spaces=True).nodelist_to_text(nodes)
    text = re.sub(r"\^\{?([ᵀ*])\}?", r"\1", text)
    text = re.sub(r"\^(?:(\d)|\{(−?\d+)\})", lambda x: (x[1] or x[2]).translate(_RAISED), text)
    text = re.sub(r"\^\{([^{}]*)\}", lambda power: f"^{_bracketed(power[1])}", text)
    text = re.sub(r"_\{([^\W_]+′?)\}", r"_\1", text).replace("⦃", "{").replace("⦄", "}")
    lines = (re.sub(r" +", " ", line).strip() for line in text.split("\n"))
    return "\n".join(re.sub(r" ?\t ?", "    ", line) for line in lines if line)


def _bracketed(term: str) -> str:
    """The term in brackets, unless it is one number, symbol or call."""
    term = term.strip()
    return (
        term if re.fullmatch(r"[\d.]+|\w(_\w+)?|[^\W\d]*(_\w+)?\([^()]*\)", term) else f"({term})"
    )


class _Speller(latex2text.LatexNodes2Text):  # type: ignore[misc]
    """Spells LaTeX out.

    The library's own class writes (a + b)/c as a + b/c, and drops what it does not know.
    """

    def chars_node_to_text(self, node: Any, textcol: int = 0) -> str:
        return str(node.chars.translate(_SIGNS if node.parsing_state.in_math_mode else {}))

    def macro_node_to_text(self, node: Any) -> str:
        name = node.macroname
        given = [each for each in node.nodeargd.argnlist if each] if node.nodeargd else []
        terms = [self._groupnodecontents_to_text(each) for each in given]
        if name in _FRACTIONS:
            return self._fraction(node, _bracketed(terms[0]), _bracketed(terms[1]))
        if name == "sqrt" and len(terms) == 1:
            return f"√{_bracketed(terms[0])}"
        if name in _FONTS:
            return str(terms[-1])
        is_known = name in _SYMBOLS or self.latex_context.get_macro_spec(name)
        if not is_known or (terms and not _WRAPPERS.fullmatch(name)):
            raise LookupError(name)
        spelt = _SYMBOLS[name] if name in _SYMBOLS else super().macro_node_to_text(node)
        return f"{spelt}{'' if terms else node.macro_post_space}"

    def _fraction(self, node: Any, above: str, below: str) -> str:
        """A fraction, in brackets if a factor follows that would seem to be below the line."""
        if (above, below) == ("1", "2"):
            return "½"
        rest = node.parsing_state.s[node.pos + node.len :]
        is_last = re.match(r" *($|[-+=<>,.;)}\]&]|\\(\\|q?quad|right|end|approx))", rest)
        return f"{above} / {below}" if is_last else f"({above} / {below})"

    def group_node_to_text(self, node: Any) -> str:
        inside = str(self._groupnodecontents_to_text(node))
        is_script = node.parsing_state.s[: node.pos].endswith(("_", "^"))
        return f"{{{inside}}}" if is_script else inside

    def environment_node_to_text(self, node: Any) -> str:
        if node.environmentname not in ("aligned", "gathered"):
            raise LookupError(node.environmentname)
        return str(self.nodelist_to_text(node.nodelist))
