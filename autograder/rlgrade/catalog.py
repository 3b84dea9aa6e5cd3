"""Finding an assignment by its built-in name or its folder."""

from __future__ import annotations

import importlib
import runpy
import traceback
from pathlib import Path

from rlgrade.exercise.assignment import Assignment
from rlgrade.faults import SetupError
from rlgrade_course import NAMES

__all__ = ["NAMES", "load_assignment"]


def load_assignment(name_or_folder: str) -> Assignment:
    """A built-in name wins over a folder of that name; ./NAME means the folder."""
    if name_or_folder in NAMES:
        built_in: Assignment = importlib.import_module(
            f"rlgrade_course.{name_or_folder}.assignment"
        ).ASSIGNMENT
        return built_in
    definition = Path(name_or_folder).resolve() / "assignment.py"
    if not definition.is_file():
        raise SetupError(
            f"{name_or_folder} is neither a built-in assignment ({', '.join(NAMES)}) "
            "nor a folder with an assignment.py, nor a built Gradescope zip."
        )
    try:
        own = runpy.run_path(str(definition)).get("ASSIGNMENT")
    except SetupError:
        raise
    except Exception as error:
        raise SetupError(f"{definition} failed:\n{traceback.format_exc(limit=-2)}") from error
    if not isinstance(own, Assignment):
        raise SetupError(f"{definition} must set ASSIGNMENT = Assignment(...).")
    return own
