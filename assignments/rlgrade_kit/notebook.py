"""The `grader` of a notebook, whose `check` and `check_saved` run the self-check."""

from rlgrade_core.selfcheck.live import NotebookCheck

__all__ = ["NotebookCheck"]
