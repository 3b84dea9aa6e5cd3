"""One section of an audit."""

from typing import NamedTuple


class Finding(NamedTuple):
    """`ok` is False when the tests fall short."""

    title: str
    lines: list[str]
    ok: bool


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "0 of 0"
