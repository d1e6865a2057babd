"""The cover network: a small U-Net."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training.networks import Conv, Residual


class CoverNetwork(nn.Module):
    """Takes a frame and its ratio to the last still picture, as six channels.

    For each cell of 4x4 px it gives three logits: that something covers the table, that it is a
    cup, and that a die is there which is not in the still picture.
    """

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(Conv(6, 16, 2, 4), Conv(16, 24, 2)),
                nn.Sequential(Conv(24, 32, 2), Residual(32)),
                nn.Sequential(Conv(32, 48, 2), Residual(48)),
                nn.Sequential(Conv(48, 64, 2), Residual(64)),
            ]
        )
        self.up = nn.ModuleList([Conv(64, 48, side=1), Conv(48, 32), Conv(32, 24)])
        self.last = Conv(24, 16)
        self.head = nn.Conv2d(16, 3, 1)
        self.head.bias = nn.Parameter(torch.tensor([-1.5, -3.5, -4.0]))

    def forward(self, x: Tensor) -> Tensor:
        levels = []
        for layer in self.down:
            levels.append(x := layer(x))
        for layer, finer in zip(self.up, levels[-2::-1], strict=True):
            x = finer + functional.interpolate(layer(x), scale_factor=2.0)
        return self.head(self.last(x))
