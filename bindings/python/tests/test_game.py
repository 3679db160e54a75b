import copy
import doctest
import pickle
import random
from typing import Any
from xml.etree import ElementTree

import pytest

import quoridor_engine as qe
from quoridor_engine import Game


def test_the_packages_own_example_holds() -> None:
    assert doctest.testmod(qe) == (0, 4)


def test_the_moves_give_the_published_perft() -> None:
    game = Game()
    assert sum(len(game.after(move).legal_moves()) for move in game.legal_moves()) == 16_677
    assert game.pawn_moves() == ["d1", "f1", "e2"]


def test_a_game_tells_how_it_stands() -> None:
    game = Game(moves="e2 e8 e7h")
    assert (game.to_move, game.next_to_move, game.winner) == (2, 1, None)
    assert game.position == "e7 / / e2 e8 / 9 10 / 2"
    assert (game.pawn(), game.walls_left(1), game.placed_walls) == ("e8", 9, ["e7h"])
    assert (game.distance(), game.path()[:3], len(game.path(1))) == (8, ["e8", "d8", "d7"], 9)
    assert (game.undo(), game.history) == ("e7h", ["e2", "e8"])
    assert Game(moves=game.history) == game


def test_a_won_game_has_no_moves() -> None:
    game = Game(3, moves="b2 b1")
    assert (game.winner, game.legal_moves(), game.pawn_moves()) == (2, [], [])
    with pytest.raises(ValueError, match="player 2 has won"):
        game.play("b3")


@pytest.mark.parametrize(
    ("move", "reason"),
    [("e3v", "crosses e3h"), ("e5", "cannot reach"), ("e3x", "not a move"), ("k9", "off the")],
)
def test_an_illegal_move_says_why_and_changes_nothing(move: str, reason: str) -> None:
    game = Game(moves="e3h")
    with pytest.raises(ValueError, match=reason):
        game.play(move)
    assert game == Game(moves="e3h")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"board": "nine"}, "`nine` is not a board"),
        ({"board": "12x12"}, "not supported"),
        ({"walls": -1}, "walls must be from 0 to 30"),
        ({"players": 3}, "2 or 4 players"),
        ({"position": "e2"}, "5 fields"),
        ({"moves": "e2 e2"}, "move 2"),
    ],
)
def test_a_bad_game_is_refused(options: dict[str, Any], reason: str) -> None:
    with pytest.raises(ValueError, match=reason):
        Game(**options)


def test_other_slips_are_refused() -> None:
    with pytest.raises(ValueError, match="player must be from 1 to 2, not 0"):
        Game().distance(0)
    with pytest.raises(IndexError, match="no move to undo"):
        Game().undo()


@pytest.mark.parametrize(
    "start", [Game(), Game("5x5", 1, 4), Game(position="d4 / / e2 e8 / 9 10 / 2")]
)
def test_copies_are_equal_and_apart(start: Game) -> None:
    game, rng = start.copy(), random.Random(1)
    for _ in range(6):
        game.play(rng.choice(game.legal_moves()))
    copies = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    for other in [*copies, eval(repr(game))]:
        assert other == game
        other.undo()
        assert other != game


def test_it_draws_itself() -> None:
    game = Game(moves="e3h")
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert game.svg(paths=True) != game.svg()
    assert len(str(game).splitlines()) > 9
