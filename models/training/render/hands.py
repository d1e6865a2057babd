"""Pastes cut-outs of real hands into a scene."""

import json
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render.surfaces import Picture

QUARTER_TURNS = {"bottom": 0, "left": 1, "top": 2, "right": 3}  # that bring an edge to the bottom
LENGTH = 6.5, 13  # of a hand, in sides of a die


def cut_outs(folder: Path) -> list[Picture]:
    """Returns the RGBA pictures that a folder's labels.jsonl lists, with the wrist at the bottom."""
    hands = []
    for line in (folder / "labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        stored = cv2.imread(str(folder / label["image"]), cv2.IMREAD_UNCHANGED)
        if stored is None:
            raise SystemExit(f"Cannot read {folder / label['image']}.")
        turns = min((QUARTER_TURNS[edge] for edge in label["cut_by_frame"]), default=0)
        hands.append(np.rot90(cv2.cvtColor(stored, cv2.COLOR_BGRA2RGBA), turns))
    return hands


def _with_arm(rng: Generator, hand: Picture) -> Picture:
    """Returns a hand in linear RGB and any skin tone, its wrist drawn out to an arm or a sleeve."""
    limb = np.pad(hand[:-2], ((0, 2 * len(hand)), (0, 0), (0, 0)), "edge") / np.float32(255)
    limb[..., :3] **= 2.2
    skin = np.array([0.8, 0.48, 0.36]) ** rng.uniform(0.5, 1.6) * np.exp(rng.uniform(-2.3, 0.5))
    mean = (hand[hand[..., 3] > 127, :3] / 255).mean(axis=0) ** 2.2
    limb[..., :3] *= skin / mean if rng.random() < 0.75 else rng.uniform(0.4, 1.6)
    if rng.random() < 0.4:
        limb[len(hand) :, :, :3] = rng.random(3) ** 3
    return limb


def streak(length: float, angle: float) -> Picture:
    """Returns the kernel of a motion blur of so many pixels."""
    reach = int(length / 2) + 1
    kernel = np.zeros((2 * reach + 1,) * 2, np.uint8)
    way = np.array([np.cos(angle), np.sin(angle)]) * length / 2
    ends = [((reach + way * sign) * 16).astype(int).tolist() for sign in (-1, 1)]
    cv2.line(kernel, ends[0], ends[1], 255, 1, cv2.LINE_AA, 4)
    return np.asarray(kernel / kernel.sum(), np.float32)


def paste(
    rng: Generator, image: Picture, hand: Picture, spot: Picture, die_px: float, under: bool
) -> Picture:
    """Paints a hand and its shadow on a picture in linear RGB, and returns its mask.

    The hand's edge is near `spot`, or with `under`, any part of it.
    """
    hand = np.ascontiguousarray(hand[:, :: rng.choice([1, -1])])
    limb, solid = _with_arm(rng, hand), (hand[..., 3] > 127).astype(np.uint8)
    edge = solid - cv2.erode(solid, np.ones((3, 3), np.uint8))
    points = np.argwhere((solid if under else edge)[: len(hand) * 3 // 4])
    anchor = points[rng.integers(len(points)), ::-1].astype(float)
    scale = die_px * rng.uniform(*LENGTH) / len(hand)
    matrix = cv2.getRotationMatrix2D(anchor.tolist(), rng.uniform(0, 360), scale)
    matrix[:, 2] += spot + rng.normal(0, die_px * 0.35, 2) - anchor
    limb[..., :3] *= limb[..., 3:]
    layer = cv2.warpAffine(np.ascontiguousarray(limb), matrix, image.shape[1::-1])
    if rng.random() < 0.35:
        layer = cv2.filter2D(layer, -1, streak(die_px * rng.uniform(0.1, 1.2), rng.uniform(0, 7)))
    fall = np.c_[np.eye(2), rng.normal(0, die_px * 0.8, 2)]
    shadow = cv2.warpAffine(np.ascontiguousarray(layer[..., 3]), fall, image.shape[1::-1])
    shadow = cv2.blur(shadow, (int(die_px * rng.uniform(0.05, 0.8)) | 1,) * 2)
    image *= (1 - shadow[..., None] * np.float32(rng.uniform(0.1, 0.8))) * (1 - layer[..., 3:])
    image += layer[..., :3]
    return np.asarray(layer[..., 3] > 0.5)
