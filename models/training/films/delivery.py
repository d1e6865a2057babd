"""How a camera delivers its frames: some are dropped, some are repeated, and it may stall."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from models.training.films.scene import Scene
from models.training.render.solids import Floats


class Stall(NamedTuple):
    start: float
    end: float
    silent: bool  # whether no frames come, rather than the last one again and again


@dataclass
class Delivery:
    """Frames are known by their numbers, which count at the scene's rate from 0."""

    scene: Scene
    stalls: list[Stall] = field(default_factory=list)

    @cached_property
    def _luck(self) -> Floats:
        return self.scene.random(12).random(10_007)

    def _luck_of(self, frame: int) -> float:
        """Returns a random number for a frame. It is 1 just after one that may have been lost."""
        exposure, losses = frame // self.scene.copies, self.scene.dropped + self.scene.repeated
        *before, own = self._luck.take(range(exposure - 2, exposure + 1), mode="wrap")
        return own if min(before) >= losses else 1.0

    def _stall_at(self, frame: int) -> Stall | None:
        time = frame / self.scene.rate
        return next((stall for stall in self.stalls if stall.start <= time < stall.end), None)

    def arrives(self, frame: int) -> bool:
        stall = self._stall_at(frame)
        return not stall.silent if stall else self._luck_of(frame) >= self.scene.dropped

    def is_new(self, frame: int) -> bool:
        """Returns whether a frame arrives with pixels of its own."""
        lost = self._luck_of(frame) < self.scene.dropped + self.scene.repeated
        return not (lost or frame % self.scene.copies or self._stall_at(frame))

    def source(self, frame: int) -> int:
        """Returns the frame whose pixels this one has: itself, unless it is a repeat."""
        while frame > 0 and not self.is_new(frame):
            frame -= 1
        return frame

    def moment_shown(self, time: float) -> float:
        """Returns the moment that the picture shows at that time, which is earlier in a repeat."""
        frame = int(time * self.scene.rate + 1e-6)
        source = self.source(frame)
        return time if source == frame else source / self.scene.rate
