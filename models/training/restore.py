"""Loads an exported model back into a network that can be trained further."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from models.training.networks import Conv

ROW_SIZE = 0.08  # root mean square of a trained matrix's row, which Muon's steps are scaled for


def weights_of(model: Path) -> dict[str, NDArray[Any]]:
    """Returns a model's weights and biases by their names, as floats even if it has them in 8 bits."""
    stored = {one.name: to_array(one) for one in onnx.load(model).graph.initializer}
    for name in [name.removesuffix("_quantized") for name in stored if name.endswith("_quantized")]:
        steps = stored[f"{name}_quantized"]
        scale = stored[f"{name}_scale" if name.endswith("weight") else f"{name}_quantized_scale"]
        stored[name] = (steps.T * scale).T.astype(np.float32)
    return {name.removeprefix("reader."): weights for name, weights in stored.items()}


def _unfuse(conv: Conv, weight: Tensor, bias: Tensor, x: Tensor) -> None:
    rows = weight.permute(0, 2, 3, 1).flatten(1)
    scale = rows.square().mean(1).sqrt().clamp(min=1e-8) / ROW_SIZE
    conv.matrix.copy_(rows / scale[:, None])
    variance, mean = torch.var_mean(conv.convolve(x), (0, 2, 3))
    conv.norm.running_mean, conv.norm.running_var = mean, variance
    conv.norm.weight.copy_(scale * (variance + conv.norm.eps).sqrt())
    conv.norm.bias.copy_(bias + scale * mean)


def restore(network: nn.Module, model: Path, images: Tensor) -> None:
    """Loads the model's weights into the network.

    The export folded the batch norms away; `images` are samples to work them out again from.
    """
    stored = weights_of(model)

    def load(name: str, layer: Any, inputs: tuple[Tensor]) -> None:
        name += ".linear" * isinstance(layer, Conv)
        weight, bias = (torch.tensor(stored[f"{name}.{part}"]) for part in ("weight", "bias"))
        if isinstance(layer, Conv):
            _unfuse(layer, weight, bias, inputs[0])
        else:
            layer.weight.copy_(weight)
            layer.bias.copy_(bias)

    hooks = [
        layer.register_forward_pre_hook(partial(load, name))
        for name, layer in network.named_modules()
        if isinstance(layer, Conv | nn.Conv2d | nn.Linear)
    ]
    with torch.no_grad():
        network.eval()(images)
    for hook in hooks:
        hook.remove()
    network.train()
