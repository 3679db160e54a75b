"""The second stage: a fast net learns to copy the teacher, on the leaves of its own searches."""

import threading
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .._native import FastNet
from . import model, student
from .device import DEVICE, HALF, HAS_GPU, Array, Graph, Weights, Workers, compiled, seed
from .learn import REPORT_SECONDS, VALUE_WEIGHT
from .soap import Soap

BATCH = 16384 if HAS_GPU else 256
LABELLED_AT_ONCE = BATCH // 8
# Moves cost more to fit than values, so only this many samples of a batch teach the policy,
POLICIES = BATCH // 4
# and each with only this many of its moves.
MOVES = 24
FEATURES = 7
INPUT_SLOTS = 256
# A sample is a row of 16-bit numbers: its inputs, its moves' features, its value head, and then as
# floats its value's logit, its moves' logits and the logarithms of their weights.
FIELDS = [INPUT_SLOTS, MOVES * FEATURES, 1, 1 + 2 * MOVES]
# Fitting draws at most this many samples for each new one.
REUSE = 3.0
# Each game is played at one of these depths. Shallow games vary more, and deep ones see further.
SIMS = [150, 150, 150, 150, 300, 300, 600, 1800]
# Neighbouring leaves are much alike, so only this share of them is labelled.
KEPT = 0.45


@compiled
def label(
    teacher: Weights, noise: Tensor, planes: Tensor, inputs: Tensor, moves: Tensor, heads: Tensor
) -> Tensor:
    value, logits = model.forward(teacher, planes)
    actions = moves[..., FEATURES].long()
    logits = logits.log_softmax(1).gather(1, actions.relu()).masked_fill(actions < 0, model.ILLEGAL)
    # Likely moves are kept more often. A kept move is weighted to stand for those like it.
    keys, kept = (logits / 2 + noise).topk(MOVES + 1)
    logits = logits.gather(1, kept[:, :MOVES])
    chances = -(-(logits / 2 - keys[:, MOVES:]).clamp(-12, 12).exp()).expm1()
    log_weights = torch.where(logits > model.ILLEGAL / 2, -chances.log(), model.ILLEGAL)
    features = moves[..., :FEATURES].gather(1, kept[:, :MOVES, None].expand(-1, -1, FEATURES))
    floats = torch.cat([value[:, None], logits, log_weights], 1).half().view(torch.int16)
    return torch.cat([inputs, features.relu().flatten(1), heads[:, None].short(), floats], 1)


@compiled
def losses(
    weights: Weights, inputs: Tensor, heads: Tensor, moves: Tensor, floats: Tensor
) -> Tensor:
    value, logits = student.forward(weights, inputs, heads, moves)
    chances = floats[:, 0].sigmoid()
    targets, log_weights = floats[:POLICIES, 1:].chunk(2, 1)
    policy = model.policy_loss(logits + log_weights, (targets + log_weights).softmax(1))
    # The choice of move matters less where the game is decided.
    stakes = 0.3 + 4 * chances[:POLICIES] * (1 - chances[:POLICIES])
    return torch.stack([model.value_loss(value, chances).mean(), (stakes * policy).mean()])


@dataclass
class Student:
    path: Path
    weights: Weights
    board: str
    rate: float
    decay: float = 0.02

    def __post_init__(self) -> None:
        self.optimiser = Soap(self.weights, self.decay, period=6000)
        self.totals = torch.zeros(2, device=DEVICE)

    def save(self) -> FastNet:
        student.save(self.path, self.weights, self.board)
        return FastNet(self.path)


