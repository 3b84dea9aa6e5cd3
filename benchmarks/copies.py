"""Measures the false alarms and the misses of the search for copies, on model-written samples.

    python benchmarks/copies.py

The code is the bank's samples, and the written answers are in answers.toml. A fake student hands in
a sample for every exercise of a homework. No code is run: two students share a bug if they have the
same wrong sample.
"""

from __future__ import annotations

import ast
import builtins
import random
import time
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
import tomli

from rlgrade.build.master import Master
from rlgrade.catalog import course_bank, load_assignment
from rlgrade.classroom.likeness.copies import ANSWER_EVIDENCE, HandedOut, OwnWork, copies_among
from rlgrade.classroom.store.extracts import Extract, definitions_in
from rlgrade.settings import Settings
from rlgrade_core.written.answer import WrittenAnswer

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


def work_of(student: Student, given: HandedOut) -> OwnWork:
    code = "\n".join(text for text, _ in student.values())
    bugs = {name: text for name, (text, is_wrong) in student.items() if is_wrong}
    return given.own_work(Extract(list(definitions_in(code))), bugs)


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


def flagged(students: Sequence[Student], given: HandedOut) -> list[list[str]]:
    works = {str(i): work_of(each, given) for i, each in enumerate(students)}
    return [copy.submissions for copy in copies_among(works)]


def measure_code() -> None:
    # The thresholds were chosen on the first three.
    built_in = ("prediction", "planning", "multistep", "control", "approximation")
    homework = {name: load_assignment(name).names for name in built_in}
    homework |= {"control, 3 exercises": ["sarsa", "q_learning", "expected_sarsa"]}
    print("| homework | independent | 200, drawn | copies found | with a fifth rewritten |")
    print("|---" * 5 + "|")
    for title, names in homework.items():
        assignment = load_assignment(title.partition(",")[0])
        given = HandedOut(Master(assignment, Settings()).handed_out_code, {})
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


def reworded(text: str, every: int) -> str:
    """The text with one word in so many replaced."""
    return " ".join("other" if n % every == 0 else x for n, x in enumerate(text.split(), 1))


def measure_answers(name: str, question: str, texts: list[str]) -> None:
    given = HandedOut("", {name: question})

    def works(texts: list[str]) -> dict[str, OwnWork]:
        extracts = (Extract([], {name: WrittenAnswer(text)}) for text in texts)
        return {str(i): given.own_work(each, {}) for i, each in enumerate(extracts)}

    named = {key for copy in copies_among(works(texts)) for key in copy.submissions}
    phrases = [work.answers[name] for work in works(texts).values()]
    long = [each for each in phrases if len(each) >= ANSWER_EVIDENCE]
    closest = max(len(np.intersect1d(a, b)) / min(len(a), len(b)) for a, b in combinations(long, 2))
    cells = [name, f"{len(named)} of {len(texts)}", f"{closest:.0%}", str(len(texts) - len(long))]
    for every in (1000, 10, 5):
        found = sum(bool(copies_among(works([*texts, reworded(x, every)]))) for x in texts)
        cells.append(f"{found} of {len(texts)}")
    print(f"| {' | '.join(cells)} |")


def main() -> None:
    measure_code()
    print("| question | named | likest pair | too short | copies found | 1 word in 10 | 1 in 5 |")
    print("|---" * 7 + "|")
    samples = tomli.loads(Path(__file__).with_name("answers.toml").read_text("utf-8"))
    for name, sample in samples.items():
        measure_answers(name, sample["question"], sample["answers"])


if __name__ == "__main__":
    main()
