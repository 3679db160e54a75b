"""The teacher: a residual convolutional net over the planes of `src/rl/teacher/planes.rs`."""

from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor
from torch.nn import functional

from .device import DEVICE, Weights, write

METADATA = {"format": "quoridor-teacher", "version": "1"}
BLOCKS = 6
WIDTH = 128
CHANNELS = 48
# The channels that have a meaning here. The first three are the legal actions.
ON_BOARD = 3
FIRST_COUNT = 34
# A number such as the walls in hand is shown as this many answers to "is it more than n?".
LEVELS = 32
ILLEGAL = -1e4


def fresh() -> Weights:
    """A teacher that knows nothing."""
    # Each tensor's shape, and the size of its outputs beside that of its inputs.
    layout = {
        "stem": ((1, WIDTH, 9 * 64), 1.4),
        "numbers": ((1, WIDTH, 6 * LEVELS), 1.0),
        "tower": ((2 * BLOCKS, WIDTH, 9 * WIDTH), 0.7),
        "context": ((BLOCKS, WIDTH, 4 * WIDTH), 0.3),
        "biases": ((1, 2 * BLOCKS + 4, WIDTH), 0.0),
        "policy": ((1, 8, WIDTH), 0.3),
        "value": ((1, 2 * WIDTH, 4 * WIDTH), 1.0),
        "value_out": ((1, 1, 2 * WIDTH), 0.3),
    }
    return {
        name: torch.randn(shape, device=DEVICE) * gain / shape[2] ** 0.5
        for name, (shape, gain) in layout.items()
    }


def load(path: Path) -> Weights:
    try:
        with safe_open(path, "pt") as file:
            if file.metadata() == METADATA:
                return {name: file.get_tensor(name).to(DEVICE) for name in fresh()}
    except SafetensorError as error:
        raise ValueError(f"the teacher {path} is damaged ({error})") from error
    raise ValueError(f"{path} is not a teacher that this release can read")


def save(path: Path, weights: Weights) -> None:
    write(path, weights, METADATA)


def convolve(cells: Tensor, weight: Tensor) -> Tensor:
    """A 3x3 convolution of `cells`, which have the shape (batch, cell, channel)."""
    size = round(cells.shape[1] ** 0.5)
    image = cells.unflatten(1, (size, size)).permute(0, 3, 1, 2)
    kernel = weight.unflatten(1, (3, 3, -1)).permute(0, 3, 1, 2)
    return functional.conv2d(image, kernel, padding=1).permute(0, 2, 3, 1).flatten(1, 2)


def forward(weights: Weights, planes: Tensor) -> tuple[Tensor, Tensor]:
    """The logit of the mover's chance, and a logit for each action."""
    dtype = weights["stem"].dtype
    cells, facts = planes[:, :-1].to(dtype), planes[:, -1, :4].to(dtype)
    on_board, counts = cells[..., ON_BOARD, None], cells[..., FIRST_COUNT:]
    # How much further from the goal each square is than the pawn.
    further = (counts[..., :2] - 1 - facts[:, None, 2:]).clamp(-8, 8) * (counts[..., :2] > 0)
    inputs = torch.cat([cells.clamp(max=1), counts.sqrt() / 2, further / 4], -1)
    leads = facts[:, 1::2] - facts[:, ::2] + LEVELS // 2
    levels = torch.cat([facts, leads], 1)[..., None] > torch.arange(LEVELS, device=planes.device)
    biases = weights["biases"][0]
    numbers = ((levels.flatten(1).to(dtype) - 0.5) @ weights["numbers"][0].T + biases[-1]).relu()

    def summary(x: Tensor) -> Tensor:
        """The numbers, the mean of all cells, and the cell of each pawn."""
        pawns = [(x * cells[..., ON_BOARD + side, None]).sum(1) for side in (1, 2)]
        return torch.cat([numbers, x.sum(1) / on_board.sum(1).clamp(min=1), *pawns], 1)

    x = (convolve(inputs, weights["stem"][0]) + biases[-2]).relu() * on_board
    tower, contexts = weights["tower"].unbind(), weights["context"].unbind()
    for block in range(BLOCKS):
        if block % 2 == 0:
            overview = summary(x)
        shift = overview @ contexts[block].T + biases[2 * block]
        inner = (convolve(x, tower[2 * block]) + shift[:, None]).relu() * on_board
        change = convolve(inner, tower[2 * block + 1]) + biases[2 * block + 1]
        x = (x + change / 2).relu() * on_board
    x = x * (x.float().square().mean(-1, keepdim=True) + 1e-3).rsqrt().to(dtype)

    hidden = (summary(x) @ weights["value"][0].T + biases[-4:-2].flatten()).relu()
    value = (hidden.float() * weights["value_out"][0].float()).sum(1)
    # Only three of the outputs are used, but a GPU multiplies by eight faster.
    logits = (x @ weights["policy"][0].T)[..., :3].float()
    return value, logits.masked_fill(cells[..., :3] == 0, ILLEGAL).flatten(1)


def value_loss(logits: Tensor, chances: Tensor) -> Tensor:
    """The Kullback-Leibler divergence of each value from its target."""
    loss = functional.binary_cross_entropy_with_logits(logits, chances, reduction="none")
    return loss + chances.xlogy(chances) + (1 - chances).xlogy(1 - chances)


def policy_loss(logits: Tensor, probabilities: Tensor) -> Tensor:
    """The same for each policy."""
    return (probabilities.xlogy(probabilities) - probabilities * logits.log_softmax(1)).sum(1)
