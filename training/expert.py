"""Trains all of the Skat expert's networks by self-play on one core, from nothing or from earlier weights.

python -m training.expert [--start FILE] [--rounds N] [--seed S] [--output FILE]
"""

import argparse
import time
from io import BytesIO
from pathlib import Path

import numpy as np

from engine.bots.skat.expert.network import LAYERS, NETWORK, Networks, load, rounded
from training.club import MODEL
from training.learning import EXAMPLE, Learner, untrained
from training.self_play import gather

ROUNDS, EXAMPLES_A_ROUND = 750, 60_000
REMEMBERED_ROUNDS, PASSES = 24, 2  # each example is learnt about twice, spread over so many rounds
SHARE_WITH_PLAY = 0.65
RATES, TEMPERATURES = (1.5e-3, 1.2e-4), (0.03, 0.012)  # at the start and at the end
LATER_RATES, LATER_TEMPERATURES = (3e-4, 4e-5), (0.012, 0.012)  # from earlier weights


def save(networks: Networks, file: Path) -> None:
    """In the form that `network.load` reads."""
    largest = np.abs(networks["rows"]).max(axis=2)
    used = np.nonzero(largest)
    scales = largest[used] / 63
    rows = np.rint(networks["rows"][used] / scales[:, None]).astype(np.int8)
    layers = {name: networks[name] for name in LAYERS}
    np.savez_compressed(file, used=np.array(used, np.int16), rows=rows, scales=scales, **layers)  # type: ignore[arg-type]


def train(start: Path | None, rounds: int, seed: int, output: Path) -> None:
    random = np.random.default_rng(seed)
    learner = Learner(load(BytesIO(start.read_bytes()), NETWORK) if start else untrained(random), random)
    rates, temperatures = (LATER_RATES, LATER_TEMPERATURES) if start else (RATES, TEMPERATURES)
    # A running mean of the weights plays better than any one of them.
    averaged = learner.networks.copy()
    replay_buffer = np.zeros((REMEMBERED_ROUNDS, EXAMPLES_A_ROUND), EXAMPLE)
    schedule = zip(np.geomspace(*rates, rounds), np.geomspace(*temperatures, rounds), strict=True)
    deals = 0
    for done, (rate, temperature) in enumerate(schedule):
        examples = replay_buffer[done % len(replay_buffer)]
        deals += gather(rounded(averaged), examples, SHARE_WITH_PLAY, int(random.integers(2**32)))
        known = replay_buffer[: done + 1].reshape(-1)
        learner.learn(known[random.integers(len(known), size=PASSES * EXAMPLES_A_ROUND)], rate, temperature)
        mean, latest = averaged.view(np.float32), learner.networks.view(np.float32)
        mean += max(0.05, 8 / (done + 8)) * (latest - mean)
        if (done + 1) % 50 == 0 or done + 1 == rounds:
            save(averaged, output)
            print(f"Round {done + 1}: {deals} deals, {time.process_time():.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=Path)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=MODEL.with_name("expert.npz"))
    train(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
