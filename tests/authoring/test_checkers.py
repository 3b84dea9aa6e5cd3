"""Results with many right forms, and dicts with any keys: in the grader and in the self-check."""

import functools
import json
import math
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pytest

from rlgrade.authoring import (
    Exercise,
    Group,
    Learner,
    Mistake,
    Output,
    amounts,
    part,
    plays,
    worlds,
)
from rlgrade.exercise.suite import Suite
from rlgrade.faults import SetupError
from rlgrade_core.cases.case import observe
from rlgrade_core.replies import Reply
from rlgrade_core.selfcheck.function import FunctionCheck
from rlgrade_core.worker.calls import Caller
from support import code_of, edited, small

CLOSE = 1e-6


def route(width, height):
    return [(x, 0) for x in range(width)] + [(width, y) for y in range(height + 1)]


def is_shortest(arguments, result, expected):
    if (result[0], result[-1]) != ((0, 0), (arguments["width"], arguments["height"])):
        return "It must lead from (0, 0) to the far corner."
    return len(result) == len(expected) and all(math.dist(*x) == 1 for x in pairwise(result))


def grid(rng):
    return {"width": rng.randint(1, 9), "height": rng.randint(1, 9)}


@part
def discounted(gamma, t):
    return gamma**t


def potentials(rewards, gamma):
    return np.cumsum([discounted(gamma, t) * reward for t, reward in enumerate(rewards)])


def up_to_a_constant(arguments, result, expected):
    if np.shape(result) != expected.shape or np.ptp(result - expected) > CLOSE:
        return "It may differ only by a constant."
    return True


def series(rng):
    return {"rewards": amounts(rng, rng.randint(3, 5)), "gamma": rng.choice([0.6, 0.9])}


def totals(steps, bonus):
    found = {}
    for place, action, reward in steps:
        row = found.setdefault(place, {"q": np.zeros(2), "last": None})
        row["q"][int(action == "right")] += reward + bonus[place]
        row["last"] = action
    return found


def walk(rng):
    places = [(0, 1), (2, "door"), "hall", None, frozenset({1, "key"})]
    steps = [(x, rng.choice(["left", "right"]), rng.random()) for x in [*places, *places[:2]]]
    return {"steps": steps, "bonus": {place: rng.random() for place in places}}


UNDISCOUNTED = Mistake("undiscounted", "does not discount.", {discounted: lambda right, g, t: 1})
ROUTE = Exercise(route, 10, [Group("grids", grid)], outputs=[Output("path")], check=is_shortest)
POTENTIALS = Exercise(
    potentials, 10, [Group("series", series, 4, 4)], mistakes=[UNDISCOUNTED], check=up_to_a_constant
)
TOTALS = Exercise(totals, 10, [Group("walks", walk, 4, 4)], outputs=[Output("T")])
ASSIGNMENTS = {each: small(each) for each in (ROUTE, POTENTIALS, TOTALS)}

UPWARDS = """
def route(width, height):
    return [[0, y] for y in range(height)] + [[x, height] for x in range(width + 1)]
"""
SHIFTED = """
import numpy as np
def potentials(rewards, gamma):
    return [7 + x for x in np.cumsum([gamma**t * r for t, r in enumerate(rewards)])]
"""
OWN_TOTALS = code_of(totals)


@functools.cache
def files_of(exercise):
    return exercise.check_files(ASSIGNMENTS[exercise].mistakes_of(exercise))


def self_check(exercise, source, folder):
    """The verdict of the very files that a hand-out carries."""
    for name, content in files_of(exercise).items():
        (folder / name).write_bytes(content)
    data = json.loads(files_of(exercise)[f"{exercise.name}.json"])
    check, namespace = FunctionCheck(exercise.name, data, folder), {}
    exec(source, namespace)
    calls = Caller(namespace[exercise.name], 0, {}).replies
    return check.verdict(observe(check.cases, calls), calls)


