"""Wrapping the given environment, on the example in docs/environments.md."""

import re
import shutil
import subprocess
import sys

import pytest

from rlgrade.judge.grader import Grader
from rlgrade.rules import load_rules
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings
from rlgrade_kit.env import Outcome
from rlgrade_kit.worlds import World
from support import ROOT, edited

PAGE = (ROOT / "docs" / "environments.md").read_text("utf-8")
FILES = dict(re.findall(r"^\*\*`([\w.]+)`\*\*.*?```\w+\n(.*?)```", PAGE, re.M | re.S))
WRAP = "    env = TransformReward(env, lambda r: r / 2)\n"
WRAPPED_MUCH = edited(
    FILES["master.py"],
    WRAP,
    f"""\
    import copy
    import gymnasium as gym

    class Index(gym.ObservationWrapper):
        def observation(self, one_hot):
            return int(one_hot.argmax())

    inner = env
    assert isinstance(env.action_space, gym.spaces.Discrete)
    assert env.action_space == gym.spaces.Discrete(2) == copy.deepcopy(env).action_space
    assert env.action_space != gym.spaces.Discrete(2, start=1)
    limit = env.spec.max_episode_steps or 99
    env = gym.wrappers.RecordEpisodeStatistics(gym.wrappers.TimeLimit(env, limit))
    env = Index(gym.wrappers.FlattenObservation(env))
    assert env.unwrapped is inner and env.spec.max_episode_steps == limit
{WRAP}""",
)
# The world is made before Gymnasium is imported.
NOTEBOOK = """
from river import RIVER
env = RIVER.env(0)
import gymnasium
counted = gymnasium.wrappers.RecordEpisodeStatistics(env)
counted.reset()
assert counted.step(1)[4]["episode"]["l"] == 1
import numpy as np
from crossing import learn_scaled
from rlgrade_kit.trying import try_it
given = np.zeros((3, 2)), 0.9, 0.5, 0.0, 1, np.random.default_rng()
try_it(learn_scaled, env, *given, is_learner=True)
"""


@pytest.fixture(scope="module")
def crossing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world") / "crossing"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.mark.slow
def test_a_wrapped_learner_is_judged_on_its_recorded_run(crossing, grade):
    def graded(code):
        return grade(code, assignment=crossing, settings=FILES["course.toml"])

    assert graded(WRAPPED_MUCH).score == 100
    assert graded(edited(FILES["master.py"], "r / 2", "r / 3")).score < 100
    limit = "    from gymnasium.wrappers import TimeLimit\n    env = TimeLimit(env, 1)\n"
    cut_short = graded(edited(FILES["master.py"], WRAP, limit + WRAP))
    assert cut_short.score < 100
    assert "an episode that goes on" in cut_short.text("learn_scaled")


@pytest.mark.slow
def test_the_hand_out_has_real_environments(crossing, in_process, tmp_path):
    done = in_process("build", crossing, "--settings", crossing / "course.toml", "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    shutil.unpack_archive(tmp_path / "crossing-handout.zip", tmp_path / "handout")
    (work,) = tmp_path.glob("handout/**/crossing.py")
    work.write_text(WRAPPED_MUCH, "utf-8")
    for arguments, wanted in [(["-m", "pytest"], "1 passed"), (["-c", NOTEBOOK], "Your run:")]:
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=work.parent, capture_output=True, text=True)
        assert wanted in done.stdout, done.stdout + done.stderr


@pytest.mark.slow
def test_without_the_setting_no_worker_imports_gymnasium(crossing, tmp_path):
    code = edited(
        FILES["master.py"], "from gymnasium.wrappers import TransformReward", "import sys"
    )
    code = edited(code, WRAP, "    assert 'gymnasium' not in sys.modules\n")
    (tmp_path / "work.py").write_text(edited(code, "(r + ", "(r / 2 + "), "utf-8")
    with Sandbox() as own:
        grader = Grader(load_rules(str(crossing)).assignment, Settings(), own)
        assert sum(each.score for each in grader.grade(tmp_path / "work.py").tests) == 100


@pytest.mark.parametrize(
    ("possible", "start", "message"),
    [
        ([Outcome(0.5, 0, 1.0, True)], [1.0], r"outcomes\[0\]\[0\] needs chances with a sum of 1"),
        ([Outcome(1.0, 1, 1.0, True)], [1.0], "must lead to states 0 to 0"),
        (Outcome(1.0, 0, 1.0, True), [1.0], "must be a list of Outcome"),
        ([Outcome(1.0, 0, 1.0, True)], [0.5, 0.5], "start needs a chance for each state"),
    ],
)
def test_a_world_says_what_is_wrong_with_its_tables(possible, start, message):
    with pytest.raises(ValueError, match=message):
        World("mine", [[possible]], start, 1.0, [[1.0]])
