from collections.abc import Callable
from pathlib import Path

import pytest
from helpers import runner

import quoridor_engine as qe
from quoridor_engine import Agent, Game


def test_an_agent_chooses_in_any_game_and_leaves_it_alone() -> None:
    agent = Agent("mcts:sims=50", seed=1)
    for game in [Game(), Game("5x5", players=4), Game()]:
        assert agent.choose(game) in game.legal_moves()
        assert game.history == []


def test_a_seed_repeats_an_agents_moves() -> None:
    def moves(seed: int) -> list[str]:
        agent = Agent("random", seed=seed)
        return [agent.choose(Game()) for _ in range(5)]

    assert moves(1) == moves(1) != moves(2)
    assert len(set(moves(1))) > 1


def test_bad_requests_are_refused() -> None:
    with pytest.raises(ValueError, match="no agent `gredy`"):
        Agent("gredy")
    with pytest.raises(ValueError, match="two agents, or four with players=4, not 1"):
        qe.match("greedy")
    with pytest.raises(ValueError, match="game is over"):
        Agent("greedy").choose(Game(3, moves="b2 b1"))
    with pytest.raises(ValueError, match="alphabeta"):
        Agent("alphabeta").choose(Game(players=4))


def test_analysis_finds_a_win_and_review_the_blunder() -> None:
    agent = Agent("mcts:sims=200,eval=path")
    analysis = agent.analyze(Game(3, 0, moves="b2"))
    assert (analysis.best, analysis.value, analysis.lines[0].proven) == ("b1", 1, True)
    chances = agent.analyze(Game(players=4)).lines[0].chances
    assert chances is not None
    assert sum(chances) == pytest.approx(1, abs=0.01)
    last = agent.review(Game(5, 0, position="/ / a4 e2 / 0 0 / 1", moves="a3"))[-1]
    assert (last.player, last.move, last.best, last.verdict) == (1, "a3", "a5", "blunder")


def test_the_solver_gives_published_results() -> None:
    game = Game("4x3", 3)
    solution, tablebase = qe.solve(game), qe.Tablebase(game)
    assert (solution.winner, solution.positions) == (1, 63_184)
    assert (tablebase.outcome(game), tablebase.moves(game)) == ("win", solution.moves)
    perfect, poor = (tablebase.grade(a, games=100, seed=1) for a in ("perfect", runner))
    assert perfect.kept == perfect.won == poor.won > poor.kept
    with pytest.raises(ValueError, match="cannot follow"):
        tablebase.outcome(Game())
    with pytest.raises(MemoryError, match="needs"):
        qe.solve(Game())


def test_a_match_takes_functions_specs_and_agents() -> None:
    result = qe.match(runner, Agent("random", name="dice"), games=20, board=5, seed=1)
    assert (result.names, result.games) == (["runner", "dice"], 20)
    assert result.wins[0] >= 18
    assert result.score is not None
    assert result.score.value == (result.wins[0] + result.draws / 2) / 20
    assert "runner is stronger than dice" in str(result)
    four = qe.match("greedy", "random", "random", "random", players=4, board=5, games=8, seed=1)
    assert (len(four.wins), four.elo) == (4, None)


def test_a_sequential_test_ends_a_match() -> None:
    result = qe.match("greedy", "random", sprt=(0, 50), seed=1)
    assert result.details["sprt"]["accepted"] == "H1"


def test_a_function_may_spoil_its_game_and_call_agents() -> None:
    greedy = Agent("greedy")

    def careless(game: Game) -> str:
        game.play(move := greedy.choose(game))
        return move

    assert qe.match(careless, "random", games=4, board=5, seed=1).wins[0] >= 3


@pytest.mark.parametrize(
    ("function", "error", "reason"),
    [
        (lambda game: 1 / 0, ZeroDivisionError, "division"),
        (lambda game: None, TypeError, "must return a move such as 'e2', not None"),
        (lambda game: "e5", ValueError, "e5 is illegal: the pawn on e1 cannot reach"),
        (7, TypeError, "an agent is a spec"),
    ],
)
def test_a_functions_mistake_is_raised(
    function: qe.AgentLike, error: type[Exception], reason: str
) -> None:
    with pytest.raises(error, match=reason):
        qe.match(function, "greedy", openings="none")


def test_records_read_back(tmp_path: Path) -> None:
    file, opening = tmp_path / "games.jsonl", Game(5, moves="c2")
    spec = "mcts:sims=50,eval=path"
    result = qe.match(spec, "greedy", games=4, board=5, openings=[opening], out=file, visits=True)
    records = list(qe.read_records(file))
    assert [record.game for record in records] == qe.read_games(file)
    first = next(record for record in records if record.number == 0)
    assert (first.players, first.opening, first.game.history[0]) == ([spec, "greedy"], 1, "c2")
    assert first.game.history[2] in first.visits[2]
    assert qe.report(file).wins == result.wins
    with pytest.raises(FileExistsError):
        qe.match("random", "random", out=file)
    assert len(list(qe.read_records(file))) == 4


@pytest.mark.parametrize("read", [qe.read_records, qe.read_games, qe.read_samples, qe.report])
def test_a_bad_file_is_named(tmp_path: Path, read: Callable[[Path], object]) -> None:
    with pytest.raises(FileNotFoundError, match="notes"):
        read(tmp_path / "notes")
    (tmp_path / "notes").write_text("e2 e2")
    with pytest.raises(ValueError, match="notes"):
        read(tmp_path / "notes")
