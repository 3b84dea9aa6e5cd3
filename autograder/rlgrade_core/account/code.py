"""What can be done with work that is code, besides calling it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from rlgrade_core.account.bugs import Account
from rlgrade_core.cases.case import Case
from rlgrade_core.feedback.clues import Contrast
from rlgrade_core.feedback.wording import Divergence, Example
from rlgrade_core.replies import Call, Listing, Site


class Inspector(Protocol):
    """What looks into the code of the loaded function."""

    def list_edits(self, call: Call) -> Listing: ...

    def find_origin(self, call: Call, numbers: Sequence[float]) -> Sequence[Site]: ...


class Examples(Protocol):
    """Further inputs. The grader makes them as they are needed, and a hand-out has some stored."""

    def shrink(self, case: Case, fails: Callable[[Case], bool | None]) -> tuple[Case, bool]:
        """The smallest case found to fail, and whether all its shorter runs of episodes pass.

        It ends early once `fails` gives None.
        """

    def smallest_for(self, account: Account) -> Case | None:
        """The smallest case that shows the account's catalogued mistakes."""

    def further(self) -> Sequence[Case]:
        """More cases like the public ones, to tell a name from its neighbours."""

    def contrasts(self, case: Case) -> Sequence[Contrast]:
        """A public case without each of its traits in turn."""

    def worked(self, case: Case, shorter_runs_pass: bool) -> Example:
        """The case with the working of its right answers."""

    def divergence(self, account: Account, case: Case) -> Divergence | None:
        """Where the account's catalogued mistakes first part from right code."""


class Code(NamedTuple):
    """The means to try a function on further inputs and, with an `inspector`, to edit it."""

    examples: Examples
    inspector: Inspector | None = None
