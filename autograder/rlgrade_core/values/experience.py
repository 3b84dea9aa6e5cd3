"""Value types of episodes, and of the environments and generators that they come from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, pairwise
from operator import itemgetter
from typing import Any

from rlgrade_core.env import Outcome, TabularEnv
from rlgrade_core.step import Episode, Step
from rlgrade_core.values.base import (
    LONG,
    Generators,
    Malformed,
    Relabelling,
    Stage,
    Trait,
    ValueType,
    code_of,
    cuts,
    flatten,
    gap,
    largest,
    number,
    plainer,
    runs,
)
from rlgrade_core.values.containers import describe, is_sequence, unwrap

# An episode takes a line of its own, which is as much to read as this many letters.
_LINE = 11
_step = partial(tuple.__new__, Step)  # as Step._make, in a third of the time


class Episodes(ValueType):
    """A list of episodes."""

    def fits(self, value: Any) -> bool:
        if not (isinstance(value, list) and value and OneEpisode().fits(value[0])):
            return False
        return all(OneEpisode().fits(x) or (isinstance(x, list) and not x) for x in value)

    def steps(self, value: Any) -> list[Episode]:
        return value  # type: ignore[no-any-return]

    def _of(self, episodes: list[Any]) -> Any:
        """The value that holds these episodes: the reverse of `steps`."""
        return episodes

    def encode(self, value: Any) -> Any:
        return self._of([list(map(tuple, each)) for each in self.steps(value)])

    def decode(self, data: Any) -> Any:
        def whole(s: Any, a: Any, r: float, after: Any) -> Step:
            return Step(int(s), int(a), r, after if after is None else int(after))

        return self._of(
            [
                [whole(*step) for step in each]
                if each and float in map(type, each[0][:2])
                else list(map(_step, each))
                for each in self.steps(data)
            ]
        )

    def copier(self, value: Any, generators: Generators) -> Callable[[], Any]:
        episodes = self.steps(value)
        return lambda: self._of(list(map(list.copy, episodes)))

    def code(self, value: Any) -> str:
        return code_of(value)

    def words(self, value: Any, has_actions: bool) -> list[str]:
        episodes, lines, done = self.steps(value), [], 0
        for episode, times in runs(episodes)[:6]:
            which = f"s {done + 1} to {done + times}" if times > 1 else f" {done + 1}"
            label = f"Episode{which}" if len(episodes) > 1 else "Episode"
            lines.append(f"{label}: {_in_words(episode, has_actions)}")
            done += times
        if len(episodes) > done:
            lines.append(f"... and {len(episodes) - done} more")
        return lines

    def bulk(self, value: Any) -> int:
        return _LINE * len(self.steps(value))

    def mentions(self, value: Any, axis: str) -> set[int]:
        fields = {"S": (0, 3), "A": (1,)}.get(axis, ())
        steps = list(chain.from_iterable(self.steps(value)))
        found = set().union(*(map(itemgetter(field), steps) for field in fields))
        return {each for each in found if isinstance(each, int)}

    def lengths(self, value: Any) -> set[int]:
        return {len(value), *map(len, self.steps(value))}

    def amounts(self, value: Any) -> list[float]:
        return [step.reward for episode in self.steps(value) for step in episode]

    def _with_steps(self, value: Any, change: Callable[[Step], Step]) -> Any:
        return self._of([list(map(change, episode)) for episode in self.steps(value)])

    def relabelled(self, value: Any, relabelling: Relabelling) -> Any:
        new = relabelling.new
        if relabelling.axis == "A":
            return self._with_steps(value, lambda s: Step(s[0], new[s[1]], s[2], s[3]))
        return self._with_steps(
            value, lambda s: Step(new[s[0]], s[1], s[2], None if s[3] is None else new[s[3]])
        )

    def with_amounts(self, value: Any, change: Callable[[Any], Any]) -> Any:
        return self._with_steps(value, lambda s: Step(s[0], s[1], change(s[2]), s[3]))

    def simpler(self, value: Any, stage: Stage) -> Iterator[Any]:
        episodes = self.steps(value)
        if stage is Stage.FEWER_EPISODES:
            n = len(episodes)
            shorter_runs = [(end, n) for end in range(1, n)]
            spans = [*cuts(n), *shorter_runs] if n > 8 else [*shorter_runs, *cuts(n)]
            yield from (episodes[:start] + episodes[end:] for start, end in dict.fromkeys(spans))
        if versions := {Stage.FEWER_STEPS: _shorter, Stage.PLAIN_REWARDS: _plainer}.get(stage):
            # Episodes that are alike stay so.
            for episode in (each for i, each in enumerate(episodes) if each not in episodes[:i]):
                for version in versions(episode):
                    yield self._of([version if each == episode else each for each in episodes])

    def traits(self, name: str, value: Any) -> Iterator[Trait]:
        episodes = self.steps(value)
        if len(episodes) > 1:
            yield Trait("there is more than one episode", episodes[:1], "a second episode")
        if any(each[-1].next_state is None for each in episodes):
            yield Trait("an episode terminates")
        for phrase, subject, without in _EPISODE_TRAITS:
            if (others := list(map(without, episodes))) != episodes:
                yield Trait(phrase, self._of(others), subject)


class OneEpisode(Episodes):
    """A list of steps."""

    is_shown_whole = True
    entry_depth = 1

    def fits(self, value: Any) -> bool:
        return isinstance(value, list) and bool(value) and isinstance(value[0], Step)

    def steps(self, value: Any) -> list[Episode]:
        return [value]

    def _of(self, episodes: list[Any]) -> Any:
        return episodes[0]

    def expected(self, value: Any) -> Any:
        try:
            return [[x if x is None else float(x) for x in step] for step in value]
        except TypeError:
            raise Malformed("is not a list of steps") from None

    def read(self, data: Any, like: Any, name: str) -> Any:
        if not is_sequence(data):
            raise Malformed(f"The episode should be a list of steps, but is {describe(data)}.")
        steps = []
        for t, step in enumerate(data):
            if not is_sequence(step) or len(step) != 4:
                raise Malformed(
                    f"Step {t} should be (state, action, reward, next_state), but is "
                    f"{describe(step)}."
                )
            steps.append(list(map(unwrap, step)))
            for field, x in zip(Step._fields, steps[-1]):
                if type(x) is not float and (x is not None or field != "next_state"):
                    raise Malformed(f"Step {t}'s {field} should be a number, but is {describe(x)}.")
        return steps

    def gaps(self, actual: Any, expected: Any, unit: float) -> list[float]:
        """How far off each field of each step is. Only a reward's gap is relative to the scale."""
        if len(actual) != len(expected):
            return [float("inf")]
        found = list(map(gap, flatten(actual), flatten(expected)))
        scale = unit + largest([step[2] for step in expected])
        found[2::4] = [each / scale for each in found[2::4]]
        return found

    def show(self, result: Any, is_expected: bool = False) -> str:
        return f"[{', '.join('Step(' + ', '.join(map(number, step)) + ')' for step in result)}]"


