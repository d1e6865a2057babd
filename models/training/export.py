"""Writes a run's checkpoints as ONNX: `python -m models.training.export RUN OUT`."""

import argparse
import io
import json
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from models.training.networks import KINDS, VALUES, Conv, Detector, Reader
from vision.crops import CROP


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
    saved, reading = torch.load(checkpoint), checkpoint.stem == "reader"
    network: nn.Module = Reader() if reading else Detector()
    network.load_state_dict(saved["network"])
    fuse(network.eval())
    if isinstance(network, Reader):
        network = ReaderOutputs(network).eval()
    outputs = ["cells", "features", "whole"] if reading else ["planes"]
    free = {0: "dice"} if reading else {2: "rows", 3: "columns"}
    buffer, example = io.BytesIO(), torch.zeros((1, 3, CROP, CROP) if reading else (1, 3, 384, 640))
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network, (example,), buffer, input_names=["pixels"], output_names=outputs,  # type: ignore[arg-type]
            dynamic_axes={"pixels": free}, opset_version=13, dynamo=False,
        )  # fmt: skip
    model = onnx.load_from_string(buffer.getvalue())
    labels = {"kinds": KINDS, "values": VALUES} if reading else {}
    about = labels | {"steps": saved["steps"], "minutes": round(saved["seconds"] / 60)}
    onnx.helper.set_model_props(model, {"dice-companion": json.dumps(about)})
    onnx.save(model, out / f"{checkpoint.stem}.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for name in ("detector", "reader"):
        if (args.run / f"{name}.pt").exists():
            export(args.run / f"{name}.pt", args.out)


if __name__ == "__main__":
    main()
