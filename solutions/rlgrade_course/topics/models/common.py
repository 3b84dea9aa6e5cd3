"""What several of the models share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from rlgrade.authoring import Either, Undefined, numbered, remark, shown, unshown
from rlgrade_course.topics import parts
from rlgrade_kit import Episode, Step

Sweep = Callable[[list[float]], list[float]]
# Where a mistake lifts the limit: the most sweeps, and the share of V that is as good as no change.
_MOST_SWEEPS, _NO_CHANGE = 600, 1e-8


def each_episode(episodes: Sequence[Episode]) -> Iterator[Episode]:
    """The episodes that are learnt from, numbered in the working."""
    return numbered("episode", parts.episodes_used(episodes))


def gathered_episodes(episodes: Iterable[Episode]) -> Iterator[Episode]:
    """The lists of steps that Monte Carlo learns from."""
    steps: Episode = []
    for episode in episodes:
        steps = parts.gathered(episode, steps)
        yield steps


def visit_returns(
    episodes: Iterable[Episode], gamma: float, first_visit: bool, by_pair: bool = False
) -> Iterator[list[tuple[int, Step, float]]]:
    """For each episode, the (time, step, return) of the visits that count."""
    earlier: list[list[Hashable]] = []
    previous: list[float] = []
    for whole in numbered("episode", episodes):
        episode = list(map(_as_recorded, parts.steps_used(whole)))
        counted = [True] * len(episode)
        rewarded = list(enumerate(step.reward for step in episode))
        if parts.only_first(first_visit):
            keys = [parts.visit_key(step, by_pair) for step in episode]
            counted = [
                parts.is_first(parts.keys_searched(keys, episode, t), t, earlier)
                for t in range(len(keys))
            ]
            earlier.append(keys)
            rewarded = parts.rewarded_steps([step.reward for step in episode], counted)
        rewards = [reward for _, reward in rewarded]
        previous = parts.returns(rewards, gamma, parts.carried_return(previous))
        if first_visit:
            entries = [_entry_of(episode[t], by_pair) for t, _ in rewarded]
            previous = parts.first_visit_returns(previous, rewards, gamma, entries)
        targets = {
            t: shown("G", t, parts.stored["G"](g))
            for (t, _), g in zip(rewarded, parts.credited(previous))
        }
        times = (t for t in parts.times_updated(len(episode)) if episode[t].state is not None)
        yield [
            (t, episode[t], targets[parts.return_time(episode, t, by_pair)])
            for t in times
            if counted[t]
        ]


def _entry_of(step: Step, by_pair: bool) -> Hashable:
    return step[:2] if by_pair else step.state


def _as_recorded(step: Step) -> Step:
    state: Any = parts.credited_state(step.state, step.next_state)
    return step if state == step.state else step._replace(state=state)


def tallies(
    episodes: Iterable[Episode], tally: parts.Tally, gamma: float, first_visit: bool, by_pair: bool
) -> Iterator[parts.Tally]:
    """Count each episode into the tally, and yield that before the next episode is asked for."""

    def counted() -> Iterator[Episode]:
        for episode in gathered_episodes(episodes):
            for step in episode:
                tally.visits[_entry_of(step, by_pair)] += 1
            yield episode

    shared: list[float] = []
    for visits in visit_returns(counted(), parts.discount(gamma), first_visit, by_pair):
        tally.n_done += 1
        tally.returns, tally.latest = parts.counts_for_episode(tally.returns), {}
        for _, step, g in visits:
            entry = _entry_of(step, by_pair)
            if entry not in tally.returns:
                tally.returns[entry] = parts.returns_list(shared)
            tally.returns[entry].append(g)
            tally.latest.setdefault(entry, []).append(g)
        for entry in tally.latest:
            tally.episodes_with[entry] += 1
        yield tally


def mean_returns(
    episodes: Sequence[Episode], entries: Sequence[Any], gamma: float, first_visit: bool
) -> list[float]:
    """The Monte Carlo estimate of each of the `entries`: states, or (state, action) pairs."""
    by_pair = isinstance(entries[0], tuple)
    tally = parts.Tally(len(episodes))
    means: dict[Any, float] = {}
    for _ in tallies(parts.episodes_used(episodes), tally, gamma, first_visit, by_pair):
        for entry in tally.returns:
            means[entry] = parts.estimate(tally, entry, means.get(entry, 0.0))
    visited = {entry[0] for entry in means} if by_pair else set()
    # An entry that was never visited has returns only if all entries share one list.
    others = parts.returns_list(next(iter(tally.returns.values()), []))

    def mean(entry: Any) -> float:
        if entry in means:
            return parts.stored["V"](means[entry])
        if by_pair and not others and entry[0] in visited:
            return parts.unvisited["action"]()
        return parts.stored["V"](parts.mean_return(others, len(episodes)))

    return [shown("Q" if by_pair else "V", entry, mean(entry)) for entry in entries]


def next_state_of(step: Step, episode: Episode, is_last: bool) -> int | None:
    """The state that a step bootstraps from, if there is one."""
    if step.next_state is None:
        return parts.after_termination(step, episode)
    following = parts.after_step(parts.bootstrap_state(step.state, step.next_state))
    return parts.after_cut(following, True) if is_last and following is not None else following


def transitions_of(episode: Episode) -> list[tuple[int, Step, int | None]]:
    """The (time, step, state to bootstrap from) of the steps that are learnt from."""
    steps = parts.steps_used(list(enumerate(episode)))
    used = [steps[position] for position in parts.times_updated(len(steps))]
    return [(t, step, next_state_of(step, episode, t == len(episode) - 1)) for t, step in used]


def td_target(step: Step, following: int | None, gamma: float, v: list[float]) -> float:
    return parts.backup(step.reward, gamma, None if following is None else v[following])


def td_error(target: float, old: float, gamma: float, has_ended: bool) -> float:
    return parts.error(target, parts.subtracted(old, gamma, has_ended))


def start_from(table: parts.Table) -> list[float]:
    """The working values, as a flat list, from the initial table."""
    return [parts.stored["V"](value) for value in parts.initial(table)]


def set_value(v: list[float], state: int, value: float, step: int | None = None) -> None:
    v[state] = shown("V", state, parts.stored["V"](value), step)


def listed(values: Sequence[float]) -> str:
    """Some values as text, for working."""
    return f"[{', '.join(f'{each + 0.0:.6g}' for each in values)}]"


def apply_increments(
    v: list[float],
    reads: list[float],
    increments: Iterable[tuple[int, float]],
    visited: list[int],
    n_episodes: int,
) -> None:
    """Add a batch's increments to `v`. `visited` has the state of each of the batch's steps.

    They are summed for each state first. But if they are worked out from `v` itself, which is so
    if `reads` is `v`, each is applied at once.
    """
    by_state: dict[int, list[float]] = {}
    visits, n_steps = Counter(visited), len(visited)
    for state, increment in increments:
        divisor = parts.increment_divisor(visits[state], n_steps, n_episodes)
        increment = increment / divisor if divisor > 1 else increment
        if reads is v:
            set_value(v, state, v[state] + increment)
        else:
            by_state.setdefault(state, []).append(increment)
    for state, each in by_state.items():
        set_value(v, state, v[state] + parts.total(each))


def swept(
    sweep: Sweep,
    n_states: int,
    max_sweeps: int,
    tol: float,
    measured_from: Callable[..., list[float]] = parts.measured_from.right,
) -> Either:
    """V after sweeps from zeros. Stopping one sweep before or after `tol` is met is right too."""
    limit, tol = parts.sweep_limit(max_sweeps), parts.threshold(tol)
    v = [0.0] * n_states
    for done in numbered("sweep", range(1, max(limit, _MOST_SWEEPS) + 1) if limit else ()):
        before, v = v, sweep(v.copy())
        changes = [new - old for new, old in zip(v, measured_from(before, v))]
        change = parts.largest_change(changes)
        has_settled = change < tol or (done > limit and change <= _NO_CHANGE * max(map(abs, v)))
        is_finished = parts.is_finished(has_settled, done >= limit)
        remark(is_finished, partial(_why, change, tol, is_finished, has_settled))
        if is_finished:
            with unshown():
                later = [sweep(v.copy())] if has_settled and done != limit else []
            return Either([v, before, *later] if has_settled else [v])
    if limit:
        raise Undefined
    return Either([v])


def _why(change: float, tol: float, is_finished: bool, has_settled: bool) -> str:
    """Why the sweeps stop or go on, for the working."""
    if is_finished and not has_settled:
        return "that is the last sweep, so it stops"
    verdict = "is below" if has_settled else "is not below"
    test = f"the change, taken as {change + 0.0:.4g}, {verdict} {tol:g}"
    does = "stops" if is_finished else "goes on"
    return f"{test}, {'and' if has_settled != is_finished else 'so'} it {does}"
