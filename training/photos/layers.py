"""The reader's network in PyTorch, and its way to and from the file that the reader loads."""

from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from photos.reading.network import LAYERS, Layer

_ADDED = 2  # the last hidden layers, which the first stage does without
_TRAINED_NORM = 1.7  # about that of a channel's weights in the first stage, which its rates are made for


class _InHalves(torch.autograd.Function):  # type: ignore[misc]
    """A convolution in bfloat16. On an ARM processor, PyTorch's own takes nearly twice as long to train."""

    @staticmethod
    def forward(context: Any, seen: Any, weights: Any, layer: Layer) -> Any:
        context.kept = seen, weights, _ = seen.bfloat16(), weights.bfloat16(), layer
        return torch.conv2d(seen, weights, None, layer.stride, layer.padding).float()

    @staticmethod
    def backward(context: Any, *slopes: Any) -> Any:
        seen, weights, (channels, kernel, (down, along), (high, wide)) = context.kept
        padded = nn.functional.pad(seen.permute(0, 2, 3, 1), (0, 0, wide, wide, high, high))
        windows = padded.unfold(1, kernel[0], down).unfold(2, kernel[1], along).permute(0, 1, 2, 4, 5, 3)
        slope = slopes[0].permute(0, 2, 3, 1).reshape(-1, channels).bfloat16()
        of_weights = (slope.T @ windows.reshape(len(slope), -1)).view(channels, *kernel, -1)
        of_seen = None
        if context.needs_input_grad[0]:
            of_windows = (slope @ weights.permute(0, 2, 3, 1).flatten(1)).view(windows.shape).float()
            summed, (rows, steps) = torch.zeros(padded.shape), windows.shape[1:3]
            for y, x in product(*map(range, kernel)):
                summed[:, y::down, x::along][:, :rows, :steps].add_(of_windows[:, :, :, y, x])
            of_seen = summed[:, high : high + seen.shape[2], wide : wide + seen.shape[3]].permute(0, 3, 1, 2)
        return of_seen, of_weights.permute(0, 3, 1, 2).float(), None


class _QuickConvolution(nn.Conv2d):  # type: ignore[misc]
    def forward(self, seen: Any) -> Any:
        layer = (self.out_channels, self.kernel_size, self.stride, self.padding)
        return _InHalves.apply(seen, self.weight, Layer._make(layer))


def _stacked(hidden: tuple[Layer, ...], convolution: type[nn.Conv2d]) -> Any:
    parts, channels = [], 2
    for layer in hidden:
        parts += [convolution(channels, *layer, bias=False), nn.BatchNorm2d(layer.channels, momentum=0.03)]
        parts.append(nn.ReLU(inplace=True))
        channels = layer.channels
    return nn.Sequential(*parts, nn.Conv2d(channels, *LAYERS[-1])).to(memory_format=torch.channels_last)


def untrained() -> Any:
    return _stacked(LAYERS[: -1 - _ADDED], nn.Conv2d)


def deepened(file: Path, seen: Any) -> Any:
    """The first stage's network with all layers. The added ones begin by passing on what they get.

    `seen` are some lessons, from which the normalisations are set so that they change nothing.
    """
    network = _stacked(LAYERS[:-1], _QuickConvolution)
    with np.load(file) as stored:
        known = [(stored[f"weights_{at}"], stored[f"bias_{at}"]) for at in range(len(LAYERS) - _ADDED)]
    width = LAYERS[-2].channels
    known[-1:-1] = [(np.eye(3 * width, width, -width), np.zeros(width))] * _ADDED
    with torch.no_grad():
        for at, (layer, pair) in enumerate(zip(LAYERS, known, strict=True)):
            (weights, bias), convolution = (torch.tensor(each).float() for each in pair), network[3 * at]
            convolution.weight.copy_(weights.view(*layer.kernel, -1, layer.channels).permute(3, 2, 0, 1))
            if convolution.bias is not None:
                convolution.bias.copy_(bias)
                break
            summed, norm = convolution(seen), network[3 * at + 1]
            norm.weight.copy_(summed.std((0, 2, 3)))
            norm.bias.copy_(summed.mean((0, 2, 3)) + bias)
            convolution.weight.mul_((_TRAINED_NORM / weights.norm(dim=0).clamp(1e-6))[:, None, None, None])
            seen = (summed + bias[:, None, None]).relu()
    return network


def save(network: Any, file: Path) -> None:
    """In the form that `photos.reading.network` reads, with each normalisation folded into its layer."""
    stored = {}
    for at in range(len(network) // 3 + 1):
        weights, bias = network[3 * at].weight, network[3 * at].bias
        if bias is None:
            norm = network[3 * at + 1]
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            weights, bias = weights * scale[:, None, None, None], norm.bias - norm.running_mean * scale
        stored[f"weights_{at}"] = weights.detach().permute(2, 3, 1, 0).flatten(0, 2).half().numpy()
        stored[f"bias_{at}"] = bias.detach().numpy()
    np.savez_compressed(file, **stored)
