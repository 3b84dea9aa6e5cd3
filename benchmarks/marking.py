"""Marks a fake class in a real browser, by keyboard alone.

    python benchmarks/marking.py term 200
    python benchmarks/marking.py page 500

All the work is model-written. It needs playwright, and chromium on the PATH.
"""

from __future__ import annotations

import base64
import csv
import json
import re
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

PHONE, DESK = 360, 1280
HOMEWORK = r"""
[exercises]
discounted_returns = 60

[written.why]
points = 25
question = 'Why is the **error** of TD, $\|V - v_\pi\|$, smaller in the batch study?'
model_answer = 'It finds the value of the likeliest model: $V = (I - \gamma \hat P)^{-1} \hat R$.'

[written.why.rubric]
"Says that TD pools episodes" = 15
"Names the Markov property" = 10
'Confuses $\alpha$ with $\gamma$' = -2

[written.steps]
points = 15
question = "Plot the error against the step size."
"""
RIGHT = "[sum(gamma**k * r for k, r in enumerate(rewards[t:])) for t in range(len(rewards))]"
# The grader has no account of this one.
STRANGE = "[max(rewards) ** 2 / (t + 3) + len(rewards) for t in range(len(rewards))]"
WHY = r"""TD **pools** the episodes that pass through a state, so after {n} batches

$$V(s) \leftarrow V(s) + \alpha \left[r + \gamma V(s') - V(s)\right]$$

| method | error |
|---|---|
| TD | 0.0{n} |
| MC | 0.2 |
"""

keep_option = click.option(
    "--keep", type=click.Path(path_type=Path), help="A new folder to work in, and to leave."
)


def plot_of(number: int) -> str:
    """A PNG of three noisy curves, in base64. It is about as large as one of matplotlib's."""
    rng, rows = np.random.default_rng(number), np.arange(432)[:, None, None]
    image = np.full((432, 576, 3), 255.0)
    for colour in ((31, 119, 180), (255, 127, 14), (44, 160, 44)):
        curve = 330 - 280 * np.exp(-np.arange(576) / rng.uniform(50, 300)) + rng.normal(0, 5, 576)
        ink = np.clip(3 - abs(rows - curve[None, :, None]), 0, 2) / 2
        image += ink * (np.array(colour) - image)
    lines = b"".join(b"\0" + line.tobytes() for line in image.astype(np.uint8))
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", 576, 432, 8, 2, 0, 0, 0),
        b"IDAT": zlib.compress(lines),
        b"IEND": b"",
    }
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
    return base64.b64encode(png).decode()


def notebook_of(number: int) -> str:
    """A student's work. Both answers give their number, so that each mark can be traced."""
    body = STRANGE if number % 10 == 3 else RIGHT
    code = f"def discounted_returns(rewards, gamma):\n    return {body}"
    plot = {"output_type": "display_data", "data": {"image/png": plot_of(number)}}
    cells: list[dict[str, object]] = [{"cell_type": "code", "source": code}]
    answers = {"why": WHY.replace("{n}", str(number)), "steps": f"Lowest after {number} batches."}
    for name, text in answers.items():
        cells += [
            {"cell_type": "markdown", "source": f"**Your answer to `{name}`:**"},
            {"cell_type": "markdown", "source": text},
            {"cell_type": "code", "source": "plt.show()", "outputs": [plot]},
            {"cell_type": "code", "source": f'grader.check("{name}")'},
        ]
    return json.dumps({"cells": cells})


