"""One video's frames as other cameras might have caught them. Each take must give the same rolls."""

from collections.abc import Callable, Iterator, Sequence

import cv2
import numpy as np

from vision import images
from vision.crops import Pixels, shrink

Shots = Sequence[tuple[Pixels, float]]
Frames = Iterator[tuple[Pixels, float]]

STALL = 0.8  # seconds
SLOWER = 8  # times


def later(shots: Shots, skipped: int) -> Frames:
    return ((frame, time - shots[skipped][1]) for frame, time in shots[skipped:])


def hand_held(shots: Shots, sway: float = 1) -> Frames:
    for frame, time in shots:
        height, width = frame.shape[:2]
        warp = cv2.getRotationMatrix2D(
            (width / 2, height / 2), np.sin(time * 3.7) * 0.7 * sway, 1.04
        )
        warp[:, 2] += np.sin([time * 2.9, time * 4.3 + 1]) * min(width, height) * 0.012 * sway
        yield cv2.warpAffine(frame, warp, (width, height)), time


def poor(shots: Shots, side: int, light: float, quality: int) -> Frames:
    """Yields the frames at a long `side`, dimmed, noisy and compressed."""
    rng = np.random.default_rng(0)
    for frame, time in shots:
        scale = side / max(frame.shape)
        small = shrink(frame, *(round(length * scale) for length in frame.shape[1::-1]))
        noisy = small * np.float32(light) + rng.standard_normal(small.shape, np.float32) * 4
        yield images.load(images.jpeg(cv2.convertScaleAbs(noisy), quality)).pixels, time


def stalled(shots: Shots, at: int) -> Frames:
    """Yields the frames with one of them repeated for most of a second."""
    yield from shots[:at]
    yield from ((shots[at][0], shots[at][1] + wait) for wait in np.arange(0, STALL, 1 / 30))
    yield from ((frame, time + STALL) for frame, time in shots[at + 1 :])


def slowed(shots: Shots, copies: int) -> Frames:
    """Yields the frames in slow motion, with so many copies of each."""
    step = (shots[1][1] - shots[0][1]) / copies
    for frame, time in shots:
        yield from ((frame, (time + copy * step) * SLOWER) for copy in range(copies))


def turned(shots: Shots, at: int, quarters: int) -> Frames:
    """Yields the frames with the picture turned from one of them on, as a phone may turn it."""
    yield from shots[:at]
    yield from ((np.rot90(frame, quarters).copy(), time) for frame, time in shots[at:])


# Each is given the frames, and the index of one in which the first throw has come to rest.
TAKES: dict[str, Callable[[Shots, int], Frames]] = {
    "plain": lambda shots, _: iter(shots),
    "one frame later": lambda shots, _: later(shots, 1),
    "two frames later": lambda shots, _: later(shots, 2),
    "half the frames": lambda shots, _: iter(shots[::2]),
    "hand-held": lambda shots, _: hand_held(shots),
    "shaky": lambda shots, _: hand_held(shots, 4),
    "a third of the frames": lambda shots, _: iter(shots[::3]),
    "small": lambda shots, _: poor(shots, 640, 1, 40),
    "dim": lambda shots, _: poor(shots, 960, 0.35, 70),
    "ended at rest": lambda shots, rest: iter(shots[: rest + 7]),
    "stalled early": lambda shots, rest: stalled(shots, rest * 2 // 3),
    "stalled late": lambda shots, rest: stalled(shots, rest * 5 // 6),
    "slowed": lambda shots, _: slowed(shots, 1),
    "slowed, with repeats": lambda shots, _: slowed(shots, SLOWER),
    "turned over in flight": lambda shots, rest: turned(shots, rest * 3 // 4, 2),
    "turned over at rest": lambda shots, rest: turned(shots, min(rest + 6, len(shots) - 6), 2),
    "turned on its side": lambda shots, rest: turned(shots, rest * 3 // 4, 1),
}
