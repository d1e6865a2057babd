"""The inner loop: casts rays at one rounded convex piece and shades what they hit."""

import math
from typing import Any

import numpy as np
from numba import njit

from models.training.render.pieces import MARBLE, SPECKLE, TWO_TONE, WOOD

Array = Any  # Numba infers the types
Vec = tuple[float, float, float]
NOISE = np.random.default_rng(0).random((32, 32, 32))
compiled = njit(cache=True, fastmath=True, error_model="numpy")
inlined = njit(fastmath=True, error_model="numpy", inline="always")


@inlined
def _dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def _row(table: Array, row: int, at: int) -> Vec:
    return table[row, at], table[row, at + 1], table[row, at + 2]


@inlined
def _step(a: Vec, b: Vec, t: float) -> Vec:
    return a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t


@inlined
def _mix(a: Vec, b: Vec, t: float) -> Vec:
    return _step(a, _step(b, a, -1.0), t)


@inlined
def _unit(a: Vec) -> Vec:
    return _step((0.0, 0.0, 0.0), a, 1 / math.sqrt(_dot(a, a) + 1e-18))


@inlined
def _clamp(x: float) -> float:
    return min(1.0, max(0.0, x))


@compiled
def _noise(p: Vec, scale: float, seed: float) -> float:
    x, y, z = p[0] * scale + seed, p[1] * scale + seed * 1.7, p[2] * scale + seed * 2.3
    i, j, k = int(x), int(y), int(z)
    total = 0.0
    for a in range(2):
        for b in range(2):
            for c in range(2):
                weight = (1 - abs(x - i - a)) * (1 - abs(y - j - b)) * (1 - abs(z - k - c))
                total += weight * NOISE[(i + a) & 31, (j + b) & 31, (k + c) & 31]
    return total


@inlined
def _texel(atlas: Array, faces: Array, face: int, p: Vec) -> tuple[float, float, float, float]:
    """Returns both inks and the engraving's slope at a point of a face."""
    side = atlas.shape[1]
    q = _step(p, _row(faces, face, 4), -1.0)
    texels = side / 2 / faces[face, 13]
    x = min(max(_dot(q, _row(faces, face, 7)) * texels + side / 2 - 0.5, 0.0), side - 1.001)
    y = min(max(-_dot(q, _row(faces, face, 10)) * texels + side / 2 - 0.5, 0.0), side - 1.001)
    i, j = int(x), int(y)
    a = (atlas[face, j, i, 0] * 1.0, atlas[face, j, i, 1] * 1.0, atlas[face, j, i, 2] * 1.0)
    k, m = i + 1, j + 1
    b = (atlas[face, j, k, 0] * 1.0, atlas[face, j, k, 1] * 1.0, atlas[face, j, k, 2] * 1.0)
    c = (atlas[face, m, i, 0] * 1.0, atlas[face, m, i, 1] * 1.0, atlas[face, m, i, 2] * 1.0)
    d = (atlas[face, m, k, 0] * 1.0, atlas[face, m, k, 1] * 1.0, atlas[face, m, k, 2] * 1.0)
    ink = _mix(_mix(a, b, x - i), _mix(c, d, x - i), y - j)
    return _clamp(ink[0]), _clamp(ink[1]), (b[2] - a[2]) * side / 2, (a[2] - c[2]) * side / 2


@inlined
def _hit(faces: Array, eye: Vec, ray: Vec, rounding: float, ball: float) -> tuple[float, int, Vec]:
    """Returns a ray's distance, face (-1 for a miss) and normal, by Newton's method from the sharp solid."""
    near, far, normal = 0.0, 1e9, (0.0, 0.0, 1.0)
    for f in range(len(faces)):
        slope = _dot(_row(faces, f, 0), ray)
        t = (faces[f, 3] - _dot(_row(faces, f, 0), eye)) / (slope + 1e-12)
        if slope < 0:
            near = max(near, t)
        else:
            far = min(far, t)
    for _ in range(10):
        if near > far:
            break
        p = _step(eye, ray, near)
        squares, deepest, face, normal = 1e-18, -1e9, 0, (0.0, 0.0, 0.0)
        for f in range(len(faces)):
            out = _dot(_row(faces, f, 0), p) - faces[f, 3] + rounding
            if out > deepest:
                deepest, face = out, f
            if out > 0:
                squares += out * out
                normal = _step(normal, _row(faces, f, 0), out)
        gap, beyond = math.sqrt(squares) - rounding, math.sqrt(_dot(p, p)) - ball
        slope = _dot(normal, ray) / math.sqrt(squares)
        if beyond > gap:
            gap, slope = beyond, _dot(_unit(p), ray)
        if gap < 0.003:
            return near, face, _unit(_mix(_unit(normal), _unit(p), _clamp(1 + beyond / 0.04)))
        if slope > -1e-3:
            break
        near -= gap / slope
    return 0.0, -1, normal


@inlined
def _pattern(p: Vec, pattern: int, grain: float, seed: float) -> float:
    """Returns how much of the second body colour shows."""
    if pattern == MARBLE:
        swirl = _noise(p, 1.6 * grain, seed) * 9 + _noise(p, 5 * grain, seed) * 2.5
        return 0.5 + 0.5 * math.sin(swirl + p[0] * 2)
    if pattern == SPECKLE:
        return _clamp((_noise(p, 11 * grain, seed) - 0.56 - seed % 0.16) * 14)
    if pattern == WOOD:
        return 0.5 + 0.5 * math.sin((p[0] + p[2] * 0.4) * 14 * grain + _noise(p, 1.5, seed) * 7)
    if pattern == TWO_TONE:
        return _clamp((_noise(p, 1.1 * grain, seed) - 0.5) * 7 + 0.5)
    return 0.0


