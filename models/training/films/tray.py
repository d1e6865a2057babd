"""A dice tray or the lid of a box, drawn on the table top."""

import cv2
import numpy as np

from models.training.films.scene import Scene
from models.training.render.solids import Floats
from models.training.render.surfaces import Picture, noise

HEIGHT, THICKNESS = 3.5, 0.7  # of its walls
LININGS = ((222, 220, 214), (176, 140, 98), (24, 140, 96), (30, 32, 36), (130, 28, 36))


def _ring(scene: Scene, height: float, wider: float = 0.0) -> Floats:
    corners = scene.tray_floor
    return np.c_[corners + np.sign(corners - corners.mean(axis=0)) * wider, np.full(4, height)]


def outline(scene: Scene) -> Floats:
    """Returns the corners of the tray's rim, in the picture with its margins."""
    return scene.camera.project(_ring(scene, HEIGHT, THICKNESS))


def fill(picture: Picture, corners: Floats, colour: Floats) -> None:
    points = (corners * 16 - 8).astype(np.int32)
    cv2.fillConvexPoly(picture, points, colour.tolist(), cv2.LINE_AA, 4)


def _shaded(scene: Scene, picture: Picture, patch: Floats, inside: bool) -> Picture:
    """Returns the picture with the lamp's shadow inside or outside a patch of the table."""
    lit, dark = np.array([255.0]), np.array([255 * (1 - scene.shadow_depth)])
    light = np.full(picture.shape[:2], lit if inside else dark, np.uint8)
    hull = cv2.convexHull(scene.camera.project(patch).astype(np.float32))[:, 0]
    fill(light, hull.astype(float), dark if inside else lit)
    width = int(scene.softness * scene.camera.zoom * 3) * 2 + 1
    soft = cv2.cvtColor(cv2.blur(light, (width, width)), cv2.COLOR_GRAY2RGB)
    return cv2.multiply(picture, soft, scale=1 / 255)


def with_tray(scene: Scene, table: Picture) -> tuple[Picture, Picture]:
    """Returns the table with the tray on it, and with only the tray's shadow."""
    rng, project, lamp = scene.random(13), scene.camera.project, scene.lights[1, :3]
    lining = np.array(LININGS[rng.integers(len(LININGS))]) * rng.uniform(0.85, 1.05)
    wall = lining if rng.random() < 0.6 else np.array([150, 105, 66]) * rng.uniform(0.4, 1.2)
    floor, top, rim = _ring(scene, 0), _ring(scene, HEIGHT), _ring(scene, HEIGHT, THICKNESS)
    fall = lamp * HEIGHT / lamp[2]
    beneath = _shaded(scene, table, np.vstack([rim * (1, 1, 0), rim - fall]), inside=True)
    nap = 1 + noise(rng, 300, 200) * 0.012 + noise(rng, 4, 4) * 0.025
    tray = cv2.resize(cv2.convertScaleAbs(nap[..., None] * lining), table.shape[1::-1])
    tray = _shaded(scene, tray, top - fall, inside=False)
    for at in range(4):
        pair = [at, at - 1]
        inward = floor.mean(axis=0) - floor[pair].mean(axis=0)
        facing = max(0.0, inward @ lamp / np.linalg.norm(inward))
        fill(tray, project(np.vstack([floor[pair], top[pair[::-1]]])), wall * (0.55 + 0.5 * facing))
    for at in range(4):
        fill(tray, project(np.vstack([top[[at, at - 1]], rim[[at - 1, at]]])), wall * 1.04)
    return over(cv2.GaussianBlur(tray, (3, 3), 0.7), beneath, outline(scene)), beneath


def over(tray: Picture, table: Picture, corners: Floats) -> Picture:
    """Returns a picture that shows `tray` between these corners, and `table` around them."""
    mask = np.zeros(table.shape[:2], np.uint8)
    cv2.fillConvexPoly(mask, (corners * 16 - 8).astype(np.int32), 1, cv2.LINE_8, 4)
    return cv2.copyTo(tray, mask, table.copy())
