"""What happens between the lit scene and the file: hands, cast shadows, optics and the sensor."""

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render.surfaces import Picture, noise


def paint_hand(image: Picture, tip: Picture, angle: float, finger: float, skin: Picture) -> Picture:
    """Paints a hand that points at `tip`, with fingers `finger` px wide. Returns its mask."""
    mask = np.zeros(image.shape[:2], np.uint8)
    back = np.array([np.cos(angle), np.sin(angle)]) * finger
    side = back[::-1] * (1, -1)
    limbs = [
        (side * i * 1.25 + back * abs(i) * 0.6, side * i * 0.9 + back * 5, 1.0)
        for i in range(-1, 3)
    ]
    limbs += [
        (back * 3.5 - side * 3.4, back * 7 - side, 1.1),
        (back * 6.5 + side / 2, back * 40, 4),
    ]
    for start, end, width in limbs:
        ends = [(tip + point).astype(int).tolist() for point in (start, end)]
        cv2.line(mask, ends[0], ends[1], 255, max(2, int(finger * width)), cv2.LINE_AA)
    soft = cv2.GaussianBlur(mask, (0, 0), finger / 4)[..., None] / np.float32(255)
    image *= 1 - 0.5 * np.roll(soft, int(finger / 2), axis=0)
    image += (skin.astype(np.float32) * soft**1.5 - image) * (mask[..., None] / np.float32(255))
    return mask > 127


def encode_gamma(linear: Picture) -> Picture:
    return cv2.convertScaleAbs(cv2.pow(np.clip(linear, 1e-5, 1), 1 / 2.2), alpha=255)


def develop(rng: Generator, image: Picture, die_px: float) -> Picture:
    """Turns linear light to 8-bit RGB through a random, often poor, camera."""
    height, width = image.shape[:2]
    light = np.exp(noise(rng, 3, 3, (width, height)) * np.float32(rng.uniform(0, 0.45)))
    if rng.random() < 0.22:
        edge = noise(rng, 4, 4, (width, height)) * np.float32(np.exp(rng.uniform(1, 4)))
        light *= 1 - np.clip(edge, 0, 1) * np.float32(rng.uniform(0.3, 0.85))
    exposure = np.exp(rng.normal(0, 0.35) if rng.random() < 0.82 else rng.uniform(-2.6, 0.9))
    cast = np.exp(rng.normal(0, 0.14) * np.array([1, 0, -1.3]) + rng.normal(0, 0.04, 3))
    image = cv2.transform(image * light[..., None], np.diag(cast * exposure))
    if rng.random() < 0.2:
        image = image + np.float32(rng.uniform(0, 0.06) * exposure)
    if rng.random() < 0.5:
        image = image / (1 + image * np.float32(0.5)) * np.float32(1.3)
    if rng.random() < 0.15:  # bright parts bleed into dark ones
        image = image + cv2.blur(image, (int(die_px / 8) | 1,) * 2) * np.float32(
            rng.uniform(0, 0.5)
        )
    blur = rng.uniform(0.25, 0.6) + (rng.random() < 0.28) * rng.uniform(0, die_px / 50)
    image = cv2.GaussianBlur(image, (0, 0), blur)
    if rng.random() < 0.06:
        streak = np.zeros((15, 15), np.float32)
        x, y = np.clip(rng.normal(0, die_px / 55, 2), -7, 7).round().astype(int).tolist()
        cv2.line(streak, (7 - x, 7 - y), (7 + x, 7 + y), 1)
        image = cv2.filter2D(image, -1, streak / streak.sum())
    photo = encode_gamma(image)
    if rng.random() < 0.35:  # more contrast, which crushes shadows and blows out highlights
        ramp, pivot = (
            np.arange(256),
            np.clip(photo[::4, ::4].mean(), 40, 170) * rng.uniform(0.7, 1.2),
        )
        curve = pivot + (ramp - pivot) * rng.uniform(1.05, 1.8)
        photo = cv2.LUT(photo, curve.clip(0, 255).astype(np.uint8))
    if rng.random() < 0.35:
        amount = rng.uniform(0.3, 1.5)
        soft = cv2.GaussianBlur(photo, (0, 0), rng.uniform(1, 2.5))
        photo = cv2.addWeighted(photo, 1 + amount, soft, -amount, 0)
    grain = rng.standard_normal((height, width, 1), np.float32) * (rng.random() ** 2 * 7)
    return np.clip(photo + grain, 0, 255).astype(np.uint8)
