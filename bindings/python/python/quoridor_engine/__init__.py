"""Quoridor's rules, agents, environments and tree search, from a fast Rust engine.

>>> game = Game()
>>> game.play("e2")
>>> game.play(Agent("greedy").choose(game))
>>> game.history
['e2', 'e8']
"""

import importlib
import sys
from typing import TYPE_CHECKING

from . import _native
from ._agents import Agent, AgentLike, Analysis, Judgement, Line, Model
from ._arena import Interval, MatchResult, match, report
from ._native import Batch, Encoding, Game
from ._records import Record, read_games, read_records
from ._samples import Samples, read_samples, self_play
from ._solver import Grade, Solution, Tablebase, solve

__version__ = _native.VERSION

__all__ = [
    "Agent",
    "AgentLike",
    "Analysis",
    "Batch",
    "Encoding",
    "Game",
    "Grade",
    "Interval",
    "Judgement",
    "Line",
    "MatchResult",
    "Model",
    "Record",
    "Samples",
    "Solution",
    "Tablebase",
    "match",
    "read_games",
    "read_records",
    "read_samples",
    "report",
    "self_play",
    "solve",
]

# A bot's file runs under this interpreter, which is sure to have this package.
if sys.executable:
    _native.set_python(sys.executable)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """PettingZoo is optional, so its adapter is imported when it is first named."""
        if name == "pettingzoo":
            return importlib.import_module(".pettingzoo", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
