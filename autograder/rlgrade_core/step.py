"""The unit of experience."""

from typing import NamedTuple


class Step(NamedTuple):
    """One transition. `next_state` is None when it ended the episode."""

    state: int
    action: int
    reward: float
    next_state: int | None


Episode = list[Step]
