"""Loads an exported model back into a network that can be trained further."""

from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from models.training.networks import VALUES, Conv, Reader
from vision import runtime

ROW_SIZE = 0.08  # root mean square of a trained matrix's row, which Muon's steps are scaled for


def _layers(model: Path) -> list[tuple[Tensor, Tensor]]:
    """Returns each layer's weight and bias, in the order in which they run."""
    graph = onnx.load(model).graph
    stored = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    layers = [node for node in graph.node if node.op_type in ("Conv", "Gemm")]
    return [(stored[node.input[1]], stored[node.input[2]]) for node in layers]


def _unfuse(conv: Conv, weight: Tensor, bias: Tensor, x: Tensor) -> None:
    rows = weight.permute(0, 2, 3, 1).flatten(1)
    scale = rows.square().mean(1).sqrt().clamp(min=1e-8) / ROW_SIZE
    conv.matrix.copy_(rows / scale[:, None])
    variance, mean = torch.var_mean(conv.convolve(x), (0, 2, 3))
    conv.norm.running_mean, conv.norm.running_var = mean, variance
    conv.norm.weight.copy_(scale * (variance + conv.norm.eps).sqrt())
    conv.norm.bias.copy_(bias + scale * mean)


def _cell_rows(model: Path) -> list[int]:
    """Returns, for each output of the reader's cells, the model's row to start it from."""
    known = runtime.metadata(model.read_bytes())["values"]
    return [0, *(1 + known.index(mark if mark in known else "larger") for mark in VALUES), -2, -1]


def restore(network: nn.Module, model: Path, images: Tensor) -> None:
    """Loads the model's weights into the network. Marks that it lacks start as "larger".

    The export folded the batch norms away; `images` are samples to work them out again from.
    """
    layers = iter(_layers(model))

    def load(layer: Any, inputs: tuple[Tensor]) -> None:
        weight, bias = next(layers)
        if isinstance(layer, Conv):
            _unfuse(layer, weight, bias, inputs[0])
        else:
            cells = isinstance(network, Reader) and layer is network.cells
            rows = _cell_rows(model) if cells else slice(None)
            layer.weight.copy_(weight[rows])
            layer.bias.copy_(bias[rows])

    weighted = [m for m in network.modules() if isinstance(m, Conv | nn.Conv2d | nn.Linear)]
    hooks = [layer.register_forward_pre_hook(load) for layer in weighted]
    with torch.no_grad():
        network.eval()(images)
    for hook in hooks:
        hook.remove()
    network.train()
