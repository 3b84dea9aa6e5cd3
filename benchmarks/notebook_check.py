"""Times a notebook's `grader.check("td0")` in a real kernel. Run it in a hand-out's folder.

python notebook_check.py SOLUTION SECONDS_FILE
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

_TIMED = """
import time
began = time.perf_counter()
grader.check("td0")
print(time.perf_counter() - began, file=open({path!r}, "w"), flush=True)
"""


def main(solution: str, seconds_file: str) -> None:
    notebook = nbformat.read("prediction.ipynb", 4)
    set_up = next(each for each in notebook.cells if "start_grader" in each.source)
    texts = [Path(solution).read_text(), _TIMED.format(path=seconds_file)]
    notebook.cells = [set_up, *map(nbformat.v4.new_code_cell, texts)]
    NotebookClient(notebook).execute()
    if "td0: passes all" not in (said := notebook.cells[-1].outputs[0].text):
        sys.exit(said)


if __name__ == "__main__":
    main(*sys.argv[1:])
