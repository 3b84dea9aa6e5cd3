"""The scope of a homework: which of an exercise's cases it asks about."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from rlgrade.exercise.groups import Arguments
from rlgrade.faults import SetupError
from rlgrade_core.values.inputs import Inputs


class Scope(NamedTuple):
    """What `like` was given. By default, every case is asked as it is."""

    only: Callable[[Arguments], bool] | None = None
    narrow: Callable[[Arguments], Arguments] | None = None

    def asked(self, inputs: Inputs) -> Inputs | None:
        """The inputs once they are narrowed, or None if the homework does not ask about them."""
        if self.narrow:
            replaced = self._call("narrow", self.narrow, inputs)
            if not isinstance(replaced, dict) or not replaced.keys() <= inputs.keys():
                raise SetupError(f"`narrow` must return a dict with some of {', '.join(inputs)}.")
            inputs = Inputs({**inputs, **replaced}, inputs.types)
            for name in (name for name in replaced if not inputs.types[name].fits(inputs[name])):
                raise SetupError(f"`narrow` must keep the type and shape of {name}.")
        return inputs if not self.only or self._call("only", self.only, inputs) else None

    def has(self, inputs: Inputs) -> bool:
        """Whether the homework asks about these very inputs."""
        asked = self.asked(inputs)
        return asked is not None and (asked is inputs or asked.encoded == inputs.encoded)

    def _call(self, keyword: str, function: Callable[[Arguments], Any], inputs: Inputs) -> Any:
        try:
            return function(inputs)
        except Exception as error:
            raise SetupError(
                f"`{keyword}` raised {error!r}. It is given a dict with the bank's "
                f"arguments: {', '.join(inputs)}."
            ) from error
