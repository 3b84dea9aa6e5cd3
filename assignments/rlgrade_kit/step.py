"""The unit of experience: `Step(state, action, reward, next_state)`, and a list of them."""

from rlgrade_core.step import Episode, Step

__all__ = ["Episode", "Step"]
