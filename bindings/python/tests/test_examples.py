"""A moment of each example. What it learns in minutes is in the manual."""

import re
import sys
from pathlib import Path

import pytest
from helpers import EXAMPLES, MANUAL, run


@pytest.fixture(autouse=True)
def keep_ray_on_this_machine(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    # Despite its name, this keeps a cluster on the loopback address on every system.
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    # Even with its statistics off, Ray asks the clouds' metadata servers unless it finds this file.
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")


@pytest.mark.parametrize(
    ("example", "needs"), [("alphazero.py", ["torch"]), ("alphazero_ray.py", ["torch", "ray"])]
)
def test_alphazero_trains_grades_and_saves(tmp_path: Path, example: str, needs: list[str]) -> None:
    for module in needs:
        pytest.importorskip(module)
    flags = ["--minutes=0.001", "--games=8", "--positions=20", f"--out={tmp_path / 'net.pt'}"]
    trained = run(sys.executable, EXAMPLES / example, *flags, cwd=tmp_path)
    assert trained.returncode == 0, trained.stderr
    assert "generation 1" in trained.stdout
    assert trained.stdout.count("won positions kept won") == 4
    assert (tmp_path / "net.pt").stat().st_size > 0


def test_the_manuals_code_runs(tmp_path: Path) -> None:
    blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    (tmp_path / "manual.py").write_text("\n".join(blocks))
    ran = run(sys.executable, "manual.py", cwd=tmp_path)
    assert ran.returncode == 0, ran.stderr
    assert "is stronger than" in ran.stdout
