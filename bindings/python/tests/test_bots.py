import json
from pathlib import Path

import pytest
from helpers import COMMAND, EXAMPLES, MANUAL, run

import quoridor_engine as qe


def test_the_command_gives_its_output_and_its_status() -> None:
    assert qe.__version__ in run(COMMAND, "--version").stdout
    refused = run(COMMAND, "match", "absent.py", "greedy")
    assert refused.returncode == 2
    assert "absent.py: there is no such file" in refused.stderr


def test_the_manuals_bot_is_the_example_and_beats_greedy() -> None:
    manual = MANUAL.read_text()
    assert (EXAMPLES / "bot.py").read_text().split("\n\n", 1)[1] in manual
    flags = ["--games=200", "--seed=1", "--json"]
    played = run(COMMAND, "match", "bot.py", "greedy", *flags, cwd=EXAMPLES)
    assert json.loads(played.stdout)["score"]["low"] > 0.5


def test_a_bot_may_print_import_its_neighbours_and_draw_lots(tmp_path: Path) -> None:
    folder = tmp_path / "my bots, v2"
    folder.mkdir()
    (folder / "words.py").write_text("NOISE = 'bestmove a1'")
    (folder / "noisy.py").write_text(
        "import os, random, sys, words\n"
        "print(words.NOISE)\n"
        "def choose(game):\n"
        "    print(words.NOISE, sys.stdin.read(), end='')\n"
        "    os.write(1, b'bestmove a1\\n')\n"
        "    return random.choice(game.legal_moves())\n"
    )
    first, second = (
        qe.match(folder / "noisy.py", "random", games=4, board=5, players=4, seed=1).details
        for _ in range(2)
    )
    assert first["agents"][0]["faults"] == {}
    assert first["plies"] == second["plies"]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("def choose(game):\n    return game.best()", 'bot.py", line 2, in choose'),
        ("def choose(game):\n    return 'e5'", "e5 is illegal"),
        ("def choose(game):\n    game.legal_moves()[0]", "must return a move"),
        ("def chose(game):\n    pass", "must define a function choose(game)"),
        ("def choose(game)\n    pass", "SyntaxError"),
    ],
)
def test_a_bots_mistake_is_shown(tmp_path: Path, code: str, shown: str) -> None:
    (tmp_path / "bot.py").write_text(code)
    arguments = ["bot.py", "greedy", "--games", "2", "--openings", "none"]
    played = run(COMMAND, "match", *arguments, cwd=tmp_path)
    assert shown in played.stdout + played.stderr


def test_a_bot_takes_an_engines_options(tmp_path: Path) -> None:
    (tmp_path / "slow.py").write_text("import time\ndef choose(game):\n    time.sleep(60)")
    result = qe.match(f"{tmp_path}/slow.py:time=10ms,timeout=3s", "greedy", games=1)
    assert result.details["agents"][0]["faults"] == {"hang": 1}
