"""Canvas gives a re-uploaded page to every member of the group."""

import zipfile

import pytest

BOOK = 'Student,ID,Section,Sums (9)\n"Fake, Ann",11,A,\n"Fake, Bob",12,A,\n'


@pytest.fixture
def pages_for(in_process, sums, tmp_path):
    """Gives the zip's pages, once Ann has an extension and manual scores of her own."""

    def pages(names, has_gradebook=True):
        (tmp_path / "book.csv").write_text(BOOK)
        options = ["--gradebook", tmp_path / "book.csv"] if has_gradebook else []
        sums.run(sums.export("export", dict.fromkeys(names, sums.half)), *options)
        for arguments in [
            ["--due", "2026-10-05T12:00Z"],
            [30, "--exercise", "negated", "--comment", "Only for you"],
            [11, "--comment", "Only for you"],
        ]:
            done = in_process("override", sums.out, "11", *arguments, "--reason", "x")
            assert done.returncode == 0, done.stderr
        with zipfile.ZipFile(sums.out / "canvas-feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    return pages


@pytest.mark.parametrize(
    ("names", "has_gradebook"),
    [
        (["teama_11_901_sums.py"], True),
        (["teama_11_901_sums.py"], False),
        (["fakeann_11_901_sums.py", "fakebob_12_901_sums.py"], True),
    ],
    ids=["a group", "perhaps a group", "graded one by one"],
)
def test_a_groups_page_holds_nothing_of_one_members(sums, pages_for, names, has_gradebook):
    ((name, page),) = pages_for(names, has_gradebook).items()
    assert name == "11_901_feedback.html" and "sums: 50 / 100" in page and "negated" in page
    for private in ["Fake", "Only for you", "extension", "Course staff"]:
        assert private not in page
    assert "Only for you" in (sums.out / "feedback/11.html").read_text("utf-8")
    assert "Send them their own" in (sums.out / "report.html").read_text("utf-8")


def test_whoever_works_alone_gets_their_whole_page(pages_for):
    pages = pages_for(["fakeann_11_901_sums.py", "teamb_12_902_sums.py"])
    assert "Only for you" in pages["11_901_feedback.html"]
    assert "every member gets this page" in pages["12_902_feedback.html"]
