"""A folder of format version 3. Those in version_3/ were written by that release: keep them so.

It has marks, an earlier mark, an extension, manual points, a manual total and an unsent sheet.
"""

import json
import shutil
from pathlib import Path

from written_term import RUBRIC
from written_work import HOMEWORK


def test_every_score_mark_and_override_stays_and_its_sheet_is_read(in_process, kit, tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("version_3"), tmp_path / "old")

    def run(*arguments):
        done = in_process(*arguments, cwd=folder)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def stored(name):
        return json.loads((folder / f"grades/{name}.json").read_bytes())

    before, was = kit.grades(folder / "grades"), stored("overrides")
    (folder / "hw.toml").write_text(HOMEWORK + RUBRIC)
    assert "3 unchanged" in run("class", "hw.toml", "export.zip", "--out", "grades")
    now = kit.grades(folder / "grades")
    assert len(before) == 3 and all(before[key].items() <= now[key].items() for key in before)

    run("mark", "grades", "unsent.csv")
    assert [row["why"] for row in kit.grades(folder / "grades").values()] == ["21.5", "25", "0"]
    assert (was["version"], stored("overrides")["version"], stored("class")["version"]) == (3, 4, 4)
    students = stored("overrides")["students"]
    students["bob"]["marks"]["why"] = students["bob"]["earlier_marks"].pop("why")[0]
    for student in was["students"].values():
        for mark in [student["marks"]["why"], *student["earlier_marks"].get("why", [])]:
            mark |= {"items": {}, "added": None}
    assert students == was["students"]
