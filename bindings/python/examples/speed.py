"""Measures the package on one thread, beside OpenSpiel if that is installed.

The contenders take turns, and each is timed by the CPU time of its median turn.
"""

import functools
import importlib
import importlib.util
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import quoridor_engine as qe

TURNS = 9
MAX_PLIES = 324  # Where OpenSpiel cuts a game off.


def one_game() -> int:
    steps = 0
    for _ in range(300):
        game, plies = qe.Game(), 0
        while plies < MAX_PLIES and (moves := game.legal_moves()):
            game.play(random.choice(moves))
            plies += 1
        steps += plies
    return steps


def batch(max_plies: int) -> int:
    games = qe.Batch(256, max_plies=max_plies)
    for _ in range(4 * MAX_PLIES):
        games.step(games.random_actions())
    return 4 * MAX_PLIES * len(games)


def search() -> int:
    """Counts the positions that the model is asked for, which are fewer than the simulations."""
    asked, actions = 0, qe.Encoding().actions

    def model(observations: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        nonlocal asked
        asked += (rows := len(observations))
        return np.zeros(rows, np.float32), np.zeros((rows, actions), np.float32)

    qe.self_play(model, 256, sims=64, batch=256, max_plies=20)
    return asked


@functools.cache
def their_rules() -> Any:
    return importlib.import_module("pyspiel").load_game("quoridor")


def open_spiel(games: int, observe: bool) -> int:
    rules, steps = their_rules(), 0
    for _ in range(games):
        state = rules.new_initial_state()
        while actions := state.legal_actions():
            if observe:
                state.observation_tensor()
            state.apply_action(random.choice(actions))
            steps += 1
    return steps


def main() -> None:
    contenders: dict[str, Callable[[], int]] = {
        "Game, steps": one_game,
        "Batch, steps": lambda: batch(MAX_PLIES),
        "Batch in the first 20 plies, steps": lambda: batch(20),
        "self_play, positions": search,
    }
    if importlib.util.find_spec("pyspiel"):
        contenders["OpenSpiel, steps"] = lambda: open_spiel(300, observe=False)
        contenders["OpenSpiel with observations, steps"] = lambda: open_spiel(30, observe=True)
    rates: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(TURNS):
        for name, work in contenders.items():
            start = time.process_time()
            rates[name].append(work() / (time.process_time() - start))
    for name, turns in rates.items():
        rate = statistics.median(turns)
        print(f"{name:36} {rate:12,.0f} a second {1e6 / rate:8.2f} microseconds each")


if __name__ == "__main__":
    main()
