"""How dice look: traced once where they rest, and in flight in a few poses or in their true one."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from models.training.films.physics import SAMPLES
from models.training.films.scene import DieStyle, Scene
from models.training.films.sprites import PADDING, Sprite, shadow_of
from models.training.films.tracing import die_sprites
from models.training.films.tracks import Drawing, Look, Pose
from models.training.render.film import encode_gamma
from models.training.render.pieces import Piece, resting
from models.training.render.solids import Floats
from models.training.render.stage import Camera, Stage

TUMBLING_POSES = 20
GREY = 0.25  # the table that a die is traced on; what is darker around the die is its shadow


@dataclass(frozen=True)
class _Window(Camera):
    """Part of another camera's picture, whose middle is at `middle` in this one."""

    middle: tuple[float, float] = (0.0, 0.0)

    @cached_property
    def rays(self) -> Floats:
        lens = [[1, 0, -self.middle[0]], [0, 1, -self.middle[1]], [0, 0, self.focal]]
        return self.axes @ np.array(lens)

    def project(self, points: Floats) -> Floats:
        return super().project(points) - (self.width / 2, self.height / 2) + self.middle


def _trace(scene: Scene, piece: Piece) -> tuple[Sprite, Sprite]:
    """Returns a die and its shadow, traced at twice the picture's resolution."""
    camera = scene.camera
    foot = camera.project(np.array([*piece.position[:2], 0]))
    half = int(_zoom_at(scene, piece.position) * piece.scale * 2.9) + PADDING // 2
    corner = camera.project(piece.position).astype(int) - half
    x, y = (np.array([camera.width, camera.height]) - 2 * corner).tolist()
    window = _Window(4 * half, 4 * half, camera.focal * 2, camera.zoom * 2, camera.tilt, 0, (x, y))
    table = np.full((4 * half, 4 * half, 3), GREY, np.float32)
    image, _, owner = Stage(window, table, scene.lights, 0.18).draw([piece])
    solid = (owner >= 0).astype(np.uint8)
    colours = cv2.cvtColor(encode_gamma(image), cv2.COLOR_RGB2RGBA)
    size, anchor = (2 * half, 2 * half), tuple((foot - corner).tolist())
    body = cv2.resize(cv2.copyTo(colours, solid), size, interpolation=cv2.INTER_AREA)
    lit = np.where(solid, 0.6, colours[..., 1] / (255 * GREY ** (1 / 2.2))).astype(np.float32)
    shade = 0.99 - cv2.resize(lit, size, interpolation=cv2.INTER_AREA)
    return Sprite(cv2.GaussianBlur(body, (3, 3), 0.5), anchor), shadow_of(shade, anchor)


def _zoom_at(scene: Scene, point: Floats) -> float:
    camera = scene.camera
    return float(camera.focal / ((point - camera.eye) @ camera.axes[:, 2]))


def _axes(scene: Scene, pose: Pose, traced_at: tuple[float, float]) -> Floats:
    scale = _zoom_at(scene, pose.point) / _zoom_at(scene, np.array([*traced_at, 0]))
    cos, sin = np.cos(pose.angle) * scale, np.sin(pose.angle) * scale
    return np.array([[cos, sin], [-sin, cos]])


@dataclass(frozen=True)
class DieLook(Look):
    """What a die looks like, at rest or in motion."""

    style: DieStyle

    @abstractmethod
    def rotation(self, pose: Pose) -> Floats:
        """Returns the matrix that turns the die's own axes into the table's."""

    def top_value(self, pose: Pose) -> int:
        """Returns the value of the face that points most nearly up."""
        mould = self.style.mould
        return mould.values[int((mould.solid.normals @ self.rotation(pose)[2]).argmax())]

    def centre(self, pose: Pose) -> Floats:
        depth = -(self.style.mould.solid.vertices @ self.rotation(pose)[2]).min()
        return pose.point + (0, 0, depth * self.style.scale)

    def is_cover(self, pose: Pose) -> bool:
        return False


