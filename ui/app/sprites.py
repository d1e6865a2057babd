"""Keeps Kivy's drawing instructions for a tree of nodes, and changes only what has changed."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from kivy.animation import Animation
from kivy.event import EventDispatcher
from kivy.graphics import (
    Canvas,
    Color,
    InstructionGroup,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    Scale,
    StencilPop,
    StencilPush,
    StencilUnUse,
    StencilUse,
    Translate,
)
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from ui.app.painting import paint
from ui.view.blocks import Motion
from ui.view.drawing.scene import Node

EASINGS = {"in": "in_quad", "out": "out_quad", "back": "out_back", "elastic": "out_elastic"}
GLIDE = 0.18  # seconds


class SceneLook:
    """What all sprites of one scene share."""

    def __init__(self, k: float, still: bool, places: dict[str, tuple[float, float]]) -> None:
        self.k, self.still = k, still  # pixels a point, and whether motion is off
        self.places = places  # the middle of each keyed node, in this scene or else the last


class Sprite(EventDispatcher):
    """One node on the canvas. `away` goes from 0 at its own place to 1 at the pose of its motion."""

    away = NumericProperty(0)
    scroll = NumericProperty(0)
    pressed = BooleanProperty(False)
    carried = ObjectProperty((0, 0))  # how far a finger has dragged it

    def __init__(self) -> None:
        super().__init__()
        self.node = Node(0, 0, 0, 0)
        self.children: dict[object, Sprite] = {}
        self.picture: Any = None
        self.canvas, self._own, self._inner = Canvas(), InstructionGroup(), InstructionGroup()
        self._place, self._turn, self._scale = Translate(), Rotate(), Scale(1, 1, 1)
        self._scrolled, self._before, self._after = (
            Translate(),
            InstructionGroup(),
            InstructionGroup(),
        )
        parts = (self._place, self._turn, self._scale, self._own, self._before, self._scrolled)
        for part in (PushMatrix(), *parts, self._inner, PopMatrix(), self._after):
            self.canvas.add(part)
        self._motion, self._k = Motion(), 0.0
        self._painted: object = None
        for name in ("away", "scroll", "pressed", "carried"):
            self.fbind(name, self._pose)

    def show(self, node: Node, look: SceneLook) -> None:
        old, new, self.node = self.node, not self._k, node
        rescaled, self._k = self._k != look.k, look.k
        if old == node and not rescaled:
            return
        painted = (
            node.width,
            node.height,
            node.fill,
            node.glow,
            node.edge,
            node.radius,
            node.content,
        )
        if (painted, bool(node.extent), look.k) != self._painted:
            self._painted = painted, bool(node.extent), look.k
            self._paint()
        self.scroll_to(self.scroll)
        if node.enter and (new or node.enter != old.enter) and not look.still:
            self._move(node.enter, look, 1, 0)
        elif node.key and not (rescaled or look.still) and (old.x, old.y) != (node.x, node.y):
            self._move(
                Motion(old.x - node.x, old.y - node.y, opacity=node.opacity, seconds=GLIDE),
                look,
                1,
                0,
            )
        self._pose()
        self._show_children(look)

    def placed(self, x: float = 0, y: float = 0) -> "Iterator[tuple[Sprite, float, float]]":
        """Yields this sprite and all within reach inside it, each with its place on the screen."""
        if not self.node.inert:
            x, y = x + self.node.x, y + self.node.y
            yield self, x, y
            for child in self.children.values():
                yield from child.placed(x, y - self.scroll)

    def under(self, x: float, y: float) -> "list[Sprite]":
        """Returns the sprites at a point of the parent, from the foremost to this one."""
        node = self.node
        x, y = x - node.x, y - node.y
        if node.inert or not node.opacity or not (0 <= x <= node.width and 0 <= y <= node.height):
            return []
        found: list[Sprite] = []
        for child in reversed(self.children.values()):
            found += child.under(x, y + self.scroll)
            if any(one.node.role in ("dialog", "alert") for one in found):  # no touch goes through
                break
        return [*found, self]

    def scroll_to(self, scroll: float, seconds: float = 0) -> None:
        scroll = max(0, min(scroll, self.node.extent - self.node.height))
        if seconds:
            Animation(scroll=scroll, d=seconds, t="out_quad").start(self)
        else:
            self.scroll = scroll

    def reveal(self, sprite: "Sprite") -> None:
        """Scrolls whatever must be scrolled within this sprite, for another to be seen."""
        for outer, _, top in self.placed():
            inside = outer.placed(0, top - outer.node.y) if outer.node.extent else ()
            for y in (y - top for one, _, y in inside if one is sprite):
                below = y + sprite.node.height - outer.node.height
                outer.scroll_to(outer.scroll + min(y, max(0, below)))

    def _paint(self) -> None:
        group, self.picture = paint(self.node, self._k)
        for part in (self._own, self._before, self._after):
            part.clear()
        self._own.add(group)
        if self.node.extent:
            size = self.node.width * self._k, self.node.height * self._k
            for part in (StencilPush(), Rectangle(size=size), StencilUse()):
                self._before.add(part)
            self._clip, self._thumb = (
                Rectangle(size=size),
                Rectangle(),
            )  # the thumb shows where it is
            for part in (
                StencilUnUse(),
                self._clip,
                StencilPop(),
                Color(1, 1, 1, 0.25),
                self._thumb,
            ):
                self._after.add(part)

    def _show_children(self, look: SceneLook) -> None:
        unkeyed, old = count(), self.children
        nodes = {node.key or next(unkeyed): node for node in self.node.children}
        self.children = {key: old.get(key) or Sprite() for key in nodes}
        if list(old) != list(nodes):
            for key, sprite in old.items():
                self._inner.remove(sprite.canvas)
                if key not in nodes and sprite.node.leave and not look.still:
                    self._see_off(sprite, look)
            for sprite in self.children.values():
                self._inner.add(sprite.canvas)
        for key, node in nodes.items():
            self.children[key].show(node, look)

    def _see_off(self, sprite: "Sprite", look: SceneLook) -> None:
        assert sprite.node.leave
        self._inner.add(sprite.canvas)
        leaving = sprite._move(sprite.node.leave, look, 0, 1)
        leaving.bind(on_complete=lambda *_: self._inner.remove(sprite.canvas))

    def _move(self, motion: Motion, look: SceneLook, start: float, end: float) -> Any:
        origin, own = look.places.get(motion.origin), look.places.get(self.node.key)
        x, y = (origin[0] - own[0], origin[1] - own[1]) if origin and own else (0, 0)
        self._motion = Motion(motion.x + x, motion.y + y, motion.scale, motion.turn, motion.opacity)
        Animation.cancel_all(self, "away")
        self.away = start
        moving = Animation(away=end, d=motion.seconds, t=EASINGS[motion.ease])
        moving = Animation(away=start, d=motion.delay) + moving if motion.delay else moving
        moving.start(self)
        return moving

    def _pose(self, *_: Any) -> None:
        node, motion, away, k = self.node, self._motion, self.away, self._k
        x, y = (
            node.x + motion.x * away + self.carried[0],
            node.y + motion.y * away + self.carried[1],
        )
        self._place.xy = round(x * k), round(y * k)
        self._turn.origin = self._scale.origin = node.width * k / 2, node.height * k / 2
        self._turn.angle = node.turn + motion.turn * away
        self._scale.x = self._scale.y = 1 + (motion.scale - 1) * away
        self._scrolled.y = -round(self.scroll * k)
        opacity = node.opacity + (motion.opacity - node.opacity) * away
        self.canvas.opacity = max(0, min(1, opacity)) * (0.7 if self.pressed else 1)
        if node.extent:
            self._clip.pos = self._place.xy
            share = node.height / node.extent
            self._thumb.pos = (x + node.width + 3) * k, (y + self.scroll * share) * k
            self._thumb.size = 3 * k, node.height * share * k
