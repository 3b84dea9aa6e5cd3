"""Measures the false alarms and the misses of the search for copies, on the bank's samples.

    python benchmarks/copies.py

The samples are model-written, each for one exercise. A fake student hands in one for every
exercise of a homework. No code is run: two students share a bug if they have the same wrong sample.
"""

from __future__ import annotations

import ast
import builtins
import random
import time
from collections.abc import Mapping, Sequence

import numpy as np

from rlgrade.build.master import Master
from rlgrade.catalog import course_bank, load_assignment
from rlgrade.classroom.likeness.copies import OwnCode, copies_among
from rlgrade.classroom.likeness.phrases import Phrases, phrases_of
from rlgrade.classroom.store.extracts import definitions_in
from rlgrade.settings import Settings

# By exercise, each sample's text and whether it is wrong.
Pool = Mapping[str, Sequence[tuple[str, bool]]]
Student = dict[str, tuple[str, bool]]


def pool_of(names: Sequence[str]) -> Pool:
    return {
        name: [
            (path.read_text("utf-8"), path.parent.name == "wrong")
            for path in sorted((course_bank().folder / name).glob("samples/*/*.py"))
        ]
        for name in names
    }


def work_of(student: Student, given: Phrases) -> OwnCode:
    code = "\n".join(text for text, _ in student.values())
    own = np.setdiff1d(phrases_of(definitions_in(code)), given)
    return OwnCode(own, {name: text for name, (text, is_wrong) in student.items() if is_wrong})


def independent(pool: Pool, rng: random.Random) -> list[Student]:
    """As many as there can be without a sample in two students' hands."""
    shuffled = [rng.sample(samples, len(samples)) for samples in pool.values()]
    return [dict(zip(pool, samples)) for samples in zip(*shuffled)]


def drawn(pool: Pool, size: int, rng: random.Random) -> list[Student]:
    """Harsher than life: two students often have the very same text for an exercise."""
    return [{name: rng.choice(samples) for name, samples in pool.items()} for _ in range(size)]


def disguised(student: Student, pool: Pool, rewritten: float, rng: random.Random) -> Student:
    """Renamed, reordered, reformatted and without comments, and with a share written anew."""
    names = rng.sample(list(student), len(student))
    own = names[: round(rewritten * len(names))]
    copy = {}
    for name in names:
        text, is_wrong = rng.choice(pool[name]) if name in own else student[name]
        tree = ast.parse(text)
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and not hasattr(builtins, node.id):
                node.id = f"my_{node.id}"
            elif isinstance(node, ast.arg):
                node.arg = f"my_{node.arg}"
        copy[name] = ast.unparse(tree), is_wrong
    return copy


def flagged(students: Sequence[Student], given: Phrases) -> list[list[str]]:
    works = {str(i): work_of(each, given) for i, each in enumerate(students)}
    return [copy.submissions for copy in copies_among(works)]


def main() -> None:
    homework = {name: load_assignment(name).names for name in ("prediction", "planning")}
    homework |= {"multistep": load_assignment("multistep").names}
    homework |= {"3 exercises": ["first_visit_mc", "td0", "incremental_mc"]}
    print("| homework | independent | 200, drawn | copies found | with a fifth rewritten |")
    print("|---" * 5 + "|")
    for title, names in homework.items():
        assignment = load_assignment("prediction" if " " in title else title)
        given = phrases_of(definitions_in(Master(assignment, Settings()).handed_out_code))
        pool, rng, cells = pool_of(names), random.Random(0), [title]
        for classes in (
            [independent(pool, rng) for _ in range(20)],
            [drawn(pool, 200, rng) for _ in range(3)],
        ):
            named = sum(len(set().union(*flagged(each, given))) for each in classes)
            cells.append(f"{named} of {sum(map(len, classes))}")
        for rewritten in (0, 0.2):
            found = 0
            for _ in range(20):
                students = independent(pool, rng)
                copy = disguised(students[0], pool, rewritten, rng)
                found += ["0", "1"] in flagged([copy, *students], given)
            cells.append(f"{found} of 20")
        print(f"| {' | '.join(cells)} |")
    pool = pool_of(homework["prediction"])
    for size in (250, 1000):
        students, start = drawn(pool, size, random.Random(0)), time.process_time()
        flagged(students, given)
        print(f"{size} students: {time.process_time() - start:.1f} s of CPU")


if __name__ == "__main__":
    main()
