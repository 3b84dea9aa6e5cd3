"""The engine that the grader and the hand-outs share. It needs only numpy, and holds no answer."""

# The packages that are copied into every hand-out.
OWN_PACKAGES = ("rlgrade_core", "rlgrade_kit")
# The file in which a course fits its own functions to the exercises.
ADAPTERS = "adapters.py"
