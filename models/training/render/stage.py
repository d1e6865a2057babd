"""A camera, lamps and a table top: draws pieces on it and says what the picture shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from models.training.render import trace
from models.training.render.pieces import Piece
from models.training.render.solids import Floats

Label = dict[str, Any]


@dataclass(frozen=True)
class Camera:
    """Looks at the origin, where a unit of length (half a d6) covers `zoom` pixels."""

    width: int
    height: int
    focal: float
    zoom: float
    tilt: float = 0.0
    roll: float = 0.0

    @cached_property
    def axes(self) -> Floats:
        """Returns as columns the picture's right, its down, and the line of sight."""
        turn = Rotation.from_euler("zx", [self.roll, self.tilt]).as_matrix()
        return np.asarray(turn @ np.diag([1.0, -1.0, -1.0]))

    @cached_property
    def eye(self) -> Floats:
        return -self.axes[:, 2] * self.focal / self.zoom

    @cached_property
    def rays(self) -> Floats:
        """Takes (x, y, 1) in the picture to a direction in the world."""
        lens = [[1, 0, -self.width / 2], [0, 1, -self.height / 2], [0, 0, self.focal]]
        return self.axes @ np.array(lens)

    def project(self, points: Floats) -> Floats:
        seen = (points - self.eye) @ self.axes
        middle = np.array([self.width, self.height]) / 2
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 0.5) * self.focal + middle)

    def on_table(self, x: float, y: float) -> Floats:
        ray = self.rays @ (x, y, 1)
        return np.asarray((self.eye - ray * self.eye[2] / min(ray[2], -0.1 * self.focal))[:2])


def _neighbours(piece: Piece, pieces: list[Piece]) -> Floats:
    """Returns the dice that may shade a piece, as balls in its own frame: rows of centre and radius."""
    others = [other for other in pieces if other is not piece and other.mould.kind]
    balls = np.array([(*other.position, other.scale * 1.2) for other in others]).reshape(-1, 4)
    balls[:, :3] = (balls[:, :3] - piece.position) @ piece.rotation
    balls /= piece.scale
    return np.asarray(balls[np.square(balls[:, :3]).sum(axis=1) < 30])


