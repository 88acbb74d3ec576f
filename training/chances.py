"""Fits the adviser's chances to what the experts win.

python -m training.chances [--hands N] [--seed S]
"""

import argparse
import json
from collections.abc import Sequence

import numpy as np

from benchmarks.chances import LAYOUTS, Trial, any_trial, outcome
from engine.coach.skat.chances import signs
from training.club import MODEL

HANDS = 700
# Few hands set the networks and the solver far apart. They teach the most, so they are played more often.
_FAR_APART, _TIMES_IF_SO = 0.28, 5
# The fit is pulled toward the middle between the networks and the solver, as hard as by some twenty games.
_MIDDLE, _PULL = {"played": 1.0, "helped": -0.5, "always": 0.0}, 4 / LAYOUTS

Example = tuple[dict[str, float], float]  # the signs of a hand, and the share of its games that were won


def examples(trial: Trial) -> list[Example]:
    hand, times = outcome(trial), 1
    if hand.shares[0] - hand.shares[1] > _FAR_APART:
        hand, times = outcome(trial, _TIMES_IF_SO * LAYOUTS), _TIMES_IF_SO
    return [(signs(*hand.shares), hand.won - hand.luck)] * times


def fit(games: Sequence[Example]) -> dict[str, float]:
    """Logistic regression by Newton's method."""
    names = list(games[0][0])
    inputs, wins = (
        np.array([[*found.values()] for found, _ in games]),
        np.array([won for _, won in games]),
    )
    weights = start = np.array([_MIDDLE[name] for name in names])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + _PULL * np.eye(len(names))
        weights = weights + np.linalg.solve(
            curvature, inputs.T @ (wins - chances) + _PULL * (start - weights)
        )
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=HANDS)
    parser.add_argument("--seed", default="training")
    options = parser.parse_args()
    hands = (any_trial(options.seed, number) for number in range(options.hands))
    weights = fit([example for trial in hands for example in examples(trial)])
    MODEL.with_name("chances.json").write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