def _keeping(episode: Episode, keeps: Callable[[int, Step], bool]) -> Episode:
    """The episode with only its first step and those that `keeps` accepts, joined up again."""
    kept = [step for t, step in enumerate(episode) if not t or keeps(t, step)]
    following = [*(step.state for step in kept[1:]), episode[-1].next_state]
    return [step._replace(next_state=state) for step, state in zip(kept, following)]


def _last_changed(episode: Episode, **fields: Any) -> Episode:
    return [*episode[:-1], episode[-1]._replace(**fields)]


def _never_to_state_0(episode: Episode) -> Episode:
    kept = _keeping(episode, lambda _, step: step.state != 0)
    return _last_changed(kept, next_state=kept[-1].next_state or None)


def _rewards(change: Callable[[float], float]) -> Callable[[Episode], Episode]:
    return lambda episode: [step._replace(reward=change(step.reward)) for step in episode]


# For each trait: its phrase, its subject, and the function that takes it out of an episode.
_EPISODE_TRAITS: list[tuple[str, str, Callable[[Episode], Episode]]] = [
    (
        "a state is visited twice in one episode",
        "a revisit",
        lambda e: _keeping(e, lambda t, step: all(step.state != each.state for each in e[:t])),
    ),
    (
        "a step stays in its state",
        "a step that stays in its state",
        lambda e: _keeping(e, lambda t, step: step.state != e[t - 1].state),
    ),
    (
        "an episode is cut short",
        "whether an episode is cut short",
        lambda e: _last_changed(e, next_state=None),
    ),
    ("a step leads to state 0", "a step to state 0", _never_to_state_0),
    ("an episode has more than one step", "any step but the last", lambda e: e[-1:]),
    ("an episode has more than two steps", "any step but the last two", lambda e: e[-2:]),
    ("the actions differ", "the action", lambda e: [step._replace(action=0) for step in e]),
    ("a reward is negative", "the sign of a reward", _rewards(abs)),
    ("a reward has a fraction", "the fraction of a reward", _rewards(lambda r: float(round(r)))),
    (
        "an episode's last reward is not 0",
        "an episode's last reward",
        lambda e: _last_changed(e, reward=0.0),
    ),
]


