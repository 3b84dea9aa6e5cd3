"""The code under "To try it", pasted beside the student's function."""

import re
import subprocess
import sys
import textwrap

import numpy as np
import pytest

from support import part_of, plus, sample, solution

NUMBER = r"-?\d+\.?\d*(?:e-?\d+)?"


@pytest.fixture
def feedback(grade):
    def run(assignment, function, source, settings=""):
        graded = grade(source, assignment=part_of(assignment, function), settings=settings)
        return graded.check(function)["output"]

    return run


def code_in(text):
    return textwrap.dedent(re.search(r"To try it:\n((?:    .*\n)+)", text)[1])


def pasted(source, text, capsys):
    namespace = {}
    exec(source, namespace)
    exec(code_in(text), namespace)
    return capsys.readouterr().out


def in_another_python(code):
    done = subprocess.run([sys.executable], input=code, text=True, capture_output=True, timeout=60)
    return done.stdout + done.stderr


def numbers(text):
    found = re.findall(NUMBER, text.replace("np.int64", ""))
    assert found, text
    return list(map(float, found))


@pytest.mark.parametrize(
    ("assignment", "function", "bug"),
    [
        ("prediction", "sample_episode", "policy_row_of_start"),
        ("control", "epsilon_greedy_action", "epsilon_inverted"),
    ],
)
def test_a_random_function_gives_the_result_shown(feedback, capsys, assignment, function, bug):
    source = plus(solution(assignment), sample(f"{function}_{bug}"))
    text = feedback(assignment, function, source)
    shown = numbers(re.search(r"yours +\w+ = (.*)", text)[1])
    for _ in range(20):
        assert numbers(pasted(source, text, capsys)) == pytest.approx(shown)
    assert "did not come up" in pasted(solution(assignment), text, capsys)


@pytest.mark.slow
def test_a_learner_gives_the_run_and_the_values_shown(feedback, capsys):
    source = plus(solution("control"), sample("sarsa_next_action_redrawn"))
    text = feedback("control", "sarsa", source)
    run = re.search(r"Your run:\n(  Episode.*\n)+", text)[0]
    shown = numbers(re.search(r"yours +Q = (.*)", text)[1])
    for _ in range(20):
        printed = pasted(source, text, capsys)
        assert printed.startswith(run)
        assert numbers(printed.removeprefix(run)) == pytest.approx(shown)


def test_a_class_gives_the_results_shown(feedback, capsys):
    source = sample("linear_q_agent_argmax_for_max")
    text = feedback("approximation", "LinearQAgent", source)
    shown = numbers(re.search(r"yours .* = (.*)", text)[1])
    assert numbers(pasted(source, text, capsys)) == pytest.approx(shown)


def test_a_wrong_count_is_shown_by_counting_as_many_calls(feedback, capsys):
    source = plus(solution("control"), sample("epsilon_greedy_action_last_action_never_drawn"))
    text = feedback("control", "epsilon_greedy_action", source)
    assert "In 200 calls, the result action = 3 came up 0 times" in text
    counts = re.findall(r"(\d+) times: (\d)", pasted(source, text, capsys))
    assert sorted(action for _, action in counts) == ["0", "1", "2"]
    assert sum(int(count) for count, _ in counts) == 200


def test_an_error_on_a_rare_draw_is_raised_again(feedback, capsys):
    source = textwrap.dedent("""
        def epsilon_greedy_action(q, state, epsilon, rng):
            if rng.random() < 0.05:
                raise KeyError("rare")
            return int(q[state].argmax())
        """)
    text = feedback("control", "epsilon_greedy_action", source)
    assert "KeyError" in text
    for _ in range(5):
        with pytest.raises(KeyError, match="rare"):
            pasted(source, text, capsys)


@pytest.mark.slow
def test_an_endless_loop_is_stopped(feedback):
    source = textwrap.dedent("""
        def discounted_returns(rewards, gamma):
            t = 0
            while t < 10: print("t is", t)
        """)
    text = feedback("prediction", "discounted_returns", source, "time_limit = 1")
    printed = in_another_python(source + code_in(text))
    assert "It was stopped after 5 s" in printed and "discounted_returns, " in printed
    assert "    t is 0\n" in printed and len(printed.splitlines()) < 30


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "seconds", "why"),
    [
        ("while True: kept.append([0.5 * len(kept)])", 50, "because it was filling the memory"),
        ("while True:\n        try: int('1')\n        except: pass", 0.1, "after 0.1 s"),
    ],
)
def test_a_loop_is_stopped_even_if_it_hoards_or_catches_everything(body, seconds, why):
    code = f"def f(kept):\n    {body}\nfrom rlgrade_kit.trying import try_it\n"
    printed = in_another_python(f"{code}try_it(f, [], seconds={seconds})\nprint('on we go')")
    assert f"It was stopped {why}" in printed and printed.endswith("on we go\n")


def test_each_call_gets_its_own_copy_of_the_data(capsys):
    from rlgrade_kit.trying import try_it

    def in_place(v):
        v += 1
        return v

    try_it(in_place, np.zeros(1), calls=3)
    assert capsys.readouterr().out == "In 3 new calls:\n      3 times: [1.]\n"
