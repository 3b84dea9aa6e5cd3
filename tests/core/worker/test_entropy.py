"""Whatever student code takes its seed from, the same upload draws the same numbers."""

import pytest

from rlgrade_core.replies import Call
from rlgrade_core.values.inputs import Inputs

HEAD = """\
import datetime, os, random, secrets, time, uuid
import numpy as np
from datetime import datetime as moment
from time import time as now
"""
DRAWS = [
    "np.random.default_rng().random()",
    "np.random.RandomState().rand()",
    "np.random.SeedSequence().entropy % 2**50",
    "np.random.Generator(np.random.Philox()).random()",
    "np.random.MT19937().random_raw()",
    "np.random.seed() or np.random.rand()",
    "np.random.rand()",
    "random.seed() or random.random()",
    "random.seed(None) or random.random()",
    "random.random()",
    "random.Random().random()",
    "random.SystemRandom().random()",
    "secrets.randbits(50)",
    "int.from_bytes(os.urandom(6), 'big')",
    "uuid.uuid4().int % 2**50",
    "np.random.default_rng(int(now())).random()",
    "np.random.default_rng(int(time.time()) * os.getpid()).random()",
    "time.time_ns() % 2**32",
    "time.perf_counter()",
    "time.monotonic_ns() % 2**32",
    "moment.now().timestamp()",
    "datetime.datetime.utcnow().timestamp()",
    "datetime.datetime.today().timestamp()",
]
GENERATORS = [
    "np.random.default_rng()",
    "np.random.default_rng(0)",
    "np.random.default_rng(os.getpid())",
    "np.random.RandomState(int(time.time()))",
    "random.Random()",
    "random.SystemRandom()",
]
REPEATS = 20
FIRST, SECOND = (Call(Inputs.of({"x": x}).encoded, REPEATS) for x in (1, 2))


def returning(draws, before=""):
    return f"{HEAD}{before}\ndef f(x):\n    return [{', '.join(draws)}]\n"


def columns(reply):
    """What each of the draws gave, over the repeats."""
    assert not reply.fault, reply.fault
    return list(zip(*(value for value, _ in reply.values)))


def check_draws(running, source, **options):
    with running(source, **options) as runner:
        first, second = map(columns, runner.call([FIRST, SECOND]))
    with running(source, **options) as runner:
        assert list(map(columns, runner.call([SECOND, FIRST, FIRST]))) == [second, first, first]
    with running(source, seed=1, **options) as runner:
        (reseeded,) = map(columns, runner.call([FIRST]))
    for one, other, third in zip(first, second, reseeded):
        assert len({*one, *other, *third}) == 3 * REPEATS


def test_draws_in_a_call_follow_the_seed_and_the_case_alone(running):
    check_draws(running, returning(DRAWS))


def test_so_do_those_of_generators_made_at_import(running):
    made = "".join(f"rng{i} = {each}\n" for i, each in enumerate(GENERATORS))
    check_draws(running, returning([f"rng{i}.random()" for i in range(len(GENERATORS))], made))


def test_draws_at_import_repeat(running):
    source = returning(["*DRAWN"], f"DRAWN = [{', '.join(DRAWS)}, os.getpid()]")
    drawn = []
    for _ in range(2):
        with running(source) as runner:
            drawn.append(columns(*runner.call([FIRST])))
    assert drawn[0] == drawn[1]


@pytest.mark.slow
def test_scipy_and_the_unconfined_worker_are_seeded_too(running):
    draws = [*DRAWS, "stats.uniform.rvs()", "stats.qmc.Sobol(1).random(1)[0, 0]"]
    check_draws(running, returning(draws, "from scipy import stats"), is_confined=False)


def test_two_unseeded_generators_differ(running):
    source = returning(["a.random()", "b.random()"], "a, b = random.Random(), random.Random()")
    with running(source) as runner:
        one, other = columns(*runner.call([FIRST]))
    assert not {*one} & {*other}


def test_code_that_watches_the_clock_works_as_it_would(running):
    source = f"""{HEAD}
STARTED = time.time()
def f(x):
    begun = time.monotonic()
    time.sleep(0.002)
    has_slept = time.monotonic() - begun >= 0.002
    sweeps = 0
    while time.monotonic() - begun < 0.5:
        sweeps += 1
    return [has_slept, 1000 < sweeps < 20_000, time.time() < STARTED + 60]
"""
    with running(source) as runner:
        assert columns(*runner.call([FIRST])) == [(1,), (1,), (1,)]
