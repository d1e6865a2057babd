"""Collects examples from rendered films into a folder, and fits `changes.npz` on all that it has.

Films that the folder has already are not watched again. Every fifth is kept for measuring.
"""

import argparse
import json
from itertools import product
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from models.training.changes.examples import THROWN, UNCHANGED, Take, examples_of
from models.training.films.catalogue import SCRIPTS, make_film
from models.training.films.film import Film
from models.training.films.scene import SIZES
from vision.read import Reader
from vision.settled import SURELY
from vision.tracking.changes import class_chances
from vision.tracking.features import Features

TURNS, LONGEST = 5, 24  # and seconds: many short films show more kinds of table than a few long
RATES = (12, 10, 15, 12)  # frames a second, since the tracker would pass over any more
ROUND: tuple[tuple[str, dict[str, bool]], ...] = (
    *((script, {}) for script in (*SCRIPTS, "throws", "throws", "handling")),
    ("throws", {"edited": True}),
    ("handling", {"panning": True}),
    ("handling", {"fingerless": True}),
    ("throws", {"fingerless": True}),
    ("throws", {"shaky": True}),
    ("throws", {"shaky": True}),
    ("handling", {"shaky": True}),
)
NETWORKS, HIDDEN = 5, 16
STEPS = 4000
NOISE = 0.09  # added to every feature, so that no fine distinction of the renders is relied on
UNFITTED = ("seconds unseen", "time")  # for the rules alone, and to find an example in its film
FOR_THROW = (
    "free length", "free tumbles", "length since held", "steps since held", "under a cup",
    "share of cup", "beside a cup", "in flight", "share in flight", "score", "far length",
    "far tumbles", "far length in a calm picture",
)  # fmt: skip
AGAINST_THROW = (
    "same value", "like that die", "there at the last report", "blurred there at the last report",
    "free slides", "picture changed",
)  # fmt: skip
"""Features that can only raise, and only lower, the chance of a throw: also on unfamiliar footage."""

Floats = NDArray[Any]


def film_of(seed: int, number: int, hands: Path | None) -> Film:
    """Returns one film of a round. Two rounds in three are hard."""
    own, size = seed * (len(ROUND) + 2) + number, SIZES[(seed + number) % 3]
    rate = RATES[(seed // 3 + number) % len(RATES)]
    return make_film(ROUND[number][0], own, TURNS, seed % 3 > 0, hands, size=size, rate=rate)


def collect(folder: Path, seeds: range, hands: Path | None) -> None:
    reader = Reader()
    for seed, (number, (script, how)) in product(seeds, enumerate(ROUND)):
        if not (path := folder / f"{seed}-{number}-{script}.json").exists():
            film = film_of(seed, number, hands)
            film.seconds = min(film.seconds, LONGEST)
            path.write_text(json.dumps(examples_of(reader, Take(film, **how))), "utf-8")


def fit(names: list[str], inputs: Floats, labels: Floats) -> dict[str, Floats]:
    """Returns the weights of networks of one hidden layer, as `class_chances` takes them.

    A die that is thrown alone counts twice, since no other die will make up for a mistake about it.
    """
    torch.manual_seed(0)
    lone = (labels == THROWN) & (inputs[:, names.index("companions")] == 0)
    inputs, labels = np.r_[inputs, inputs[lone]], np.r_[labels, labels[lone]]
    x, y = torch.tensor(inputs, dtype=torch.float32), torch.tensor(labels)
    shapes = {"w1": (len(names), HIDDEN), "b1": (1, HIDDEN), "w2": (HIDDEN, 1), "b2": (1, 1)}
    weights = {n: (torch.randn(2, NETWORKS, *s) * 0.1).requires_grad_() for n, s in shapes.items()}
    w1, b1, w2, b2 = weights.values()
    own_names = [name.removeprefix("companions: ") for name in names]
    signs = torch.tensor([[(name in FOR_THROW) - (name in AGAINST_THROW)] for name in own_names])
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.1)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = 0.02 * (1 - step / STEPS)
        chosen = torch.randint(len(x), (NETWORKS, 256))
        noisy = x[chosen] + torch.randn(NETWORKS, 256, len(names)) * NOISE
        thrown, unchanged = (torch.tanh(noisy @ w1 + b1) @ w2 + b2)[..., 0]
        was_thrown, was_unchanged = ((y[chosen] == label).float() for label in (THROWN, UNCHANGED))
        loss = functional.binary_cross_entropy_with_logits
        (loss(thrown, was_thrown) + loss(unchanged, was_unchanged, 1 - was_thrown)).backward()
        optimiser.step()
        optimiser.zero_grad()
        with torch.no_grad():
            w1[0] *= w1[0] * signs >= 0
            w2[0].clamp_(min=0)
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _table(films: list[list[tuple[Features, int]]], names: list[str]) -> tuple[Floats, Floats]:
    examples = [example for film in films for example in film]
    rows = [[features[name] for name in names] for features, _ in examples]
    return np.array(rows), np.array([label for _, label in examples])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.changes", description=__doc__)
    parser.add_argument("run", type=Path, help="the folder for examples and the result")
    parser.add_argument("--rounds", type=int, default=10, help=f"of {len(ROUND)} films each")
    parser.add_argument("--hands", type=Path, help="cut-outs of real hands")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    options.run.mkdir(parents=True, exist_ok=True)
    collect(options.run, range(options.rounds), options.hands)
    films = [json.loads(path.read_text("utf-8")) for path in sorted(options.run.glob("*.json"))]
    names = [name for name in next(filter(None, films))[0][0] if name not in UNFITTED]
    trial = fit(names, *_table([film for at, film in enumerate(films) if at % 5], names))
    inputs, labels = _table(films[::5], names)
    thrown = class_chances(trial, inputs)[:, THROWN]
    wrong = np.where(labels == THROWN, 1 - thrown, thrown)
    print(
        f"Of {len(labels)} examples left out, {(wrong > 0.5).sum()} were wrong about a throw, "
        f"{(wrong > SURELY).sum()} surely so, and {(abs(wrong - 0.5) < SURELY - 0.5).sum()} unclear."
    )
    stored: dict[str, Any] = {"features": names} | fit(names, *_table(films, names))
    np.savez(options.run / "changes.npz", **stored)


if __name__ == "__main__":
    main()
