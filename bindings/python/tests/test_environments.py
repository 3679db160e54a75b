import pickle
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pettingzoo.test import api_test, seed_test

import quoridor_engine as qe
from quoridor_engine.pettingzoo import env


@pytest.mark.parametrize(("players", "planes", "actions"), [(2, 8, 44), (4, 14, 45)])
def test_a_batch_plays_as_its_games_would(players: int, planes: int, actions: int) -> None:
    batch = qe.Batch(6, "5x5", players=players, seed=1, threads=2, max_plies=40)
    observations, masks = batch.reset()
    assert (observations.shape, observations.dtype.name) == ((6, planes, 5, 5), "float32")
    assert (masks.shape, masks.dtype.name) == ((6, actions), "bool")
    endings = np.zeros(2)
    for _ in range(200):
        games, chosen = [batch[index] for index in range(6)], batch.random_actions()
        assert_array_equal(observations, [game.observation() for game in games])
        assert_array_equal(masks, [game.mask() for game in games])
        assert_array_equal(batch.to_move, [game.to_move for game in games])
        observations, masks, rewards, terminated, truncated = batch.step(chosen)
        for index, game in enumerate(games):
            game.play(game.from_action(chosen[index]))
            assert rewards[index] == terminated[index] == (game.winner is not None)
            if terminated[index] or truncated[index]:
                assert_array_equal(batch.final_observations()[index], game.observation())
                assert batch[index].history == []
        endings += terminated.sum(), truncated.sum()
    assert endings.all()


def test_a_seed_repeats_the_openings() -> None:
    batch = qe.Batch(8, opening_plies=6)
    first, other, again = (batch.reset(seed)[0] for seed in (1, 2, 1))
    assert_array_equal(first, again)
    assert (first != other).any()


@pytest.mark.parametrize(
    ("actions", "error", "reason"),
    [
        ([0, 0], ValueError, r"shape \(3,\), not \(2,\)"),
        ([[0], [0], [0]], ValueError, r"not \(3, 1\)"),
        ([0.0, 0.0, 0.0], TypeError, "integers, not float64"),
        (["e2", "e2", "e2"], TypeError, "integers"),
        ([0, 0, 140], ValueError, "game 2: there is no action 140"),
        ([0, 0, 2], ValueError, "game 2: action 2 is illegal: it takes the pawn off"),
        ([0, 0, 4], ValueError, "game 2: action 4, e3, is illegal"),
    ],
)
def test_a_bad_step_moves_no_game(actions: Any, error: type[Exception], reason: str) -> None:
    batch = qe.Batch(3)
    with pytest.raises(error, match=reason):
        batch.step(actions)
    assert batch[0] == batch[-1] == qe.Game()


def test_actions_may_be_any_integers_in_any_layout() -> None:
    batch = qe.Batch(2)
    batch.step(np.array([[0, 9], [1, 9]], np.uint8)[:, 0])
    assert [batch[0].history, batch[1].history] == [["e2"], ["f1"]]


def test_actions_are_as_documented() -> None:
    game = qe.Game()
    assert [game.to_action(move) for move in ["e2", "f1", "a1h", "b1h", "a1v"]] == [
        0,
        1,
        12,
        13,
        76,
    ]
    game.play("e2")
    assert [game.from_action(action) for action in [0, 1, 12, 139]] == ["e8", "d9", "h8h", "a1v"]
    with pytest.raises(ValueError, match="no action"):
        game.to_action("a1")


def test_the_mirror_swaps_left_and_right() -> None:
    game, image = qe.Game(moves="d1 a3h c6v"), qe.Game(moves="f1 h3h f6v")
    encoding = pickle.loads(pickle.dumps(game.encoding))
    assert_array_equal(encoding.mirror(game.observation()), image.observation())
    assert_array_equal(game.mask()[encoding.mirrored_actions], image.mask())
    with pytest.raises(ValueError, match="no mirror image"):
        qe.Encoding(players=4).mirror(game.observation())
    with pytest.raises(ValueError, match=r"\(8, 5, 5\), not \(8, 9, 9\)"):
        qe.Encoding(5).mirror(game.observation())


# PettingZoo warns of any observation that is a dictionary, unless the game is one of its own.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("board", ["5x5", "9x9"])
def test_pettingzoo_accepts_the_environment(board: str, players: int) -> None:
    api_test(env(board, players=players), num_cycles=500)
    seed_test(lambda: env(board, players=players))


def test_the_environment_refuses_an_illegal_action_and_rewards_the_winner() -> None:
    table = env("3x3", render_mode="ansi")
    table.reset()
    with pytest.raises(ValueError, match="illegal"):
        table.step(4)
    table.step(0)
    table.step(4)
    assert table.rewards == {"player_1": -1, "player_2": 1}
    assert table.render() == str(qe.Game(3, moves="b2 b1"))
