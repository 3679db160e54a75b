"""Agents, and what they think of positions."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from . import _native
from ._native import Game

# numpy takes longer to import than all the rest, and most bots never need it.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Model: TypeAlias = Callable[["NDArray[np.float32]"], tuple["ArrayLike", "ArrayLike"]]
"""A function from a batch of observations to their values and logits."""

StrPath: TypeAlias = str | os.PathLike[str]

T = TypeVar("T")


def from_json(kind: type[T], data: dict[str, Any], **more: object) -> T:
    """The dataclass `kind`, with each field from `more`, or else from `data`, or else None."""
    known = data | more
    return kind(**{field.name: known.get(field.name) for field in fields(kind)})  # type: ignore[arg-type]


@dataclass(frozen=True)
class Line:
    """What a search found for one move."""

    move: str
    value: float
    """The mover's expected score after it, from 0 to 1."""
    visits: int
    proven: bool
    pv: list[str]
    """The expected play, starting with the move."""
    chances: list[float] | None
    """Each player's chance to win, in a game of four."""


@dataclass(frozen=True)
class Analysis:
    """What a search found in one position."""

    best: str
    value: float | None
    """The mover's expected score, from 0 to 1, if the agent gives one."""
    sims: int
    seconds: float
    lines: list[Line]
    """The moves looked into, best first."""


@dataclass(frozen=True)
class Judgement:
    """What an agent thinks of one move of a game."""

    ply: int
    player: int
    move: str
    best: str
    pv: list[str]
    before: float
    """The mover's expected score with the best move."""
    after: float
    """The same with the move that was made."""
    verdict: Literal["inaccuracy", "mistake", "blunder"] | None


class Agent:
    """An agent from a spec such as "mcts:sims=1000", as `quoridor agents` lists them.

    With a `model`, the spec is one of `mcts`, which takes its values and priors from the model.
    `engines` is a TOML file of external engines, whose names then work in the spec.
    """

    def __init__(
        self,
        spec: StrPath = "mcts",
        *,
        model: Model | None = None,
        seed: int | None = None,
        name: str | None = None,
        engines: StrPath | None = None,
    ) -> None:
        if callable(spec):
            raise TypeError("an Agent takes a spec; give a model as model=, and a bot to match()")
        if model is not None:
            require_model(model)
        self._native = _native.Agent.of_spec(os.fspath(spec), model, engines, name, seed)

    @property
    def name(self) -> str:
        """What a match calls it."""
        return self._native.name

    def choose(self, game: Game) -> str:
        """Its move. The game is left as it is."""
        return self._native.choose(game)

    def analyze(self, game: Game) -> Analysis:
        """Its move, with its value and the other moves that it looked into."""
        data = json.loads(self._native.analyze(game))
        return from_json(Analysis, data, lines=[from_json(Line, line) for line in data["lines"]])

    def review(self, game: Game) -> list[Judgement]:
        """Its judgement of each move that has been played."""
        return [from_json(Judgement, data) for data in json.loads(self._native.review(game))]

    def __repr__(self) -> str:
        return f"<Agent {self.name}>"


AgentLike: TypeAlias = Agent | StrPath | Callable[[Game], str]
"""An agent, a spec, a bot's file, or a function from a game to a move."""


def require_model(model: object) -> None:
    if not callable(model):
        raise TypeError(f"a model is a function of observations, not {model!r}")


def checked(choose: Callable[[Game], str]) -> Callable[[Game], str]:
    """`choose`, made to raise an exception that says why if it returns no legal move."""
    name = _name(choose)

    def choose_legally(game: Game) -> str:
        # It gets a copy, so it is free to play on in it.
        move = choose(game.copy())
        if not isinstance(move, str):
            raise TypeError(f"{name} must return a move such as 'e2', not {move!r}")
        try:
            game.play(move)
        except ValueError as error:
            raise ValueError(f"{name} returned no legal move in {game!r}: {error}") from None
        return move

    return choose_legally


def native_agent(agent: AgentLike) -> _native.Agent:
    if isinstance(agent, str | os.PathLike):
        agent = Agent(agent)
    if isinstance(agent, Agent):
        return agent._native
    if not callable(agent):
        raise TypeError(f"an agent is a spec, an Agent or a function of a game, not {agent!r}")
    return _native.Agent.of_function(checked(agent), None, _name(agent))


def _name(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)
