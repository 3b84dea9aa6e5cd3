"""The marking page in a real browser: two markers, two tabs, and drafts across imports."""

import itertools
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import written_term
from support import ROOT
from written_term import RUBRIC

CHROMIUM = shutil.which("chromium")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs chromium")]
term = written_term.term


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=offline)


@pytest.fixture
def open_tab(browser, term):
    """Opens the page. The tabs of one marker share a browser's storage."""
    contexts, errors, numbers = {}, [], itertools.count()

    def tab(marker="first"):
        if marker not in contexts:
            contexts[marker] = browser.new_context(offline=True)
        page = contexts[marker].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto((term.out / "marking/why.html").as_uri())

        def save():
            with page.expect_download() as saved:
                page.click("#save")
            saved.value.save_as(path := term.out.parent / f"{marker}-{next(numbers)}.csv")
            return path

        return SimpleNamespace(
            page=page,
            save=save,
            mark=lambda who: page.locator(f"[data-id={who}] .mark"),
            comment=lambda who: page.locator(f"[data-id={who}] textarea"),
            marks=lambda: [each.input_value() for each in page.locator(".mark").all()],
        )

    yield tab
    for context in contexts.values():
        context.close()
    assert not errors


def test_two_markers_round_trip(term, open_tab):
    first, second = open_tab("first"), open_tab("second")
    first.mark("cy").fill("2.1e1")
    first.comment("cy").fill("It is in the PDF.")
    second.mark("bob").fill("7")
    second.page.click("#zero")
    term.run("mark", first.save())
    assert "gives 0, against the stored 21" in term.run("mark", second.save(), code=1)

    second.page.reload()
    assert "came to have 21" in second.page.inner_text(".clashes .clash")
    term.run("mark", second.save(), code=1)
    second.page.click(".clashes .theirs")
    term.run("mark", second.save())
    assert term.column("why") == ["", "7", "21"]


def test_a_draft_that_is_kept_knowingly_replaces_the_other_mark(term, open_tab):
    tab = open_tab()
    tab.mark("ann").fill("12")
    term.run("mark", term.sheet(ann="21"))
    tab.page.reload()
    tab.page.click(".clashes .mine")
    term.run("mark", tab.save())
    assert term.column("why")[0] == "12"


def test_two_tabs_keep_each_others_marks(term, open_tab):
    one, other = open_tab(), open_tab()
    one.mark("ann").fill("21")
    one.mark("cy").fill("9")
    other.page.wait_for_selector("[data-id=cy].done")
    other.comment("ann").fill("Good")
    other.mark("bob").fill("7")
    one.page.wait_for_selector("[data-id=bob].done")
    term.run("mark", one.save())
    assert term.column("why") == ["21", "7", "9"] and "Good" in term.page("ann")

    other.page.reload()
    other.mark("ann").fill("22")
    one.page.wait_for_selector("[data-id=ann].unsaved")
    term.run("mark", one.save())
    assert term.column("why") == ["22", "7", "9"]


def test_a_draft_outlives_an_import_but_not_a_correction(term, open_tab):
    tab = open_tab()
    tab.mark("ann").fill("10")
    tab.mark("bob").fill("7")
    sheet = tab.save()
    tab.mark("ann").fill("15")
    tab.comment("cy").fill("Where is it?")
    term.run("mark", sheet)
    term.run("mark", term.sheet(bob="8", cy="0"))
    tab.page.reload()
    assert tab.marks() == ["15", "8", "0"] and tab.comment("cy").input_value() == "Where is it?"
    assert tab.page.inner_text("#unsaved") == "2 not saved"
    term.run("mark", tab.save())
    assert term.column("why") == ["15", "8", "0"] and "Where is it?" in term.page("cy")


def test_a_page_that_stays_open_can_change_its_marks_back_and_empty_them(term, open_tab):
    tab = open_tab()
    for typed in ("10", "15", "10", "", "15"):
        tab.mark("ann").fill(typed)
        term.run("mark", tab.save())
        assert term.column("why")[0] == typed

    term.run("mark", term.sheet(ann="10"))
    assert "Not taken again" in term.run("mark", tab.save())
    assert term.column("why")[0] == "10"


def test_a_pages_sheets_may_be_given_in_any_order(term, open_tab):
    tab, sheets = open_tab(), []
    for typed in ("10", "15"):
        tab.mark("ann").fill(typed)
        sheets.append(tab.save())
    term.run("mark", *reversed(sheets))
    assert term.column("why")[0] == "15"


def test_a_draft_that_release_3_kept_is_still_read(term, open_tab):
    page = term.out / "marking/why.html"
    shutil.copy(Path(__file__).with_name("version_3") / "grades/marking/why.html", page)
    tab = open_tab()
    tab.page.fill("[data-id=ann] input", "23")
    tab.comment("ann").fill("From before")
    (term.out / "marking/why.html").unlink()
    term.set_rubric(RUBRIC)
    shutil.copy(Path(__file__).with_name("version_3") / "grades/overrides.json", term.out)
    term.regrade()
    tab.page.reload()
    assert tab.marks()[0] == "23" and tab.page.inner_text("#unsaved") == "1 not saved"
    term.run("mark", tab.save())
    assert term.column("why")[0] == "23" and "From before" in term.page("ann")


def test_ticks_outlive_a_changed_rubric_and_the_page_moves_a_reworded_item(term, open_tab):
    term.set_rubric(RUBRIC)
    tab = open_tab()
    for key in ["j", "f", "3", "m", *"1,5", "Enter", "m", "7", "Escape", "2"]:
        tab.page.keyboard.press(key)
    assert tab.page.locator(".total").all_text_contents() == ["27.5", "17", "–"]

    term.set_rubric(RUBRIC.replace('"Markov" = 10', '"Names Markov" = 8'))
    tab.page.reload()
    term.run("mark", tab.save())
    assert term.column("why") == ["27.5", "17", ""]
    tab.page.reload()
    tab.page.click(".former button")
    assert "no longer in the rubric" not in term.run("mark", tab.save())
    assert term.column("why") == ["25.5", "15", ""]


@pytest.mark.parametrize("earning", ["", "Markov = 10"])
def test_a_tick_moves_a_typed_mark_by_its_value_and_no_further(term, open_tab, earning):
    term.set_rubric(f"[written.why.rubric]\nLong = -4\n{earning}")
    page = open_tab().page
    for keys, total in [(["j", "m", "9", "Escape"], "9"), ("1", "5"), ("1", "9")]:
        for key in keys:
            page.keyboard.press(key)
        assert page.locator(".total").first.text_content() == total

    for key in ["j", "j", "c", "a", "Control+Enter", "f"]:
        page.keyboard.press(key)
    assert page.locator("textarea").last.input_value() == "a"
    assert page.locator(".total").last.text_content() == "30"


def test_points_that_are_added_on_the_page_are_capped_aloud(term, open_tab):
    term.set_rubric(RUBRIC)
    tab = open_tab()
    for key in "jfm3":
        tab.page.keyboard.press(key)
    assert "come to 33, so it has 30" in term.run("mark", tab.save())


def test_the_report_leads_to_a_students_answer(term, open_tab):
    page = open_tab().page
    page.goto((term.out / "report.html").as_uri() + "#s1")
    page.click("#s1 >> text=Answer to why")
    page.wait_for_selector("[data-id=bob]:focus-within")


def test_two_markers_go_from_an_export_to_feedback_by_keyboard_on_a_phone():
    command = [sys.executable, ROOT / "benchmarks/marking.py", "term", "6"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "All 6 students have the right grade" in done.stdout, done.stderr
