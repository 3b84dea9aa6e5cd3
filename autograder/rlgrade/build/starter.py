"""A small working assignment, for a TA to change into their own."""

import keyword
import re
import sys
from pathlib import Path

from rlgrade.faults import SetupError
from rlgrade.files import write_atomically
from rlgrade_course import NAMES
from rlgrade_kit._runtime.loading.submission import PACKAGES

_TEMPLATES = Path(__file__).with_name("starter_files")


def start_assignment(folder: Path) -> None:
    name = folder.resolve().name
    if not re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII):
        raise SetupError(
            f"{name!r} cannot name the file that students edit. Use letters, digits, - and _."
        )
    # The hand-out's NAME.py would be imported in place of a module of that name.
    taken = {*NAMES, *PACKAGES, *sys.stdlib_module_names, "pytest", "conftest", "otter", "tests"}
    if name.lower() in taken or keyword.iskeyword(name):
        raise SetupError(
            f"{name} is the name of a built-in assignment or a module. Choose another."
        )
    if folder.exists() and any(folder.iterdir()):
        raise SetupError(f"{folder} exists already, and is not empty.")
    for template in _TEMPLATES.rglob("*.txt"):
        content = template.read_bytes().replace(b"NAME", name.encode())
        write_atomically(folder / template.relative_to(_TEMPLATES).with_suffix(""), content)
