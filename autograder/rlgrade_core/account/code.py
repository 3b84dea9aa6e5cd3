"""What the search can do with work that is code: look into it, and try it on further inputs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

from rlgrade_core.account.bugs import Account
from rlgrade_core.cases.case import Case
from rlgrade_core.replies import Call, Listing, Site


class Inspector(Protocol):
    """Looks into the code of the loaded function, which a worker holds."""

    def list_edits(self, call: Call) -> Listing:
        """The small edits that could change the result of this call."""

    def find_origin(self, call: Call, numbers: Sequence[float]) -> Sequence[Site]:
        """The lines at which this call first computes one of these numbers."""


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
