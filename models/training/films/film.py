"""A film: its frames, drawn one at a time from the tracks, and the truth about them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.game import Event, Position
from models.training.films.dice import DieLook
from models.training.films.disturbances import Disturbances, View
from models.training.films.scene import Scene
from models.training.films.sprites import expose
from models.training.films.tracks import Pose, Track
from models.training.render.solids import Floats
from models.training.render.surfaces import Picture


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

    def frames(self, start: float = 0.0, end: float = np.inf) -> Iterator[tuple[Picture, float]]:
        """Yields each frame as a new 8-bit RGB array, with its time in seconds."""
        scene, (width, height) = self.scene, self.scene.size
        grain = np.rint(scene.random(4).normal(0, scene.noise, 60_000)).astype(np.int16)
        grain = np.repeat(grain, 3) if scene.seed % 2 else np.tile(grain, 3)  # grey or coloured
        frame = np.empty((height, width, 3), np.uint8)
        shown: tuple[list[Pose], View] | None = None
        for index in range(int(start * scene.rate), int(min(end, self.seconds) * scene.rate)):
            time = index / scene.rate
            lying, moving = self._poses(time)
            view = self.disturbances.view(time)
            if shown is None or shown[0] != lying:
                table = self.table_top.copy()
                self._draw(table, [(pose, pose) for pose in lying], np.eye(2, 3))
            if shown != (lying, view):
                shown, still = (lying, view), view.of(table, scene)
            if moving:
                np.copyto(frame, still)
                self._draw(frame, moving, view.warp(scene))
            gains = self.disturbances.gains(scene, time)
            starts = np.random.default_rng(index).integers(0, len(grain) // 3 - width, height) * 3
            seen = view.blurred(frame if moving else still)
            rows = expose(seen.reshape(height, -1), gains, grain, starts)
            yield rows.reshape(height, width, 3), time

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
        return lying, moving

    def _draw(self, frame: Picture, things: list[tuple[Pose, Pose]], warp: Floats) -> None:
        """Draws the shadows, and then the things from the lowest and farthest."""
        lamp, bodies = self.scene.lights[1, :3], []
        for pose, earlier in sorted(things, key=lambda pair: (pair[0].z, -pair[0].y)):
            assert pose.look
            body, shadow, axes = pose.look.drawing(self.scene, pose)
            points = np.array([pose.point, earlier.point, pose.point - lamp * pose.z / lamp[2]])
            at, was, fallen = self.scene.camera.project(points) @ warp[:, :2].T + warp[:, 2]
            shadow.paste(frame, fallen, warp[:, :2] @ axes, np.zeros(2), 1 / (1 + pose.z / 20))
            bodies.append((body, at, warp[:, :2] @ axes, at - was))
        for body, at, axes, streak in bodies:
            body.paste(frame, at, axes, streak)

    def dice_at(self, time: float) -> list[TrueDie]:
        """Returns the dice whose centres are in the frame of that time, covered or not."""
        warp, found = self.disturbances.view(time).warp(self.scene), []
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
        warp = self.disturbances.view(time).warp(self.scene)
        left_clear = np.full((*self.scene.size[::-1], 3), 255, np.uint8)
        for pose, earlier in self._poses(time)[1]:
            if pose.look and pose.look.is_cover(pose):
                body, _, axes = pose.look.drawing(self.scene, pose)
                points = self.scene.camera.project(np.array([pose.point, earlier.point]))
                at, was = points @ warp[:, :2].T + warp[:, 2]
                body.silhouette.paste(left_clear, at, warp[:, :2] @ axes, at - was)
        return cv2.threshold(cv2.extractChannel(left_clear, 0), 127, 255, cv2.THRESH_BINARY_INV)[1]

    def in_plain_view(self, roll: TrueRoll) -> float:
        """Returns when a roll is first at rest with no hand or cup over any of its dice."""
        camera, time = self.scene.camera, roll.time
        corners = [(x, y, 2) for x in (-1, 1) for y in (-1, 1)]
        points = camera.project(np.vstack([np.add([*spot, 0], corners) for spot in roll.spots]))

        def hides(pose: Pose) -> bool:
            if pose.look is None:
                return False
            body, _, axes = pose.look.drawing(self.scene, pose)
            return any(body.covers(camera.project(pose.point), axes, point) for point in points)

        while time < self.seconds and any(hides(track.at(time)[0]) for track in self.hands):
            time += 1 / 60
        return time

    def save(self, path: Path) -> None:
        """Writes the frames as an MPEG-4 video."""
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        writer = cv2.VideoWriter(str(path), codec, self.scene.rate, self.scene.size)
        if not writer.isOpened():
            raise OSError(f"{path} cannot be written as a video.")
        for frame, _ in self.frames():
            writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
        writer.release()
