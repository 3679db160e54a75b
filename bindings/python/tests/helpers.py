"""What several tests share."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import quoridor_engine as qe

EXAMPLES = Path(__file__).parent.parent / "examples"
MANUAL = EXAMPLES.parents[2] / "docs" / "python.md"
COMMAND = Path(sys.executable).with_name("quoridor")
SMALL = qe.Encoding("5x5")

Floats = NDArray[np.float32]


def run(*words: str | Path, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(words, capture_output=True, text=True, timeout=300, cwd=cwd)


def racer(observations: Floats) -> tuple[Floats, Floats]:
    """A model for 5x5 that compares the players' distances, and has no opinion of moves."""
    distances = (observations[:, 2::3] * observations[:, 4::3]).sum(axis=(2, 3))
    values = np.tanh(distances.mean(axis=1, keepdims=True) - distances)
    players = distances.shape[1]
    logits = np.zeros((len(observations), qe.Encoding("5x5", players).actions), np.float32)
    return values[:, 0] if players == 2 else values, logits


def runner(game: qe.Game) -> str:
    return min(game.pawn_moves(), key=lambda move: game.after(move).distance(game.to_move))