@inlined
def _unshaded(p: Vec, lamp: Vec, neighbours: Array, softness: float) -> float:
    share = 1.0
    for n in range(len(neighbours)):
        towards = _step(_row(neighbours, n, 0), p, -1.0)
        along = _dot(towards, lamp)
        if along > 0:
            miss = math.sqrt(max(0.0, _dot(towards, towards) - along * along)) - neighbours[n, 3]
            share *= _clamp(0.5 + miss / (2.5 * softness))
    return share


@compiled
def draw(
    image: Array, depth: Array, owner: Array, index: int, window: Array, samples: int,
    view: Array, faces: Array, atlas: Array, colours: Array, finish: Array, lights: Array,
    neighbours: Array, glass: float = 0.0,
) -> Array:  # fmt: skip
    """Paints a piece into `image`, and returns its box and area, hidden parts included.

    All vectors are in the piece's own frame. `view` has the eye, the ray's x, y and constant
    terms, and the table's normal. A row of `faces` is normal, offset, centre, right, up and span.
    A row of `lights` is direction and colour; row 0 is the ambient light.
    """
    rounding, ball, scale, pattern, grain, clarity, gloss, sharpness, relief, wear = finish[:10]
    seed, softness = finish[10:]
    eye, sky = _row(view, 0, 0), _row(view, 4, 0)
    found = np.array([1e9, 1e9, -1e9, -1e9, 0.0])
    for y in range(window[1], window[3]):
        for x in range(window[0], window[2]):
            shown = 0 <= y < image.shape[0] and 0 <= x < image.shape[1]
            total, hits, nearest, covered = (0.0, 0.0, 0.0), 0, 1e9, 0
            for s in range(samples * samples):
                ray = _step(_row(view, 3, 0), _row(view, 1, 0), x + (s % samples + 0.5) / samples)
                ray = _unit(_step(ray, _row(view, 2, 0), y + (s // samples + 0.5) / samples))
                t, face, normal = _hit(faces, eye, ray, rounding, ball)
                covered += face >= 0
                if face < 0 or not shown or t * scale > depth[y, x]:
                    continue
                p = _step(eye, ray, t)
                ink, red, across, along = _texel(atlas, faces, face, p)
                if wear > 0:
                    ink *= 1 - wear * _noise(p, 4.0, seed)
                body = _mix(
                    _row(colours, 0, 0), _row(colours, 1, 0), _pattern(p, int(pattern), grain, seed)
                )
                if clarity > 0:
                    bent, leave, back = _unit(_step(ray, normal, -0.55)), 1e9, 0
                    for f in range(len(faces)):
                        slope = _dot(_row(faces, f, 0), bent)
                        way = (faces[f, 3] - _dot(_row(faces, f, 0), p)) / (slope + 1e-12)
                        if slope > 0 and way < leave:
                            leave, back = way, f
                    ghost = _texel(atlas, faces, back, _step(p, bent, leave))[0]
                    glow = 0.25 + 0.55 * abs(_dot(_row(faces, back, 0), sky)) + (back % 3) * 0.12
                    under = _row(image[y], x, 0)
                    glow *= 0.45 + (under[0] + under[1] + under[2]) * 0.45
                    inside = _step((0.0, 0.0, 0.0), body, glow)
                    through = (body[0] * under[0], body[1] * under[1], body[2] * under[2])
                    inside = _mix(inside, through, glass * (0.95 - (back % 3) * 0.2))
                    ghost *= max(0.3 * (seed % 1.0), 0.75 * glass)
                    body = _mix(body, _mix(inside, _row(colours, 2, 0), ghost), clarity)
                albedo = _mix(_mix(body, _row(colours, 2, 0), ink), _row(colours, 3, 0), red)
                normal = _step(normal, _row(faces, face, 7), across * relief)
                normal = _unit(_step(normal, _row(faces, face, 10), along * relief))
                mirror = _step(ray, normal, -2 * _dot(ray, normal))
                open_sky = (0.68 + 0.32 * _dot(normal, sky)) * min(1.0, 0.95 + 0.3 * _dot(p, sky))
                lit = _step((0.0, 0.0, 0.0), _row(lights, 0, 3), open_sky)
                sheen = gloss * (0.03 + 0.4 * (1 + _dot(ray, normal)) ** 4)
                shine = _step((0.0, 0.0, 0.0), lit, sheen * _clamp(_dot(mirror, sky) + 0.6))
                for n in range(1, len(lights)):
                    lamp = _row(lights, n, 0)
                    reaching = _unshaded(p, lamp, neighbours, softness)
                    colour = _step((0.0, 0.0, 0.0), _row(lights, n, 3), reaching)
                    lit = _step(lit, colour, max(0.0, _dot(normal, lamp)))
                    off = (1 - _dot(mirror, lamp)) * sharpness
                    if off < 6:
                        shine = _step(
                            shine, colour, gloss * math.exp(-off) * (0.4 + sharpness / 90)
                        )
                total = _step(total, shine, 1.0)
                total = _step(
                    total, (albedo[0] * lit[0], albedo[1] * lit[1], albedo[2] * lit[2]), 1.0
                )
                hits, nearest = hits + 1, min(nearest, t * scale)
            if covered * 2 >= samples * samples:
                found[0], found[1] = min(found[0], x), min(found[1], y)
                found[2], found[3] = max(found[2], x + 1), max(found[3], y + 1)
                found[4] += 1
            if hits:
                share = hits / (samples * samples)
                for c in range(3):
                    image[y, x, c] = image[y, x, c] * (1 - share) + total[c] / hits * share
                if share >= 0.5:
                    depth[y, x], owner[y, x] = nearest, index
    return found
