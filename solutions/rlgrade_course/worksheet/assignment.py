"""`worksheet`: 66 points for hand traces, and 34 for concept questions."""

from pathlib import Path

from rlgrade.authoring import Assignment
from rlgrade_course.worksheet.concepts import CONCEPTS
from rlgrade_course.worksheet.models import MISTAKES
from rlgrade_course.worksheet.traces import TRACES

ASSIGNMENT = Assignment("worksheet", Path(__file__).parent, [*TRACES, *CONCEPTS], MISTAKES)
