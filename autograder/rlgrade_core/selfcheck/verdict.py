"""What the self-check says of one exercise."""

from collections.abc import Sequence
from typing import NamedTuple

UNWRITTEN = "not written yet"


class Verdict(NamedTuple):
    """One exercise's outcome. `details` is empty when the summary says it all."""

    passed: bool
    summary: str
    details: str = ""
    mistakes: Sequence[str] = ()