def _shorter(episode: Episode) -> Iterator[Episode]:
    for t, end in cuts(len(episode)):
        shorter = episode[:t] + episode[end:]
        if t:
            shorter[t - 1] = shorter[t - 1]._replace(next_state=episode[end - 1].next_state)
        yield shorter


def _plainer(episode: Episode) -> Iterator[Episode]:
    """Versions of the episode with one reward made plainer.

    In a long episode each run of equal rewards changes together, so that it stays short to print.
    """
    rewards, is_long = [step.reward for step in episode], len(episode) > LONG
    starts = [t for t, r in enumerate(rewards) if not (is_long and t and r == rewards[t - 1])]
    for t, end in pairwise([*starts, len(rewards)]):
        for reward in plainer(rewards[t]):
            changed = [step._replace(reward=reward) for step in episode[t:end]]
            yield [*episode[:t], *changed, *episode[end:]]


def _in_words(episode: Episode, has_actions: bool) -> str:
    steps = []
    for (state, action, reward), times in runs([step[:3] for step in episode]):
        taken = f"action {action}, " if has_actions else ""
        repeated = f" {times} times" if times > 1 else ""
        steps.append(f"state {state} ({taken}reward {number(reward)}){repeated}")
    if len(steps) > 12:
        steps[6:-3] = [f"... ({len(episode)} steps in all)"]
    last = episode[-1].next_state
    return ", ".join([*steps, "end" if last is None else f"cut short in state {last}"])


class Environment(ValueType):
    """A `TabularEnv`."""

    is_random = is_rigid = True

    def fits(self, value: Any) -> bool:
        return isinstance(value, TabularEnv)

    def encode(self, value: Any) -> Any:
        return [value.outcomes, value.start, value.time_limit, value.horizon]

    def decode(self, data: Any) -> Any:
        table, start, time_limit, horizon = data
        outcomes = tuple(tuple(tuple(map(Outcome._make, each)) for each in row) for row in table)
        return TabularEnv(outcomes, tuple(start), time_limit, horizon=horizon)

    def copier(self, value: Any, generators: Generators) -> Callable[[], Any]:
        return lambda: value.but(generator=generators.env)

    def code(self, value: Any) -> str:
        limits = f"{value.time_limit}"
        if value.horizon:
            limits += f", horizon={value.horizon}"
        return f"TabularEnv({code_of(value.outcomes)}, {code_of(value.start)}, {limits})"

    def words(self, value: Any, has_actions: bool) -> list[str]:
        lines = ["env lists, by state and action: (chance, next state, reward, terminated)."]
        return lines + self._limits(value)

    def _limits(self, value: Any) -> list[str]:
        limits = {"truncates": value.time_limit, "terminates": value.horizon}
        return [
            f"It {does} episodes after {step} step(s)." for does, step in limits.items() if step
        ]

    def mentions(self, value: Any, axis: str) -> set[int]:
        return set(range(len(value.start))) if axis == "S" else set()

    def relabelled(self, value: Any, relabelling: Relabelling) -> Any:
        _, kept, new = relabelling
        outcomes = [
            [[Outcome(p, new[s], r, end) for p, s, r, end in each] for each in by_action]
            for by_action in (value.outcomes[state] for state in kept)
        ]
        return value.but(outcomes=outcomes, start=[value.start[state] for state in kept])

    def with_amounts(self, value: Any, change: Callable[[Any], Any]) -> Any:
        outcomes = [
            [[Outcome(p, s, change(r), end) for p, s, r, end in each] for each in by_action]
            for by_action in value.outcomes
        ]
        return value.but(outcomes=outcomes)


class Rng(ValueType):
    """A numpy generator. In a case, write `"rng": Rng()`: the real one is made where code runs."""

    is_random = True

    def fits(self, value: Any) -> bool:
        return isinstance(value, Rng)

    def encode(self, value: Any) -> Any:
        return None

    def decode(self, data: Any) -> Any:
        return self

    def copier(self, value: Any, generators: Generators) -> Callable[[], Any]:
        return lambda: generators.rng

    def code(self, value: Any) -> str:
        return "np.random.default_rng()"

    def words(self, value: Any, has_actions: bool) -> list[str]:
        return []
