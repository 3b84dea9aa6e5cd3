"""Failures that are not a student's."""


class GraderFault(Exception):
    """The grader could not give a grade. The message tells staff why."""


class SetupError(Exception):
    """An assignment, a settings file or an export cannot be used as it is."""
