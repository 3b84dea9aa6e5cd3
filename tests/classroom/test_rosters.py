"""Classroom 50's download and roster, and folders that a roster names."""

import pytest

ROSTER = """\
username,first_name,last_name,email,section,github_id,role
Ann-Fake,Ann,Fake,ann@example.edu,A,1,student
fake,Bob,Fake,,A,2,
cy,Cy,Fake,cy@example.edu,A,3,student
prof,Pat,Fake,pat@example.edu,,4,teacher
"""
TITLES = (
    "username,first_name,last_name,email,section,score,max_score,datetime,submission_tag,"
    "submitted_by,review_url,late,override\n"
)


def score(user, name, repository="", late="false"):
    link = f"https://github.example/org/rl-hw-1-{repository}/compare/a...b" if repository else ""
    return f"{user},{name},Fake,{name.lower()}@example.edu,A,1,2,,submit/1,{user},{link},{late},\n"


def clones(work, wrapper=""):
    files = {f"{wrapper}rl-hw-1-{owner}/sums.py": code for owner, code in work.items()}
    others = [f"{wrapper}rl-hw-1-{x}/{name}" for x in work for name in ("result.json", ".git/HEAD")]
    return files | dict.fromkeys(others, "{}")


def test_a_download_needs_no_roster_and_credits_whole_groups(sums):
    rows = [
        score("Ann-Fake", "Ann", "ann-fake", late="true"),
        score("Ann-Fake", "Ann", "ann-fake"),
        score("fake", "Bob", "ann-fake"),  # a student can write this link
        score("cy", "Cy", "group-1"),
        score("di", "Di", "group-1"),
        score("ed", "Ed"),
    ]
    files = clones({"ann-fake": sums.right, "fake": sums.half, "group-1": sums.half})
    said = sums.run(sums.export("clones", {**files, "scores.csv": TITLES + "".join(rows)}))
    expected = {"ann-fake": "100", "fake": "50", "cy": "50", "di": "50", "ed": ""}
    assert said.startswith("Classroom 50 export") and sums.scores() == expected
    ann = sums.rows()["ann-fake"]
    assert (ann["name"], ann["email"]) == ("Ann Fake", "ann@example.edu")
    assert "marks it as late" in ann["notes"]
    sums.run(sums.export("emailed", {"di.py": sums.right}))
    assert sums.scores() == {**expected, "di": "100"}


def test_one_clone_without_scores_is_known_by_its_folder(sums):
    files = clones({"ann-fake": sums.right}, "rl-hw-1_submissions_2026_10_02_T_09_30_00/")
    sums.run(sums.export("clones.zip", files))
    assert sums.scores() == {"ann-fake": "100"}


def test_its_roster_names_the_students_and_leaves_out_staff(sums, tmp_path):
    (tmp_path / "roster.csv").write_text(ROSTER, "utf-8-sig")
    files = clones({"ann-fake": sums.right, "fake": sums.half})
    sums.run(sums.export("clones", files), "--roster", tmp_path / "roster.csv")
    assert [(row["name"], row["score"]) for row in sums.rows().values()] == [
        ("Ann Fake", "100"),
        ("Bob Fake", "50"),
        ("Cy Fake", ""),
    ]


@pytest.mark.parametrize("folder", ["ann-gh", "Ann@example.edu", "Ann Lee", "hw-ann_lee"])
def test_a_folder_may_have_any_name_that_the_roster_gives_just_one_student(sums, tmp_path, folder):
    (tmp_path / "roster.csv").write_text(
        "identifier,github_username,name\n"
        "ann@example.edu,Ann-GH,Ann Lee\n1,sam1,Sam Fake\n2,sam2,Sam Fake\n"
    )
    other = "hw-Sam Fake" if folder.startswith("hw-") else "Sam Fake"
    files = {f"{folder}/sums.py": sums.right, f"{other}/sums.py": sums.half}
    sums.run(sums.export("clones", files), "--roster", tmp_path / "roster.csv")
    assert sums.scores() == {"ann-gh": "100", "sam1": "", "sam2": "", "sam fake": "50"}
