"""Finding the images in Markdown: in a student's answer, and in the text of a question."""

from __future__ import annotations

import html
import re
from collections.abc import Callable

_ALT = r"(?:[^][]|\[[^][]{0,100}\]){0,500}"
_TITLE = r"""(?:\s{1,9}(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'))?"""
# A bare address may hold spaces and one level of brackets, as in "my plot (1).png".
_BARE = r"data:[^()\s]+|(?:[^()\n]|\([^()\n]{0,100}\)){1,500}?"
_IMAGE_OR_CODE = (
    r"(?P<code>(?s:```.*?```)|`[^`\n]+`)"
    rf"|!\[(?P<alt>{_ALT})\]"
    rf"(?:\( {{0,9}}(?:<(?P<bracketed>[^<>\n]+)>|(?P<bare>{_BARE})){_TITLE} {{0,9}}\)"
    r"|\[(?P<label>[^][\n]{0,100})\])"
    r"""|<img\b[^<>]{0,500}?src=["'](?P<tagged>[^"'<>]+)["'][^<>]{0,500}>"""
)
_DEFINITION = r"(?m)^ {0,3}\[([^][\n]{1,100})\]: *<?([^<>\s]+)>?.*\n?"


def replace_images(text: str, replacement: Callable[[str, str], str | None]) -> str:
    """Replace each image by `replacement(address, description)`, unless that is None."""
    addresses = {found[1].lower(): found[2] for found in re.finditer(_DEFINITION, text)}
    replaced_labels = set()

    def replace(image: re.Match[str]) -> str:
        alt = image["alt"] or ""
        label = None if image["label"] is None else (image["label"] or alt).lower()
        tagged = html.unescape(image["tagged"] or "")
        address = image["bracketed"] or image["bare"] or tagged or addresses.get(label)
        new = replacement(address, alt) if address else None
        if new is None:
            return image[0]
        replaced_labels.add(label)
        return new

    text = re.sub(_IMAGE_OR_CODE, replace, text)
    return re.sub(_DEFINITION, lambda x: "" if x[1].lower() in replaced_labels else x[0], text)
