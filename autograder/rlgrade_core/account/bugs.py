"""The account of a wrong function: a set of bugs, and perhaps a remainder that they leave."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

# Starts the id of a function that gives another exercise's results.
SAME_AS = "same-as-"


class Source(enum.IntEnum):
    """What a bug changes, so that the student's results and the right ones meet."""

    MISTAKE = enum.auto()  # a part of the model
    DISTORTION = enum.auto()  # the result
    SOLUTION_EDIT = enum.auto()  # the model solution
    OWN_EDIT = enum.auto()  # the student's code
    SYMPTOM = enum.auto()  # nothing: an exception or an experiment shows it


@dataclass(frozen=True, order=True)
class Bug:
    """One thing that is wrong. Its `key` identifies and orders it among those of its source."""

    source: Source
    key: Any
    # The id of the mistake that the student is told of, if there is one.
    id: str = field(default="", compare=False)
    # By source: the mistake's `Way`, the `Distortion`, the solution edit's `Kind`, or the `Site`
    # of an edit of the student's code.
    detail: Any = field(default=None, compare=False)
    is_rare: bool = field(default=False, compare=False)
    # False for a mistake that only a trial repair shows. It is charged, but its name is not said.
    is_told: bool = field(default=True, compare=False)
    # For one with no name: whether it is only a crash, or shows only in large cases.
    is_slip: bool = field(default=False, compare=False)

    @property
    def is_edit(self) -> bool:
        return self.source in (Source.SOLUTION_EDIT, Source.OWN_EDIT)


# The bug of a function that is right on all but the large cases, such as a cap.
LIMIT = Bug(Source.SYMPTOM, "limit", is_slip=True)
# That of a learner which is right but for the chances of draws that its run does not show.
SKEWED = Bug(Source.SYMPTOM, "skewed")


class Account(NamedTuple):
    """The claim that a function is right code, in one of the model's styles, but for these bugs."""

    style: int = 0
    bugs: tuple[Bug, ...] = ()

    def of(self, *sources: Source) -> tuple[Bug, ...]:
        return tuple(bug for bug in self.bugs if bug.source in sources)

    @property
    def ids(self) -> list[str]:
        """The names that the student is told."""
        return [bug.id for bug in self.bugs if bug.id and bug.is_told]

    @property
    def is_other_exercise(self) -> bool:
        """Whether it says that the function gives the results of another exercise."""
        return any(id.startswith(SAME_AS) for id in self.ids)

    @property
    def own_edits(self) -> tuple[Bug, ...]:
        """Its edits of the student's code."""
        return self.of(Source.OWN_EDIT)

    def plus(self, *bugs: Bug) -> Account:
        return Account(self.style, tuple(sorted((*self.bugs, *bugs))))

    def without(self, *bugs: Bug) -> Account:
        return Account(self.style, tuple(bug for bug in self.bugs if bug not in bugs))


class Finding(NamedTuple):
    """The result of the search. Names, lines, feedback and the score all follow from it."""

    # Those that fit alike, the likeliest first. With no bug found, it is the empty account.
    accounts: Sequence[Account] = (Account(),)
    # Whether they leave no remainder on the cases that were searched.
    is_whole: bool = False
    # Where names are the account: single edits that mend the function too, and so give the line.
    repairs: Sequence[Account] = ()
    # Where there is a remainder: the accounts that came nearest, whether or not they are believed.
    leads: Sequence[Account] = ()

    @property
    def are_alternatives(self) -> bool:
        """Whether several mistakes would each, alone, give the same results."""
        is_single = all(len(each.ids) == len(each.bugs) == 1 for each in self.accounts)
        return is_single and len({each.ids[0] for each in self.accounts}) > 1

    @property
    def ids(self) -> list[str]:
        """The alternatives, or else the names that all the accounts share."""
        if self.are_alternatives:
            return list(dict.fromkeys(each.ids[0] for each in self.accounts))
        first, *others = self.accounts
        return [id for id in first.ids if all(id in each.ids for each in others)]

    @property
    def is_named_in_full(self) -> bool:
        """Whether the names that the student is told explain all that is wrong."""
        n_named = 1 if self.are_alternatives else len(self.ids)
        return self.is_whole and n_named == len(self.accounts[0].bugs)
