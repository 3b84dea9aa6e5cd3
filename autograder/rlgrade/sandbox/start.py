"""Starting the fork server, in an interpreter that has seen no argument, variable or answer.

A command that grades one submission can save half of its start-up: it `restart`s as that
interpreter, which imports numpy once, forks the server, and only then reads the command back.
This module is imported before all else, so it imports next to nothing.
"""

import marshal
import os
import sys

# The server that was forked for this process, if any: its socket's descriptor and its process id.
forked: list[tuple[int, int]] = []

_PASSED_ON = ("TMPDIR", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONHOME")
_BOOT = "import sys; sys.path[:] = sys.argv[2:]; from rlgrade.sandbox import start; start.{}()"


def clean_command(function: str, descriptor: int) -> tuple[list[str], dict[str, str]]:
    """The arguments and variables of an interpreter that calls one of the functions below."""
    # The first may be the current folder, where a student's random.py must come last.
    # A worker's rules go by real paths, so numpy must not be imported through a link.
    path = list(map(os.path.realpath, [*sys.path[1:], *sys.path[:1]]))
    # Python reads these as it starts. Each further arena would take 64 MB of a worker's limit.
    variables = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MALLOC_ARENA_MAX": "1"}
    variables |= {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    command = [sys.executable, "-S", "-c", _BOOT.format(function), str(descriptor), *path]
    return command, {**variables, "PATH": os.defpath}


def serve(control: int | None = None) -> None:
    _import_the_server()
    sys.modules["rlgrade.sandbox.fork_server"].main(control or int(sys.argv[1]))


def restart(module: str) -> None:
    """Run `module` as this process's main one, beside a fork server. It returns if it cannot."""
    if forked or not hasattr(os, "memfd_create") or not (sys.stdout and sys.stderr):
        return
    arguments = list(map(os.fsencode, sys.argv))
    encodings = [each.encoding for each in (sys.stdout, sys.stderr)]
    try:
        descriptor = os.memfd_create("command", 0)
        os.write(
            descriptor, marshal.dumps([module, arguments, dict(os.environb), sys.path, encodings])
        )
        command, variables = clean_command("fork_and_resume", descriptor)
        os.execve(command[0], command, variables)
    except OSError:
        return


def fork_and_resume() -> None:
    import runpy
    import site
    import socket

    _import_the_server()
    ours, theirs = (each.detach() for each in socket.socketpair(type=socket.SOCK_SEQPACKET))
    if not (server := os.fork()):
        os.closerange(3, theirs)
        os.closerange(theirs + 1, os.sysconf("SC_OPEN_MAX"))
        for stream in (0, 1):
            os.dup2(null := os.open(os.devnull, os.O_RDWR), stream)
            os.close(null)
        os.setsid()
        os.chdir("/")
        try:
            serve(theirs)
        finally:
            os._exit(1)
    os.close(theirs)
    forked.append((ours, server))
    with open(int(sys.argv[1]), "rb") as stored:
        stored.seek(0)
        module, arguments, variables, path, encodings = marshal.load(stored)
    os.environb.update(variables)
    site.main()
    sys.argv[:], sys.path[:] = map(os.fsdecode, arguments), path
    for output, encoding in zip((sys.stdout, sys.stderr), encodings):
        output.reconfigure(encoding=encoding, errors=output.errors)  # type: ignore[union-attr]
    runpy.run_module(module, run_name="__main__")


def _import_the_server() -> None:
    import gc

    gc.disable()  # importing makes no garbage
    from rlgrade_core.variables import WORKER_VARIABLES

    os.environ.update(WORKER_VARIABLES)
    import rlgrade.sandbox.fork_server  # noqa: F401

    gc.freeze()  # a collection in a forked process would copy every shared page
    gc.enable()


if __name__ == "__main__":
    import runpy

    restart(main := sys.argv.pop(1))
    runpy.run_module(main, run_name="__main__")
