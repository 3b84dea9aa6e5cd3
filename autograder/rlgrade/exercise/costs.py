"""What each bug costs, in per cent of an exercise's points."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping

from rlgrade.exercise.parts import SEVERITIES, Mistake
from rlgrade.faults import SetupError

# The setting for the most that a real attempt can lose, and its default.
MOST, _USUAL_MOST = "most", 70


class Costs:
    """The default costs, with a course's own `chosen` ones, by severity or by id."""

    def __init__(
        self,
        mistakes: Iterable[Mistake],
        chosen: Mapping[str, float],
        original_names: Mapping[str, str],
    ) -> None:
        self._original_names = original_names
        self.mistakes = {each.id: each for each in mistakes}
        self._percents = {**SEVERITIES, MOST: _USUAL_MOST, **chosen}
        self.most = self._percents[MOST]
        known = [*SEVERITIES, MOST, *self.mistakes]
        for name in (name for name in self._percents if name not in known):
            near = difflib.get_close_matches(name, known, 1)
            raise SetupError(
                f"costs: {name} is neither a severity ({', '.join(SEVERITIES)}), nor {MOST}, nor "
                "the id of a mistake in this assignment."
                + "".join(f" Did you mean {each}?" for each in near)
            )

    def of(self, id: str, exercise: str) -> float:
        """What the mistake with this id costs in that exercise."""
        mistake = self.mistakes[id]
        severity = mistake.severity_in.get(self._original_names[exercise], mistake.severity)
        return self._percents.get(id, self._percents[severity])

    def of_unnamed(self, is_slip: bool) -> float:
        """What a bug costs that has no name."""
        return self._percents["slip" if is_slip else "idea"]
