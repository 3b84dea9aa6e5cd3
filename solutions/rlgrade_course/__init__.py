"""Staff only: the built-in assignments. Each folder has a master and an `assignment.py`."""

NAMES = ("prediction", "planning", "multistep", "worksheet")
