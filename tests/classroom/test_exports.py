"""Whose files are whose, and unpacking them."""

import stat
import zipfile

import pytest

from rlgrade.classroom.exports import storage
from rlgrade.classroom.exports.reading import read_roster
from rlgrade.faults import SetupError
from rlgrade_core.upload.files import Refusal, Upload


@pytest.fixture(params=["export", "export.zip"])
def work_in(request, kit, tmp_path):
    """Gives the roster of these files, and what the grader would read for each student."""

    def read(files, layout=None):
        export = storage.open_storage(kit.write(tmp_path / request.param, files))
        roster, work = read_roster(export, "planning", layout), {}
        for student in roster.students.values():
            with export.upload(roster.submissions[student.submissions[0]].parts, tmp_path) as path:
                work[student.key] = {name: text.decode() for name, text in Upload(path)}
        return roster, work

    return read


def test_canvas_files_get_their_own_names_back(work_in):
    roster, work = work_in(
        {
            "fakeann_11_900_helpers.py": "old",
            "fakeann_11_1000_helpers-1.py": "new",
            "fakeann_11_1001_hw_1_2_final (2).py": "a",
            "team_2b_LATE_12_903_planning-3.ipynb": "b",
            "LATE_anon_Ab3dE_904_planning.py": "c",
            "stray.py": "d",
        }
    )
    assert roster.layout == "canvas"
    assert work == {
        "11": {"helpers.py": "new", "hw_1_2_final.py": "a"},
        "12": {"planning.ipynb": "b"},
        "anon_Ab3dE": {"planning.py": "c"},
        "stray": {"stray.py": "d"},
    }
    assert "left out the older helpers.py" in roster.submissions["fakeann_11"].notes[0]
    assert roster.students["12"].name == "team_2b"
    assert "late" in roster.submissions["team_2b_12"].notes[0]


@pytest.mark.parametrize(
    ("names", "users"),
    [
        (["team_1_502_9002_hw.py", "team_2_503_9003_hw.py"], ["502", "503"]),
        (["team_1_LATE_502_9002_hw.py", "1_503_9003_hw.py"], ["502", "503"]),
        (["team_101_502_9002_hw.py", "owls_503_9003_hw.py"], ["502", "503"]),
        (["ann_11_9002_20261001_hw.py", "bob_12_9003_hw.py"], ["11", "12"]),
        (["ann_502_9002_20261001_hw.py", "bob_503_9003_1_hw.py"], ["502", "503"]),
    ],
)
def test_numbers_in_a_canvas_groups_or_files_name_are_no_ids(work_in, names, users):
    roster, work = work_in(dict.fromkeys(names, "x"))
    assert (roster.layout, sorted(work)) == ("canvas", users)


def test_moodle_as_folders_and_as_prefixes(work_in):
    roster, work = work_in(
        {
            "Zoë Fake_21_assignsubmission_file_/planning.py": "a",
            "Zoë Fake_21_assignsubmission_onlinetext_/onlinetext.html": "",
            "Bob Fake_22_assignsubmission_file/code/helpers.py": "b",
            "Cy Fake_23_assignsubmission_file_planning.py": "c",
            "Cy Fake_23_assignsubmission_file_my_helpers.py": "d",
            "Di Fake_24_assignsubmission_file_..": "e",
        }
    )
    assert (roster.layout, roster.students["21"].name) == ("moodle", "Zoë Fake")
    assert work == {
        "21": {"file/planning.py": "a"},
        "22": {"code/helpers.py": "b"},
        "23": {"planning.py": "c", "my_helpers.py": "d"},
        "24": {"_": "e"},
    }


@pytest.mark.parametrize(
    ("files", "layout", "students"),
    [
        (["class/ann.py", "class/bob.j/x.py", "__MACOSX/a", ".DS_Store"], None, ["ann", "bob.j"]),
        (["ann/planning.py", "ann/planning.ipynb"], None, ["ann"]),
        (["ann/planning.py", "ann/pytest.ini", "ann/rlgrade_kit/x.py"], None, ["ann"]),
        (["a_2026_01_hw.py", "b_2026_01_hw.py"], None, ["a_2026_01_hw", "b_2026_01_hw"]),
        (["hw_1_7_a.py", "hw_1_8_b.py"], "plain", ["hw_1_7_a", "hw_1_8_b"]),
    ],
)
def test_plain_folders(work_in, files, layout, students):
    assert list(work_in(dict.fromkeys(files, "x"), layout)[1]) == students


def test_one_unreadable_metadata_entry_spares_the_others(work_in):
    metadata = "submission_1: {':created_at': soon}\nsubmission_2: {':submitters': [':sid': 07]}"
    files = {"submission_1/a.py": "a", "submission_2/b.py": "b"}
    roster, work = work_in({"submission_metadata.yml": metadata, **files})
    assert work == {"submission_1": {"a.py": "a"}, "07": {"b.py": "b"}}
    assert ":created_at cannot be read" in roster.submissions["submission_1"].notes[0]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({".DS_Store": ""}, "no submissions"),
        ({"submission_metadata.yml": ""}, "lists no submissions"),
        ({"submission_metadata.yml": "a: {b: 'cut"}, "damaged"),
    ],
)
def test_an_unusable_export_is_named(work_in, files, message):
    with pytest.raises(SetupError, match=message):
        work_in(files)


def test_paths_and_links_never_leave_the_zip(kit, tmp_path):
    link = zipfile.ZipInfo("ann/link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {"ann/a.py": "a", "ann/../../up.py": "", f"{tmp_path}/root.py": "", link: "../bob.py"}
    export = storage.open_storage(kit.write(tmp_path / "export.zip", {**files, "bob.py": "b"}))
    roster = read_roster(export, "planning")
    assert list(roster.students) == ["ann", "bob"] and len(roster.notices) == 2
    with export.upload(roster.submissions["ann"].parts, tmp_path) as upload:
        assert [each.name for each in upload.iterdir()] == ["a.py"]
    assert [each.name for each in tmp_path.iterdir()] == ["export.zip"]


def test_unpacking_stops_at_the_limit_but_large_data_is_no_reason(kit, tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "MAX_UNPACKED_BYTES", 2_000_000)
    files = {"ann/a.py": bytes(3_000_000), "bob/b.py": "b", "bob/film.mp4": bytes(3_000_000)}
    export = storage.open_storage(kit.write(tmp_path / "export.zip", files))
    with pytest.raises(Refusal, match="2 MB"), export.upload({"ann": "ann/"}, tmp_path):
        pass
    with export.upload({"bob": "bob/"}, tmp_path) as upload:
        assert dict(Upload(upload)) == {"b.py": b"b"}
