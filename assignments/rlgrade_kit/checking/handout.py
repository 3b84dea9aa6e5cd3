"""Checking the work in a hand-out's folder, loaded just as the grader will load it."""

from __future__ import annotations

import json
from pathlib import Path

from rlgrade_kit.checking.selfcheck import FORM_FILE, UNWRITTEN, SelfCheck, Verdict
from rlgrade_kit.loading.sources import read_sources
from rlgrade_kit.running.local import LocalWorker
from rlgrade_kit.running.runner import Runner

SEED = 0


class Handout:
    """Raises Refusal if the folder holds no one file to check."""

    def __init__(self, folder: Path) -> None:
        self._checks = folder / "checks"
        about = json.loads((self._checks / "assignment.json").read_bytes())
        self._builds_on: dict[str, list[str]] = about["builds_on"]
        names = list(self._builds_on)
        sources = read_sources(folder, names, open_zips=False)
        self._runner = Runner(LocalWorker, sources, names, about["packages"], about["time_limit"])
        try:
            self.path, self.notes = self._runner.choose(about["name"])
        except BaseException:
            self.close()
            raise
        self.verdicts: dict[str, Verdict] = {}

    def check(self, function: str) -> Verdict:
        self.verdicts[function] = self._verdict(function)
        return self.verdicts[function]

    def _verdict(self, function: str) -> Verdict:
        if (form_file := self._checks / FORM_FILE.format(function)).exists():
            from rlgrade_kit.worksheet.selfcheck import check_saved

            return check_saved(self._runner, function, form_file)
        loaded = self._runner.load(function, SEED)
        if loaded.fault and loaded.fault.kind == "unwritten":
            return Verdict(False, UNWRITTEN)
        if loaded.fault:
            return Verdict(False, "cannot be run", loaded.fault.text)
        self.notes += [note for note in loaded.notes if note not in self.notes]
        verdict = SelfCheck(self._checks, function).run(self._runner.call)
        failing = [
            each
            for each in self._builds_on[function]
            if each in loaded.uses and each in self.verdicts and not self.verdicts[each].passed
        ]
        if failing and not verdict.passed:
            summary = f"{verdict.summary}; it calls {failing[0]}, so put that right first"
            first = self.verdicts[failing[0]]
            says_nothing_new = not first.details or set() < {*verdict.mistakes} <= {*first.mistakes}
            return Verdict(False, summary, "" if says_nothing_new else verdict.details)
        return verdict

    def close(self) -> None:
        self._runner.close()
