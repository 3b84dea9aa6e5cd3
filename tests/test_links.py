"""Every relative link in the README and the manual leads to a file, and to a heading in it."""

import re
from collections import Counter
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def anchors_of(page):
    """The anchors that GitHub gives the page's headings. It numbers a heading that is repeated."""
    tokens, counts = tokens_of(page), Counter()
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            title = "".join(child.content for child in inline.children)
            anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            yield f"{anchor}-{counts[anchor]}" if counts[anchor] else anchor
            counts[anchor] += 1


def broken_links(page):
    children = [child for token in tokens_of(page) for child in token.children or []]
    links = [child.attrGet("href") or child.attrGet("src") for child in children]
    broken = []
    for link in filter(None, links):
        url = urlsplit(link)
        if url.scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        if not target.exists() or (
            url.fragment and unquote(url.fragment) not in anchors_of(target)
        ):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("## 2. The `λ` step\n\n```sh\n# comment\n```\n", "utf-8")
    page = tmp_path / "page.md"
    page.write_text(
        "# Top\n\n[a](#top) [b](other.md#2-the-λ-step) [c](https://example.com) `[d](code.md)`\n"
        "[e](#bottom) [two\nlines](gone.md) [f](other.md#comment) ![g](gone.png)\n",
        "utf-8",
    )
    assert broken_links(page) == ["#bottom", "gone.md", "other.md#comment", "gone.png"]
