"""Trains the network that reads handwriting, on one core. It needs the `train` extra.

python -m training.photos.network [--after FILE] [--steps N] [--seed S] [--data FOLDER] [--output FILE]

The first stage begins with nothing. The second goes on `--after` its weights, deeper and on harder lessons.
"""

import argparse
import time
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from photos.reading.network import SIGNS, STEP, WEIGHTS
from training.photos.layers import deepened, save, untrained
from training.photos.patches import Example, HarderPatches, Patches
from training.photos.writers import DATA

REMEMBERED = 3000
MATRIX_RATE, OTHER_RATE, DECAY = 0.012, 0.004, 0.03


class Stage(NamedTuple):
    lessons: type[Patches]
    steps: int
    batch: int
    pace: float  # as a share of the rates


FIRST, SECOND = Stage(Patches, 11_000, 12, 1), Stage(HarderPatches, 3500, 24, 0.55)


def _seen(batch: list[Example]) -> Any:
    return torch.from_numpy(np.stack([each.seen for each in batch])).float().permute(0, 3, 1, 2)


def loss_of(network: Any, batch: list[Example]) -> Any:
    """Each cell's text must come out of the steps between its own edges, wherever its ink lies."""
    odds = network(_seen(batch))[:, :, 0].permute(0, 2, 1).log_softmax(2)
    spans = [(at, a // STEP, b // STEP) for at, each in enumerate(batch) for a, b in pairwise(each.edges)]
    line, first, last = torch.tensor(spans).T
    steps = (first + torch.arange(int((last - first).max()))[:, None]).clamp(max=odds.shape[1] - 1)
    texts = [text for each in batch for text in each.texts]
    signs = torch.tensor([SIGNS.index(sign) for text in texts for sign in text], dtype=torch.long)
    lengths = torch.tensor([len(text) for text in texts])
    cells = odds[line, steps]
    return nn.functional.ctc_loss(cells, signs, last - first, lengths, reduction="none", zero_infinity=True)


def _orthogonal(update: Any) -> Any:
    """The Newton-Schulz steps of the Muon optimiser, which needs far fewer examples here than Adam."""
    matrix = update.flatten(1).bfloat16()
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix.float().reshape(update.shape)


def train(after: Path | None, steps: int | None, seed: int, data: Path, output: Path) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    random, stage = np.random.default_rng(seed), SECOND if after else FIRST
    steps, patches = steps or stage.steps, stage.lessons(data, random)
    known = [example for _ in range(20) for example in patches.examples()]
    network = deepened(after, _seen(known)) if after else untrained()
    momenta = {
        network[at].weight: torch.zeros_like(network[at].weight) for at in range(3, len(network) - 1, 3)
    }
    adam = torch.optim.Adam([each for each in network.parameters() if each not in momenta], betas=(0.9, 0.98))
    recent = []
    for step in range(steps):
        known = known[-REMEMBERED:] + patches.examples()
        losses = loss_of(network, [known[at] for at in random.integers(len(known), size=stage.batch)])
        network.zero_grad()
        losses.mean().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        pace = stage.pace * min((step + 1) / 40, 1, 1.25 * (1 - step / steps) + 0.005)
        adam.param_groups[0]["lr"] = OTHER_RATE * pace
        adam.step()
        with torch.no_grad():
            for weights, momentum in momenta.items():
                momentum.lerp_(weights.grad, 0.08)
                update = _orthogonal(weights.grad.lerp(momentum, 0.92)) + DECAY * weights
                weights.sub_(update, alpha=MATRIX_RATE * pace)
        recent.append(losses.detach().numpy())
        if (step + 1) % 250 == 0 or step + 1 == steps:
            save(network, output)
            loss, recent = np.concatenate(recent), []
            summary = f"loss {loss.mean():.3f} a cell, {(loss < np.log(2)).mean():.1%} right"
            print(f"Step {step + 1}: {summary}, {time.process_time():.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--after", type=Path)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    train(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
