"""The demo: rendered throws, played through the real reader as if a camera saw them."""

import random
from collections import deque
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from companion.game import Position
from companion.in_security.rules import InSecurity
from companion.intrusion.library import shipped_systems
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import Hacker
from vision.camera import Frame, frames
from vision.crops import Pixels

CLIPS = Path(__file__).with_name("throws")
RATE = 20
D10_OWNED = 5


def demo_start(game: str) -> Position:
    if game == InSecurity.GAME:
        return InSecurity.start(["Ada", "Bo", "Cy"])
    return Intrusion.start(shipped_systems()[1], [Hacker("Acid", 2 * D10_OWNED)])


class Projector:
    """A source of frames that shows an empty table, and a throw whenever it is asked for one."""

    def __init__(self, rng: random.Random | None = None) -> None:
        self._rng, self._queue = rng or random.Random(), deque[Path]()
        self.last: Path | None = None

    def throw(self, kind: str, dice: int) -> None:
        clips = sorted(CLIPS.glob(f"{kind}-{dice}-*.mp4"))
        if clips and not self._queue:
            self.last = self._rng.choice([clip for clip in clips if clip != self.last] or clips)
            self._queue.append(self.last)

    def __call__(self, source: str) -> Iterator[Frame]:
        for number, pixels in zip(count(), self._pictures()):
            yield Frame(pixels, number / RATE, recorded=True)

    def _pictures(self) -> Iterator[Pixels]:
        pixels = next(frames(str(CLIPS / "d6-1-0.mp4"))).pixels
        while True:
            yield pixels
            if self._queue:
                for frame in frames(str(self._queue.popleft())):
                    pixels = frame.pixels
                    yield pixels
