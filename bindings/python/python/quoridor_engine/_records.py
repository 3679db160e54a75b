"""Files of games."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from . import _native
from ._agents import StrPath, from_json
from ._native import Game


@dataclass(frozen=True)
class Record:
    """One game of a record file. `time_us`, `values`, `sims` and `visits` go move by move."""

    number: int
    game: Game
    """The game, with all its moves played."""
    players: list[str]
    """The agents' names, from player 1 on."""
    result: str
    """Who scored, as in "1-0"."""
    reason: str
    opening: int
    """How many of the moves are the opening's."""
    time_us: list[int]
    values: list[float | None]
    sims: list[int]
    visits: list[dict[str, int]]


def read_records(path: StrPath) -> Iterator[Record]:
    """The games that a match has written to a file, read one at a time."""

    def record(game: Game, players: list[str], text: str) -> Record:
        data = json.loads(text)
        visits = [dict(moves) for moves in data.get("visits", [])]
        return from_json(
            Record, data, number=data["game"], game=game, players=players, visits=visits
        )

    return (record(*parts) for parts in _native.Records(path))


def read_games(
    path: StrPath,
    *,
    board: str | int = "9x9",
    walls: int | None = None,
    players: int = 2,
    notation: str = "modern",
) -> list[Game]:
    """The games of any file that `quoridor convert` reads. A file may state its own rules."""
    return _native.read_games(Game(board, walls, players), path, notation)
