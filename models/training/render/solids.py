"""The shapes of dice and of things mistaken for dice, as intersections of half-spaces."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import HalfspaceIntersection

Floats = NDArray[np.float64]
GOLDEN = (1 + 5**0.5) / 2


@dataclass(frozen=True, eq=False)
class Solid:
    """A convex body around the origin, with a frame on each face for what is printed there."""

    normals: Floats
    offsets: Floats
    vertices: Floats
    centres: Floats
    ups: Floats  # the direction in which a numeral's head points
    room: Floats  # radius of the largest circle around each centre that fits on its face
    spans: Floats  # half the side of the square that a face's texture covers

    @property
    def radius(self) -> float:
        return float(np.linalg.norm(self.vertices, axis=1).max())


def _solid(directions: Floats, offsets: Floats | None = None, up: str = "corner") -> Solid:
    normals = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    offsets = np.ones(len(normals)) if offsets is None else offsets
    found = HalfspaceIntersection(np.c_[normals, -offsets], np.zeros(3)).intersections
    vertices = np.unique(found.round(6) + 0.0, axis=0)
    centres, ups, room, spans = [], [], [], []
    for normal, offset in zip(normals, offsets, strict=True):
        corners = vertices[np.abs(vertices @ normal - offset) < 1e-4]
        centre = corners.mean(axis=0)
        reach = np.linalg.norm(corners - centre, axis=1)
        head = corners[reach.argmax()] - centre
        if up == "axis":
            head = np.array([0.0, 1.0, 0.0]) if abs(normal[2]) > 0.5 else np.array([0.0, 0.0, 1.0])
        sines = np.sqrt(np.maximum(1 - (normals @ normal) ** 2, 0))
        others = sines > 1e-3
        centres.append(centre)
        ups.append(head / np.linalg.norm(head))
        room.append(((offsets - normals @ centre)[others] / sines[others]).min())
        spans.append(np.abs(corners - centre).max() if up == "axis" else reach.max())
    return Solid(normals, offsets, vertices, *map(np.array, (centres, ups, room, spans)))


@cache
def box(x: float = 1.0, y: float = 1.0, z: float = 1.0) -> Solid:
    """Faces 0 and 1 are +z and -z, 2 and 3 are +x and -x, 4 and 5 are +y and -y."""
    axes = np.array([[0, 0, 1], [0, 0, -1], [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]], float)
    return _solid(axes, np.array([z, z, x, x, y, y]), up="axis")


@cache
def disc(height: float, sides: int = 18) -> Solid:
    turn = np.arange(sides) * 2 * np.pi / sides
    rim = np.c_[np.cos(turn), np.sin(turn), np.zeros(sides)]
    normals = np.vstack([[0, 0, 1], [0, 0, -1], rim])
    return _solid(normals, np.r_[height, height, np.ones(sides)], up="axis")


@cache
def trapezohedron(slope: int = 42) -> Solid:
    """Returns a d10. Faces 0-4 ring one tip, and face i + 5 lies opposite face i."""
    turn, lift = np.arange(5) * 2 * np.pi / 5, np.radians(slope)
    upper = np.c_[np.cos(turn) * np.cos(lift), np.sin(turn) * np.cos(lift), [np.sin(lift)] * 5]
    return _solid(np.vstack([upper, -upper]))


@cache
def platonic(faces: int) -> Solid:
    corners = np.array(list(product((1.0, -1.0), repeat=3)))

    def cycled(a: float, b: float) -> Floats:
        signs = product((a, -a), (b, -b))
        return np.array([np.roll([0, y, z], shift) for y, z in signs for shift in range(3)])

    if faces == 4:
        return _solid(corners[corners.prod(axis=1) > 0], np.full(4, 0.62))
    if faces == 8:
        return _solid(corners, np.full(8, 0.92))
    if faces == 12:
        return _solid(cycled(1, GOLDEN), np.full(12, 1.12))
    return _solid(np.vstack([corners, cycled(GOLDEN, 1 / GOLDEN)]), np.full(20, 1.22))
