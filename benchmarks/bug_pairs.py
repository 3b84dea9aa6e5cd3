"""Measures how often a second bug raises a function's score.

python benchmarks/bug_pairs.py [SEED]

A bug is a small edit, drawn at random, of one of the bank's correct samples, which are
model-written. It is kept if the function then loses points. Each two bugs of a sample that are on
different lines are made together, and that score is set beside the lower of their own two.
"""

import ast
import random
import sys
import tempfile
from dataclasses import replace
from itertools import combinations, islice
from pathlib import Path

from rlgrade.catalog import COURSE, load_assignment
from rlgrade.judge.grader import Grader
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings
from rlgrade_core.mutator.edit import Edit, Kind, made
from rlgrade_core.mutator.edits import edits_of

ASSIGNMENTS = ("prediction", "planning", "multistep", "control", "approximation")
# Most edits of other kinds only make the code crash.
KINDS = (Kind.OPERATOR, Kind.NUMBER, Kind.TERM_REMOVED, Kind.OFF_BY_ONE, Kind.ASSIGNMENT)
BUGS, DRAWS = 3, 8


def pairs_of(name: str, grader: Grader, rng: random.Random, upload: Path) -> list[list[float]]:
    """For each pair of bugs in one sample: the share that each keeps alone, and both together."""
    paths = sorted((COURSE / "bank" / name / "samples" / "correct").glob("*.py"))
    trees = [ast.parse(path.read_text("utf-8")) for path in paths]
    alone = [t for t in trees if [x.name for x in t.body if hasattr(x, "name")] == [name]]
    if not alone:
        return []
    tree = rng.choice(alone)
    (definition,) = (each for each in tree.body if hasattr(each, "name"))

    def share(*edits: Edit) -> float:
        with made(edits):
            upload.write_text(ast.unparse(tree), "utf-8")
        tests = [test for test in grader.grade(upload).tests if test.tags == [name]]
        return round(sum(t.score for t in tests) / sum(t.max_score for t in tests), 3)

    edits = [each for each in edits_of(definition, {}) if each.kind in KINDS]
    rng.shuffle(edits)
    drawn = islice({each.line: each for each in edits}.values(), DRAWS)
    wrong = ((each, kept) for each in drawn if (kept := share(each)) < 1)
    bugs = list(islice(wrong, BUGS)) if share() == 1 else []
    return [[x, y, share(one, other)] for (one, x), (other, y) in combinations(bugs, 2)]


def main(seed: str = "0") -> None:
    rows, settings = [], Settings(time_limit=1)
    with Sandbox() as sandbox, tempfile.TemporaryDirectory() as folder:
        for assignment in map(load_assignment, ASSIGNMENTS):
            for name in assignment.names:
                if name in assignment.marked_by_hand:
                    continue
                kept = {name, *assignment.prerequisites[name]}
                part = replace(
                    assignment, exercises=[e for e in assignment.exercises if e.name in kept]
                )
                grader, rng = Grader(part, settings, sandbox), random.Random(f"{seed}/{name}")
                found = pairs_of(name, grader, rng, Path(folder, "upload.py"))
                print(name, *found, flush=True)
                rows += found
    above = sum(both > min(one, other) for one, other, both in rows)
    print(f"\npairs that score above one of their bugs: {above} of {len(rows)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
