"""What a student reads about a wrong function."""

import contextlib
import io
import re
import textwrap

import numpy as np
import pytest

from support import COURSE, ROOT, edited, exercises_of, grade_path, part_of, plus, solution


def right_only_as_far_as_the_self_check_goes(source):
    """The longest public episode has 271 steps; the hidden one has more on seeds 0 and 2."""
    return edited(source, "for reward in reversed(rewards):", "for reward in rewards[270::-1]:")


@pytest.fixture(scope="module")
def bundled_example(tmp_path_factory):
    results = tmp_path_factory.mktemp("example") / "results.json"
    return grade_path(ROOT / "examples" / "prediction.py", results)


def test_the_bundled_example_is_told_what_is_wrong(bundled_example):
    graded = bundled_example
    assert graded.lost == {"first_visit_mc"}
    assert graded.mistakes("first_visit_mc") == {"every-visit-for-first"}
    for line in [
        "first_visit_mc counts every visit, not only the first.",
        "Episode: state 0 (reward 1), state 0 (reward 0), end",
        "expected V = [1]",
        "yours    V = [0.5]",
        "yours: V[0] = (1 + 0) / 2 = 0.5",
    ]:
        assert line in graded.visible
        assert line in graded.terminal
    readme = (ROOT / "README.md").read_text("utf-8")
    output = graded.check("first_visit_mc")["output"]
    assert output and output in readme


def test_results_have_the_pinned_shape(bundled_example):
    results = bundled_example.results
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(100)
    assert results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
    assert {test["visibility"] for test in results["tests"]} == {"visible", "after_published"}
    assert "This is not your total" in results["output"]


@pytest.mark.slow
def test_every_function_wrong_has_an_example_that_can_be_pasted(grade):
    wrong = {}
    folders = [COURSE / "bank" / name for name in exercises_of("prediction")]
    for path in sorted(path for each in folders for path in each.glob("samples/wrong/*.py")):
        source = path.read_text("utf-8")
        function = re.findall(r"^def (\w+)\((?:episodes|rewards)", source, re.M)[-1:]
        if function and path.name.startswith(function[0]) and source.count("def ") == 1:
            wrong.setdefault(function[0], source)
    del wrong["sampled_replay"]
    graded = grade(plus(*wrong.values()))
    assert len(wrong) == 9
    for function, source in wrong.items():
        text = graded.check(function)["output"]
        code = textwrap.dedent(re.search(r"To try it:\n((?:    .*\n)+)", text)[1])
        assert code.count("Step(") <= 4
        namespace = {}
        exec(source, namespace)
        with contextlib.redirect_stdout(io.StringIO()) as printed, np.errstate(all="ignore"):
            exec(code, namespace)
        assert printed.getvalue().strip()
        assert "expected" in text and "yours" in text


def test_an_unknown_bug_gets_no_name_but_the_episode_where_it_shows(grade):
    source = edited(
        solution(),
        "return totals / np.maximum(counts, 1)",
        "return totals / np.clip(counts, 1, 2)",
        1,
    )
    graded = grade(source, assignment=part_of("prediction", "first_visit_mc"))
    assert not graded.mistakes("first_visit_mc")
    assert "right until episode 3" in graded.visible
    assert "should come about like this" in graded.visible


@pytest.mark.slow
def test_a_bug_that_only_hidden_cases_show_is_explained_only_after_publishing(grade):
    source = right_only_as_far_as_the_self_check_goes(solution())
    graded = grade(source)
    assert graded.lost == {"discounted_returns"}
    assert "Its length should be 272, and is 271" in graded.text("discounted_returns")
    assert "failed" not in graded.visible


def test_mistakes_with_the_same_results_are_named_as_alternatives(grade):
    source = edited(solution("multistep"), "traces *= gamma * lam", "traces *= lam", 1)
    graded = grade(source, assignment=part_of("multistep", "eligibility_traces"))
    assert graded.mistakes("eligibility_traces") == {"gamma-ignored", "trace-decay-without-gamma"}
    assert "Or, with the same results" in graded.visible


@pytest.mark.slow
def test_a_timeout_in_policy_iteration_hints_at_ties_but_names_nothing(grade):
    source = edited(solution("planning"), "> 1e-9", ">= 0")
    graded = grade(source, assignment="planning", settings="time_limit = 0.3")
    assert "tie-cycling" in graded.visible
    assert not graded.mistakes("policy_iteration")


@pytest.mark.slow
def test_the_same_submission_gets_the_same_results_and_a_seed_changes_only_hidden_cases(grade):
    source = edited(solution(), "p=policy[state]", "p=np.roll(policy[state], 1)")
    source = right_only_as_far_as_the_self_check_goes(source)
    both = part_of("prediction", "discounted_returns", "sample_episode")
    first, again, other = (grade(source, assignment=both, seed=seed) for seed in (1, 1, 2))
    assert first.results == again.results
    assert first.visible == other.visible
    assert first.results != other.results


@pytest.mark.slow
def test_the_lectures_answers_alone_earn_nothing(grade):
    table = """
    def first_visit_mc(episodes, n_states, gamma):
        return [gamma**0, gamma**2, gamma**3, 0, 0, 0, 0]

    def td0(episodes, v0, gamma, alpha):
        return [1, 0, 0, 0, 0, 0, 0]

    def certainty_equivalence(episodes, n_states, n_actions, gamma):
        b = 0.5 * gamma / (1 - 0.5 * gamma)
        return [0.75, 0.75] if n_states == 2 else [1, b, gamma * b, 0, 0, 0, 0]

    def batch_mc(*arguments):
        return [0, 0.75]
    """
    graded = grade(textwrap.dedent(table))
    assert graded.score == 0
    assert "AB: right" in graded.text("certainty_equivalence")
    assert "twin" in graded.text("certainty_equivalence")


def test_narrow_floats_are_right(grade):
    source = edited(
        solution(),
        "return totals / np.maximum(counts, 1)",
        "return (totals / np.maximum(counts, 1)).astype(np.float16)",
    )
    assert grade(source).score == 100


def test_rounding_is_pointed_out(grade):
    source = edited(solution(), "return returns[::-1]", "return np.round(returns[::-1], 3)")
    graded = grade(source, assignment=part_of("prediction", "discounted_returns"))
    assert "Do not round" in graded.text("discounted_returns")
