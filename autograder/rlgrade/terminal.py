"""What staff see in a terminal: a grade, with its hidden results, and progress."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby

import click

from rlgrade.judge.losses import Loss, losses_in
from rlgrade.judge.results import Results, TestResult


def report(results: Results) -> str:
    """A grade as coloured text. `click.echo` takes the colours out when the output is piped."""
    if results.verdict == "fault":
        return f"{results.output}\n\nFor staff: {results.extra_data['reason']}"
    lines = [results.output, ""]
    lines += [click.style(each, fg="yellow") for each in results.extra_data.get("warnings", [])]
    if results.verdict == "graded":
        for tags, tests in groupby(results.tests, key=lambda test: test.tags[:1]):
            lines += _exercise("".join(tags), list(tests))
        lines.append("")
    bonus = set(results.extra_data.get("bonus", []))
    total = round(sum(test.max_score for test in results.tests if bonus.isdisjoint(test.tags)), 2)
    return "\n".join([*lines, click.style(f"Score: {results.score:g} / {total:g}", bold=True)])


def _exercise(name: str, tests: list[TestResult]) -> list[str]:
    """An exercise's score, and below it the feedback on what it lost."""
    score = round(sum(test.score for test in tests), 2)
    total = round(sum(test.max_score for test in tests), 2)
    failed = [test for test in tests if test.status == "failed"]
    mark = click.style("FAIL", fg="red") if failed else click.style("ok  ", fg="green")
    lines = [f"{mark} {name:<24}{score:>6g} / {total:g}"]
    losses = losses_in(tests, name)
    if len(losses) == 1 and len(failed) == len(tests):
        return [*lines, textwrap.indent(losses[0].text, " " * 7)]
    if losses:
        return lines + [_loss(each) for each in losses]
    remarks = {test.extra_data["remark"] for test in tests if "remark" in test.extra_data}
    return lines + [f"       {each}" for each in sorted(remarks)]


def _loss(loss: Loss) -> str:
    titles = (f"{title} ({-cost:+.3g})" if cost else title for title, cost in loss.entries)
    title = ", ".join(titles) + (" [hidden]:" if loss.is_hidden else ":")
    heading = click.style(f"     {title}", bold=True)
    if "\n" not in loss.text:
        return f"{heading} {loss.text}"
    return f"{heading}\n{textwrap.indent(loss.text, ' ' * 7)}"


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Show a progress bar, and give a function to call after each piece of work.

    When the output is piped, a line for each tenth takes the place of the bar.
    """
    if sys.stderr.isatty():
        with click.progressbar(length=total, label=label, file=sys.stderr) as bar:
            yield lambda: bar.update(1)
        return
    done = 0

    def advance() -> None:
        nonlocal done
        done += 1
        if 10 * done // total > 10 * (done - 1) // total:
            click.echo(f"{label}: {done} of {total}", err=True)

    yield advance
