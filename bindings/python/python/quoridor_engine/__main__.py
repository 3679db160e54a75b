"""The `quoridor` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's handler only takes a note, and no Python runs until the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command(["quoridor", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
