import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from helpers import COMMAND, SMALL, Floats, racer, run
from numpy.testing import assert_allclose, assert_array_equal

import quoridor_engine as qe


def check(samples: qe.Samples, players: int = 2) -> None:
    encoding, rows = qe.Encoding("5x5", players), len(samples.results)
    assert rows > 0
    assert samples.observations.shape == (rows, *encoding.shape)
    assert samples.masks.shape == samples.policies.shape == (rows, encoding.actions)
    assert samples.results.shape == ((rows,) if players == 2 else (rows, 4))
    assert_allclose((samples.policies * samples.masks).sum(axis=1), 1, atol=0.01)
    assert {-1, 1} <= set(samples.results.flat)


@pytest.mark.parametrize("players", [2, 4])
def test_self_play_gathers_batches_and_repeats(players: int) -> None:
    sizes = []

    def model(observations: Floats) -> tuple[Floats, Floats]:
        sizes.append(len(observations))
        return racer(observations)

    first, again, other = (
        qe.self_play(model, 12, board=5, players=players, sims=32, batch=8, seed=seed)
        for seed in (1, 1, 2)
    )
    check(first, players)
    assert max(sizes) == 8
    assert_array_equal(first.policies, again.policies)
    assert not np.array_equal(first.policies, other.policies)


def test_mirrored_samples_are_samples() -> None:
    samples = qe.self_play(racer, 4, board=5, seed=1)
    check(samples.mirrored())
    assert (samples.mirrored().observations != samples.observations).any()
    assert_array_equal(samples.mirrored().mirrored().policies, samples.policies)


def test_the_search_follows_the_models_logits() -> None:
    game = qe.Game(5, moves="c2")

    def model(observations: Floats) -> Any:
        logits = np.full((len(observations), SMALL.actions), -np.inf)
        logits[:, game.to_action("a1h")] = 0
        return [[0]] * len(observations), np.asfortranarray(logits)

    assert qe.Agent("mcts:sims=20", model=model).choose(game) == "a1h"


def test_a_model_plays_matches_and_is_graded_in_batches_on_the_callers_thread() -> None:
    sizes, threads = [], set()

    def model(observations: Floats) -> tuple[Floats, Floats]:
        sizes.append(len(observations))
        threads.add(threading.current_thread())
        return racer(observations)

    agent, tablebase = qe.Agent("mcts:sims=100", model=model), qe.Tablebase(qe.Game(5, 1))
    assert qe.match(agent, "random", board=5, games=16, seed=1).wins[0] >= 15
    assert max(sizes) > 1
    searched, drawn = (tablebase.grade(a, games=64, seed=1) for a in (agent, "random"))
    assert searched.won == drawn.won
    assert searched.kept > drawn.kept
    assert threads == {threading.current_thread()}


USES: list[Callable[[qe.Model], object]] = [
    lambda model: qe.self_play(model, 4, board=5),
    lambda model: qe.match(qe.Agent(model=model), "greedy", board=5),
    lambda model: qe.Agent(model=model).choose(qe.Game(5)),
    lambda model: qe.Tablebase(qe.Game(5, 1)).grade(qe.Agent(model=model)),
]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("spoil", "error", "reason"),
    [
        (lambda values, logits: 1 / 0, ZeroDivisionError, "division"),
        (lambda values, logits: values, TypeError, r"the pair \(values, logits\)"),
        (lambda values, logits: (logits, values), ValueError, "values must have the shape"),
        (lambda values, logits: (values, logits[:, 1:]), ValueError, r"44\), not \(\d+, 43\)"),
        (lambda values, logits: (values.astype(str), logits), TypeError, "must be numbers"),
        (lambda values, logits: (values * np.nan, logits), ValueError, "the value NaN"),
        (lambda values, logits: (values * 0 + 2, logits), ValueError, "from -1 to 1"),
        (lambda values, logits: (values, logits * np.nan), ValueError, "the logit NaN"),
    ],
)
def test_a_models_mistake_is_raised_in_the_middle_of_a_search(
    use: Callable[[qe.Model], object], spoil: Any, error: type[Exception], reason: str
) -> None:
    calls = 0

    def model(observations: Floats) -> Any:
        nonlocal calls
        calls += 1
        return spoil(*racer(observations)) if calls == 5 else racer(observations)

    with pytest.raises(error, match=reason):
        use(model)
    assert calls == 5


@pytest.mark.parametrize("spec", ["greedy", "mcts:eval=path", "mcts:threads=2"])
def test_a_model_goes_only_with_a_bare_search(spec: str) -> None:
    with pytest.raises(ValueError, match="a model needs `mcts`"):
        qe.Agent(spec, model=racer)


def test_records_export_to_the_same_arrays(tmp_path: Path) -> None:
    file, other = tmp_path / "games.jsonl", tmp_path / "other.jsonl"
    agent = "mcts:sims=100,eval=path"
    run(COMMAND, "selfplay", agent, "--board=5", "--games=6", "--visits", "--out", file)
    samples, records = qe.read_samples(file), list(qe.read_records(file))
    check(samples)
    assert len(samples.results) == sum(len(r.game.history) - r.opening for r in records)
    game = qe.Game(5, moves=" ".join(records[0].game.history[: records[0].opening]))
    assert_array_equal(samples.observations[0], game.observation())
    assert (samples.policies.max(axis=1) < 1).any()

    qe.match("greedy", "greedy", games=2, out=other)
    with pytest.raises(ValueError, match="name the board"):
        qe.read_samples(file, other)
    assert_array_equal(qe.read_samples(other, file, board=5).results, samples.results)


def test_a_training_runs_games_export_to_the_same_arrays(tmp_path: Path) -> None:
    flags = ["--board=5", "--games=8", "--sims=32", "--stages=play", "--threads=1", "--seed=1"]
    trained = run(COMMAND, "train", *flags, "--out", tmp_path)
    assert trained.returncode == 0, trained.stderr
    check(qe.read_samples(*tmp_path.glob("games/*/*.games")))
