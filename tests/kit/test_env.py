"""The kit's environments, and the calls on them that the text suggests."""

import re
import textwrap

import numpy as np
import pytest

from rlgrade.interfaces.learner import Learner
from rlgrade_kit.worlds import cliff_walk, endless_loop, losing_bets
from support import COURSE, exercises_of, solution


@pytest.mark.parametrize(
    ("world", "action", "ending"), [(losing_bets, 1, "terminated"), (endless_loop, 0, "truncated")]
)
def test_a_step_past_the_end_is_an_error_until_the_next_reset(world, action, ending):
    env = world().env()
    for _ in range(2):
        env.reset()
        while not any(env.step(action)[2:4]):
            pass
        with pytest.raises(RuntimeError, match=rf"returned {ending}=True.*call env.reset\(\)"):
            env.step(action)


def test_monte_carlo_control_on_the_cliff_walk_gets_an_error_and_does_not_run_on():
    namespace = {}
    exec(solution("control"), namespace)
    with pytest.raises(RuntimeError, match="truncated=True"):
        rng = np.random.default_rng(0)
        namespace["mc_control"](cliff_walk().env(), np.zeros((37, 4)), 1.0, 0.1, 100, rng)


@pytest.mark.parametrize("assignment", ["control", "approximation"])
def test_each_learner_learns_in_the_world_that_its_text_suggests(assignment):
    learners = [name for name, x in exercises_of(assignment).items() if isinstance(x, Learner)]
    assert learners
    for name in learners:
        namespace = {}
        exec(solution(assignment), namespace)
        master = (COURSE / "bank" / name / "master.py").read_text("utf-8")
        (example,) = (x for x in re.findall(r"(?m)(?:^#     .*\n)+", master) if f"{name}(" in x)
        *set_up, call = textwrap.dedent(example.replace("#", "")).splitlines()
        exec("\n".join(set_up), namespace)
        assert np.any(eval(call, namespace))
