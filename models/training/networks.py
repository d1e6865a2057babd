"""The reader's three networks. They use only operators that both onnxruntime and `cv2.dnn` run."""

import torch
from torch import Tensor, nn
from torch.nn import functional

KINDS = ("none", "d6", "d10", "d100", "d6n", "d4", "d8", "d12", "d20", "doubling")
VALUES = (
    *(f"pips {n}" for n in range(1, 7)),
    *(f"numeral {n}" for n in (*range(1, 21), *range(30, 100, 10), "00")),
    "larger",
    "foreign",
)
"""The marks on a face. A d10's 0 is "numeral 10", and "larger" is a doubling cube's 32 or 64."""

NUMERALS = (*(mark for mark in VALUES if mark.startswith("numeral")), "askew")


class Conv(nn.Module):
    """Convolution and batch norm. The weight is kept as a matrix, which Muon needs."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1, side: int = 3) -> None:
        super().__init__()
        self.shape, self.stride = (outputs, side, side, inputs), stride
        self.matrix = nn.Parameter(torch.randn(outputs, side * side * inputs) * 0.05)
        self.norm = nn.BatchNorm2d(outputs)

    def convolve(self, x: Tensor) -> Tensor:
        weight = self.matrix.view(self.shape).permute(0, 3, 1, 2)
        return functional.conv2d(x, weight, None, self.stride, (self.shape[1] - 1) // 2)

    def forward(self, x: Tensor, rectify: bool = True) -> Tensor:
        out: Tensor = self.norm(self.convolve(x))
        return functional.relu(out) if rectify else out


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first, self.second = Conv(width, width), Conv(width, width)
        nn.init.constant_(self.second.norm.weight, 0.3)

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(x + self.second(self.first(x), rectify=False))


def _double(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2.0, mode="nearest")


class Detector(nn.Module):
    """For each cell of 8x8 px: a centre logit, the centre's offset, and log width and height."""

    def __init__(self) -> None:
        super().__init__()
        self.eighth = nn.Sequential(
            Conv(3, 16, 2, 4), Conv(16, 32, 2), Conv(32, 48, 2), Residual(48)
        )
        self.sixteenth = nn.Sequential(Conv(48, 80, 2), Residual(80))
        self.coarsest = nn.Sequential(Conv(80, 96, 2), Residual(96), Conv(96, 80, side=1))
        self.middle = Conv(80, 48)
        self.fine = Conv(48, 48)
        self.head = nn.Conv2d(48, 5, 1)
        self.head.bias = nn.Parameter(torch.tensor([-4.0, 0, 0, 1.6, 1.6]))

    def forward(self, x: Tensor) -> Tensor:
        eighth = self.eighth(x)
        sixteenth = self.sixteenth(eighth)
        middle = self.middle(sixteenth + _double(self.coarsest(sixteenth)))
        out: Tensor = self.head(self.fine(eighth + _double(middle)))
        return out


class Reader(nn.Module):
    """Reads every face in a crop, and says which face is on top.

    `whole` has a logit for each of KINDS, and one for "lies flat and in plain view". `cells` has,
    for each cell of 8x8 px, a logit for "the top face is here", one for each of VALUES, and the
    tilt of the face there: how far it points to the right and downwards.
    """

    def __init__(self) -> None:
        super().__init__()
        self.eighth = nn.Sequential(
            Conv(3, 32, 2, 4), Conv(32, 48, 2), Residual(48), Conv(48, 96, 2), Residual(96)
        )
        self.sixteenth = nn.Sequential(Conv(96, 160, 2), Residual(160))
        self.context = Conv(160, 96, side=1)
        self.fine = nn.Sequential(Conv(96, 96), Conv(96, 128, side=1))
        self.cells = nn.Conv2d(128, 1 + len(VALUES) + 2, 1)
        self.summary = nn.Sequential(
            Conv(160, 128, 2), nn.Flatten(), nn.Linear(512, len(KINDS) + 1)
        )

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        eighth = self.eighth(x)
        sixteenth = self.sixteenth(eighth)
        fine = self.fine(eighth + _double(self.context(sixteenth)))
        return self.summary(sixteenth), self.cells(fine)


class Numerals(nn.Module):
    """For a view of one face: a logit for each of NUMERALS. It begins as a ResNet-18 does."""

    def __init__(self) -> None:
        super().__init__()
        self.stem, self.block = Conv(3, 64, 2, 7), Residual(64)
        self.rest = nn.Sequential(
            Conv(64, 80, 2), Residual(80), Conv(80, 80, 2),
            nn.Flatten(), nn.Linear(320, len(NUMERALS)),
        )  # fmt: skip

    def forward(self, x: Tensor) -> Tensor:
        out: Tensor = self.rest(self.block(functional.max_pool2d(self.stem(x), 3, 2, 1)))
        return out