@pytest.mark.parametrize(
    ("exercise", "source", "share", "said"),
    [
        (ROUTE, UPWARDS, 1, ""),
        (ROUTE, edited(UPWARDS, "width + 1", "width"), 0.6, "lead from (0, 0) to the far corner"),
        (ROUTE, "def route(width, height): return 0", 0, "checking it gave TypeError"),
        (POTENTIALS, SHIFTED, 1, ""),
        (POTENTIALS, edited(SHIFTED, "gamma**t * ", ""), 0.6, "[undiscounted]"),
        (POTENTIALS, edited(SHIFTED, "7 + x", "-x"), 0.8, "[result-negated]"),
        (POTENTIALS, "def potentials(r, g): return [float('nan')] * len(r)", 0, "nan or inf"),
        (TOTALS, edited(OWN_TOTALS, "np.zeros(2)", "[0, 0]"), 1, ""),
        (TOTALS, edited(OWN_TOTALS, "reward + bonus", "reward - bonus"), 0.6, "]['q']["),
        (
            TOTALS,
            edited(OWN_TOTALS, "in steps", "in steps[:2] + steps[3:]"),
            None,
            "T['hall'] is m",
        ),
        (TOTALS, edited(OWN_TOTALS, "found = {}", "found = {(9,): 0}"), None, "T[(9,)] should not"),
        (TOTALS, "def totals(steps, bonus): return bonus", 0, "expected {"),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_the_grader_and_the_self_check_agree(exercise, source, share, said, grade, tmp_path):
    graded = grade(source, assignment=ASSIGNMENTS[exercise])
    verdict = self_check(exercise, source, tmp_path)
    assert not graded.results["extra_data"]["warnings"]
    assert verdict.passed == (share == 1) == (not graded.lost)
    assert share is None or graded.share(exercise.name) == share
    assert said in graded.text(exercise.name) and said in "".join(map(str, verdict))


def test_a_defaultdict_may_have_or_lack_the_keys_of_zeros():
    def visits(n):
        return defaultdict(float, {"start": n, "end": 0.0})

    (case,) = Suite(Exercise(visits, 1, [Group("g", lambda _: {"n": 2}, 1, 1)]), "").public_cases

    def accepts(result):
        return case.accepts(*observe([case], Caller(lambda n: result, 0, {}).replies))

    assert accepts({"start": 2}) and accepts(Counter(start=2, other=0))
    assert not accepts({"end": 0}) and not accepts({"start": 2, "other": 1})


@pytest.mark.parametrize("exercise", [ROUTE, POTENTIALS, TOTALS], ids=lambda each: each.name)
@pytest.mark.parametrize(
    "forged",
    [[], ["dict", 1.0], ["dict", [["dict"], 1.0]], ["set", ["dict"]], ["text"], "x", [10**400]],
    ids=range(7),
)
def test_a_forged_result_is_only_wrong(exercise, forged):
    case = Suite(exercise, "").public_cases[0]
    assert not case.accepts(case.read(Reply([(forged, 1)])))


def test_a_checker_that_never_ends_on_a_result_rejects_it():
    def follows_to_the_end(arguments, result, expected):
        state = 0
        while state is not None:
            state = result[state]
        return True

    def successors(width):
        return {0: 1, 1: None}

    exercise = Exercise(successors, 1, [Group("g", grid, 1, 1)], check=follows_to_the_end)
    (case,) = Suite(exercise, "").public_cases
    (seen,) = observe([case], Caller(lambda width: {0: 1, 1: 0}, 0, {}).replies)
    assert "did not end" in case.misfit(seen, case.expected[0]).text


def test_a_checker_cannot_take_the_reference_into_the_hand_out():
    def calls_it(arguments, result, expected):
        return all(x in route(**arguments) for x in result)

    def imports_it(arguments, result, expected):
        from rlgrade_course import topics

        return bool(topics)

    for check, said in [(calls_it, "uses route"), (imports_it, "imports rlgrade_course")]:
        with pytest.raises(SetupError, match=f"route: Its checker {said}"):
            Exercise(route, 1, ROUTE.groups, check=check)
    with pytest.raises(SetupError, match="cannot judge a Learner"):
        Learner(route, 1, plays(), check=is_shortest)


FOLDER = {
    "assignment.py": """
from pathlib import Path
from rlgrade.authoring import *

@part
def best(values):
    return max(values)

def greedy(table):
    return {s: next(a for a in row if row[a] == best(row.values())) for s, row in table.items()}

def is_greedy(arguments, result, expected):
    table = arguments["table"]
    return result.keys() == table.keys() and all(
        table[s][a] == table[s][expected[s]] for s, a in result.items()
    )

def ties(rng):
    rows = [dict(zip("NESW", rng.sample([0, 1, 2, 2], 4))) for _ in range(6)]
    return {"table": {(i, 0): row for i, row in enumerate(rows)}}

WORST = Mistake("worst", "takes a worst action.", {best: lambda right, values: min(values)})
GREEDY = Exercise(greedy, 10, [Group("ties", ties, 4, 4)], mistakes=[WORST], check=is_greedy)
ASSIGNMENT = Assignment("hw", Path(__file__).parent, [GREEDY])
""",
    "adapters.py": """
def greedy(function, table):
    return dict(zip(table, function(list(table.values()))))
""",
    "master.py": """# %%
def greedy(rows):
    # BEGIN SOLUTION
    return [max(reversed(row), key=row.get) for row in rows]
    # END SOLUTION
""",
}


@pytest.mark.slow
def test_a_checker_behind_an_adapter_is_graded_and_audited(tmp_path, grade, in_process):
    (folder := tmp_path / "hw").mkdir()
    for name, text in FOLDER.items():
        (folder / name).write_text(text, "utf-8")
    wrong = grade(edited(FOLDER["master.py"], "max(", "min("), assignment=folder)
    assert (wrong.score, wrong.mistakes("greedy")) == (6, {"worst"})
    audit = in_process("audit", folder, "--quick", "--unconfined")
    assert "Mistakes, alone: ok" in audit.stdout, audit.stdout + audit.stderr
    assert audit.stdout.splitlines()[0].endswith(": ok"), audit.stdout


@pytest.mark.parametrize("argument", ["steps", "bonus"])
def test_an_argument_that_is_handed_back_is_no_attempt(argument):
    case = Suite(TOTALS, "").public_cases[0]
    (seen,) = observe([case], Caller(lambda *_: case.inputs[argument], 0, {}).replies)
    assert seen.answers and not case.has_telling_answer(seen)
    assert case.has_telling_answer(*observe([case], Caller(totals, 0, {}).replies))


def test_a_wrong_dict_costs_points_once(grade):
    def doubled(steps, bonus):
        return {place: 2 * row["q"] for place, row in totals(steps, bonus).items()}

    both = small(TOTALS, Exercise(doubled, 10, TOTALS.groups, builds_on=["totals"]))
    source = edited(code_of(totals, doubled), "reward + bonus", "reward - bonus")
    assert grade(source, assignment=both).lost == {"totals"}


def test_a_learner_may_return_a_dict(grade):
    def first_rewards(env, n_episodes, rng):
        found = {}
        for _ in range(n_episodes):
            state, _ = env.reset()
            found[state, "first"] = env.step(0)[1]
        return found

    assignment = small(Learner(first_rewards, 10, [Group("one step", worlds(horizon=1))]))
    assert not grade(code_of(first_rewards), assignment=assignment).lost
    wrong = grade(edited(code_of(first_rewards), '"first"', '"1st"'), assignment=assignment)
    assert "Your run:" in wrong.visible and "'first')] is missing" in wrong.visible
