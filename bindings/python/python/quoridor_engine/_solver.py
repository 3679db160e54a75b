"""Exact results, on small boards or with few walls in hand."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from . import _native
from ._agents import AgentLike, native_agent
from ._native import Game

Outcome: TypeAlias = Literal["win", "draw", "loss"]


@dataclass(frozen=True)
class Solution:
    """What perfect play makes of one position."""

    winner: int | None
    """Who can force a win. None is a draw by endless play."""
    moves: dict[str, Outcome]
    """Each legal move's result for the mover, the best first."""
    positions: int


@dataclass(frozen=True)
class Grade:
    """How many won positions an agent's move kept won."""

    won: int
    kept: int
    critical: int
    """The won positions in which some move would have thrown the win away."""

    def __str__(self) -> str:
        share = f" ({self.kept / self.won:.1%})" if self.won else ""
        return f"{self.kept} of {self.won} won positions kept won{share}"


def solve(game: Game, *, memory: int | None = None) -> Solution:
    """Solves the position, or raises MemoryError at once if that needs more than `memory` bytes."""
    winner, moves, positions = _native.solve(game, memory)
    return Solution(winner, dict(moves), positions)


class Tablebase:
    """The results of every position that can follow that of `game`."""

    def __init__(self, game: Game, *, memory: int | None = None) -> None:
        self._native = _native.Tablebase(game, memory)

    def outcome(self, game: Game) -> Outcome:
        """The result for the mover."""
        return self._native.outcome(game)

    def moves(self, game: Game) -> dict[str, Outcome]:
        """Each legal move's result for the mover."""
        return dict(self._native.moves(game))

    def grade(self, agent: AgentLike, *, games: int = 1000, seed: int | None = None) -> Grade:
        """Has `agent` move in one won position from each of `games` sampling games."""
        return Grade(*self._native.grade(native_agent(agent), games, seed))
