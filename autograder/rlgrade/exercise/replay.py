"""The replay: a learner's own run, checked against the environment and played to a model."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, cast

import numpy as np

from rlgrade.exercise.betting import RISK_PER_REPLAY, Trials, lost_bet
from rlgrade.exercise.bounds import bounded
from rlgrade.exercise.chance import Dice, Path, TooManyPaths, paths
from rlgrade.exercise.working import updates_of
from rlgrade.faults import SetupError
from rlgrade_core.cases.distribution import Distribution, Observation, Undefined
from rlgrade_core.replies import Fault
from rlgrade_core.values.base import Generators
from rlgrade_core.values.inputs import Inputs
from rlgrade_core.values.live import IMPOSSIBLE_TEXT, UNFINISHED_TEXT, told, wrong_action
from rlgrade_core.values.outputs import Answer, Output, distance, expected_answer
from rlgrade_core.values.recording import TERMINATED, TRUNCATED, UNFINISHED, RecordingEnv
from rlgrade_kit.env import TabularEnv

Episodes = Sequence[Sequence[float]]
Options = tuple[tuple[float, ...], ...]
# A draw that no step reveals is replayed in every way.
MOST_UNSEEN_WAYS = 100
_SECONDS = 10.0
_MOST_STEPS_WORKED = 40
_WORKING_LINES = 5
# Actions that are rarer than this are bet on only all together, which saves much time.
_RARE = 1e-3
_BEST = {
    None: "It took a best action",
    True: "Just after a best action, it took a best action",
    False: "Just after exploring, it took a best action",
}
UNSEEN_TEXT = (
    "draws numbers that its run does not show, such as SARSA's next action at a truncation, in "
    f"more than {MOST_UNSEEN_WAYS} ways. Use fewer episodes, or an environment with no time limit."
)


class _Departure(Exception):
    """A run is not one that the model could have played. It is right up to `episodes`."""

    def __init__(self, text: str, episodes: int) -> None:
        super().__init__(text)
        self.episodes = episodes


def transitions_in(run: Episodes, env: TabularEnv) -> Trials:
    """The environment's own draws. The record is the student's word, so each step is looked up."""
    moves: Counter[tuple[float, float, float, float, bool | None]] = Counter()
    for count, episode in enumerate(run, 1):
        steps, end = len(episode) // 3, episode[-1]
        if end == UNFINISHED:
            raise _Departure(UNFINISHED_TEXT, count)
        is_late = any(steps > limit for limit in (env.time_limit, env.horizon) if limit)
        if is_late or (end == TRUNCATED and (steps != env.time_limit or steps == env.horizon)):
            raise _Departure(IMPOSSIBLE_TEXT, count)
        ends = [False] * (steps - 1) + [None if steps == env.horizon else end == TERMINATED]
        moves.update(zip(episode[::3], episode[1::3], episode[2::3], episode[3::3], ends))
    trials: Trials = Counter()

    def note(event: str, chances: Sequence[float], drawn: list[int], times: int) -> None:
        if not any(chances[each] for each in drawn):
            raise _Departure(IMPOSSIBLE_TEXT, 0)
        for each, chance in enumerate(chances):
            if 0 < chance < sum(chances):
                trials[f"{event} {each}", chance / sum(chances), each in drawn] += times

    states, actions = range(len(env.start)), range(len(env.outcomes[0]))
    for state, times in Counter(episode[0] for episode in run).items():
        note(
            "The environment started in state", env.start, [s for s in states if s == state], times
        )
    for (state, action, reward, after, has_ended), times in moves.items():
        if state not in states or action not in actions:
            raise _Departure(IMPOSSIBLE_TEXT, 0)
        # Outcomes that look alike are one, and at the horizon it does not show which one ends.
        chances: dict[Any, float] = {}
        for p, s, r, end in env.outcomes[int(state)][int(action)]:
            key = s, r, None if has_ended is None else end
            chances[key] = chances.get(key, 0.0) + p
        drawn = [i for i, key in enumerate(chances) if key == (after, reward, has_ended)]
        note("The environment gave a step's outcome number", [*chances.values()], drawn, times)
    return trials


class _Playback(RecordingEnv):
    """An environment that does what it did for the student."""

    def __init__(self, env: TabularEnv, run: Episodes) -> None:
        super().__init__(env, random.Random(0), sum(map(len, run)))
        self._tape = run

    @property
    def place(self) -> tuple[int, int, float, float] | None:
        """The next step's episode, number, state and action; None if the episode is over."""
        if self._end or self.s is None:
            return None
        count, t = len(self._episodes), self._steps
        if count == len(self._tape):
            raise _Departure(f"It played {count} episode(s), which is too few.", 0)
        return count, t, self._tape[count][3 * t], self._tape[count][3 * t + 1]

    def _first_state(self) -> int:
        count = len(self._episodes)
        return int(self._tape[count][0]) if count < len(self._tape) else 0

    def _outcome(self, action: int) -> tuple[float, int, float, bool]:
        count, t, state, taken = cast(Any, self.place)
        if action != taken:
            raise _Departure(wrong_action(count, t, state, taken, action), count + 1)
        episode = self._tape[count]
        is_terminal = 3 * t + 5 == len(episode) and episode[-1] == TERMINATED
        return 1.0, int(episode[3 * t + 3]), episode[3 * t + 2], is_terminal


