"""The mistakes that an exception gives away. They need no model, and so serve every exercise."""

from __future__ import annotations

import re

from rlgrade_core.cases.distribution import Observation

# By id: what the traceback shows, and what continues a sentence that starts with the function.
CRASHES = {
    "old-gym-api": (
        r"\.step\(.*\nValueError: too many values to unpack",
        "uses the old Gym interface; env.reset gives two values, and env.step five.",
    ),
    "undefined-name": (
        r"(?m)^(NameError|UnboundLocalError): ",
        "reads a name that has no value there. Is it misspelt, or not set yet?",
    ),
    "index-not-integer": (
        r"(?m)^(Type|Index)Error: (only integers|.* indices must be (of )?integer)",
        "indexes with something that is not an integer, such as a float, None or a pair.",
    ),
}


def crash_in(seen: Observation) -> str:
    """The id of the mistake that a call's exception shows, or an empty string."""
    if seen.fault and seen.fault.uses_reset_pair:
        return "old-gym-api"
    text = seen.fault.text if seen.fault and seen.exception else ""
    return next((id for id, (shows, _) in CRASHES.items() if re.search(shows, text)), "")
