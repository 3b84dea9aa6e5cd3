"""Markdown, tables and LaTeX as HTML that runs no script and loads nothing.

As in Jupyter, equations are set aside before the Markdown is read, so that their `_`, `*` and `|`
are not taken for Markdown's. What cannot be typeset is shown as typed, and so are links.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from rlgrade.classroom.pages import mathml
from rlgrade.exercise.figures import around_figures

# These bound the work that a text can cause. Past them, it is shown as typed.
MAX_CHARACTERS = 20_000
_MAX_TABLE_CELLS = 10_000

# Unicode reserves these characters for a program's own use. They enclose a piece's number.
_PIECE, _PLOT = "\ufdd0", "\ufdd1"
_SET_ASIDE = re.compile(
    r"""(?P<code> (?s:```.*?```) | `[^`\n]+` | \\[\\$*] )
      | !\[(?P<description>[^][\n]{0,500})\]\(plot:(?P<plot>[0-9]{1,3})\)
      | \$\$(?P<displayed>[^$]{1,3000})\$\$
      | \\\[(?P<bracketed>(?s:(?!\\\[).){1,3000}?)\\\]
      | (?P<environment> \\begin\{(?P<name>[a-z]{1,12}\*?)\} (?s:.{1,3000}?) \\end\{(?P=name)\} )
      | \$(?![0-9][^$]*\s\$)  # not a price, as in "$5 or $6"
        (?P<inline>(?:[^$\n`]|\n(?!\n)){1,1000})\$(?![0-9])
      | \\\((?P<parenthesised>(?:(?!\\\().){1,1000}?)\\\)
      | (?<=[^\W_]|[)\]]) \*{1,2} (?=[^\W_]|[(\[])  # a product or a power, as in gamma*V
    """,
    re.VERBOSE,
)
_TYPED_TAGS = {"b", "i", "u", "em", "strong", "sub", "sup", "br"}
_MARKDOWN_TAGS = {
    *("p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "hr", "s"),
    *("pre", "code", "span", "table", "thead", "tbody", "tr", "th", "td"),
}
_CLEANER = nh3.Cleaner(
    tags=_TYPED_TAGS | _MARKDOWN_TAGS | mathml.TAGS,
    attributes={"ol": {"start"}, "th": {"style"}, "td": {"style"}}
    | dict.fromkeys(mathml.TAGS, mathml.ATTRIBUTES),
    allowed_classes={"span": {"equation", "displayed"}},
    filter_style_properties={"text-align"},
)
# A <details> opens by a click or a key, with no script.
_FIGURE = Markup(
    '<details class="plot"><summary title="Larger or smaller">'
    '<img src="{}" alt="{}" loading="lazy"></summary></details>'
)


def typeset(text: str, images: Sequence[str] = (), keeps_lines: bool = True) -> Markup:
    """Anybody's text as HTML, with its line breaks unless `keeps_lines` is false.

    `images` are checked data addresses, and no other image is shown. Each stands where the text
    first has `![description](plot:N)`, counting from 1, or else at the end.
    """
    if not (text or images):
        return Markup()
    unplaced = dict(enumerate(images, 1))

    def place(found: re.Match[str]) -> str:
        number = int(found[1])
        if number not in unplaced:
            return "[plot]"
        description = Markup(found[2]).striptags() or f"Plot {number}"
        return _FIGURE.format(unplaced.pop(number), description)

    body = re.sub(f"{_PLOT}([0-9]+) ([^{_PLOT}]*){_PLOT}", place, _html_of(text, keeps_lines))
    rest = Markup().join(_FIGURE.format(image, f"Plot {n}") for n, image in unplaced.items())
    return Markup('<div class="typeset" dir="auto">{}{}</div>').format(Markup(body), rest)


def typeset_question(text: str) -> Markup:
    """A question or a model answer as HTML. Staff wrote it, so the figures in it are shown."""
    linked, figures = "", []
    for words, description, figure in around_figures(text):
        linked += words
        if figure:
            figures.append(figure)
            linked += f"![{description}](plot:{len(figures)})"
    return typeset(linked, figures, keeps_lines=False)


@cache
def _markdown(keeps_lines: bool) -> MarkdownIt:
    # Indented text is not taken for code: an answer in a Python string is often indented.
    unused = ["code", "html_block", "html_inline", "link", "autolink", "image", "reference"]
    parser = MarkdownIt("js-default", {"breaks": keeps_lines})
    return parser.disable(unused)


# An answer is on the marking page and on a feedback page.
@lru_cache(maxsize=4096)
def _html_of(text: str, keeps_lines: bool) -> str:
    """The sanitised HTML, with a mark where each plot is to stand."""
    text = re.sub(f"[{_PIECE}{_PLOT}]", "", text)
    lines = text.splitlines() or [""]
    cells = len(lines) * max(line.count("|") for line in lines)
    if len(text) > MAX_CHARACTERS or cells > _MAX_TABLE_CELLS:
        return f"<pre>{escape(text)}</pre>"
    pieces: list[re.Match[str]] = []

    def set_aside(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        pieces.append(found)
        return f"{_PIECE}{len(pieces) - 1}{_PIECE}"

    def put_back(found: re.Match[str]) -> str:
        if found["code"]:
            return re.sub(numbered, lambda x: escape(pieces[int(x["number"])][0]), found[0])
        if found["tag"]:
            return f"<{found['tag']}>"
        return _piece_as_html(pieces[int(found["number"])])

    numbered = f"{_PIECE}(?P<number>[0-9]+){_PIECE}"
    closed = [name for name in _TYPED_TAGS if f"<{name}>" in text and f"</{name}>" in text]
    tag = f"&lt;(?P<tag>/?(?:{'|'.join(['br', *closed])})) ?/?&gt;"
    rendered = _markdown(keeps_lines).render(_SET_ASIDE.sub(set_aside, text))
    return _CLEANER.clean(
        re.sub(f"(?s)(?P<code><code.*?</code>)|{tag}|{numbered}", put_back, rendered)
    )


def _piece_as_html(piece: re.Match[str]) -> str:
    if piece["plot"]:
        return f"{_PLOT}{piece['plot']} {escape(piece['description'])}{_PLOT}"
    displayed = piece["displayed"] or piece["bracketed"] or piece["environment"]
    latex = displayed or piece["inline"] or piece["parenthesised"]
    if not latex:
        return piece[0]
    if math := mathml.mathml_of(latex, bool(displayed)):
        return f'<span class="equation{" displayed" if displayed else ""}">{math}</span>'
    return f"<code>{escape(piece[0])}</code>"
