"""Training data, from self-play under a model or from files."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from . import _native
from ._agents import Model, StrPath, require_model
from ._native import Encoding, Game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Samples(NamedTuple):
    """Positions with their targets. Each array has a row for each position, game after game."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    policies: NDArray[np.float32]
    """The search's probability for each action."""
    results: NDArray[np.float32]
    """How the game ended, in the shape and on the scale of a model's values."""

    def mirrored(self) -> Samples:
        """The same samples with left and right swapped, in a game of two."""
        height, width = self.observations.shape[-2:]
        encoding = Encoding(f"{width}x{height}", 2 if self.results.ndim == 1 else 4)
        actions = encoding.mirrored_actions
        observations = encoding.mirror(self.observations)
        return Samples(
            observations, self.masks[:, actions], self.policies[:, actions], self.results
        )


def self_play(
    model: Model,
    games: int,
    *,
    board: str | int = "9x9",
    walls: int | None = None,
    players: int = 2,
    sims: int = 64,
    batch: int = 256,
    seed: int | None = None,
    opening_plies: int = 0,
    max_plies: int = 400,
) -> Samples:
    """Plays `model` against itself with an exploring search of about `sims` simulations a move.

    Up to `batch` games are in progress, and each call of the model has one observation from each.
    A game opens with up to `opening_plies` random plies, and is drawn at `max_plies`.
    """
    require_model(model)
    variant = Game(board, walls, players)
    return Samples(
        *_native.self_play(model, variant, games, sims, batch, seed, opening_plies, max_plies)
    )


def read_samples(*paths: StrPath, board: str | int | None = None, players: int = 2) -> Samples:
    """The samples of record files, and of the `.games` files of `quoridor train`.

    With `board`, only the games of that size and of that number of `players` are read.
    """
    only = None if board is None else Game(board, players=players)
    return Samples(*_native.read_samples(list(paths), only))
