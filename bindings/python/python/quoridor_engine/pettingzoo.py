"""Quoridor as a PettingZoo environment, in which the players take turns."""

import operator
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ._native import Game

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("this module needs PettingZoo: pip install pettingzoo") from error


class QuoridorEnv(AECEnv):
    """The agents are `player_1`, `player_2` and so on. The winner gets 1, and the others -1.

    An illegal action raises ValueError and changes nothing. `game` is the game in progress.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "quoridor_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        board: str | int = "9x9",
        walls: int | None = None,
        players: int = 2,
        *,
        max_plies: int = 400,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in [None, *self.metadata["render_modes"]]:
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        if max_plies < 1:
            raise ValueError(f"max_plies must be at least 1, not {max_plies}")
        self.game = Game(board, walls, players)
        self.max_plies, self.render_mode = max_plies, render_mode
        self.possible_agents = [f"player_{number}" for number in range(1, players + 1)]
        shape, actions = self.game.encoding.shape, self.game.encoding.actions
        # No path is longer than the board's area, and no stock is more than three tens.
        highest = max(shape[2], 3)
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, highest, shape, np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game. Nothing in it is random, so the seed makes no difference."""
        self.game = Game(self.game.board, self.game.walls, self.game.players)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The board from the agent's side, with a mask that is empty unless it is their turn."""
        player = self.possible_agents.index(agent) + 1
        mask = self.game.mask() & (player == self.game.to_move)
        return {"observation": self.game.observation(player), "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        self.game.play(self.game.from_action(operator.index(action)))
        if self.game.winner:
            self.rewards = {agent: 1 if agent == mover else -1 for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif len(self.game.history) >= self.max_plies:
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.possible_agents[self.game.to_move - 1]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""


raw_env = QuoridorEnv


def env(*args: Any, **options: Any) -> AECEnv:
    """A `QuoridorEnv` that says so if it is used before `reset`."""
    return OrderEnforcingWrapper(QuoridorEnv(*args, **options))
