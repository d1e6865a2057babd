"""Follows one finger from touch to lift: it taps, scrolls, drags across a picture, or carries dice."""

import math
from collections.abc import Callable
from dataclasses import replace

from kivy.animation import Animation

from ui.app.sprites import Sprite
from ui.commands import Stamp
from ui.view.drawing.scene import Control, Tap

Point = tuple[float, float]
SLOP = 10  # points that a finger may move, and still tap
COASTING = 0.25  # seconds of a flick's speed for which a list rolls on


class Stroke:
    """One finger on the scene. Points are the scene's.

    It acts on the control that it came down on, with the stamp of that moment, so a game that moves
    on under the finger refuses it.
    """

    def __init__(
        self,
        root: Sprite,
        point: Point,
        stamp: Stamp | None,
        perform: Callable[[Tap, Stamp | None], object],
    ) -> None:
        self._root, self._start, self._last = root, point, point
        self._stamp, self._perform = stamp, perform
        under = root.under(*point)
        self._held = next((one for one in under if one.node.control), None)
        self._control = (self._held and self._held.node.control) or Control()
        self._scrolled = next((one for one in under if one.node.extent), None)
        self._box = next(((x, y, s.node) for s, x, y in root.placed() if s is self._held), None)
        self.moved, self._speed = False, 0.0
        if self._scrolled:
            Animation.cancel_all(self._scrolled, "scroll")
        if self._held and self._control.tap and self._held.node.role != "backdrop":
            self._held.pressed = True

    def move(self, point: Point, seconds: float) -> None:
        """Goes to a point, which took so long to reach from the last."""
        self.moved |= math.dist(point, self._start) > SLOP
        if self._control.drag:
            self._drag(point, lifted=False)
        elif self.moved and self._held and self._control.drops:
            self._held.carried = point[0] - self._start[0], point[1] - self._start[1]
        elif self.moved and self._scrolled:
            self._scrolled.scroll_to(self._scrolled.scroll + self._last[1] - point[1])
            self._speed = (self._last[1] - point[1]) / max(seconds, 0.005)
        if self.moved and self._held and not self._control.drops:
            self._held.pressed = False
        self._last = point

    def lift(self, point: Point, doubled: bool = False) -> None:
        """Ends the stroke. The second half of a `doubled` tap counts only where that is meant."""
        if self._held:
            self._held.pressed, self._held.carried = False, (0, 0)
        drops = dict(self._control.drops)
        keys = [one.node.key for one in self._root.under(*point) if one.node.key in drops]
        if self._control.drag:
            self._drag(point, lifted=True)
        elif self.moved and keys:
            self._perform(drops[keys[0]], self._stamp)
        elif self.moved and self._scrolled:
            self._scrolled.scroll_to(self._scrolled.scroll + self._speed * COASTING, 2 * COASTING)
        elif not self.moved and self._control.tap and (self._control.repeats or not doubled):
            self._perform(self._control.tap, self._stamp)

    def _drag(self, point: Point, lifted: bool) -> None:
        assert self._control.drag
        assert self._box
        left, top, node = self._box
        ends = (((x - left) / node.width, (y - top) / node.height) for x, y in (self._start, point))
        path = tuple(min(1.0, max(0.0, fraction)) for end in ends for fraction in end)
        self._perform(replace(self._control.drag, path=path, lifted=lifted), self._stamp)
