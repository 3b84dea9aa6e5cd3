"""The student's Python and numpy may not be the grader's: what passes here must pass there."""

import os

from rlgrade_core.variables import SELF_CHECK

# Only the self-check is held to the hosted grader's versions. A grader runs all that it can.
IS_SELF_CHECK = SELF_CHECK in os.environ
