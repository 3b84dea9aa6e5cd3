"""With --anonymous, marking/ has no sign of who wrote what, and marks still find their students."""

import base64
import json
import re
from types import SimpleNamespace

import pytest

import written_term
from rlgrade.classroom.marking.anonymity import hidden_feedback, hider
from rlgrade.classroom.marking.pictures import without_metadata
from rlgrade.classroom.roster.students import Student
from rlgrade_core.written.images import Image
from written_work import HOMEWORK, code_cell, notebook, png, script, text_cell

term = written_term.term
SIGNED = (
    "def discounted_returns(rewards, gamma):\n    # by Zorana\n    return [max(rewards) ** 2 / 7]"
)


def id_of(term, words):
    [found] = [row["id"] for row in term.rows_of() if words in row["answer"]]
    return found


def test_marks_come_back_after_later_runs_and_from_sheets_of_both_kinds(kit, term):
    named = term.sheet("named.csv", cy="1")
    term.regrade("export", "--anonymous")
    ann, bob = id_of(term, "Less"), id_of(term, "2+2")
    first, second = term.sheet("a.csv", **{ann: "21"}), term.sheet("b.csv", **{bob: "7"})
    term.regrade(
        kit.write(term.out.parent / "late", written_term.blackboard({"al": script("Mine.")}, 3))
    )
    ids = [row["id"] for row in term.rows_of()]
    assert ids == sorted(ids) and id_of(term, "Less") == ann
    term.run("mark", first, named)
    assert term.run("replay", bob, "why").startswith("bob (bob)")
    term.regrade("export", "--no-anonymous")
    term.run("mark", second)
    assert term.column("why") == ["", "21", "7", "1"]


@pytest.mark.slow
def test_nothing_in_marking_leads_to_a_student(in_process, kit, tmp_path):
    printed = {"output_type": "stream", "name": "stdout", "text": "Saved /home/zq42/plot.png"}
    cells = [
        text_cell("By ZORANA Quill (7654321, zq42@example.edu). The max is lower."),
        code_cell("plot()  # quill_zorana", {"image/png": png()}),
        text_cell("So it ends."),
        {"cell_type": "code", "source": "save()", "outputs": [printed]},
    ]
    files = {
        "submission_1/Nickname final.ipynb": notebook(*cells, code=SIGNED),
        "submission_1/Nickname old.ipynb": notebook(text_cell("A draft."), code=SIGNED),
        "submission_2/essay.pdf": "%PDF",
        "submission_3/hw.py": script("The max is biased."),
    }
    people = [
        ("Zorana Quill", "7654321", "zq42"),
        ("Ottoline Fake", "1234567", "pf7"),
        ("Max Fake", "2345678", "mf9"),
    ]
    metadata = {
        f"submission_{n}": {
            ":submitters": [{":name": name, ":sid": sid, ":email": f"{user}@example.edu"}]
        }
        for n, (name, sid, user) in enumerate(people, 1)
    }
    kit.write(tmp_path / "export", {**files, "submission_metadata.yml": json.dumps(metadata)})
    (tmp_path / "hw.toml").write_text(HOMEWORK)

    def marking_of(out):
        done = in_process(
            "class", "hw.toml", "export", "--out", out, "--anonymous", "--jobs", 1, cwd=tmp_path
        )
        assert done.returncode == 0, done.stderr
        return {path.name: path.read_text("utf-8") for path in tmp_path.glob(f"{out}/marking/*")}

    pages = marking_of("out")
    everything = "".join(pages.values())
    assert len(pages) == 4 and "The max is biased" in everything and "A draft." in everything
    assert re.search(r"is lower.*<img.*So it ends", pages["why.html"], re.S)
    signs = "zorana|quill|zq42|7654321|nickname|ottoline|fake|pf7|submission_|work/"
    assert not re.findall(signs, everything, re.I)
    stored = [
        *tmp_path.glob("out/results/*"),
        tmp_path / "out/class.json",
        tmp_path / "out/report.html",
    ]
    digests = re.findall(r"\b[0-9a-f]{8,}\b", "".join(path.read_text("utf-8") for path in stored))
    assert digests and not [each for each in digests if each[:8] in everything]

    def ids_in(text):
        return set(re.findall(r"anon-\w+", text))

    assert not ids_in(everything) & ids_in("".join(marking_of("other").values()))


@pytest.mark.parametrize(
    "text, shown",
    [
        ("zoranaVals, myZorana, zorana2027", "[hidden]Vals, my[hidden], [hidden]2027"),
        ("Muller; MUELLER; zorana_müller", "[hidden]; [hidden]; [hidden]"),
        ("s7654321, but not 176543210 or Zoranas", "s[hidden], but not 176543210 or Zoranas"),
        ("f: Syntax error in my work.py, line 3", "f: Syntax error in [hidden], line 3"),
    ],
)
def test_a_name_is_hidden_however_it_is_joined_or_spelt(text, shown):
    student = Student("key", "Zorana Müller", "7654321")
    row = SimpleNamespace(student=student, outcome=SimpleNamespace(student_id=""))
    assert hidden_feedback(text, hider([row], set())) == shown


def test_pictures_lose_their_metadata_and_a_photograph_stays_upright():
    def bare(kind, content):
        return base64.b64decode(without_metadata(Image(kind, content, 0).address).split(",")[1])

    plain = base64.b64decode(png())
    assert bare("png", plain[:33] + b"\0\0\0\x0dtEXtAuthor\0Zorana1234" + plain[33:]) == plain

    exif = b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0Zorana"
    scan = b"\xff\xdb\0\x03q\xff\xda\0\x02pixels\xff\xd9"
    photo = b"\xff\xd8\xff\xe1\0%c%b\xff\xfe\0\x07Quill%b" % (len(exif) + 2, exif, scan)
    upright = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06" + bytes(6)
    assert bare("jpeg", photo) == b"\xff\xd8\xff\xe1\0%c%b%b" % (len(upright) + 2, upright, scan)

    drawn = b'<svg sodipodi:docname="zq.svg"><!-- Z --><metadata>Z</metadata><desc/><g/></svg>'
    assert bare("svg+xml", drawn) == b"<svg><desc/><g/></svg>"
