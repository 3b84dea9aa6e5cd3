import pytest

from rlgrade.catalog import load_assignment
from rlgrade.judge.assessment import Assessment
from rlgrade.judge.grader import Grader
from rlgrade.settings import Settings

HOMEWORK = "[exercises]\ntd0 = 40\ndiscounted_returns = 30\nq19_weight = 20\nwhy_batch = 10"
WORK = """
def td0(episodes, v0, gamma, alpha):
    v, visits = list(v0), [0] * len(v0)
    for episode in episodes:
        for here, _, reward, there in episode:
            visits[here] += 1
            rate = 1 / visits[here] if alpha is None else alpha
            v[here] += rate * (reward + (v[there] if there is not None else 0) - v[here])
    return v

def discounted_returns(rewards, gamma):
    raise ValueError("half a character: \\ud800")

q19_weight = 7
"""
OTHER = Settings(
    points={"td0": 33.3, "q19_weight": 4, "why_batch": 9},
    costs={"idea": 15, "most": 100},
    bonus=["q19_weight"],
)


@pytest.mark.parametrize("work", [WORK, "nothing = 0"])
def test_a_stored_assessment_gives_what_a_new_run_gives(sandbox, tmp_path, work):
    (tmp_path / "hw.toml").write_text(HOMEWORK)
    (upload := tmp_path / "hw.py").write_text(work)
    assignment = load_assignment(str(tmp_path / "hw.toml"))
    usual = Grader(assignment, Settings(), sandbox)
    stored = Assessment.from_json(usual.assess(upload).as_json())
    fresh = Grader(assignment, OTHER, sandbox).grade(upload)
    upload.unlink()
    priced = Grader(assignment, OTHER, None).results(stored)
    assert priced.as_json() == fresh.as_json() != usual.results(stored).as_json()
    assert priced.score == pytest.approx(0.85 * 33.3 if work == WORK else 0)
