"""Blackboard, Brightspace and GitHub Classroom, platforms' times, and layouts of no known kind."""

from datetime import datetime

import pytest

from rlgrade.classroom.cells import time_in
from rlgrade.classroom.exports.platforms import read_members
from rlgrade.classroom.exports.reading import read_roster
from rlgrade.classroom.exports.storage import open_storage
from rlgrade.faults import SetupError

ANN, BOB = (f"HW_1_{who}_attempt_2026-10-0" for who in ("s_ann", "s_bob"))
BLACKBOARD = {
    f"{ANN}1-09-00-00.txt": "Name: Ann Fake (s_ann)\r\nAssignment: HW_1\r\n",
    f"{ANN}1-09-00-00_sums.py": "",
    f"{ANN}3-00-30-00.txt": "Name: Ann Fake (s_ann)\n",
    f"{ANN}3-00-30-00_sums.py": "",
    f"{ANN}3-00-30-00_my_notes.txt": "",
    f"{BOB}1-23-00-00_sums.py": "",
    f"{BOB}4-23-00-00.txt": "Name: Somebody Else (s_ann)\n",
}
ROSTER = """\
"identifier","github_username","github_id","name"
"ann@example.edu","Ann-Fake","1","Ann Fake"
"Fake, Bob","fake","2",""
"0123","","",""
"""


@pytest.fixture
def roster_of(kit, tmp_path):
    def read(files, name="export.zip", **options):
        files = files if isinstance(files, dict) else dict.fromkeys(files, "")
        return read_roster(open_storage(kit.write(tmp_path / name, files)), "sums", **options)

    return read


def work_of(roster):
    return {
        key: [sorted(roster.submissions[each].parts) for each in student.submissions]
        for key, student in roster.students.items()
    }


def test_blackboard_has_a_row_for_each_user_and_a_submission_for_each_attempt(roster_of):
    roster = roster_of(BLACKBOARD)
    assert roster.layout == "blackboard" and roster.students["s_ann"].name == "Ann Fake"
    assert work_of(roster) == {
        "s_ann": [["sums.py"], ["my_notes.txt", "sums.py"]],
        "s_bob": [["sums.py"]],
    }
    assert "has no files" in roster.submissions["s_bob_2026-10-01-23-00-00"].notes[0]


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace_in_folders_or_flat(roster_of, joint):
    attempts = [
        "71-900 - Mary-Ann Fake - Oct 1, 2026 926 PM",
        "71-900 - Mary-Ann Fake - Oct 2, 2026 1205 AM",
        "72-900 - Team 1 - Monday - 1 oct. 2026 21 h 26",
    ]
    roster = roster_of(["index.html", *(f"{each}{joint}my - sums.py" for each in attempts)])
    names = {key: student.name for key, student in roster.students.items()}
    assert names == {"71": "Mary-Ann Fake", "72": "Team 1 - Monday"}
    assert [each.handed_in for each in roster.submissions.values()] == [
        datetime(2026, 10, 1, 21, 26),
        datetime(2026, 10, 2, 0, 5),
        None,
    ]


@pytest.mark.parametrize("name", ["hw-1-submissions", "clones", "clones.zip"])
def test_repositories_are_known_without_a_roster(roster_of, name):
    files = [f"hw-1-{who}/{x}" for who in ("Ann-Fake", "fake") for x in (".git/HEAD", "sums.py")]
    roster = roster_of(files, name)
    assert (roster.layout, list(roster.students)) == ("github", ["ann-fake", "fake"])


def test_one_repository_is_one_student(roster_of):
    files = [f"hw-submissions/hw-ann/{name}" for name in (".git/HEAD", "sums.py", "README.md")]
    assert list(roster_of(files).students) == ["ann"]


def test_blackboard_and_canvas_are_told_apart_by_most_of_their_names(roster_of):
    tail = "attempt_2026-10-01-09-00-00_sums.py"
    assert list(roster_of([f"HW_1_501_{tail}", f"HW_1_502_{tail}"]).students) == ["501", "502"]
    assert roster_of([f"ann_501_9001_{tail}", "bob_502_9002_sums.py"]).layout == "canvas"


def test_a_teams_repository_is_each_members(roster_of, tmp_path):
    (tmp_path / "roster.csv").write_text(
        "identifier,github_username,group_name\nA,ann,The Best!\nB,bob,The Best!\n"
    )
    roster = roster_of(
        ["hw-the-best/a.py", "hw-cy/a.py"], members=read_members(tmp_path / "roster.csv")
    )
    assert work_of(roster) == {
        "ann": [["hw-the-best"]],
        "bob": [["hw-the-best"]],
        "cy": [["hw-cy"]],
    }
    assert roster.submissions["hw-cy"].notes == ["Not in the roster."]


@pytest.mark.parametrize(
    "names",
    [
        ["ann/sums.py", "bob/sums.py", "grades.csv"],
        ["ann 2026-10-01 09.30.py", "ann 2026-10-02 09.30.py", "bob 2026-10-01 10.00.py"],
        ["ann_sums.py", "ann_helpers.py", "bob_sums.py", "bob_helpers.py"],
        [f"{day}/{who}/sums.py" for day in ("monday", "friday") for who in ("ann", "bob")],
    ],
)
def test_a_layout_that_is_not_understood_is_not_taken_for_plain(roster_of, names):
    with pytest.raises(SetupError, match=r"not understood.*--layout plain"):
        roster_of(names)
    assert roster_of(names, layout="plain").students


def test_plain_names_may_have_much_in_common(roster_of):
    names = ["hw_ann_lee.py", "hw_bob_lee.py", "hw_ann_kim.ipynb", "cy/.git/HEAD", "di/sums.py"]
    assert len(roster_of(names).students) == 5


@pytest.mark.parametrize(
    "text",
    [
        "Thursday, 1 October 2026, 9:05 PM",
        "Thursday, October 1, 2026, 09:05\u202fpm",
        "Thursday, 1 October 2026, 21:05",
        "Oct 1, 2026 905 PM",
    ],
)
def test_a_platforms_time_is_read(text):
    assert time_in(text) == datetime(2026, 10, 1, 21, 5)


def test_blackboards_time_takes_the_zone_of_the_due_date(sums, tmp_path):
    (tmp_path / "late.toml").write_text("[late_penalty]\npercent_per_day = 10")
    files = {name: text or sums.right for name, text in BLACKBOARD.items()}
    due = ["--settings", tmp_path / "late.toml", "--due", "2026-10-01T23:59+09:00"]
    sums.run(sums.export("export.zip", files), *due)
    assert sums.scores() == {"s_ann": "80", "s_bob": "100"}


@pytest.mark.slow
def test_the_roster_stays_and_a_fetch_is_no_new_work(sums, tmp_path):
    (tmp_path / "roster.csv").write_text(ROSTER)
    files = {"hw-Ann-Fake/sums.py": sums.right, "hw-fake/sums.py": sums.half}
    sums.run(sums.export("clones", files), "--roster", tmp_path / "roster.csv")
    assert "2 submission(s), 2 unchanged" in sums.run(sums.export("clones", {"hw-fake/.git/X": ""}))
    assert sums.scores() == {"ann-fake": "100", "fake": "50", "'0123": ""}
    assert [sums.rows()["ann-fake"][x] for x in ("name", "email")] == [
        "Ann Fake",
        "ann@example.edu",
    ]