class Distiller:
    """Fits `students` to the same samples. The first of them finds the positions."""

    def __init__(self, teacher: Weights, students: list[Student]) -> None:
        self.teacher = {name: weight.to(HALF) for name, weight in teacher.items()}
        self.students = students
        self.explorer = students[0].save()
        memory = torch.cuda.mem_get_info()[0] // 2 if HAS_GPU else 1 << 28
        rows = memory // (2 * sum(FIELDS)) // LABELLED_AT_ONCE * LABELLED_AT_ONCE
        self.samples = torch.zeros(rows, sum(FIELDS), dtype=torch.int16, device=DEVICE)
        self.samples[:, :INPUT_SLOTS] = -1
        self.labelled, self.lock = 0, threading.Lock()
        examples: list[Array] = [np.arange(BATCH), np.zeros(len(students), np.float32)]
        self.step = Graph(self._step, examples, urgent=True)

    def _step(self, drawn: Tensor, rates: Tensor) -> None:
        inputs, moves, heads, floats = self.samples.index_select(0, drawn).split(FIELDS, 1)
        inputs = student.one_hot(inputs, self.students[0].weights["input"].shape[1])
        moves = moves[:POLICIES].unflatten(1, (MOVES, FEATURES)).long()
        floats = floats.contiguous().view(torch.float16).float()
        for each, rate in zip(self.students, rates, strict=True):
            loss = losses(each.weights, inputs, heads[:, 0].long(), moves, floats)
            # The scale keeps small gradients within the range of half precision.
            each.optimiser.step((VALUE_WEIGHT * loss[0] + loss[1] / 3) * (BATCH / 8), rate)
            with torch.no_grad():
                student.clamp(each.weights)
                each.totals += loss

    def labelling_graph(self) -> Graph:
        size, most_moves = self.explorer.grid()
        noise = -torch.empty(LABELLED_AT_ONCE, most_moves, device=DEVICE).exponential_().log()
        rows = [(size * size + 1, model.CHANNELS), (INPUT_SLOTS,), (most_moves, FEATURES + 1), ()]
        kinds = [np.uint8, np.int16, np.int16, np.uint8]
        examples = [
            np.zeros((LABELLED_AT_ONCE, *row), kind) for row, kind in zip(rows, kinds, strict=True)
        ]
        return Graph(partial(label, self.teacher, noise), examples)

    def explore(self, graph: Graph, workers: Workers) -> None:
        def take(net: FastNet, *leaves: Array) -> bool:
            rows = graph(*leaves)
            with self.lock:
                start = self.labelled % len(self.samples)
                self.samples[start : start + len(rows)] = rows
                self.labelled += len(rows)
            return net is self.explorer and not workers.stop.is_set()

        with graph.in_order():
            while not workers.stop.is_set():
                net = self.explorer
                net.explore(SIMS, KEPT, LABELLED_AT_ONCE, seed(), partial(take, net))

    def run(self, seconds: float, threads: int) -> None:
        with Workers(threads) as workers:
            for graph in [self.labelling_graph() for _ in range(threads)]:
                workers.start(self.explore, graph, workers)
            with self.step.in_order():
                self.fit(seconds, workers)

    def fit(self, seconds: float, workers: Workers) -> None:
        started, reported, rng = time.monotonic(), 0.0, np.random.default_rng()
        steps, steps_reported, done = 0, 0, 0.0
        for each in self.students:
            each.totals.zero_()
        print("seconds     labelled        samples  each net's value loss and policy loss")
        while done < 1:
            elapsed = time.monotonic() - started
            done = elapsed / seconds
            if self.labelled > 20 * BATCH and steps * BATCH < REUSE * self.labelled:
                left = max(0.0, 1 - done)
                rates = [each.optimiser.prepare(each.rate * left) for each in self.students]
                # The newest samples may still be on their way.
                held = min(self.labelled - 8 * BATCH, len(self.samples))
                self.step(rng.integers(held, size=BATCH), np.array(rates, np.float32))
                steps += 1
            else:
                workers.wait()
            if elapsed > reported + REPORT_SECONDS or done >= 1:
                row = f"{elapsed:7.0f} {self.labelled:12,} {steps * BATCH:14,}"
                for each in self.students:
                    value, policy = (each.totals / max(1, steps - steps_reported)).tolist()
                    if not np.isfinite(value + policy):
                        raise ValueError("the loss is no longer finite; use a lower --rate")
                    row += f"  {value:.5f} {policy:.4f}"
                    each.totals.zero_()
                print(row, flush=True)
                reported, steps_reported = elapsed, steps
                self.explorer, *_ = [each.save() for each in self.students]
