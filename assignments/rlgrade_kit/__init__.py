"""What students get with every assignment: `Step`, the worlds, the self-check and plots."""

from rlgrade_kit.step import Episode, Step

__all__ = ["Episode", "Step"]
