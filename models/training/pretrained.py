"""Starts the numeral network's first layers from those of a ResNet-18 that was trained on ImageNet."""

import torch
from huggingface_hub import hf_hub_download  # type: ignore[import-not-found]
from safetensors.torch import load_file  # type: ignore[import-not-found]

from models.training.networks import Numerals
from models.training.restore import ROW_SIZE

MODEL = "timm/resnet18.a1_in1k"


@torch.no_grad()
def load_resnet(network: Numerals) -> None:
    """Downloads the weights and copies them in. The batch norms undo the change of their scale."""
    weights = load_file(hf_hub_download(MODEL, "model.safetensors"))
    layers = {
        "conv1": network.stem,
        "layer1.0.conv1": network.block.first,
        "layer1.0.conv2": network.block.second,
    }
    for name, conv in layers.items():
        rows, norm = weights[f"{name}.weight"].permute(0, 2, 3, 1).flatten(1), conv.norm
        conv.matrix.copy_(rows / rows.square().mean(1, True).sqrt().clamp(min=1e-8) * ROW_SIZE)
        norm.weight.copy_(weights[f"{name.replace('conv', 'bn')}.weight"])
        norm.bias.copy_(weights[f"{name.replace('conv', 'bn')}.bias"])
