"""One homework as docs/ta.md goes through it, from its file to returned feedback."""

import csv
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import sync_playwright

from support import COURSE, edited, rlgrade
from written_work import HOMEWORK, code_cell, notebook, png, script, text_cell

CHROMIUM = shutil.which("chromium")
MARKUP = '</div></textarea><img src=x onerror="document.title=1"><script>document.title=2</script>'
NAMES = ["José Núñez", "Late Fake", "Extended Fake", "Copy Fake", "Source Fake", "Paper Fake"]
FUNCTIONS = ["discounted_returns", "first_visit_mc", "td0"]


def code_of(number):
    """Model-written samples. One student in three has a wrong one."""
    parts = []
    for position, name in enumerate(FUNCTIONS):
        kind = "wrong" if number > 5 and number % 9 == 3 * position else "correct"
        paths = sorted(COURSE.glob(f"bank/{name}/samples/{kind}/*.py"))
        paths = [each for each in paths if "slow" not in each.name]
        parts.append(paths[(number + position * (number // 7)) % len(paths)].read_text("utf-8"))
    return "\n".join(["import numpy as np", *parts])


def export_of(size):
    """Moodle's files and worksheet."""
    trials = (f"def trial_{n}(x, y):\n    return [x + {n} * y, x - {n}.5 / y]" for n in range(60))
    shared = "\n".join([code_of(3), *trials])
    plot = code_cell("plt.show()", {"image/png": png(640, 300)})
    special = {
        0: ("hw.ipynb", notebook(text_cell(MARKUP), plot, code=code_of(0))),
        3: ("hw.py", script("The same.", re.sub(r"\bx\b", "other", shared))),
        4: ("hw.py", script("The same.", shared)),
        5: ("hw.pdf", "%PDF"),
        7: ("hw.py", script("", "def td0(episodes, v0, gamma, alpha)\n    pass", "B")),
    }
    files = {}
    sheet = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\n"
    for n in range(size):
        name = NAMES[n] if n < len(NAMES) else f"Fake Student{n:03}"
        usual = script(
            f"TD bootstraps, says {n}. " * 9, code_of(n), "A" if n < 5 or n % 5 == 0 else "A, D"
        )
        file, work = special.get(n, ("hw.py", usual))
        files[f"{name}_{100 + n}_assignsubmission_file/{file}"] = work
        time = f"Friday, {3 if n in (1, 2) else 1} October 2026, 9:00 PM"
        sheet += f'Participant {100 + n},{name},Submitted,,100.00,"{time}"\n'
    return files, sheet


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
def test_from_a_homework_file_to_returned_feedback(kit, tmp_path, size=9):
    def run(command):
        done = rlgrade(*command.split(), cwd=tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def imported():
        with open(out / "moodle-gradebook.csv", encoding="utf-8-sig", newline="") as file:
            return {row["Full name"]: row["Grade"] for row in csv.DictReader(file)}

    def visit(path):
        page.goto((out / path).as_uri())
        assert page.title().startswith("hw: ")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    def found(words):
        page.fill("#filter", words)
        return page.locator(".student:visible > summary bdi").all_inner_texts()

    out, (files, sheet) = tmp_path / "grades", export_of(size)
    points = "discounted_returns = 10\nfirst_visit_mc = 20\ntd0 = 20"
    homework = edited(HOMEWORK, "discounted_returns = 50", points)
    kit.write(tmp_path, {"hw.toml": homework, "worksheet.csv": sheet})
    kit.write(tmp_path / "export.zip", files)
    run(
        "class hw.toml export.zip --out grades --gradebook worksheet.csv "
        "--due 2026-10-01T23:59-07:00"
    )
    assert imported() == {}
    run("override grades extended --due 2026-10-04T23:59 --reason Ill")

    with sync_playwright() as playwright:
        offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=offline)
        page, errors = browser.new_page(offline=True, viewport={"width": 360, "height": 740}), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())

        visit("marking/why.html")
        jose = page.locator(".script", has_text="Núñez")
        assert MARKUP in jose.inner_text() and page.locator("img").count() == 1
        page.click("#zero")
        for mark in page.locator(".script:not(.blank) input").all():
            mark.fill("25")
        for typed, marked in [("31", size - 1), ("2x", size - 1), ("2,5", size)]:
            jose.locator("input").clear()
            jose.locator("input").press_sequentially(typed)
            assert page.inner_text("#progress") == f"{marked} of {size} marked"
        jose.locator("textarea").fill('=Good, but "why"?\nSay ε.')
        page.reload()
        assert page.inner_text("#progress") == f"{size} of {size} marked"
        with page.expect_download() as saved:
            page.click("#save")
        saved.value.save_as(tmp_path / "why-marks.csv")
        assert f"Took {size} mark(s)" in run("mark grades why-marks.csv")

        run("override grades 107 5 --exercise td0 --reason Colon --comment Close")
        before = imported()
        run("class hw.toml export.zip --out grades --seed 2")
        expected = dict(
            zip(NAMES, ["72.5", "76", "95", "95", "95", "0"]), **{"Fake Student007": "5"}
        )
        assert len(before) == size and expected.items() <= before.items() & imported().items()
        assert "Compare with Source Fake (104)" in kit.grades(out)["103"]["notes"]

        visit("report.html")
        assert re.search(r"must be given the true.*chose A, D", page.inner_text("#mistakes"), re.S)
        assert "Syntax error: td0" in page.inner_text("#obstacles")
        assert "counting the 1 whose upload was refused" in page.inner_text("#exercises")
        page.locator("#copies summary", has_text="Copy Fake").click()
        assert page.locator("#copies mark:visible").count() > 100
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert (found("nunez jose"), found("REFUSED")) == (["José Núñez"], ["Paper Fake"])
        assert "Fake Student007" in found("td0") and "Late Fake" not in found("td0")
        assert not found("nobody") and page.inner_text("#found") == "No student matches."

        visit("feedback/100.html")
        assert MARKUP in page.inner_text("body") and '=Good, but "why"?\nSay ε.' in page.inner_text(
            "body"
        )
        page.locator("img").scroll_into_view_if_needed()
        assert (
            page.evaluate("document.images[0].decode().then(() => document.images[0].naturalWidth)")
            == 640
        )
        assert not errors

    with zipfile.ZipFile(out / "moodle-feedback.zip") as archive:
        assert len(archive.namelist()) == size
        copy = archive.read("Participant_103_assignsubmission_file_/feedback.html").decode()
    assert "Copy Fake" in copy and "Source Fake" not in copy