def rlgrade(folder: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "rlgrade", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    check(not done.returncode, done.stdout + done.stderr)


def check(holds: bool, complaint: str) -> None:
    if not holds:
        raise click.ClickException(complaint)


@contextmanager
def graded_class(size: int, keep: Path | None) -> Iterator[tuple[Path, Browser]]:
    """A folder with a Moodle export that has been graded for anonymous marking, and a browser."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = (keep or Path(scratch, "class")).resolve()
        folder.mkdir()
        (folder / "hw.toml").write_text(HOMEWORK, "utf-8")
        worksheet = "Identifier,Full name,Status,Grade,Maximum grade\n"
        with zipfile.ZipFile(folder / "export.zip", "w") as export:
            for number in range(size):
                name, id_ = f"Fake Student{number:03}", 1000 + number
                export.writestr(f"{name}_{id_}_assignsubmission_file/hw.ipynb", notebook_of(number))
                worksheet += f"Participant {id_},{name},Submitted,,100.00\n"
        (folder / "worksheet.csv").write_text(worksheet, "utf-8")
        options = ["--out", "grades", "--gradebook", "worksheet.csv", "--anonymous"]
        rlgrade(folder, "class", "hw.toml", "export.zip", *options)
        offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=offline)
        yield folder, browser


def new_tab(browser: Browser, width: int) -> Page:
    """A tab in a browser of its own, as each marker has."""
    return browser.new_page(offline=True, viewport={"width": width, "height": 740})


def visit(tab: Page, path: Path) -> None:
    tab.goto(path.as_uri())
    fits = tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    check(fits, f"{path.name} is wider than the window.")


def saved(tab: Page, folder: Path) -> str:
    with tab.expect_download() as download:
        tab.keyboard.press("Control+s")
    download.value.save_as(folder / download.value.suggested_filename)
    return download.value.suggested_filename


def mark_part(tab: Page, folder: Path, question: str, part: int) -> str:
    """Marks one of two parts, each answer by the number in it. Returns the saved sheet's name."""
    visit(tab, folder / f"grades/marking/{question}.html")
    for _ in range(5):  # past the question's equations, if they scroll
        if tab.evaluate("document.activeElement.id") != "part":
            tab.keyboard.press("Tab")
    for key in [*["ArrowDown"] * part, "n"]:
        tab.keyboard.press(key)
    has_comment = False
    while text := tab.evaluate("document.querySelector('.script:focus-within')?.textContent"):
        number = int(re.findall(r"after (\d+) batches", text)[0])
        if question == "steps":
            keys = [*str(number % 16)]
        elif number % 2:
            keys = ["1", "2"]
        elif has_comment:
            keys = ["1", "c", "ArrowDown", "Enter", "Escape"]
        else:
            keys, has_comment = ["1", "c", *"Say why $V$ is enough.", "Escape"], True
        for key in [*keys, "n"]:
            tab.keyboard.press(key)
    return saved(tab, folder)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("size", type=click.IntRange(min=4, max=999))
@keep_option
def term(size: int, keep: Path | None) -> None:
    """Go from an export to returned feedback with two markers at a phone's width, and check it."""
    with graded_class(size, keep) as (folder, browser):
        sheets = []
        for part in (1, 2):
            tab = new_tab(browser, PHONE)
            sheets += [mark_part(tab, folder, question, part) for question in ("why", "steps")]
        visit(tab, folder / "grades/marking/discounted_returns.html")
        for key in "j12":
            tab.keyboard.press(key)
        rlgrade(folder, "mark", "grades", *sheets, saved(tab, folder))

        with open(folder / "grades/moodle-gradebook.csv", encoding="utf-8-sig") as file:
            grades = [float(row["Grade"]) for row in csv.DictReader(file)]
        due = [(12 if n % 10 == 3 else 60) + (25 if n % 2 else 15) + n % 16 for n in range(size)]
        check(grades == due, f"The gradebook has {grades}, and should have {due}.")
        with zipfile.ZipFile(folder / "grades/moodle-feedback.zip") as archive:
            archive.extractall(folder / "returned")
        for number in range(size):
            own = f"returned/Participant_{1000 + number}_assignsubmission_file_/feedback.html"
            visit(tab, folder / own)
            text = tab.inner_text("body")
            has_all = f"{due[number]} / 100" in text and "TD pools episodes\n" in text
            has_own = ("Names the Markov" if number % 2 else "is enough.") in text
            check(has_all and has_own, f"{own} lacks its score, an item or its comment.")
    click.echo(f"All {size} students have the right grade, items and comment.")


@main.command()
@click.argument("size", type=click.IntRange(min=40))
@keep_option
def page(size: int, keep: Path | None) -> None:
    """Print how long a marking page takes to open, to take a mark, to move on and to save."""
    with graded_class(size, keep) as (folder, browser):
        measure(folder, browser)


def measure(folder: Path, browser: Browser) -> None:
    path = folder / "grades/marking/why.html"
    click.echo(f"The page has {path.stat().st_size / 1e6:.1f} MB. Medians, until it is drawn:")
    click.echo("| width | step | wall, ms | the page's own CPU, ms |\n" + "|---" * 4 + "|")
    for width in (DESK, PHONE):
        steps: dict[str, list[tuple[float, float]]] = {}
        for _ in range(3):
            tab = new_tab(browser, width)
            with timed(tab, steps.setdefault("open", [])):
                tab.goto(path.as_uri())
            for key in "j1" * 10:
                with timed(tab, steps.setdefault("next" if key == "j" else "tick", [])):
                    tab.keyboard.press(key)
            with timed(tab, steps.setdefault("save", [])):
                sheet = saved(tab, folder)
            check(tab.inner_text("#progress").startswith("10 of"), "The marks were not taken.")
            tab.close()
        for step, times in steps.items():
            wall, cpu = (1000 * statistics.median(each) for each in zip(*times))
            click.echo(f"| {width} | {step} | {wall:.0f} | {cpu:.0f} |")
    start = time.monotonic()
    rlgrade(folder, "mark", "grades", sheet)
    click.echo(f"rlgrade mark took {time.monotonic() - start:.1f} s.")


@contextmanager
def timed(tab: Page, times: list[tuple[float, float]]) -> Iterator[None]:
    """Adds a step's wall time to `times`, with the CPU time of the tab's process."""
    session = tab.context.new_cdp_session(tab)
    session.send("Performance.enable")

    def cpu() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "ProcessTime"))

    before, start = cpu(), time.monotonic()
    yield
    tab.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    times.append((time.monotonic() - start, cpu() - before))
    session.detach()


if __name__ == "__main__":
    main()
