"""rlgrade beside other graders, in turns on one core, as ratios to `python -c "import numpy"`.

python benchmarks/speed.py HOME [ROUNDS]      HOME keeps the environments between runs.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from peers import REQUIREMENTS, SET_UP, Contender, activated, environment, score_in

from rlgrade.catalog import COURSE, load_assignment

ASSIGNMENT = load_assignment("prediction")

ROOT = Path(__file__).resolve().parents[1]
FLOOR = "import numpy"


def wrong(name: str, kind: str) -> str:
    """The first of a function's samples whose label matches and that stands alone."""
    paths = sorted((COURSE / "bank" / name / "samples" / "wrong").glob(f"{name}_*.py"))
    sources = [text for path in paths if (text := path.read_text()).count("def ") == 1]
    return ([text for text in sources if re.search(kind, text.partition("\n")[0])] or sources)[0]


def one_function_wrong(solution: str, kind: str) -> str:
    return f"{solution.replace('def td0(', 'def _td0(')}\n{wrong('td0', kind)}"


def every_function_wrong(kind: str) -> str:
    return "\n".join(wrong(name, kind) for name in ASSIGNMENT.names)


def contenders(home: Path, work: Path) -> dict[str, Contender]:
    ours = environment(home, "rlgrade", [str(ROOT)])
    reinstall = ["install", "-q", "--force-reinstall", "--no-deps", str(ROOT)]
    subprocess.run([ours / "pip", *reinstall], check=True)
    source = (COURSE / "prediction" / "solution.py").read_text()

    def grading(name: str, text: str, is_correct: bool = False) -> Contender:
        (work / f"{name}.py").write_text(text)
        command = [
            str(ours / "rlgrade"),
            "grade",
            "prediction",
            f"{name}.py",
            "--results",
            "r.json",
        ]
        return Contender(command, work, score_in(work / "r.json") if is_correct else None)

    build = [ours / "rlgrade", "build", "prediction", "--out", work]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(work / "prediction-handout.zip").extractall(work / "handout")
    (work / "handout" / "prediction.py").write_text(source)
    student = environment(home, "student", ["pytest"])
    return {
        FLOOR: Contender([str(ours / "python"), "-c", FLOOR], work),
        "rlgrade grade": grading("correct", source, is_correct=True),
        "rlgrade grade, one function wrong": grading(
            "one", one_function_wrong(source, r": (?!unl)")
        ),
        "rlgrade grade, one function wrong, unlisted bug": grading(
            "one_unlisted", one_function_wrong(source, "unlisted")
        ),
        "rlgrade grade, every function wrong": grading("named", every_function_wrong(r": (?!unl)")),
        "rlgrade grade, every function wrong, unlisted bugs": grading(
            "unlisted", every_function_wrong("unlisted")
        ),
        "pytest (the self-check)": Contender([str(student / "pytest")], work / "handout"),
        **{
            name: set_up(
                environment(home, name, REQUIREMENTS[name]), work / name, ASSIGNMENT, source
            )
            for name, set_up in SET_UP.items()
        },
    }


def start(contender: Contender) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        contender.command,
        cwd=contender.folder,
        env=activated(Path(contender.command[0]).parent),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def seconds(contender: Contender) -> float:
    began = time.perf_counter()
    status = start(contender).wait()
    elapsed = time.perf_counter() - began
    if status or (contender.score and round(contender.score()) != 100):
        sys.exit(f"{contender.command} failed, or did not give the model solution full marks")
    return elapsed


def peak_megabytes(contender: Contender) -> float:
    """The largest sum of resident memory over the process tree. Shared pages count each time."""

    def resident(pid: str) -> int:
        try:
            pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
            lists = [each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/children")]
        except OSError:
            return 0
        return pages + sum(map(resident, " ".join(lists).split()))

    process, peak = start(contender), 0
    while process.poll() is None:
        peak = max(peak, resident(str(process.pid)))
        time.sleep(0.005)
    return peak * os.sysconf("SC_PAGE_SIZE") / 1e6


def main(home: str, rounds: str = "15") -> None:
    # As on Gradescope, everything shares one core.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as work:
        field = contenders(Path(home).resolve(), Path(work))
        memory = {name: peak_megabytes(each) for name, each in field.items()}  # also warms up
        times = [{name: seconds(each) for name, each in field.items()} for _ in range(int(rounds))]
    print("| command | seconds | × floor | × rlgrade | peak MB |\n|---|---|---|---|---|")
    for name in field:
        medians = [
            statistics.median(each[name] / each.get(unit, 1) for each in times)
            for unit in ("second", FLOOR, "rlgrade grade")
        ]
        print("| {} | {:.2f} | {:.1f} | {:.2f} | {:.0f} |".format(name, *medians, memory[name]))


if __name__ == "__main__":
    main(*sys.argv[1:])
