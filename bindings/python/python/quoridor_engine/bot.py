"""Runs a file that defines `choose(game)` as a UCI engine.

python -m quoridor_engine.bot bot.py
"""

import importlib.util
import os
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from . import _native
from ._agents import checked
from ._native import Game


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: python -m quoridor_engine.bot FILE.py")
    del sys.argv[0]
    _native.serve_bot(lambda: _load(Path(sys.argv[0])))


def _load(file: Path) -> _native.Agent:
    _leave_the_protocol_alone()
    try:
        choose = checked(_import_choose(file))
    except BaseException as error:
        _crash(error)

    def choose_or_crash(game: Game) -> str:
        try:
            return choose(game)
        except BaseException as error:
            _crash(error)

    return _native.Agent.of_function(choose_or_crash, random.seed, file.name)


def _leave_the_protocol_alone() -> None:
    """Sends prints to stderr, even those of C libraries, and gives `input` nothing to read."""
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())


def _import_choose(file: Path) -> Callable[[Game], str]:
    # It is not `__main__`, so a file may also be a script that tries itself out.
    spec = importlib.util.spec_from_file_location("__bot__", file)
    if spec is None or spec.loader is None:
        raise ImportError(f"{file} is not a Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(file.resolve().parent))
    spec.loader.exec_module(module)
    choose: Callable[[Game], str] | None = getattr(module, "choose", None)
    if not callable(choose):
        raise ImportError(f"{file} must define a function choose(game) that returns a move")
    return choose


def _crash(error: BaseException) -> NoReturn:
    """Ends at once, so that the runner reports a crash with the bot's part of the traceback."""
    frames, ours = error.__traceback__, (str(Path(__file__).parent), "<frozen")
    while frames and frames.tb_frame.f_code.co_filename.startswith(ours):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    sys.stderr.flush()
    os._exit(1)


if __name__ == "__main__":
    main()
