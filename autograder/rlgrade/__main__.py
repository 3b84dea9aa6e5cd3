"""The entry point of the `rlgrade` command."""

import sys

from rlgrade.sandbox.start import restart


def run() -> None:
    if sys.argv[1:2] == ["grade"] and "--unconfined" not in sys.argv:
        restart("rlgrade")
    from rlgrade.cli import main

    main(prog_name="rlgrade")


if __name__ == "__main__":
    run()
