"""Each call here would run for hours. Another thread can end it only if it lets go of the GIL."""

import signal
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path

import pytest
from helpers import COMMAND, Floats, racer

import quoridor_engine as qe

ENDLESS = "mcts:time=5h,eval=path"


def stuck(game: qe.Game) -> str:
    while True:
        pass


@pytest.mark.parametrize(
    "call",
    [
        lambda: qe.Agent(ENDLESS).choose(qe.Game()),
        lambda: qe.Agent(ENDLESS).review(qe.Game(moves="e2 e8")),
        lambda: qe.match(ENDLESS, "greedy"),
        lambda: qe.match(stuck, "greedy"),
        lambda: qe.match(qe.Agent("mcts:sims=50", model=racer), "greedy", board=5, games=10**9),
        lambda: qe.self_play(racer, 10**9, board=5),
        lambda: qe.Tablebase(qe.Game(5, 1)).grade("greedy", games=10**12),
    ],
)
def test_ctrl_c_ends_a_long_call(call: Callable[[], object]) -> None:
    # A job in a shell's background starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()


def test_an_agent_plays_on_after_an_exception() -> None:
    failures = [KeyboardInterrupt()]

    def model(observations: Floats) -> tuple[Floats, Floats]:
        if failures:
            raise failures.pop()
        return racer(observations)

    agent = qe.Agent("mcts:sims=20", model=model)
    with pytest.raises(KeyboardInterrupt):
        agent.choose(qe.Game(5))
    assert agent.choose(qe.Game(5)) in qe.Game(5).legal_moves()


def test_ctrl_c_ends_the_command_in_order(tmp_path: Path) -> None:
    words = [str(COMMAND), "selfplay", "greedy", "--watch=1s", "--games=1000000"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, cwd=tmp_path) as command:
        assert command.stderr is not None
        command.stderr.readline()
        command.send_signal(signal.SIGINT)
        command.communicate(timeout=60)
    assert command.returncode == 130
