"""A written question's rubric, and the points that its items come to."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rlgrade.classroom.store.adjustments import Mark


@dataclass
class Rubric:
    """What each item earns. An item is known by its wording, whatever its capitals."""

    items: dict[str, float] = field(default_factory=dict)
    # The items that staff have reworded or removed, with their last values. Marks keep them.
    former: dict[str, float] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, float]:
        """The present items, and then the former ones."""
        return self.items | self.former

    @property
    def starts_full(self) -> bool:
        """Whether its items only take points off, so that an answer starts with all of them."""
        values = (self.items or self.former).values()
        return min(values, default=0) < 0 and max(values) <= 0

    def wording_of(self, item: str) -> str | None:
        """An item as the rubric spells it, or None if it has never had that item."""
        return next((each for each in self.values if each.lower() == item.lower()), None)

    def nearest_to(self, item: str) -> list[str]:
        """The present items, beginning with the one whose wording is most like this one's."""
        return difflib.get_close_matches(item, self.items, len(self.items) or 1, cutoff=0)

    def total(self, values: Iterable[float], worth: float) -> float:
        """What these values come to, before that is held between 0 and the question's `worth`."""
        return round((worth if self.starts_full else 0) + sum(values), 2)

    def mark(self, items: Iterable[str], added: float | None, blank: Mark) -> Mark:
        """The `blank` mark, with these items ticked and these points added to them."""
        ticked = {item: value for item, value in self.values.items() if item in items}
        total = self.total([*ticked.values(), added or 0], blank.out_of)
        return replace(blank, score=min(max(total, 0), blank.out_of), items=ticked, added=added)

    def rescored(self, mark: Mark, worth: float) -> Mark:
        """A mark that has items, at their present values. Its added points are scaled."""
        own = {self.wording_of(item) or item: value for item, value in mark.items.items()}
        unknown = {item: value for item, value in own.items() if item not in self.values}
        added = mark.added and round(mark.added * worth / mark.out_of, 2)
        whole = Rubric(self.items, self.former | unknown)
        return whole.mark(own, added, replace(mark, out_of=worth))
