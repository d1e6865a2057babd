"""The dice of hard films, ray traced in any orientation, with motion blur and a lamp's shadow.

A die at rest and a die in flight are drawn by the same code, so that one joins the other.
"""

from functools import lru_cache

import cv2
import numpy as np

from models.training.films.scene import DieStyle, Scene
from models.training.films.sprites import PADDING, Sprite
from models.training.render import trace
from models.training.render.film import encode_gamma
from models.training.render.pieces import Piece
from models.training.render.solids import Floats
from models.training.render.surfaces import Picture

SUBPIXELS = ((-0.25, -0.25), (0.25, 0.25), (0.25, -0.25), (-0.25, 0.25))
STILL = np.zeros(3)
GREY = 0.4  # the table that shows through a translucent die
SEE_THROUGH = 0.25  # how much of the real table shows through the body of a clear die
COARSE_FROM = 5.0  # pixels of motion blur, from which a die is traced at half the resolution


@lru_cache(maxsize=16)
def _faces(style: DieStyle) -> Floats:
    solid = style.mould.solid
    rights = np.cross(solid.ups, solid.normals)
    return np.c_[solid.normals, solid.offsets, solid.centres, rights, solid.ups, solid.spans]


def _exposure(
    scene: Scene, style: DieStyle, centre: Floats, rotation: Floats, rays: Floats, side: int
) -> Picture:
    """Returns a square of linear RGB times coverage, and coverage, with one ray a pixel."""
    mould, material = style.mould, style.material
    image = np.full((side, side, 3), GREY, np.float32)
    depth, owner = np.full((side, side), 1e9, np.float32), np.full((side, side), -1, np.int16)
    view = np.array([(scene.camera.eye - centre) / style.scale, *rays.T, (0, 0, 1)]) @ rotation
    lights = scene.lights.copy()
    lights[:, :3] = lights[:, :3] @ rotation
    finish = (mould.rounding, mould.ball, style.scale, material.pattern, material.grain,
              material.clarity, material.gloss, material.sharpness, material.relief,
              material.wear, 70.5, 0.1)  # fmt: skip
    trace.draw(
        image, depth, owner, 0, np.array([0, 0, side, side]), 1, view, _faces(style), mould.atlas,
        material.colours, tuple(map(float, finish)), lights, np.empty((0, 4)),
    )  # fmt: skip
    return cv2.copyTo(cv2.cvtColor(image, cv2.COLOR_RGB2RGBA), (owner >= 0).view(np.uint8))


def _smeared(pixels: Picture, streak: Floats) -> Picture:
    """Returns a picture blurred along a line of that length and direction."""
    if np.hypot(*streak) < 1:
        return pixels
    reach = (abs(streak) / 2).astype(int) + 1
    kernel = np.zeros(reach[::-1] * 2 + 1, np.uint8)
    start, end = (((reach + streak * way) * 16).astype(int).tolist() for way in (-0.5, 0.5))
    cv2.line(kernel, start, end, 255, 1, cv2.LINE_8, 4)
    return cv2.filter2D(pixels, -1, kernel / np.float32(kernel.sum()))


def _padded(pixels: Picture, pad: int) -> Picture:
    return cv2.copyMakeBorder(pixels, pad, pad, pad, pad, cv2.BORDER_CONSTANT)


def die_sprites(
    scene: Scene, style: DieStyle, foot: Floats, rotations: Floats, travel: Floats = STILL
) -> tuple[Sprite, Sprite]:
    """Returns a die and its shadow, anchored at `foot`, which is as high as its lowest corner.

    While the shutter is open it goes through four `rotations`, and moves by `travel`.
    """
    camera, solid = scene.camera, style.mould.solid
    depth = -(solid.vertices @ rotations[:, 2].T).min(axis=0).mean() * style.scale
    centre = foot + (0, 0, depth)
    at, anchor, ahead = camera.project(np.array([centre, foot, centre + travel]))
    zoom = camera.focal / ((centre - camera.eye) @ camera.axes[:, 2]) * style.scale
    streak, swing = ahead - at, np.linalg.norm(rotations[0] - rotations[-1]) * zoom
    step = 2 if max(np.hypot(*streak), swing) > COARSE_FROM else 1
    half = int(zoom * min(solid.radius, style.mould.ball) * 1.15 / step) + 2
    corner = at.astype(int) - half * step
    total = np.zeros((2 * half, 2 * half, 4), np.float32)
    for rotation, shift in zip(rotations, SUBPIXELS, strict=True):
        x, y = corner + np.multiply(shift, step)
        rays = camera.rays @ np.array([[step, 0, x], [0, step, y], [0, 0, 1]])
        total += _exposure(scene, style, centre, rotation, rays, 2 * half)
    coverage = total[..., 3:] / len(SUBPIXELS)
    colours = encode_gamma(total[..., :3] / np.maximum(total[..., 3:], 1))
    if scene.translucent and style is scene.dice:  # all but the ink, which is lighter
        coverage *= 1 - SEE_THROUGH * (1 - colours.min(axis=2, keepdims=True) / np.float32(255))
    body = cv2.convertScaleAbs(cv2.cvtColor(colours, cv2.COLOR_RGB2RGBA) * coverage)
    pad = int((abs(streak).max() / 2 + PADDING) / step)
    body = cv2.resize(_smeared(_padded(body, pad), streak / step), None, fx=step, fy=step)
    body = cv2.GaussianBlur(body, (3, 3), 0.5)
    piece = Piece(style.mould, style.material, rotations[1], centre * (1, 1, 0), style.scale, 0)
    shadow = _shadow(scene, piece, depth, foot[2], streak)
    return Sprite(body, tuple(anchor - corner + pad * step)), shadow


def _shadow(scene: Scene, piece: Piece, depth: float, height: float, streak: Floats) -> Sprite:
    """Returns the lamp's shadow of a die, and the dark rim where it touches the table."""
    camera, lamp = scene.camera, scene.lights[1, :3]
    corners = piece.outline() + (0, 0, depth)
    cast = camera.project(corners - lamp * corners[:, 2:] / lamp[2])
    under = camera.project(corners * (1, 1, 0))
    blur = (scene.softness * (1 + height / 4) * camera.zoom + np.hypot(*streak) / 4) / 2
    rim = 0.14 * camera.zoom
    pad = 5 * max(blur, rim)
    both = np.vstack([cast, under])
    low = (both.min(axis=0) - pad).astype(int)
    shape = ((both.max(axis=0) + pad - low) / 2).astype(int)[::-1]

    def patch(points: Floats, sigma: float) -> Picture:
        """Returns the points' hull, blurred, at half the picture's resolution."""
        mask, hull = np.zeros(shape, np.uint8), cv2.convexHull(((points - low) * 8 - 4).astype("i"))
        cv2.fillConvexPoly(mask, hull, 255, cv2.LINE_AA, 4)
        return cv2.GaussianBlur(mask, (0, 0), max(0.4, sigma))

    clarity, touching = piece.material.clarity, 0.22 * np.exp(-2 * height)
    dark = scene.shadow_depth * (1 - 0.25 * clarity)
    alpha = cv2.addWeighted(patch(cast, blur), dark, patch(under, rim), touching, 0)
    body = piece.material.colours[0]
    tint = np.r_[body / body.max() * 0.35 * clarity, 1]  # light that came through the die
    pixels = cv2.resize(cv2.transform(alpha, tint[:, None]), None, fx=2, fy=2)
    return Sprite(pixels, tuple(camera.project(piece.position) - low))
