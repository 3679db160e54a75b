"""The fast net of `docs/net.md`, as PyTorch fits it."""

import hashlib
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from .device import DEVICE, HALF, Weights, write

HEADS = 16
UNITS = 32
CEILING = 4.0
# The tensors in the order of the file's checksum, with what stands for 1 in those that are rounded.
ONES = {
    "input": 128,
    "value1.weight": 1024,
    "value1.bias": None,
    "value2.weight": None,
    "value2.bias": None,
    "value_out": None,
    "policy.weight": 1024,
    "policy.bias": None,
    "moves": 1024,
}
# The first layer's weights must fit in a byte. The others must only keep integers from overflowing.
LARGEST_INPUT_WEIGHT = 127 / 128
LARGEST_WEIGHT = 8.0


def load(path: Path, width: int | None) -> tuple[Weights, str]:
    """The net at `path` with `width` hidden units, and the games that it plays."""
    with safe_open(path, "pt") as file:
        metadata = file.metadata()
        if metadata["version"] != "2":
            raise ValueError(f"{path} has an old format; `quoridor train --from` writes a new one")
        stored = {name: file.get_tensor(name).to(DEVICE) for name in ONES}
    weights = {}
    for name, tensor in stored.items():
        floats = tensor if tensor.is_floating_point() else tensor / ONES[name]
        weights[name] = floats.reshape(1, -1, tensor.shape[-1])
    # New units get random inputs and no say in the outputs. A negative number drops units.
    more = width - weights["input"].shape[-1] if width else 0
    for name in ("input", "value1.weight", "policy.weight"):
        weights[name] = functional.pad(weights[name], (0, more))
    if more > 0:
        weights["input"][..., -more:].uniform_(-0.05, 0.05)
    return weights, metadata["board"]


def save(path: Path, weights: Weights, board: str) -> None:
    tensors, checksum = {}, hashlib.sha256()
    for name, one in ONES.items():
        tensor = weights[name].detach()[0].cpu()
        if one:
            tensor = (tensor * one).round().to(torch.int8 if name == "input" else torch.int16)
        if name in ("value1.weight", "value2.weight"):
            tensor = tensor.unflatten(0, (HEADS, UNITS))
        tensors[name] = tensor[0] if name == "policy.bias" else tensor
        checksum.update(tensor.numpy().tobytes())
    metadata = {"format": "quoridor-net", "version": "2", "board": board}
    write(path, tensors, metadata | {"sha256": checksum.hexdigest()})


def clamp(weights: Weights) -> None:
    """Keeps the weights within what play can hold."""
    for name, weight in weights.items():
        largest = LARGEST_INPUT_WEIGHT if name == "input" else LARGEST_WEIGHT
        weight.clamp_(-largest, largest)


def one_hot(inputs: Tensor, count: int) -> Tensor:
    """A row with the times that each input is listed, and a few spare columns."""
    # A GPU multiplies rows faster if their length is a multiple of 64.
    columns = count // 64 * 64 + 64
    places = torch.where(inputs < 0, count, inputs).long()
    rows = torch.zeros(len(inputs), columns, dtype=HALF, device=DEVICE)
    return rows.scatter_add_(1, places, (inputs >= 0).to(HALF))


def forward(
    weights: Weights, inputs: Tensor, heads: Tensor, moves: Tensor
) -> tuple[Tensor, Tensor]:
    """The value's logit for each row of `inputs`, and the logits of `moves` for the first rows."""
    w = {name: weight[0] for name, weight in weights.items()}
    first_layer = functional.pad(w["input"], (0, 0, 0, inputs.shape[1] - len(w["input"])))
    hidden = (inputs @ first_layer.to(HALF)).clamp(0, CEILING)
    chosen = (heads[:, None] == torch.arange(HEADS, device=heads.device)).float()

    def layer(x: Tensor, name: str) -> Tensor:
        every = (x.to(HALF) @ w[f"{name}.weight"].to(HALF).T).unflatten(1, (HEADS, UNITS))
        return ((every * chosen[..., None]).sum(1) + chosen @ w[f"{name}.bias"]).relu()

    first = layer(hidden, "value1")
    value = (torch.cat([first, layer(first, "value2")], 1) * (chosen @ w["value_out"])).sum(1)

    policy = hidden[: len(moves)] @ w["policy.weight"].to(HALF).T + w["policy.bias"]
    context, gate = policy[:, None].chunk(2, -1)
    units = (context + functional.embedding(moves, w["moves"]).sum(2)).clamp(0, CEILING)
    return value, (units * gate).sum(-1)
