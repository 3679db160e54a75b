"""AlphaZero: a PyTorch net learns 5x5 Quoridor from self-play, and the solver grades it.

python alphazero.py --minutes 10 --out net.pt
"""

import argparse
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import quoridor_engine as qe

BOARD, WALLS = "5x5", 3
ENCODING = qe.Encoding(BOARD)
SIMS = 48
WINDOW = 12  # The generations whose games are kept to train on.
REUSE = 4  # How often a sample is trained on, on average.
MINIBATCH = 256

Floats = NDArray[np.float32]


class Net(nn.Module):
    """A residual perceptron. On a CPU and so small a board, it learns sooner than convolutions."""

    def __init__(self, width: int = 192, blocks: int = 2) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Flatten(), nn.Linear(int(np.prod(ENCODING.shape)), width))
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), nn.ReLU(), nn.Linear(width, width))
            for _ in range(blocks)
        )
        self.heads = nn.Sequential(nn.ReLU(), nn.Linear(width, 1 + ENCODING.actions))

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.stem(observations)
        for block in self.blocks:
            hidden = hidden + block(hidden)
        output = self.heads(hidden)
        return output[:, 0].tanh(), output[:, 1:]

    def predict(self, observations: Floats) -> tuple[Floats, Floats]:
        """The net as a model, which is all that the search needs to know of it."""
        with torch.inference_mode():
            values, logits = self(torch.from_numpy(observations))
        return values.numpy(), logits.numpy()


def play(net: Net, games: int, seed: int) -> qe.Samples:
    return qe.self_play(
        net.predict,
        games,
        board=BOARD,
        walls=WALLS,
        sims=SIMS,
        seed=seed,
        opening_plies=6,
        max_plies=60,
    )


def join(parts: list[qe.Samples]) -> qe.Samples:
    return qe.Samples(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def fit(net: Net, optimizer: torch.optim.Optimizer, samples: qe.Samples, steps: int) -> float:
    """Takes `steps` steps on random minibatches, and returns their mean loss."""
    tensors = [torch.from_numpy(array) for array in samples]
    total = 0.0
    for _ in range(steps):
        rows = torch.randint(len(samples.results), (MINIBATCH,))
        observations, masks, policies, results = (tensor[rows] for tensor in tensors)
        values, logits = net(observations)
        policy_loss = nn.functional.cross_entropy(logits.masked_fill(~masks, -1e9), policies)
        loss = policy_loss + nn.functional.mse_loss(values, results)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.item()
    return total / steps


def grade(net: Net, tablebase: qe.Tablebase, positions: int) -> str:
    """The share of won positions that the net keeps won, by itself and with a search."""

    def likeliest(game: qe.Game) -> str:
        _, logits = net.predict(game.observation()[None])
        return game.from_action(np.where(game.mask(), logits[0], -np.inf).argmax())

    searching = qe.Agent("mcts:sims=100", model=net.predict)
    alone, searched = (tablebase.grade(a, games=positions, seed=1) for a in (likeliest, searching))
    return f"policy alone: {alone}; with 100 simulations: {searched}"


def train(options: argparse.Namespace, play: Callable[[Net, int, int], qe.Samples]) -> None:
    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)
    net, tablebase = Net(), qe.Tablebase(qe.Game(BOARD, WALLS))
    optimizer = torch.optim.AdamW(net.parameters(), weight_decay=0.05)
    window: deque[qe.Samples] = deque(maxlen=2 * WINDOW)
    print(f"untrained: {grade(net, tablebase, options.positions)}", flush=True)

    start, generation, done = time.monotonic(), 0, 0.0
    while done < 1:
        generation += 1
        samples = play(net, options.games, options.seed << 32 | generation)
        window += [samples, samples.mirrored()]
        optimizer.param_groups[0]["lr"] = 2e-3 * (1.05 - done)
        steps = 1 + REUSE * 2 * len(samples.results) // MINIBATCH
        loss = fit(net, optimizer, join(list(window)), steps)
        if options.out:
            torch.save(net.state_dict(), options.out)
        seconds = time.monotonic() - start
        done = seconds / (60 * options.minutes)
        print(f"generation {generation}, {seconds:.0f} s: loss {loss:.3f}", flush=True)
        if generation % 20 == 0 or done >= 1:
            print(grade(net, tablebase, options.positions), flush=True)

    agent = qe.Agent("mcts:sims=100", model=net.predict, name="alphazero")
    print(qe.match(agent, "alphabeta:depth=2", board=BOARD, walls=WALLS, seed=options.seed))


def positive(text: str) -> float:
    if not float(text) > 0:
        raise ValueError(text)
    return float(text)


def parser(about: str | None) -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(description=about)
    flags.add_argument("--minutes", type=positive, default=10, help="how long to train")
    flags.add_argument("--games", type=int, default=512, help="games in each generation")
    flags.add_argument("--positions", type=int, default=1000, help="positions in each grade")
    flags.add_argument("--threads", type=int, default=1, help="PyTorch's threads")
    flags.add_argument("--seed", type=int, default=1)
    flags.add_argument("--out", type=Path, help="where to save the net's weights")
    return flags


if __name__ == "__main__":
    train(parser(__doc__).parse_args(), play)
