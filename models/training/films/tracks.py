"""Where each die, hand and cup is at any time, as keyframes."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.training.films.scene import Scene
from models.training.films.sprites import Sprite
from models.training.render.solids import Floats


class Drawing(NamedTuple):
    """A thing's sprites, and the matrix that takes their pixels to the picture's."""

    body: Sprite
    shadow: Sprite
    axes: Floats
    blurred: bool = False  # whether the body has its motion blur already


class Look(ABC):
    """What a thing looks like."""

    @abstractmethod
    def drawing(self, scene: Scene, pose: "Pose") -> Drawing:
        """Returns what to draw at the pose's position."""

    def is_cover(self, pose: "Pose") -> bool:
        """Returns whether it belongs in a cover mask: a hand, a cup, or a thing that is held."""
        return True


class Pose(NamedTuple):
    """`z` is the height of a thing's underside. It is not drawn while `look` is None."""

    x: float
    y: float
    z: float = 0.0
    angle: float = 0.0
    phase: float = 0.0  # how far a hand is closed, or a die has tumbled
    look: Look | None = None

    @property
    def spot(self) -> Floats:
        return np.array([self.x, self.y])

    @property
    def point(self) -> Floats:
        return np.array([self.x, self.y, self.z])

    def moved_to(self, spot: Floats, z: float = 0.0) -> "Pose":
        return self._replace(x=float(spot[0]), y=float(spot[1]), z=z)


class Track:
    """The poses of one thing. It keeps each look until the next keyframe."""

    def __init__(self) -> None:
        self.times: list[float] = [-1.0]
        self._keys: list[tuple[Pose, bool]] = [(Pose(0, 0), False)]

    @property
    def last(self) -> Pose:
        return self._keys[-1][0]

    def glide(self, time: float, pose: Pose, eased: bool = True) -> None:
        """Moves from the last keyframe, to arrive at that time."""
        self.times.append(max(time, self.times[-1]))
        self._keys.append((pose, eased))

    def hold(self, time: float) -> None:
        """Stays where it is until that time."""
        self.glide(time, self.last)

    def jump(self, time: float, pose: Pose) -> None:
        """Stays where it is until that time, and then has this pose."""
        self.hold(time)
        self.glide(time, pose)

    def follow(self, time: float, poses: Sequence[Pose], rate: float) -> None:
        """Goes through poses from that time, at so many a second."""
        self.jump(time, poses[0])
        for index, pose in enumerate(poses[1:], 1):
            self.glide(time + index / rate, pose, eased=False)

    def at(self, time: float) -> tuple[Pose, bool]:
        """Returns the pose at that time, and whether the thing is still."""
        index = bisect_right(self.times, time)
        before = self._keys[index - 1][0]
        if index == len(self.times) or self._keys[index][0] == before:
            return before, True
        after, eased = self._keys[index]
        share = (time - self.times[index - 1]) / (self.times[index] - self.times[index - 1])
        if eased:
            share *= share * (3 - 2 * share)
        x, y, z, angle, phase = (
            a + (b - a) * share for a, b in zip(before[:5], after[:5], strict=True)
        )
        return Pose(x, y, z, angle, phase, before.look), False


def direction(angle: float | Floats) -> Floats:
    return np.array([np.cos(angle), np.sin(angle)])