@dataclass(frozen=True)
class Lying(DieLook):
    """A die with one face up, as it looks at `spot`. It can be slid or carried from there."""

    value: int
    turn: float
    spot: tuple[float, float]

    def rotation(self, pose: Pose) -> Floats:
        mould = self.style.mould
        top = mould.values.index(self.value)
        return resting(mould, self.style.material, top, self.turn + pose.angle).rotation

    def is_cover(self, pose: Pose) -> bool:
        return pose.z > 0  # only a hand lifts a die without turning it

    def drawing(self, scene: Scene, pose: Pose) -> Drawing:
        if scene.hard and pose.angle:  # a turned sprite would take its shadow round with it
            rotations = np.array([self.rotation(pose)] * 4)
            return Drawing(*die_sprites(scene, self.style, pose.point, rotations), np.eye(2))
        return Drawing(*_lying_sprites(scene, self), _axes(scene, pose, self.spot))


@lru_cache(maxsize=64)
def _lying_sprites(scene: Scene, look: Lying) -> tuple[Sprite, Sprite]:
    style = look.style
    top = style.mould.values.index(look.value)
    piece = resting(style.mould, style.material, top, look.turn, style.scale)
    if scene.hard:
        return die_sprites(scene, style, np.array([*look.spot, 0]), np.array([piece.rotation] * 4))
    return _trace(scene, piece.at(*look.spot))


@dataclass(frozen=True)
class Turning(DieLook):
    """A die in its true orientation along a path. Its phase is the number of a sample."""

    path: "_Path"

    @classmethod
    def along(cls, style: DieStyle, path: Floats) -> "Turning":
        """Returns the look of a die with this centre and quaternion at each sample."""
        return cls(style, _Path(path))

    @property
    def poses(self) -> list[Pose]:
        samples = self.path.samples
        ups = Rotation.from_quat(samples[:, 3:], scalar_first=True).as_matrix()[:, 2]
        lowest = (ups @ self.style.mould.solid.vertices.T).min(axis=1) * self.style.scale
        places = np.c_[samples[:, :2], (samples[:, 2] + lowest).clip(0)].tolist()
        return [Pose(x, y, z, phase=at, look=self) for at, (x, y, z) in enumerate(places)]

    def _rotations(self, pose: Pose, samples: Floats) -> Floats:
        cos, sin = np.cos(pose.angle), np.sin(pose.angle)
        rotations = Rotation.from_quat(samples[:, 3:], scalar_first=True).as_matrix()
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ rotations

    def rotation(self, pose: Pose) -> Floats:
        return self._rotations(pose, self.path.at(np.array([pose.phase])))[0]

    def drawing(self, scene: Scene, pose: Pose) -> Drawing:
        open_for = scene.shutter * SAMPLES * (pose.phase > 0)  # before that it lies on a palm
        samples = self.path.at(pose.phase + np.array([-3, -1, 1, 3]) / 8 * open_for)
        travel = (samples[-1, :3] - samples[0, :3]) * 4 / 3
        sprites = die_sprites(scene, self.style, pose.point, self._rotations(pose, samples), travel)
        return Drawing(*sprites, np.eye(2), blurred=pose.phase > 0)


@dataclass(frozen=True, eq=False)
class _Path:
    samples: Floats

    def at(self, phases: Floats) -> Floats:
        """Returns centres and quaternions between the samples. The latter are not normalised."""
        last = len(self.samples) - 1
        phases = phases.clip(0, last)
        before = phases.astype(int)
        start, end = self.samples[before], self.samples[np.minimum(before + 1, last)]
        return start + (end - start) * (phases - before)[:, None]


@dataclass(frozen=True)
class Tumbling(DieLook):
    """A die that rolls over. It shows the next of its poses with each unit of phase."""

    def rotation(self, pose: Pose) -> Floats:
        return _tumbled(int(pose.phase) % TUMBLING_POSES)

    def drawing(self, scene: Scene, pose: Pose) -> Drawing:
        sprites = _tumbling_sprites(scene, self.style, int(pose.phase) % TUMBLING_POSES)
        return Drawing(*sprites, _axes(scene, pose, (0, 0)))


@cache
def _tumbled(index: int) -> Floats:
    turn = 2 * np.pi * index / TUMBLING_POSES
    return Rotation.from_euler("xyz", [turn + 0.3, 2 * turn, turn]).as_matrix()


@lru_cache(maxsize=3 * TUMBLING_POSES)
def _tumbling_sprites(scene: Scene, style: DieStyle, index: int) -> tuple[Sprite, Sprite]:
    rotation = _tumbled(index)
    height = -(style.mould.solid.vertices @ rotation.T)[:, 2].min() * style.scale * 0.9
    piece = resting(style.mould, style.material, 0, 0, style.scale)
    return _trace(scene, replace(piece, rotation=rotation, position=np.array([0, 0, height])))
