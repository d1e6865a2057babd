"""A film: its frames, drawn one at a time from the tracks, and the truth about them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from math import ceil, dist
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.core.game import Event, Position
from models.training.films import tray
from models.training.films.delivery import Delivery, Stall
from models.training.films.dice import DieLook
from models.training.films.disturbances import Disturbances, View, lighted
from models.training.films.scene import Scene
from models.training.films.sprites import expose
from models.training.films.tracks import Pose, Track
from models.training.render.solids import Floats
from models.training.render.surfaces import Picture

SHORTEST_REST = 1 / 3  # seconds for which a roll is always in plain view
NEAR = 7.0  # within this length, one die or its shadow may overlap another


class TrueRoll(NamedTuple):
    time: float  # when its last die came to rest
    values: tuple[int, ...]  # sorted
    spots: tuple[Floats, ...]
    style: str  # how it was thrown
    late: bool = False  # whether it is a die that completes the roll before it


class TrueChange(NamedTuple):
    time: float
    die: int
    change: str  # thrown, placed, taken, turned or moved
    value: int
    place: tuple[float, float]  # as fractions of the picture, before any bump


class TrueDie(NamedTuple):
    die: int  # as in TrueChange
    centre: tuple[float, float]  # in the frame's pixels
    value: int  # of the face that points most nearly up
    at_rest: bool


class TrueEvent(NamedTuple):
    time: float  # when the table shows it
    event: Event


@dataclass(eq=False)
class Film:
    """A script fills in the tracks and the truth. `frames` then draws them."""

    scene: Scene
    table_top: Picture
    seconds: float = 0.0
    dice: list[Track] = field(default_factory=list)
    hands: list[Track] = field(default_factory=list)  # and cups
    disturbances: Disturbances = field(default_factory=Disturbances)
    area: tuple[float, float, float, float] | None = None  # the rolling area, if one is marked
    rolls: list[TrueRoll] = field(default_factory=list)
    changes: list[TrueChange] = field(default_factory=list)
    start: Position | None = None  # of the game that is played, if any
    owned: int = 0  # how many d10 the Hacker has, in Intrusion
    events: list[TrueEvent] = field(default_factory=list)
    notes: list[tuple[float, str]] = field(default_factory=list)  # what happens when, in words
    beneath_tray: Picture | None = None  # the table top without the tray, if there is one
    stalls: list[Stall] = field(default_factory=list)

    @cached_property
    def _delivery(self) -> Delivery:
        return Delivery(self.scene, self.stalls)

    def frames(self, start: float = 0.0, end: float = np.inf) -> Iterator[tuple[Picture, float]]:
        """Yields each frame that arrives as a new 8-bit RGB array, with its time in seconds."""
        rate, delivery = self.scene.rate, self._delivery
        numbers = range(int(start * rate), int(min(end, self.seconds) * rate))
        expose_frame = self._exposer()
        for source, repeats in groupby(filter(delivery.arrives, numbers), delivery.source):
            frame, (*earlier, last) = expose_frame(source), repeats
            yield from ((frame.copy(), number / rate) for number in earlier)
            yield frame, last / rate

    def _exposer(self) -> Callable[[int], Picture]:
        """Returns a function that draws a frame by its number, reusing what has not changed."""
        scene, (width, height) = self.scene, self.scene.size
        grain = np.rint(scene.random(4).normal(0, scene.noise, 60_000)).astype(np.int16)
        grain = np.repeat(grain, 3) if scene.seed % 2 else np.tile(grain, 3)  # grey or coloured

        @lru_cache(maxsize=1)
        def laid(lying: tuple[Pose, ...]) -> Picture:
            table = self.table_top.copy()
            self._draw(table, [(pose, pose) for pose in lying], None)
            return table

        @lru_cache(maxsize=1)
        def lit(lying: tuple[Pose, ...], shadow: float) -> Picture:
            return lighted(laid(lying), scene, shadow)

        @lru_cache(maxsize=1)
        def around_tray(view: View) -> Picture:
            assert self.beneath_tray is not None
            return view.of(lighted(self.beneath_tray, scene, view.shadow), scene)

        @lru_cache(maxsize=1)
        def still(lying: tuple[Pose, ...], view: View) -> Picture:
            frame = view.of(lit(lying, view.shadow), scene)
            if not view.tray:
                return frame
            rim = np.c_[tray.outline(scene), np.ones(4)] @ view.warp(scene).T
            return tray.over(frame, around_tray(view._replace(tray=())), rim)

        def expose_frame(number: int) -> Picture:
            time = number / scene.rate
            lying, moving = self._poses(time)
            view = self.disturbances.view(scene, time)
            frame = still(tuple(lying), view)
            if moving:
                frame = frame.copy()
                self._draw(frame, moving, view)
            gains = self.disturbances.gains(scene, time)
            starts = np.random.default_rng(number).integers(0, len(grain) // 3 - width, height) * 3
            rows = expose(view.blurred(frame).reshape(height, -1), gains, grain, starts)
            return rows.reshape(height, width, 3)

        return expose_frame

    def _poses(self, time: float) -> tuple[list[Pose], list[tuple[Pose, Pose]]]:
        """Returns the dice that lie still, and all else with its pose as the shutter opened."""
        lying, moving = [], []
        for track in (*self.dice, *self.hands):
            pose, still = track.at(time)
            if pose.look is None:
                continue
            if still and pose.z == 0 and track in self.dice:
                lying.append(pose)
            else:
                earlier = track.at(time - self.scene.shutter)[0]
                moving.append((pose, earlier if earlier.look else pose))
        if not self.scene.hard:
            return lying, moving
        # A die that lies beside a moving one is drawn with it, so that either can be in front.
        rolling = [pose[:2] for pose, _ in moving if isinstance(pose.look, DieLook)]
        near = [pose for pose in lying if any(dist(pose[:2], at) < NEAR for at in rolling)]
        return [pose for pose in lying if pose not in near], moving + [(at, at) for at in near]

    def _draw(self, frame: Picture, things: list[tuple[Pose, Pose]], view: View | None) -> None:
        """Draws the shadows, and then the things from the lowest and farthest.

        With no `view` they are drawn on the table top, which is yet to be lighted and moved.
        """
        scene, lamp, bodies = self.scene, self.scene.lights[1, :3], []
        warp = view.warp(scene) if view else np.eye(2, 3)
        for pose, earlier in sorted(things, key=lambda pair: self._layer(pair[0])):
            assert pose.look
            body, shadow, axes, blurred = pose.look.drawing(scene, pose)
            points = np.array([pose.point, earlier.point, pose.point - lamp * pose.z / lamp[2]])
            on_table = scene.camera.project(points)
            at, was, fallen = on_table @ warp[:, :2].T + warp[:, 2]
            shadow.paste(frame, fallen, warp[:, :2] @ axes, np.zeros(2), 1 / (1 + pose.z / 20))
            if view and scene.hard and isinstance(pose.look, DieLook):
                body = body.dimmed(view.light_at(scene, on_table[0]))
            bodies.append((body, at, warp[:, :2] @ axes, (at - was) * (not blurred)))
        for body, at, axes, streak in bodies:
            body.paste(frame, at, axes, streak)

    def _layer(self, pose: Pose) -> tuple[float, float]:
        hops = self.scene.hard and isinstance(pose.look, DieLook) and pose.z < 1
        return 0.0 if hops else pose.z, -pose.y

    def dice_at(self, time: float) -> list[TrueDie]:
        """Returns the dice whose centres are in the frame of that time, covered or not."""
        time = self._delivery.moment_shown(time)
        warp, found = self.disturbances.view(self.scene, time).warp(self.scene), []
        for number, track in enumerate(self.dice):
            pose, still = track.at(time)
            if isinstance(pose.look, DieLook):
                x, y = (warp @ (*self.scene.camera.project(pose.look.centre(pose)), 1)).tolist()
                if 0 <= x < self.scene.size[0] and 0 <= y < self.scene.size[1]:
                    value = pose.look.top_value(pose)
                    found.append(TrueDie(number, (x, y), value, still and pose.z == 0))
        return found

    def cover_mask(self, time: float) -> Picture:
        """Returns 255 where a hand, a sleeve, a cup or a lifted die is in that frame, and else 0."""
        time = self._delivery.moment_shown(time)
        warp = self.disturbances.view(self.scene, time).warp(self.scene)
        left_clear = np.full((*self.scene.size[::-1], 3), 255, np.uint8)
        for pose, earlier in self._poses(time)[1]:
            if pose.look and pose.look.is_cover(pose):
                body, _, axes, _ = pose.look.drawing(self.scene, pose)
                points = self.scene.camera.project(np.array([pose.point, earlier.point]))
                at, was = points @ warp[:, :2].T + warp[:, 2]
                body.silhouette.paste(left_clear, at, warp[:, :2] @ axes, at - was)
        return cv2.threshold(cv2.extractChannel(left_clear, 0), 127, 255, cv2.THRESH_BINARY_INV)[1]

    def hides(self, pose: Pose, spots: Sequence[Floats]) -> bool:
        """Returns whether a hand or cup in that pose is over a die at any of these places."""
        if pose.look is None:
            return False
        camera, corners = self.scene.camera, [(x, y, 2) for x in (-1, 1) for y in (-1, 1)]
        if self.scene.hard:  # a real finger is thin enough to lie between the corners
            corners += [(0, 0, 2), (0, 0, 1)]
        points = camera.project(np.vstack([np.add([*spot, 0], corners) for spot in spots]))
        body, _, axes, _ = pose.look.drawing(self.scene, pose)
        return body.covers(camera.project(pose.point), axes, points)

    def in_plain_view(self, roll: TrueRoll) -> float:
        """Returns when a roll is first at rest, with no hand or cup over any of its dice.

        In a hard film a mere glimpse does not count, nor does a picture that is an old one.
        """
        lasting = SHORTEST_REST - 1 / 30 if self.scene.hard else 0.0
        since = time = roll.time
        while time <= since + lasting and time < self.seconds:
            hidden = any(self.hides(track.at(time)[0], roll.spots) for track in self.hands)
            awaited = time == since and not self._delivery.is_new(ceil(time * self.scene.rate))
            time += 1 / 60
            if hidden or awaited:
                since = time
        return since

    def save(self, path: Path) -> None:
        """Writes the frames as an MPEG-4 video, in which a dropped frame becomes a repeated one."""
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        writer = cv2.VideoWriter(str(path), codec, self.scene.rate, self.scene.size)
        if not writer.isOpened():
            raise OSError(f"{path} cannot be written as a video.")
        expose_frame = lru_cache(maxsize=1)(self._exposer())
        for number in range(int(self.seconds * self.scene.rate)):
            frame = expose_frame(self._delivery.source(number))
            writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
        writer.release()
