"""Rehearse a Gradescope or otter zip in a clean Debian root, within Gradescope's default limits.

Needs root, debootstrap and cgroup v1. docs/gradescope.md has the method and the figures.
"""

import errno
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import click
from pydantic import TypeAdapter

from rlgrade.audit.swapping import swapped
from rlgrade.build.master import Master
from rlgrade.catalog import load_assignment
from rlgrade.judge.results import Results
from rlgrade.sandbox import seccomp
from rlgrade.settings import Settings

MEMORY_MB = 768
TIMEOUT_SECONDS = 600
_LANDLOCK_CALLS = (444, 445, 446)
# The clean root reaches the network as its host does.
_HOST_FILES = ("etc/resolv.conf", "etc/ssl/certs/ca-certificates.crt")
_HOST_VARIABLES = ("PIP_CERT", "PIP_INDEX_URL", "http_proxy", "https_proxy")
_ENTER = """
mount -t proc proc "$1/proc"
if [ -n "$2" ]; then mkdir -p "$1$2" && mount --bind -o ro "$2" "$1$2"; fi
root=$1; shift 2; exec chroot "$root" "$@"
"""
_HANG = "def {}(*arguments, **more):\n    while True:\n        pass\n"
_HOG = "def {}(*arguments, **more):\n    return [b'x' * 10**7 for _ in range(10**6)]\n"
_WRONG = "def {}(*arguments, **more):\n    return 0\n"


class Scene(NamedTuple):
    """One submission, and the machine that it is graded on. Without a `body` it is correct."""

    title: str
    body: str = ""
    everywhere: bool = False
    cpus: float = 1
    landlock: bool = True

    def broken(self, names: list[str]) -> list[str]:
        """The functions that `body` replaces: the last one, or all of them."""
        if not self.body:
            return []
        return names if self.everywhere else names[-1:]


SCENES = [
    Scene("correct"),
    Scene("wrong", _WRONG),
    Scene("correct, no Landlock", landlock=False),
    Scene("wrong, no Landlock", _WRONG, landlock=False),
    Scene("correct, half a CPU", cpus=0.5),
    Scene("wrong, half a CPU", _WRONG, cpus=0.5),
    Scene("memory hog, half a CPU", _HOG, cpus=0.5),
    Scene("all hang, half a CPU", _HANG, everywhere=True, cpus=0.5),
]


@contextmanager
def child_group(controller: str, limits: dict[str, int]) -> Iterator[Path]:
    """A control group with these limits. Removing it fails if a process has outlived the run."""
    lines = (line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines())
    own = next(path for _, names, path in lines if controller in names.split(","))
    group = Path(f"/sys/fs/cgroup/{controller}{own}/rehearsal-{os.getpid()}")
    group.mkdir()
    try:
        for name, value in limits.items():
            (group / f"{controller}.{name}").write_text(str(value))
        yield group
    finally:
        group.rmdir()


class Container(NamedTuple):
    """A clean root. `prefix` is the Python installation that is mounted in it, if any."""

    root: Path
    prefix: str

    def run(self, *command: str, groups: tuple[Path, ...] = (), landlock: bool = True) -> float:
        """Run a command in the root, and return the seconds that it took."""

        def limit() -> None:
            for group in groups:
                (group / "cgroup.procs").write_text(str(os.getpid()))
            missing = dict.fromkeys(_LANDLOCK_CALLS, seccomp.fail_with(errno.ENOSYS))
            if not landlock and not seccomp.install(missing, seccomp.ALLOW):
                raise OSError("seccomp is not available")

        variables = {name: os.environ[name] for name in _HOST_VARIABLES if name in os.environ}
        start = time.monotonic()
        subprocess.run(
            ["unshare", "--mount", "sh", "-ec", _ENTER, "sh", self.root, self.prefix, *command],
            env={"PATH": f"{self.prefix}/bin:/usr/sbin:/usr/bin:/sbin:/bin", **variables},
            preexec_fn=limit,
            stdout=sys.stderr,
            timeout=TIMEOUT_SECONDS,
            check=True,
        )
        return time.monotonic() - start

    def set_up(self, archive: Path) -> float:
        for name in _HOST_FILES:
            shutil.copyfile(f"/{name}", self.root / name)
        home = self.root / "autograder"
        with zipfile.ZipFile(archive) as files:
            files.extractall(home / "source")
        shutil.copy(home / "source" / "run_autograder", home)
        (home / "run_autograder").chmod(0o755)
        return self.run("bash", "/autograder/source/setup.sh")

    def grade(self, file: str, code: str, scene: Scene) -> tuple[Results, float, float]:
        """Grade some code, and return the results, the seconds, and the peak MB in all."""
        home = self.root / "autograder"
        for folder in (home / "submission", home / "results"):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        (home / "submission" / file).write_text(code, "utf-8")
        (home / "submission_metadata.json").write_text("{}")
        with (
            child_group("memory", {"limit_in_bytes": MEMORY_MB << 20, "swappiness": 0}) as memory,
            child_group("cpu", {"cfs_quota_us": int(scene.cpus * 100_000)}) as cpu,
        ):
            seconds = self.run(
                "/autograder/run_autograder", groups=(memory, cpu), landlock=scene.landlock
            )
            peak = int((memory / "memory.max_usage_in_bytes").read_text()) / 2**20
        is_otter = (home / "source" / "run_otter.py").exists()
        if is_otter and not (home / "results" / "results.pkl").exists():
            raise click.ClickException(f"{scene.title}: there is no results.pkl for otter.")
        text = (home / "results" / "results.json").read_text("utf-8")
        return TypeAdapter(Results).validate_json(text), seconds, peak


@click.command(help=__doc__)
@click.argument("assignment")
@click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--python", help="A Python 3.10 to mount. Without it, setup.sh installs Debian's.")
@click.option(
    "--base",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The clean root to copy. It is made if it does not exist.",
)
@click.option("--only", default="", help="Run only the scenes whose title has this in it.")
def main(assignment: str, archive: Path, python: str | None, base: Path, only: str) -> None:
    if not base.exists():
        bootstrap = ["debootstrap", "--variant=minbase", "--include=ca-certificates", "bookworm"]
        subprocess.run([*bootstrap, base], stdout=sys.stderr, check=True)
    asking = [python or "", "-c", "import sys; print(sys.base_prefix, end='')"]
    prefix = subprocess.check_output(asking, text=True) if python else ""
    loaded = load_assignment(assignment)
    solution = Master(loaded, Settings()).script(solved=True)
    surprises = []
    with tempfile.TemporaryDirectory() as folder:
        container = Container(Path(folder, "root"), prefix)
        subprocess.run(["cp", "-a", base, container.root], check=True)
        click.echo(f"setup.sh took {container.set_up(archive):.0f} s.\n")
        click.echo("| submission | score | seconds | peak MB |\n|---|--:|--:|--:|")
        for scene in (each for each in SCENES if only in each.title):
            broken = scene.broken(loaded.names)
            code = swapped(solution, "\n\n".join(map(scene.body.format, broken)))
            results, seconds, peak = container.grade(f"{loaded.name}.py", code, scene)
            click.echo(f"| {scene.title} | {results.score:g} | {seconds:.1f} | {peak:.0f} |")
            lost = {test.tags[0] for test in results.tests if test.score < test.max_score}
            if results.verdict != "graded" or lost != set(broken):
                surprises.append(f"{scene.title}: {results.verdict}, points lost in {sorted(lost)}")
    if surprises:
        raise click.ClickException("\n".join(surprises))


if __name__ == "__main__":
    main()