@dataclass(frozen=True, eq=False)
class Stage:
    camera: Camera
    table: NDArray[Any]  # as the camera sees it; linear RGB
    lights: Floats  # rows of direction and colour; the first is ambient
    softness: float  # of shadows, in units of length
    glow: float = 0.0  # the light that the table gives off itself

    def _shadow(self, outlines: list[Floats], lamp: Floats, blur: float) -> NDArray[Any]:
        mask = np.zeros((self.camera.height // 2, self.camera.width // 2), np.uint8)
        for corners in outlines:
            fallen = self.camera.project(corners - lamp * corners[:, 2:] / lamp[2]) / 2 - 0.25
            hull = cv2.convexHull((fallen * 16).astype(np.int32))
            cv2.fillConvexPoly(mask, hull, 255, cv2.LINE_AA, 4)
        soft = cv2.GaussianBlur(mask, (0, 0), max(0.4, blur * self.camera.zoom / 2))
        return 1 - cv2.resize(soft, (self.camera.width, self.camera.height)) / np.float32(255)

    def lit_table(self, pieces: list[Piece]) -> NDArray[Any]:
        """Returns the table with the pieces' shadows on it, in linear RGB."""
        outlines = [piece.outline() for piece in pieces]
        shares = [0.4 + 0.6 * self._shadow(outlines, np.array([0, 0, 1.0]), 0.28)]
        for lamp in self.lights[1:, :3]:
            shares.append(self._shadow(outlines, lamp, self.softness) * np.float32(lamp[2]))
        light = np.stack(shares, axis=-1) @ self.lights[:, 3:].astype(np.float32)
        return np.asarray(self.table * (light + np.float32(self.glow)))

    def _trace(self, pieces: list[Piece], index: int, buffers: tuple[NDArray[Any], ...]) -> Floats:
        piece = pieces[index]
        camera, mould, look, solid = self.camera, piece.mould, piece.material, piece.mould.solid
        corners = camera.project(solid.vertices * piece.scale @ piece.rotation.T + piece.position)
        window = np.r_[corners.min(axis=0), corners.max(axis=0) + 1].clip(-200, camera.width + 200)
        eye = (camera.eye - piece.position) / piece.scale
        view = np.vstack([eye, camera.rays.T, [0, 0, 1]]) @ piece.rotation
        rights = np.cross(solid.ups, solid.normals)
        faces = np.c_[solid.normals, solid.offsets, solid.centres, rights, solid.ups, solid.spans]
        seed = 64 + float(look.grain * 977 + piece.top * 3.37) % 32
        finish = (mould.rounding, mould.ball, piece.scale, look.pattern, look.grain, look.clarity,
                  look.gloss, look.sharpness, look.relief, look.wear, seed,
                  self.softness)  # fmt: skip
        lights = np.c_[self.lights[:, :3] @ piece.rotation, self.lights[:, 3:]]
        samples = 2 if camera.zoom * piece.scale < (19 if mould.kind else 8) else 1
        found: Floats = trace.draw(
            *buffers, index, window.astype(np.int64), samples, view, faces, mould.atlas,
            look.colours, tuple(map(float, finish)), lights, _neighbours(piece, pieces),
            float(look.glass),
        )  # fmt: skip
        return found

    def draw(self, pieces: list[Piece]) -> tuple[NDArray[Any], list[Label], NDArray[Any]]:
        """Returns linear RGB, a label for each piece, and which piece each pixel shows (-1 for none)."""
        image = self.lit_table(pieces)
        depth = np.full(image.shape[:2], 1e9, np.float32)
        owner = np.full(image.shape[:2], -1, np.int16)
        away = [np.linalg.norm(piece.position - self.camera.eye) for piece in pieces]
        found = {
            int(i): self._trace(pieces, int(i), (image, depth, owner))
            for i in np.argsort(away)[::-1]
        }
        return image, [self._label(p, found[i]) for i, p in enumerate(pieces)], owner

    def sprite(
        self, piece: Piece, behind: NDArray[Any]
    ) -> tuple[NDArray[Any], Label, NDArray[Any]]:
        """Returns a copy of a picture with one more piece over it, its label, and its mask."""
        image, depth = behind.copy(), np.full(behind.shape[:2], 1e9, np.float32)
        owner = np.full(behind.shape[:2], -1, np.int16)
        label = self._label(piece, self._trace([piece], 0, (image, depth, owner)))
        return image, label, owner == 0

    def _label(self, piece: Piece, found: Floats) -> Label:
        """Returns a piece's label. `faces` has x, y and value of each mark in plain view, the result first.

        `tilts` has, for the same marks, how far each points to the picture's right and downwards
        as seen along the line of sight: (0, 0) faces the camera. `heads` has the same for the
        direction from each numeral's foot to its head.
        """
        size = np.array([self.camera.width, self.camera.height])
        places, normals, values, result = piece.marks()
        sight = self.camera.eye - places
        sight /= np.linalg.norm(sight, axis=1, keepdims=True)
        facing = (normals * sight).sum(1)
        top = int(np.where(result, facing, -2).argmax())
        if piece.mould.kind == "d4":  # it has no top face, so its result takes the tilt of one
            normals[result] = -piece.rotation @ piece.mould.solid.normals[piece.top]
        tilts, heads = (
            (way - (way * sight).sum(1)[:, None] * sight) @ self.camera.axes[:, :2]
            for way in (normals, piece.heads())
        )
        seen = [top] + [f for f in np.argsort(-facing) if facing[f] > 0.42 and f != top]
        spots = (self.camera.project(places) / size).round(4)
        return {
            "kind": piece.mould.kind,
            "value": None if piece.cocked else values[top] or None,
            "box": (found[:4] / np.tile(size, 2)).round(4).tolist(),
            "symbol": not values[top],
            "cocked": piece.cocked,
            "area": int(found[4]),
            "steep": bool(facing[top] < 0.42 and piece.mould.kind != "d4"),
            "faces": [[*spots[f].tolist(), values[f]] for f in seen],
            "tilts": tilts[seen].round(3).tolist(),
            "heads": heads[seen].round(3).tolist(),
        }
