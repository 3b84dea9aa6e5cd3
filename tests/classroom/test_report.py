"""report.html in a real browser."""

import shutil
from importlib.resources import files

import pytest
from playwright.sync_api import sync_playwright

from rlgrade.classroom.pages.typesetting import typeset
from rlgrade_core.written.images import image_in

CHROMIUM = shutil.which("chromium")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def page(browser, graded_class):
    address = (graded_class.out / "report.html").as_uri()
    page, requests, errors = browser.new_page(offline=True), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    yield page
    page.close()
    assert (requests, errors) == ([address], [])


def test_it_says_what_the_class_got_wrong(page):
    counts = page.locator(".bands span").all_inner_texts()
    assert counts[-1] == "2" and sum(int(count or 0) for count in counts) == 6
    assert page.locator(".bands i").last.bounding_box()["height"] > 20

    mistake = page.locator("#mistakes .pattern")
    assert mistake.locator(".count b").inner_text() == "2"
    assert "never uses gamma" in mistake.inner_text()
    alike = page.locator("#undiagnosed .pattern").first
    assert all(each in alike.inner_text() for each in ("action_values", "Mallory Fake", "Odd Fake"))
    assert "1 of 3 changed" in page.locator("#changes").inner_text()
    assert "Lost Fake" in page.locator("#attention").inner_text()

    page.fill("#filter", "zoë")
    assert page.locator(".student:visible").count() == 1
    page.locator("#changes a").click()
    assert "expected" in page.locator(".student[open]").inner_text()


def test_students_markup_is_only_text_and_the_page_fits_a_phone(page, kit):
    page.set_viewport_size({"width": 390, "height": 800})
    mallory = page.locator(".student", has=page.locator("summary", has_text="Mallory"))
    mallory.locator("summary").first.click()
    assert kit.markup in mallory.inner_text() and "</pre><script>" in mallory.inner_text()
    assert (page.title(), page.locator("img").count()) == ("planning: class report", 0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_typeset_answer_loads_nothing_and_its_plot_grows_by_keyboard(browser):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60" onload="alert(1)">'
        '<image href="http://plots.invalid/a.png"/><script>top.document.title=2</script></svg>'
    )
    text = r"$\frac{a}{b}$ <img src=//plots.invalid/b onerror=document.title=3> ![](plot:1) end"
    page, requests = browser.new_page(offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    # There is no content policy here, so that the HTML itself has to be safe.
    style = (files("rlgrade.classroom.pages") / "templates/typeset.css").read_text("utf-8")
    page.set_content(f"<style>{style}</style>{typeset(text, [image_in(svg.encode()).address])}")
    page.evaluate("document.images[0].decode()")
    above, below = (each.bounding_box() for each in page.locator("mi").all())
    assert above["y"] < below["y"] and page.locator("img").bounding_box()["width"] == 90
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.locator("img").bounding_box()["width"] > 600
    assert (page.title(), requests) == ("", [])
