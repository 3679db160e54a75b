"""The optimiser: Adam, along the principal axes of each matrix's gradients.

See Vyas et al., "SOAP: Improving and Stabilizing Shampoo using Adam" (2024).
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from .device import DEVICE, Weights

BETA1 = 0.9
BETA2 = 0.99
WARM_UP_STEPS = 200
# Axes whose gradients are below this share of the mean take smaller steps.
FLOOR = 0.01


class Moments:
    """What is known of the gradients of one stack of matrices."""

    def __init__(self, weight: Tensor) -> None:
        count, *sides = weight.shape
        self.first, self.second = torch.zeros_like(weight), torch.zeros_like(weight)
        self.axes = [torch.eye(side, device=DEVICE).repeat(count, 1, 1) for side in sides]
        self.covariances = [torch.zeros_like(axes) for axes in self.axes]

    def direction(self, grad: Tensor) -> Tensor:
        left, right = self.axes
        self.covariances[0].baddbmm_(grad, grad.mT, beta=BETA2, alpha=1 - BETA2)
        self.covariances[1].baddbmm_(grad.mT, grad, beta=BETA2, alpha=1 - BETA2)
        turned = left.mT @ grad @ right
        self.first.lerp_(turned, 1 - BETA1)
        self.second.lerp_(turned.square(), 1 - BETA2)
        floor = FLOOR**2 * self.second.mean((1, 2), keepdim=True) + 1e-30
        return left @ (self.first * (self.second + floor).rsqrt()) @ right.mT

    def find_axes(self) -> None:
        left, right = self.axes
        first, spreads = left @ self.first @ right.mT, []
        for covariance, axes in zip(self.covariances, self.axes, strict=True):
            spread, found = torch.linalg.eigh(covariance.double())
            axes.copy_(found)
            spreads.append(spread.clamp(min=0))
        self.first.copy_(left.mT @ first @ right)
        shares = spreads[0] / (spreads[0].sum(1, keepdim=True) + 1e-30)
        self.second.copy_(shares[:, :, None] * spreads[1][:, None, :])


class Soap:
    """Finding the axes is slow, so it is done only every `period` steps."""

    def __init__(self, weights: Weights, decay: float, period: int) -> None:
        self.weights = [weight.requires_grad_() for weight in weights.values()]
        self.moments = [Moments(weight) for weight in self.weights]
        self.decay, self.period = decay, period
        self.steps, self.due = 0, 40

    def prepare(self, rate: float) -> float:
        """Does the part of the next step that cannot be in a graph, and returns the step's rate."""
        self.steps += 1
        if self.steps == 1:
            # Recording a graph has taken a step on meaningless samples.
            for moments in self.moments:
                for moment in (moments.first, moments.second, *moments.covariances):
                    moment.zero_()
        if self.steps == self.due:
            self.due += min(3 * self.steps, self.period)
            for moments in self.moments:
                moments.find_axes()
        return rate * min(1.0, self.steps / WARM_UP_STEPS)

    def step(self, loss: Tensor, rate: Tensor) -> None:
        grads: Sequence[Tensor] = torch.autograd.grad(loss, self.weights)
        with torch.no_grad():
            for weight, grad, moments in zip(self.weights, grads, self.moments, strict=True):
                # A gradient can overflow in half precision.
                direction = moments.direction(grad.nan_to_num(0, 0, 0))
                weight -= rate * direction.add_(weight, alpha=self.decay)
