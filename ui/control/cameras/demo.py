"""The demos: rendered films, played through the real reader as if a camera saw them.

A game has a demo if `ui/demo` has a record with its id for a name. With a video of that name too, the
demo is that film of a whole game. Otherwise a clip is played for each throw that the game asks for.
"""

import random
from collections import deque
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from companion.core import record
from companion.core.game import Position
from companion.core.games import all_games
from vision.camera import Feed, Frame, frames
from vision.crops import Pixels

FOLDER = Path(__file__).parents[2] / "demo"
CLIPS = FOLDER / "throws"
RATE = 20
D10_OWNED = 5


def games_with_demos() -> list[str]:
    return [id for id in all_games() if (FOLDER / f"{id}.txt").exists()]


def film_of(game: str) -> Path:
    """Returns where the film of a whole game is, if its demo has one."""
    return FOLDER / f"{game}.mp4"


class DemoCamera:
    """Makes the frames of one game's demo."""

    def __init__(self, game: str, rng: random.Random) -> None:
        self.start: Position = record.read(FOLDER / f"{game}.txt").start
        self._film, self._rng = film_of(game), rng
        self.throws_on_request = not self._film.exists()
        self._queue = deque[Path]()
        self._last: Path | None = None

    def feed(self) -> Feed:
        return Feed("demo", self._frames) if self.throws_on_request else Feed(str(self._film))

    def throw(self, kind: str, dice: int) -> None:
        """Plays a clip of that many dice next, unless one is waiting to be played."""
        clips = sorted(CLIPS.glob(f"{kind}-{dice}-*.mp4"))
        if clips and not self._queue:
            self._last = self._rng.choice([clip for clip in clips if clip != self._last] or clips)
            self._queue.append(self._last)

    def _frames(self, source: str) -> Iterator[Frame]:
        for number, pixels in zip(count(), self._pictures()):
            yield Frame(pixels, number / RATE, recorded=True)

    def _pictures(self) -> Iterator[Pixels]:
        """Yields a still table, and each clip that is asked for after a moment of the bare table."""
        pixels = next(frames(str(min(CLIPS.glob("*.mp4"))))).pixels
        while True:
            yield pixels
            if self._queue:
                clip = [frame.pixels for frame in frames(str(self._queue.popleft()))]
                pixels = clip[-1]
                yield from clip[:1] * (RATE // 2) + clip
