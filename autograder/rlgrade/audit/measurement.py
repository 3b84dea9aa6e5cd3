"""The measurement: one titled part of an audit's report."""

from typing import NamedTuple


class Measurement(NamedTuple):
    """What the audit prints under one title. `ok` is False when the tests fall short."""

    title: str
    lines: list[str]
    ok: bool


def share(part: int, whole: int) -> str:
    """A count in words, such as "3 of 4 (75.0%)"."""
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "0 of 0"