class _Steered(Dice):
    """Dice that choose the student's actions, and note the chances that these had."""

    def __init__(self, path: Path, env: _Playback) -> None:
        super().__init__(path)
        self._env = env
        # Each choice's options and action, and whether the one before it was a best action.
        self._chosen: Counter[tuple[Options, int, bool]] = Counter()
        self._was_best = True

    def choose(self, options: Sequence[Sequence[float]]) -> int:
        if not (place := self._env.place):
            return super().choose(options)
        action, frozen = int(place[-1]), tuple(map(tuple, options))
        if not any(each[action] for each in options):
            right = options[0].index(max(options[0]))
            raise _Departure(wrong_action(*place, right), place[0] + 1)
        self._chosen[frozen, action, self._was_best] += 1
        self._was_best = action in _best_by(frozen)
        return action

    def trials(self) -> Trials:
        """Bets on what follows the last choice show draws that are not made anew at each step."""
        trials: Trials = Counter()
        for (options, action, was_best), times in () if self._is_seeded else self._chosen.items():
            chances, best, total = options[0], _best_by(options), sum(options[0])
            for other, chance in enumerate(chances):
                if chance >= _RARE and other not in best:
                    trials[f"It explored action {other}", chance / total, action == other] += times
            if best:
                chance = min(sum(chances[each] for each in best) / total, 1.0)
                for name in (_BEST[None], _BEST[was_best]):
                    trials[name, chance, action in best] += times
        return trials


@lru_cache(maxsize=256)
def _best_by(options: Options) -> list[int]:
    """Where the options differ, only the chance of all those actions together is known."""
    chances = options[0]
    if len(options) == 1:
        return [chances.index(max(chances))] if max(chances) > min(chances) else []
    loose = [action for action, each in enumerate(zip(*options)) if len(set(each)) > 1]
    return loose or _best_by(options[:1])


