"""The learners, from parts. They take the student's actions when a run is replayed."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from rlgrade.authoring import choose, numbered, unseen, worked
from rlgrade_course.topics import parts
from rlgrade_course.topics.models.common import visit_returns
from rlgrade_course.topics.models.values import Values, act, acting_options, noted
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Episode, Step


def td_control(
    rule: str,
    env: Any,
    q: Values,
    gamma: float,
    alpha: float,
    epsilon: float,
    n_episodes: int,
    rng: Any,
) -> Any:
    """The target has the next state's "taken", "best" or "expected" value, as `rule` says."""
    rng, gamma, rule = parts.generator(rng), parts.discount(gamma), parts.valued_action(rule)
    is_sarsa = rule == "taken" and parts.takes_drawn_action()
    from_start = parts.acting_values("start", q)
    for _ in numbered("episode", range(parts.episodes_played(n_episodes))):
        acting = parts.acting_values("episode", from_start)
        state, _ = env.reset(seed=parts.reset_seed())
        action, by = act(rng, epsilon, *acting.rows(state)), acting.row(state)
        for t in itertools.count():
            reached, reward, terminated, truncated, _ = env.step(noted(action, t, state, by))
            following = reached if not truncated else parts.after_cut(reached, True)
            following = parts.end_marker(reached) if terminated else following
            value = after = None
            if following is not None:
                row = q.row(following)
                if rule == "taken":
                    by = acting.row(parts.state_chosen_for(state, following))
                    valued = (choose if is_sarsa else unseen)(rng, *acting_options(epsilon, by))
                    value = row[valued]
                else:
                    valued = row.index(max(row))
                    value = parts.best_value(row) if rule == "best" else _mean(row, valued, epsilon)
                after = following, valued
            if parts.is_recorded(terminated, truncated, False):
                target = parts.backup(worked(reward), gamma, value)
                q.move((state, action), target, alpha, gamma, after, t)
            if terminated or parts.is_cut_short(truncated):
                break
            state = parts.advanced(state, reached)
            if is_sarsa and after:
                action = parts.next_action(action, after[1])
            else:
                action, by = act(rng, epsilon, *acting.rows(state)), acting.row(state)
    return q.result


def _mean(row: list[float], best: int, epsilon: float) -> float:
    chances = parts.expectation_weights(parts.listed_chances(best, len(row), float(epsilon)))
    return sum(worked(p) * value for p, value in zip(chances, row))


def sarsa(env: Any, q0: Table, *rest: Any) -> Any:
    return td_control("taken", env, Values(q0), *rest)


def q_learning(env: Any, q0: Table, *rest: Any) -> Any:
    return td_control("best", env, Values(q0), *rest)


def expected_sarsa(env: Any, q0: Table, *rest: Any) -> Any:
    return td_control("expected", env, Values(q0), *rest)


def mc_control(
    env: Any, q0: Table, gamma: float, epsilon: float | None, n_episodes: int, rng: Any
) -> Any:
    q, rng = Values(q0), parts.generator(rng)
    acting = parts.acting_values("start", q)

    def played() -> Iterator[Episode]:
        for k in range(1, parts.episodes_played(n_episodes) + 1):
            chance = parts.decayed_epsilon(k) if parts.is_decaying(epsilon) else epsilon or 0.0
            state, _ = env.reset(seed=parts.reset_seed())
            episode: Episode = []
            terminated = False
            while not terminated:
                row = acting.row(state)
                action = noted(act(rng, chance, row), len(episode), state, row)
                reached, reward, terminated, _, _ = env.step(action)
                episode.append(Step(state, action, reward, None if terminated else reached))
                state = parts.advanced(state, reached)
            yield episode

    seen: Any = {}
    for visits in visit_returns(played(), parts.discount(gamma), first_visit=True, by_pair=True):
        seen = parts.counts_for_episode(seen)
        for _, (state, action, _, _), g in visits:
            seen.setdefault((state, action), []).append(g)
            q.set((state, action), parts.mean_return(seen[state, action], n_episodes))
    return q.result
