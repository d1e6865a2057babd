"""The Muon optimiser (Jordan and others, 2024) in 32 bits.

PyTorch's own always works in bfloat16, which takes over half of a step on processors without it.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95
QUINTIC = (3.4445, -4.7750, 2.0315)


def orthogonal(matrix: Tensor) -> Tensor:
    """Returns the same directions, with every singular value brought near to 1."""
    if len(matrix) > matrix.shape[1]:
        return orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = QUINTIC[0] * matrix + (QUINTIC[1] * gram + QUINTIC[2] * gram @ gram) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    """Steps are scaled to the size of AdamW's, so that both take one learning rate."""

    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"]:
            mean = self.state[matrix].setdefault("momentum_buffer", torch.zeros_like(matrix))
            mean.lerp_(matrix.grad, 1 - MOMENTUM)
            direction = orthogonal(matrix.grad.lerp(mean, MOMENTUM))
            matrix *= 1 - group["lr"] * group["weight_decay"]
            matrix -= direction * (group["lr"] * 0.2 * max(matrix.shape) ** 0.5)
