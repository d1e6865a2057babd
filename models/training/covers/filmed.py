"""Samples for the cover network from rendered films, in which fingers really hold and turn dice."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.training.augment import recolour
from models.training.covers.samples import SIZE, Sample, finished
from models.training.films.catalogue import make_film
from models.training.films.film import Film
from models.training.films.hands import Cup
from models.training.render.surfaces import Picture
from vision.crops import shrink

WIDTH, HEIGHT = 224, 160  # of what is kept of a film, which is drawn at twice that
SCRIPTS = ("handling", "throws", "handling", "card", "throws", "handling", "game")
FIRST_SEED = 1000
EACH = 24  # samples from one film


def _frame(film: Film, time: float) -> Picture:
    return next(film.frames(time + 1e-6))[0]


def _new_dice(film: Film, time: float, earlier: Film, then: float) -> Picture:
    """Returns 255 on the dice that did not lie in the same place in the earlier picture."""
    mask = np.zeros(film.scene.size[::-1], np.uint8)
    for die in film.dice_at(time):
        now = film.dice[die.die].at(time)[0]
        before = earlier.dice[die.die].at(then)[0] if earlier.dice else None
        if not (before and before.look) or dist(now[:2], before[:2]) > 0.8:
            radius = round(film.scene.camera.zoom * 1.3)
            cv2.circle(mask, np.round(die.centre).astype(int).tolist(), radius, 255, -1)
    return mask


def _shots(rng: Generator, film: Film) -> Iterator[Picture]:
    """Yields a frame, a still picture and their three masks, one above the other, mostly of action."""
    cups = [track for track in film.hands if isinstance(track.at(track.times[2])[0].look, Cup)]
    moments = [*(change.time for change in film.changes), *(time + 0.7 for time, _ in film.notes)]
    times = rng.normal(rng.choice(moments, EACH) - 0.15, 0.35).clip(1, film.seconds - 0.5)
    for time in np.sort(times * film.scene.rate).round() / film.scene.rate:
        bare = replace(film, hands=film.hands[: bool(film.scene.tray_sway)])
        bare = replace(bare, dice=[]) if rng.random() < 0.15 else bare
        then = time - rng.integers(1, 8) / film.scene.rate
        masks = (
            film.cover_mask(time),
            replace(film, hands=cups, dice=[]).cover_mask(time),
            _new_dice(film, time, bare, then),
        )
        pictures = (_frame(film, time), _frame(bare, then), cv2.merge(masks))
        yield np.stack([shrink(picture, WIDTH, HEIGHT) for picture in pictures])


class FilmedSamples:
    """Crops samples from so many small films, which are drawn once and kept in `folder`."""

    def __init__(self, rng: Generator, folder: Path, films: int, hands: Path) -> None:
        self._rng, self._shots = rng, list[Picture]()
        for seed in range(FIRST_SEED, FIRST_SEED + films):
            if not (path := folder / f"film-{seed}.npy").exists():
                film = make_film(
                    SCRIPTS[seed % len(SCRIPTS)], seed, 2, seed % 5 > 0, hands,
                    size=(2 * WIDTH, 2 * HEIGHT), rate=12, dropped=0, repeated=0, stalls=0,
                )  # fmt: skip
                np.save(path, list(_shots(rng, film)))
            self._shots.extend(np.asarray(np.load(path, mmap_mode="r")))

    def draw(self) -> Sample:
        rng = self._rng
        side = rng.integers(100, HEIGHT + 1)
        left, top = rng.integers(WIDTH - side + 1), rng.integers(HEIGHT - side + 1)
        shot = self._shots[rng.integers(len(self._shots))][:, top : top + side, left : left + side]
        mirror, transposed = int(rng.integers(-1, 2)), rng.random() < 0.5
        pictures = (cv2.flip(cv2.resize(picture, SIZE), mirror) for picture in shot)
        frame, still, masks = (cv2.transpose(one) if transposed else one for one in pictures)
        if rng.random() < 0.15:  # a hand that moves slowly has faded into the still picture
            share = rng.uniform(0.1, 0.6)
            still = cv2.addWeighted(still, 1 - share, frame, share, 0)
        frame, still = np.split(recolour(rng, np.vstack([frame, still]), 0.3), 2)
        return finished(rng, frame, still, masks, rng.random() ** 4)
