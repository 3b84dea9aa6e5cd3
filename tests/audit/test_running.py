"""An audit's jobs in the pool, and their outcomes in the cache."""

import os

import pytest

from rlgrade.audit.running import Auditor
from rlgrade.catalog import load_assignment
from rlgrade.faults import GraderFault, SetupError
from rlgrade.settings import Settings
from support import ROOT, SUMS

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    """The pool's processes import the jobs below from this module."""
    monkeypatch.syspath_prepend(ROOT)


def noted(bench, path, text):
    with open(path, "a") as file:
        file.write(text)
    if text == "h":
        bench.grade("import time\ndoubled = time.sleep(9)")
    return text.upper()


def refusing(bench):
    raise SetupError("no such case")


def dying(bench):
    os._exit(3)


def outcomes(jobs, seed=0):
    auditor = Auditor(str(SUMS), Settings(seed=seed, time_limit=0.2), True, 1, unconfined=False)
    with auditor.bench(load_assignment(str(SUMS))) as bench:
        return list(auditor.outcomes(bench, jobs))


def test_a_job_is_done_again_only_after_a_change_or_a_timeout(tmp_path):
    log = tmp_path / "log"

    def done_for(letters, seed=0):
        log.write_text("")
        jobs = [(noted, (str(log), letter)) for letter in letters]
        assert "".join(outcomes(jobs, seed)) == letters.upper()
        return "".join(sorted(log.read_text()))

    assert done_for("hab") == "abh"
    assert done_for("ba") == ""
    assert done_for("ach") == "ch"
    assert done_for("a", seed=1) == "a"


@pytest.mark.parametrize(
    ("job", "error", "message"),
    [(refusing, SetupError, "no such case"), (dying, GraderFault, "status 3")],
)
def test_a_job_that_fails_stops_the_audit(job, error, message):
    with pytest.raises(error, match=message):
        outcomes([(job, ())])
