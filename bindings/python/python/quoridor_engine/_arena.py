"""Matches."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from . import _native
from ._agents import AgentLike, StrPath, native_agent
from ._native import Game


class Interval(NamedTuple):
    """An estimate with its 95% interval. None stands for infinity, as in the Elo of a sweep."""

    value: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class MatchResult:
    """The arena's statistics. Printing it says who is stronger."""

    names: list[str]
    games: int
    wins: list[int]
    """The wins of each agent."""
    draws: int
    score: Interval | None
    """The first agent's share of the points, once a whole round has been played."""
    elo: Interval | None
    """The first agent's lead, in a match of two."""
    seed: int
    details: dict[str, Any] = field(repr=False)
    """Everything that `quoridor match --json` prints."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


def match(
    *agents: AgentLike,
    games: int | None = None,
    board: str | int = "9x9",
    walls: int | None = None,
    players: int = 2,
    seed: int | None = None,
    openings: Literal["random", "balanced", "none"] | Sequence[Game] = "random",
    max_plies: int = 400,
    sprt: tuple[float, float] | None = None,
    threads: int | None = None,
    out: StrPath | None = None,
    visits: bool = False,
) -> MatchResult:
    """Plays two agents against each other, or four with `players=4`, as `quoridor match` does.

    It plays 100 games by default, or with `sprt=(elo0, elo1)` until that test decides. `threads`
    is the number of games in progress. `out` is a new file for the records, to which `visits`
    adds the searches' visit counts. An exception in a function or a model ends the match.
    """
    entrants = [native_agent(agent) for agent in agents]
    if len(entrants) not in (2, players):
        raise ValueError(f"a match takes two agents, or four with players=4, not {len(entrants)}")
    if not isinstance(openings, str) and not all(isinstance(game, Game) for game in openings):
        raise TypeError("each opening must be a Game, as in Game(moves='e2 e8')")
    conditions = {
        "variant": Game(board, walls, players),
        "games": games,
        "seed": seed,
        "openings": openings,
        "max_plies": max_plies,
        "sprt": sprt,
        "threads": threads,
        "out": out,
        "visits": visits,
    }
    return _result(_native.play_match(entrants, conditions))


def report(path: StrPath, *more: StrPath) -> MatchResult:
    """The statistics of the record files of one run, as `quoridor report` gives them."""
    return _result(_native.report([path, *more]))


def _result(described: str) -> MatchResult:
    data = json.loads(described)
    details = data["details"]
    share, elo = details["agents"][0]["share"], details.get("elo")
    return MatchResult(
        names=[agent["name"] for agent in details["agents"]],
        games=details["games"],
        wins=details["wins"],
        draws=details["draws"],
        score=Interval(share["mean"], share["low"], share["high"]) if share else None,
        elo=Interval(**elo) if elo else None,
        seed=details["seed"],
        details=details,
        text=data["text"],
    )
