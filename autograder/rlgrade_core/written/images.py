"""Checking a picture that a page is to show, without drawing or unpacking it."""

from __future__ import annotations

import base64
import struct
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

MAX_SVG_ELEMENTS = 200_000

_MAX_JPEG_HEADER = 2_000_000
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_SVG = "{http://www.w3.org/2000/svg}"


class Image(NamedTuple):
    """A PNG, JPEG or SVG file. An SVG's `pixels` are those of the pictures inside it."""

    kind: str
    content: bytes
    pixels: int

    @property
    def address(self) -> str:
        """A data address for an <img>, in which an SVG runs no script and loads nothing."""
        return f"data:image/{self.kind};base64,{base64.b64encode(self.content).decode()}"


def content_of(encoded: str) -> bytes:
    """The bytes of a data address, of base64, or of an SVG's text. Raises ValueError."""
    if encoded.startswith("data:"):
        kind, _, encoded = encoded.partition(",")
        if not kind.endswith(";base64"):
            return unquote_to_bytes(encoded)
    if encoded.lstrip().startswith("<"):
        return encoded.encode()
    return base64.b64decode("".join(encoded.split()), validate=True)


def image_in(content: bytes) -> Image:
    """The checked image. Raises ValueError for another kind, or an SVG too heavy to show."""
    try:
        return _raster(content) or Image("svg+xml", content, _pixels_in_svg(content))
    except (struct.error, ElementTree.ParseError, LookupError, RecursionError) as error:
        raise ValueError("not an image") from error


def _raster(image: bytes) -> Image | None:
    """A PNG or JPEG, with the size that its header gives; None for anything else."""
    if image.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        width, height = struct.unpack_from(">II", image, 16)
        return Image("png", image, width * height)
    position = 2
    while image.startswith(b"\xff\xd8") and position < _MAX_JPEG_HEADER:
        lead, segment, length, _, height, width = struct.unpack_from(">BBHBHH", image, position)
        if lead != 0xFF or not 0xC0 <= segment < 0xFF or 0xD0 <= segment <= 0xDA:
            break
        if segment in _JPEG_FRAMES:
            return Image("jpeg", image, width * height)
        position += 2 + length
    return None


def _pixels_in_svg(content: bytes) -> int:
    # Entities, and <use> elements that use each other, can make a small file draw without end.
    if b"<!ENTITY" in content or b"\0" in content:
        raise ValueError("an SVG with entities")
    root = ElementTree.fromstring(content.lstrip())
    if root.tag != f"{_SVG}svg" or _elements_drawn(root) > MAX_SVG_ELEMENTS:
        raise ValueError("not an SVG that can be shown")
    pixels = 0
    for address in map(_link_of, root.iter(f"{_SVG}image")):
        if address.startswith("data:"):
            if not (inner := _raster(content_of(address))):
                raise ValueError("an SVG with a picture of another kind")
            pixels += inner.pixels
    return pixels


def _elements_drawn(root: ElementTree.Element) -> int:
    """How many elements a browser would draw: one counts again for each <use> of it."""
    by_link = {f"#{each.get('id')}": each for each in reversed(list(root.iter()))}
    sizes: dict[ElementTree.Element, int] = {}

    def size(element: ElementTree.Element) -> int:
        if element not in sizes:
            used = by_link.get(_link_of(element)) if element.tag == f"{_SVG}use" else None
            sizes[element] = 1 + sum(map(size, element)) + (0 if used is None else size(used))
        return sizes[element]

    return size(root)


def _link_of(element: ElementTree.Element) -> str:
    return (element.get("href") or element.get("{http://www.w3.org/1999/xlink}href") or "").strip()
