"""The example in examples/pytorch. These tests are skipped unless PyTorch is installed."""

import importlib.util
import re
import shutil
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from rlgrade.sandbox.policy import WorkerPolicy
from rlgrade_core.replies import Call
from rlgrade_core.running.runner import Runner
from rlgrade_core.upload.sources import read_sources
from rlgrade_core.upload.submission import PACKAGES
from rlgrade_core.values.inputs import Inputs
from rlgrade_core.values.plain import plain, snapshot
from support import ROOT, edited
from uploads import write

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="PyTorch is not installed"),
]

EXAMPLE = ROOT / "examples" / "pytorch"
SOLUTION = (EXAMPLE / "master.py").read_text("utf-8")
SETTINGS = (EXAMPLE / "course.toml").read_text("utf-8")
WRONG = edited(edited(SOLUTION, ".detach()", ""), "    optimizer.zero_grad()\n", "")
WRONG = edited(WRONG, "torch.relu", "")


def test_importing_takes_none_of_a_students_time_or_memory(grade):
    other_style = edited(SOLUTION, "    optimizer.zero_grad()\n", "")
    other_style = edited(other_style, "optimizer.step()", "optimizer.step(); network.zero_grad()")
    settings = edited(SETTINGS, "memory_mb = 200", "memory_mb = 50\ntime_limit = 0.5")
    assert grade(other_style, assignment=EXAMPLE, settings=settings).score == 100


def test_each_mistake_is_named_and_costs_points(grade):
    graded = grade(WRONG, assignment=EXAMPLE, settings=SETTINGS)
    assert graded.lost == {"QNetwork", "dqn_loss", "update_step"}
    assert graded.mistakes("QNetwork") == {"relu-missing"}
    assert graded.mistakes("dqn_loss") == {"target-not-detached"}
    assert graded.mistakes("update_step") == {"gradient-not-cleared"}


def test_it_builds_and_self_checks(in_process, tmp_path):
    done = in_process("build", EXAMPLE, "--settings", EXAMPLE / "course.toml", "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    shutil.unpack_archive(tmp_path / "pytorch-handout.zip", tmp_path / "handout")
    (work,) = tmp_path.glob("handout/**/pytorch.py")
    work.write_text(edited(SOLUTION, ".detach()", ""), "utf-8")
    command = [sys.executable, "-m", "pytest"]
    done = subprocess.run(command, cwd=work.parent, capture_output=True, text=True)
    assert "1 failed, 2 passed" in done.stdout
    assert "lets the gradient flow into the target" in done.stdout


def test_torch_draws_what_the_seed_and_the_case_decide(sandbox, tmp_path):
    code = "import torch\nW = torch.rand(1)\ndef f(n):\n    return W, torch.rand(1)"
    sources = read_sources(write(tmp_path, {"hw.py": code}), ["f"])
    start = partial(sandbox.start, WorkerPolicy([*PACKAGES, "torch"], 400))

    def drawn(seed, *cases):
        with closing(Runner(start, sources, ["f"], ["torch"], 10)) as runner:
            runner.choose("hw")
            runner.load("f", seed)
            calls = [Call(Inputs.of({"n": n}).encoded) for n in cases]
            ((value, _),) = runner.call(calls)[-1].values
            return value

    assert drawn(1, 5) == drawn(1, 4, 5) != drawn(1, 4)
    assert all(a != b for a, b in zip(drawn(1, 5), drawn(2, 5)))


def test_the_guide_shows_the_examples_adapters():
    page = (ROOT / "docs" / "pytorch.md").read_text("utf-8")
    adapters = (EXAMPLE / "adapters.py").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.S)
    assert len(blocks) == 3 and all(each in adapters for each in blocks)


def test_tensors_are_read_as_they_are():
    import torch

    w = torch.tensor([0.5, 2.0], requires_grad=True)
    result = [(w * 2).sum(), (w * 2, w > 1)]
    assert plain(result) == plain(snapshot(result)) == (5.0, ((1.0, 4.0), (0.0, 1.0)))
