import pytest

from support import edited, part_of, plus, solution

MC = {"first_visit_mc", "every_visit_mc", "incremental_mc", "batch_mc", "sampled_replay"}
FIRST_VISIT = part_of("prediction", "first_visit_mc")
CHAIN = part_of("prediction", "first_visit_mc", "batch_mc")
NO_DISCOUNT = """
def discounted_returns(rewards, gamma):
    return [sum(rewards[t:]) for t in range(len(rewards))]
"""


def test_one_bug_costs_points_once_all_down_the_chain(grade):
    graded = grade(plus(solution(), NO_DISCOUNT))
    assert graded.lost == {"discounted_returns"}
    assert graded.mistakes("discounted_returns") == {"gamma-ignored"}
    for function in MC:
        assert not graded.mistakes(function)
        assert "a right discounted_returns" in graded.text(function)


def test_a_second_bug_in_the_caller_is_charged_and_named_alone(grade):
    source = edited(solution(), "if step.state not in seen:", "if True:")
    graded = grade(plus(source, NO_DISCOUNT), assignment=FIRST_VISIT)
    assert graded.lost == {"discounted_returns", "first_visit_mc"}
    assert graded.mistakes("first_visit_mc") == {"every-visit-for-first"}


def test_the_same_bug_written_twice_is_charged_twice(grade):
    source = edited(solution(), "returns = discounted_returns(", "returns = my_returns(", 1)
    mine = edited(NO_DISCOUNT, "discounted_", "my_")
    graded = grade(plus(source, NO_DISCOUNT, mine), assignment=FIRST_VISIT)
    assert graded.lost == {"discounted_returns", "first_visit_mc"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "body", ["raise NotImplementedError", "pass", "return [0.0] * len(rewards)"]
)
def test_a_stand_in_never_does_work_that_was_not_attempted(grade, body):
    source = edited(solution(), "def discounted_returns(", "def unused(")
    graded = grade(plus(source, f"def discounted_returns(rewards, gamma):\n    {body}"))
    # sampled_replay may still be followed through from incremental_mc, which was attempted.
    assert graded.lost - {"sampled_replay"} == {"discounted_returns"} | MC - {"sampled_replay"}
    assert "a right discounted_returns" not in graded.visible


def test_a_bug_that_only_the_caller_meets_is_not_repaired_for_free(grade):
    source = edited(solution(), "def discounted_returns(", "def right_returns(")
    source = edited(
        source,
        "discounted_returns([step.reward for step in episode], gamma)",
        "discounted_returns(tuple(step.reward for step in episode), gamma)",
        1,
    )
    picky = """
    def discounted_returns(rewards, gamma):
        return right_returns(rewards, gamma if isinstance(rewards, list) else 1.0)
    """
    assert grade(plus(source, picky), assignment=FIRST_VISIT).lost == {"first_visit_mc"}


def test_a_caller_that_makes_up_for_the_bug_keeps_its_points(grade):
    source = edited(solution(), "return returns[::-1]", "return returns")
    source = edited(source, "for step in episode], gamma)", "for step in episode], gamma)[::-1]")
    assert grade(source, assignment=FIRST_VISIT).lost == {"discounted_returns"}


@pytest.mark.slow
def test_the_stand_in_answers_in_the_students_own_containers(grade):
    containers = """
    from collections import defaultdict

    def estimate_model(episodes, n_states, n_actions):
        counts, P, R = defaultdict(int), defaultdict(dict), defaultdict(float)
        for s, a, r, s2 in (step for episode in episodes for step in episode):
            counts[s, a] += 1
            R[s, a] = r  # the last reward, not the mean
        for s, a, r, s2 in (step for episode in episodes for step in episode):
            if s2 is not None:
                P[s, a][s2] = P[s, a].get(s2, 0) + 1 / counts[s, a]
        return counts, P, R

    def certainty_equivalence(episodes, n_states, n_actions, gamma):
        counts, P, R = estimate_model(episodes, n_states, n_actions=n_actions)
        A, b = np.eye(n_states), np.zeros(n_states)
        for (s, a), n in list(counts.items()):
            share = n / sum(m for (x, _), m in counts.items() if x == s)
            b[s] += share * R[s, a]
            for s2, p in P[s, a].items():
                A[s, s2] -= gamma * share * p
        return np.linalg.solve(A, b)

    def td0(episodes, v0, gamma, alpha):
        for s, _, r, s2 in (step for episode in episodes for step in episode):
            v0[s] += (alpha or 0.1) * (r + gamma * v0[s if s2 is None else s2] - v0[s])
        return v0

    def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
        v = dict.fromkeys(range(n_states), 0.0)
        for _ in range(n_draws):
            drawn = [episodes[rng.integers(len(episodes))]]
            if method == "td":
                td0(drawn, v, gamma, alpha)  # relies on the change in place
            else:
                table = np.array(list(v.values()))
                v = dict(enumerate(incremental_mc(drawn, table, gamma, alpha)))
        return v
    """
    assert grade(plus(solution(), containers)).lost == {"estimate_model", "td0"}


@pytest.mark.parametrize(
    "body", ["while True: pass", "return rewards +", "exit()", "__import__('os')._exit(0)"]
)
def test_a_prerequisite_that_hangs_exits_or_does_not_parse_costs_only_itself(grade, body):
    source = edited(solution(), "def discounted_returns(", "def unused(")
    broken = f"def discounted_returns(rewards, gamma):\n    {body}"
    graded = grade(plus(source, broken), assignment=CHAIN, settings="time_limit = 0.3")
    assert graded.lost == {"discounted_returns"}


@pytest.mark.slow
def test_planning_follows_through(grade):
    wrong = "def action_values(P, R, v, gamma):\n    return R + P @ v"
    assert grade(plus(solution("planning"), wrong), assignment="planning").lost == {"action_values"}


@pytest.mark.slow
def test_a_stand_in_cannot_be_made_to_stall_the_judge(grade, monkeypatch):
    monkeypatch.setattr("rlgrade.rounds.follow_through._ANSWER_SECONDS", 0.01)
    greedy = """
    def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
        return R[:, 0]

    def policy_iteration(P, R, gamma):
        evaluate_policy(P, R, np.ones(R.shape) / R.shape[1], gamma, 10**15, 0)
    """
    source = plus(solution("planning"), greedy)
    graded = grade(source, assignment="planning", settings="deadline = 15")
    assert graded.lost == {"evaluate_policy", "policy_iteration"}


@pytest.mark.slow
def test_printing_or_returning_the_input_is_no_attempt(grade):
    source = edited(
        edited(solution(), "def td0(", "def unused("), "def incremental_mc(", "def spare("
    )
    idle = "def td0(episodes, v0, *_):\n    return v0\ndef incremental_mc(*_):\n    print('todo')"
    assert (
        grade(plus(source, idle), assignment=part_of("prediction", "sampled_replay")).points(
            "sampled_replay"
        )
        == 0
    )
