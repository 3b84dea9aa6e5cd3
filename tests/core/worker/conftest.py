from contextlib import closing, contextmanager
from functools import partial

import pytest

from rlgrade.sandbox.policy import WorkerPolicy
from rlgrade_core.running.local import LocalWorker
from rlgrade_core.running.runner import Runner
from rlgrade_core.upload.sources import read_sources
from rlgrade_core.upload.submission import PACKAGES
from uploads import write


@pytest.fixture
def running(sandbox, tmp_path):
    """Gives a runner that has loaded the function `f` of some source in a new worker."""

    @contextmanager
    def start(source, seed=0, seconds=10, is_confined=True):
        sources = read_sources(write(tmp_path, {"hw.py": source}), ["f"])
        worker = partial(sandbox.start, WorkerPolicy(PACKAGES, 400)) if is_confined else LocalWorker
        with closing(Runner(worker, sources, ["f"], [], seconds)) as runner:
            runner.choose("hw")
            assert not runner.load("f", seed).fault
            yield runner

    return start
