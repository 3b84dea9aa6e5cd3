"""A small working assignment, for a TA to change into their own."""

from pathlib import Path

from rlgrade.faults import SetupError
from rlgrade.files import write_atomically
from rlgrade.homework.folders import check_name

_TEMPLATES = Path(__file__).with_name("starter_files")


def check_is_free(folder: Path) -> None:
    """Raise SetupError unless a folder is new or empty, and its name can be an assignment's."""
    check_name(folder.resolve().name)
    if folder.exists() and any(folder.iterdir()):
        raise SetupError(f"{folder} exists already, and is not empty.")


def start_assignment(folder: Path) -> None:
    """Write the starter's files into a new or empty folder, whose name the assignment gets."""
    check_is_free(folder)
    name = folder.resolve().name
    for template in _TEMPLATES.rglob("*.txt"):
        content = template.read_bytes().replace(b"NAME", name.encode())
        write_atomically(folder / template.relative_to(_TEMPLATES).with_suffix(""), content)