@dataclass(frozen=True, eq=False, kw_only=True)
class Replay(Distribution):
    """What `function` would have made of the student's own run. Its outcome gives only a shape."""

    function: Callable[..., Any]
    inputs: Inputs
    # A mistake's model may fail, or have no one result; if a right one does, that is a fault.
    is_right: bool
    # The last observation that was judged, and what spoke against it.
    _last: list[Any] = field(default_factory=list)

    lists_every_outcome = False
    __eq__, __hash__ = object.__eq__, object.__hash__

    def risk(self, repeats: int) -> float:
        return RISK_PER_REPLAY

    def misfit(
        self, seen: Observation, outputs: Sequence[Output], tolerance: float, unit: float
    ) -> Fault | None:
        if not self._last or self._last[0] is not seen:
            coarse = seen.least_tolerance
            judged = seen, outputs, max(tolerance, coarse), max(unit, coarse)
            self._last[:] = seen, self._guarded(*judged)
        return cast(Fault | None, self._last[1])

    def _guarded(self, seen: Observation, *judged: Any) -> Fault | None:
        if seen.fault and (self.is_right or seen.fault.kind != "raised"):
            return seen.fault
        try:
            with np.errstate(all="ignore"):
                if seen.fault:
                    bounded(_SECONDS, played, self.function, self.inputs)
                    return seen.fault
                text = bounded(_SECONDS, self._complaint, seen, *judged)
        except Exception as error:
            is_unseen = isinstance(error, (TooManyPaths, Undefined))
            if self.is_right:
                why = UNSEEN_TEXT if is_unseen else f"cannot replay a run: {error!r}"
                raise SetupError(f"A learner's reference {why}") from error
            is_alike = seen.exception == type(error).__name__
            return None if is_unseen or is_alike else Fault("wrong", "The mistake's model fails.")
        return Fault("wrong", text) if text else None

    def _complaint(
        self, seen: Observation, outputs: Sequence[Output], tolerance: float, unit: float
    ) -> str | None:
        env = next(iter(self.inputs.values()))
        n_outcomes = max(len(possible) for row in env.outcomes for possible in row)
        n_events = len(env.start) + n_outcomes + len(env.outcomes[0]) + len(_BEST)
        calls, run = [], cast(Episodes, [])
        try:
            # These come first, so that a made-up run of any length is never replayed.
            for (*_, run), times in seen.answers:
                calls.append(([transitions_in(run, env)], times))
            if text := lost_bet(calls, n_events):
                return text
            calls = []
            for answer, times in seen.answers:
                histories = self._histories(run := answer[-1], outputs)
                gaps = [distance(answer[:-1], each, outputs[:-1], unit) for each, _, _ in histories]
                fitting = [dice for (_, dice, _), gap in zip(histories, gaps) if gap <= tolerance]
                if not fitting:
                    expected, _, path = histories[gaps.index(min(gaps))]
                    return self._wrong_result(answer, expected, path, outputs, tolerance, unit)
                calls.append(([dice.trials() for dice in fitting], times))
        except _Departure as departure:
            return "\n".join([*told(run[: departure.episodes]), str(departure)])
        return lost_bet(calls, n_events)

    def _arguments(self, run: Episodes, path: Path) -> tuple[list[Any], _Steered]:
        env = _Playback(next(iter(self.inputs.values())), run)
        dice = _Steered(path, env)
        _, *others = self.inputs.copiers(Generators(dice, random.Random(0)))
        return [env, *(copy() for copy in others)], dice

    def _histories(
        self, run: Episodes, outputs: Sequence[Output]
    ) -> list[tuple[Answer, _Steered, Path]]:
        """The model's result for each way in which the unseen draws may have gone."""
        found, departures = [], []
        for path in paths(MOST_UNSEEN_WAYS):
            arguments, dice = self._arguments(run, path)
            try:
                value = self.function(*arguments)
            except _Departure as departure:
                departures.append(departure)
                continue
            if (n := len(arguments[0].run)) < len(run):
                raise _Departure(f"It played {len(run)} episode(s), and should play {n}.", 0)
            found.append((expected_answer(value, outputs)[:-1], dice, path))
        if not found:
            raise max(departures, key=lambda each: each.episodes)
        return found

    def _wrong_result(
        self,
        answer: Answer,
        expected: Answer,
        path: Path,
        outputs: Sequence[Output],
        tolerance: float,
        unit: float,
    ) -> str:
        run = answer[-1]
        lines = [*told(run), "From that run:"]
        for yours, wanted, output in zip(answer, expected, outputs):
            if max(output.type.gaps(yours, wanted, unit)) > tolerance:
                lines.append(f"  expected {output.name} = {output.type.show(wanted, True)[:400]}")
                lines.append(f"  yours    {output.name} = {output.type.show(yours)[:400]}")
        if self.is_right and sum(map(len, run)) <= 3 * _MOST_STEPS_WORKED:
            updates = updates_of(self.function, self._arguments(run, Path(path.choices))[0])
            working = [f"  {each.text}" for each in updates[-_WORKING_LINES:]]
            lines += ["The last updates should be:", *working] * bool(working)
        return "\n".join(lines)


def played(function: Callable[..., Any], inputs: Inputs) -> Any:
    """The result of one run with real draws."""
    generators = Generators(np.random.default_rng(0), random.Random(0))
    return function(*(copy() for copy in inputs.copiers(generators)))
