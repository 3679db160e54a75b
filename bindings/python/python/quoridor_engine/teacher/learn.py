"""The first stage: the teacher learns from self-play."""

import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .._native import FastNet, ReplayBuffer
from . import model
from .device import BRAIN_FLOAT, HALF, HAS_GPU, Array, Graph, Weights, Workers, compiled, seed
from .soap import Soap

BATCH = 2048 if HAS_GPU else 16
# The games that each thread has in progress.
GAMES = 384 if HAS_GPU else 4
# The buffer holds this many batches, and fitting waits until it has a twentieth of them.
BUFFER_BATCHES = 4000
# Fitting draws at most this many samples for each new one.
REUSE = 3.5
VALUE_WEIGHT = 4.0
# Each step moves the weights that play this far towards the latest.
AVERAGING = 0.01
# Self-play stops for this share of the time at the end, so that fitting can catch up.
LAST_FITTING = 0.04
REPORT_SECONDS = 15


@dataclass
class Plan:
    path: Path
    seconds: float
    rate: float
    sims: int
    threads: int
    # Whether the games are the fast net's, and not the teacher's own.
    imitates: bool


@compiled
def losses(weights: Weights, planes: Tensor, chances: Tensor, policies: Tensor) -> Tensor:
    """The value's and the policy's mean losses, and the share of samples that have a policy."""
    value, logits = model.forward({name: w.to(BRAIN_FLOAT) for name, w in weights.items()}, planes)
    policy = model.policy_loss(logits.masked_fill(policies < 0, model.ILLEGAL), policies.relu())
    has_policy = (policies.amax(1) > 0).float()
    return torch.stack([model.value_loss(value, chances).mean(), policy.mean(), has_policy.mean()])


@compiled
def answers(weights: Weights, planes: Tensor) -> Tensor:
    """For each position, the mover's chance and then the logits, of which the largest is 0."""
    value, logits = model.forward(weights, planes)
    return torch.cat([value.sigmoid()[:, None], logits - logits.amax(1, keepdim=True)], 1)


class Learner:
    def __init__(self, weights: Weights, size: int) -> None:
        self.weights = weights
        self.average = {name: weight.clone() for name, weight in weights.items()}
        self.player = {name: weight.to(HALF, copy=True) for name, weight in weights.items()}
        self.optimiser = Soap(weights, decay=0.1, period=1000)
        self.totals = weights["stem"].new_zeros(3)
        self.positions = 0
        self.row = (size * size + 1, model.CHANNELS)
        planes = np.zeros((BATCH, *self.row), np.uint8)
        targets = [np.zeros(shape, np.float32) for shape in (BATCH, (BATCH, 3 * size * size), 1)]
        self.step = Graph(self._step, [planes, *targets], urgent=True)

    def _step(self, planes: Tensor, chances: Tensor, policies: Tensor, rate: Tensor) -> None:
        loss = losses(self.weights, planes, chances, policies)
        self.optimiser.step(VALUE_WEIGHT * loss[0] + loss[1], rate)
        with torch.no_grad():
            self.totals += loss
            for name, weight in self.weights.items():
                self.player[name].copy_(self.average[name].lerp_(weight, AVERAGING))

    def player_graph(self) -> Graph:
        planes = np.zeros((GAMES, *self.row), np.uint8)
        return Graph(lambda planes: answers(self.player, planes), [planes])

    def play(self, graph: Graph, buffer: ReplayBuffer, sims: int, workers: Workers) -> None:
        def answer(planes: Array) -> tuple[Array, Array] | None:
            rows = graph(planes).cpu().numpy()
            self.positions += len(rows)
            return None if workers.stop.is_set() else (rows[:, 0].copy(), rows[:, 1:].copy())

        with graph.in_order():
            buffer.play_with_teacher(GAMES, sims, seed(), answer)


def imitate(net: FastNet, buffer: ReplayBuffer, sims: int, workers: Workers) -> None:
    while not workers.stop.is_set():
        buffer.play_with_net(net, sims, seed())


def learn(net: FastNet, plan: Plan) -> None:
    """Trains the teacher at `plan.path`, or a new one, for the games of `net`."""
    weights = model.load(plan.path) if plan.path.exists() else model.fresh()
    model.save(plan.path, weights)
    buffer = ReplayBuffer(net, BUFFER_BATCHES * BATCH)
    with Workers(plan.threads) as workers:
        if plan.imitates:
            for _ in range(plan.threads):
                workers.start(imitate, net, buffer, plan.sims, workers)
        learner = Learner(weights, net.grid()[0])
        if not plan.imitates:
            for graph in [learner.player_graph() for _ in range(plan.threads)]:
                workers.start(learner.play, graph, buffer, plan.sims, workers)
        with learner.step.in_order():
            fit(learner, buffer, plan, workers)


def fit(learner: Learner, buffer: ReplayBuffer, plan: Plan, workers: Workers) -> None:
    started, reported, optimiser = time.monotonic(), 0.0, learner.optimiser
    steps_reported, done = 0, 0.0
    learner.totals.zero_()
    print("seconds      games  plies    positions      samples  value loss  policy loss")
    while done < 1:
        elapsed, (games, plies, samples) = time.monotonic() - started, buffer.counts()
        done = elapsed / plan.seconds
        is_ending = done > 1 - LAST_FITTING and samples > 0
        if is_ending:
            workers.stop.set()
        is_ready = samples > BUFFER_BATCHES * BATCH / 20
        if is_ending or (is_ready and optimiser.steps * BATCH < REUSE * samples):
            rate = optimiser.prepare(plan.rate * max(0.0, 1 - done))
            learner.step(*buffer.draw(BATCH, seed()), np.array([rate], np.float32))
        else:
            workers.wait()
        if elapsed > reported + REPORT_SECONDS or done >= 1:
            value, policy, policies = learner.totals.tolist()
            value, policy = (
                value / max(1, optimiser.steps - steps_reported),
                policy / (policies or 1),
            )
            if not np.isfinite(value + policy):
                raise ValueError("the loss is no longer finite; go on with a lower --rate")
            print(
                f"{elapsed:7.0f} {games:10,} {plies / max(1, games):6.1f} {learner.positions:12,}"
                f" {optimiser.steps * BATCH:12,} {value:11.4f} {policy:12.3f}",
                flush=True,
            )
            learner.totals.zero_()
            reported, steps_reported = elapsed, optimiser.steps
            model.save(plan.path, learner.average)
