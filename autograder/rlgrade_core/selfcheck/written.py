"""The self-check of a written answer: whether it is there, and whether all of it will be seen."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from rlgrade_core.selfcheck.open_notebook import colab_notebook
from rlgrade_core.selfcheck.verdict import UNWRITTEN, Verdict
from rlgrade_core.written.answer import answer_in, read_answer


def check_written(name: str, saved: Path) -> Verdict:
    """Check the answer in a `saved` file or folder, since a kernel never sees a text cell."""
    if "google.colab" in sys.modules:
        answer = answer_in([("this notebook", json.dumps(colab_notebook()).encode())], name)
    else:
        answer = read_answer(saved, name, open_zips=False)
    if answer.problems:
        # The reader of a notebook tells these lines from the student's output by the empty ones.
        return Verdict(False, "will not be seen whole", "\n\n".join(answer.problems))
    if not answer:
        return Verdict(False, UNWRITTEN)
    return Verdict(True, f"found {answer.summary}; hand that in, and course staff will mark it")
