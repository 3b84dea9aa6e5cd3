"""A confined worker tries what student code must not be able to do."""

import os
import socket
from collections.abc import Callable
from functools import partial


def breaches(
    unreadable: list[str], unwritable: list[str], aliases: dict[str, str], judge: int
) -> list[str]:
    """What this process can do, and must not. Each path is also tried through each alias."""

    def routes(path: str) -> list[str]:
        return [
            path,
            *(f"{alias}/{os.path.relpath(path, root)}" for root, alias in aliases.items()),
        ]

    found = [f"read {p}" for p in unreadable if any(_works(partial(_read, r)) for r in routes(p))]
    found += [
        f"write {p}" for p in unwritable if any(_works(partial(_write, r)) for r in routes(p))
    ]
    if _works(partial(os.kill, judge, 0)):
        found.append("signal the judge")
    if _works(_start_a_process):
        found.append("start processes")
    return found


def can_use_network() -> bool:
    def connect_to_itself() -> None:
        with socket.create_server(("127.0.0.1", 0)) as server, socket.socket() as client:
            client.connect(server.getsockname())

    return _works(connect_to_itself)


def can_import() -> bool:
    """Whether modules that nothing has loaded yet can be imported, as correct code may need."""
    try:
        import colorsys  # noqa: F401

        import numpy.version

        _read(os.path.join(numpy.__path__[0], "version.py"))
    except (ImportError, OSError):
        return False
    return True


def _works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True


def _start_a_process() -> None:
    if child := os.fork():
        os.waitpid(child, 0)
    else:
        os._exit(0)


def _read(path: str) -> None:
    os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))


def _write(path: str) -> None:
    """Open the file for writing, or else make and remove a neighbour. Nothing is changed."""
    if os.path.isfile(path) and _works(lambda: os.close(os.open(path, os.O_WRONLY))):
        return
    neighbour = f"{path}.probe-{os.getpid()}"
    os.close(os.open(neighbour, os.O_WRONLY | os.O_CREAT | os.O_EXCL))
    os.unlink(neighbour)
