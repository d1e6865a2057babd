"""Loads an exported model back into a network that can be trained further."""

from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from models.training.networks import Conv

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


def restore(network: nn.Module, model: Path, images: Tensor) -> None:
    """Loads the model's weights into the network. Outputs that it lacks start out blank.

    The export folded the batch norms away; `images` are samples to work them out again from.
    """
    layers = iter(_layers(model))

    def load(layer: Any, inputs: tuple[Tensor]) -> None:
        weight, bias = next(layers)
        if isinstance(layer, Conv):
            _unfuse(layer, weight, bias, inputs[0])
        elif isinstance(layer, nn.Linear):  # new kinds go before the last output, "lies flat"
            rows = [*range(len(weight) - 1), -1]
            layer.weight.zero_()[rows] = weight
            layer.bias.fill_(-3)[rows] = bias
        else:
            layer.weight.zero_()[: len(weight)] = weight
            layer.bias.zero_()[: len(bias)] = bias

    weighted = [m for m in network.modules() if isinstance(m, Conv | nn.Conv2d | nn.Linear)]
    hooks = [layer.register_forward_pre_hook(load) for layer in weighted]
    with torch.no_grad():
        network.eval()(images)
    for hook in hooks:
        hook.remove()
    network.train()
