"""Writes a run's checkpoints as ONNX: `python -m models.training.export RUN OUT`."""

import argparse
import io
import json
import warnings
from pathlib import Path
from typing import NamedTuple

import onnx
import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from models.training.networks import KINDS, NUMERALS, VALUES, Conv, Detector, Numerals, Reader
from vision.crops import CROP
from vision.upright import VIEW


class Form(NamedTuple):
    """How a network is exported."""

    network: type[nn.Module]
    outputs: list[str]
    size: tuple[int, int]  # of an example input
    free: dict[int, str]  # the input's axes that may have any length
    labels: dict[str, tuple[str, ...]]


FORMS = {
    "detector": Form(Detector, ["planes"], (384, 640), {2: "rows", 3: "columns"}, {}),
    "reader": Form(
        Reader, ["cells", "features", "whole"], (CROP, CROP), {0: "dice"},
        {"kinds": KINDS, "values": VALUES},
    ),
    "numerals": Form(Numerals, ["logits"], (VIEW, VIEW), {0: "views"}, {"values": NUMERALS}),
}  # fmt: skip


class Fused(nn.Module):
    """A Conv with its batch norm folded in."""

    def __init__(self, conv: Conv) -> None:
        super().__init__()
        outputs, side, _, inputs = conv.shape
        plain = nn.Conv2d(inputs, outputs, side, conv.stride, (side - 1) // 2, bias=False).eval()
        plain.weight.data = conv.matrix.view(conv.shape).permute(0, 3, 1, 2).contiguous()
        self.linear = fuse_conv_bn_eval(plain, conv.norm)

    def forward(self, x: Tensor, rectify: bool = True) -> Tensor:
        out: Tensor = self.linear(x)
        return torch.relu(out) if rectify else out


class ReaderOutputs(nn.Module):
    """Adds the features under the last layer, which taught dice are matched on."""

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.cells, self.reader = reader.cells, reader
        reader.cells = nn.Identity()  # type: ignore[assignment]

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        whole, features = self.reader(x)
        return self.cells(features), features, whole


def fuse(module: nn.Module) -> None:
    """Folds every batch norm of a network into its convolution."""
    for name, child in module.named_children():
        if isinstance(child, Conv):
            setattr(module, name, Fused(child))
        else:
            fuse(child)


def export(checkpoint: Path, out: Path) -> None:
    saved, form = torch.load(checkpoint), FORMS[checkpoint.stem]
    network = form.network()
    network.load_state_dict(saved["network"])
    fuse(network.eval())
    if isinstance(network, Reader):
        network = ReaderOutputs(network).eval()
    buffer, example = io.BytesIO(), torch.zeros(1, 3, *form.size)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network, (example,), buffer, input_names=["pixels"], output_names=form.outputs,  # type: ignore[arg-type]
            dynamic_axes={"pixels": form.free}, opset_version=13, dynamo=False,
        )  # fmt: skip
    model = onnx.load_from_string(buffer.getvalue())
    about = form.labels | {"steps": saved["steps"], "minutes": round(saved["seconds"] / 60)}
    onnx.helper.set_model_props(model, {"dice-companion": json.dumps(about)})
    onnx.save(model, out / f"{checkpoint.stem}.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for name in FORMS:
        if (args.run / f"{name}.pt").exists():
            export(args.run / f"{name}.pt", args.out)


if __name__ == "__main__":
    main()
