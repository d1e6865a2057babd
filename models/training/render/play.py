"""Training scenes like the frames of a video of a game: dice in flight, hands, rows and lamps."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from models.training.render import film, hands, styles
from models.training.render.pieces import Piece, resting
from models.training.render.scenes import Scene, Studio, random_stage, scatter, visible_labels
from models.training.render.stage import Camera, Label, Stage
from models.training.render.surfaces import Picture

MOST_BLUR = 1.5  # sides of a die


def _lamp(rng: Generator, stage: Stage) -> Stage:
    """Returns the stage under one low lamp, which casts long and hard shadows."""
    high, around, ambient = rng.uniform((0.22, 0, 0.04), (0.8, 2 * np.pi, 0.35))
    way = np.array([np.cos(around) * np.cos(high), np.sin(around) * np.cos(high), np.sin(high)])
    lights = np.array([[0, 0, 1, *[ambient] * 3], [*way, *[(1 - ambient) / way[2] ** 0.7] * 3]])
    return replace(stage, lights=lights, softness=rng.uniform(0.02, 0.12))


def _like_the_first(rng: Generator, dice: list[Piece]) -> list[Piece]:
    """Returns as many dice of one set, between which no edge shows when they touch."""
    mould, material, scale = dice[0].mould, dice[0].material, dice[0].scale
    tops = rng.choice(np.flatnonzero(mould.values), len(dice))
    return [resting(mould, material, int(top), rng.uniform(0, 2 * np.pi), scale) for top in tops]


def _rows(rng: Generator, dice: list[Piece]) -> list[Piece]:
    """Returns the dice pushed together in one to three rows."""
    turn = rng.choice([0, np.pi / 2, rng.uniform(0, np.pi)]) + rng.normal(0, 0.1)
    axes = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    pitch = max(die.scale for die in dice) * (2 + rng.random() ** 3 * 0.3)
    rows, gap, laid = int(rng.integers(1, 4)), rng.choice([1.03, rng.uniform(1.1, 2.5)]), []
    for at, die in enumerate(dice):
        right = die.rotation @ np.cross(die.mould.solid.ups, die.mould.solid.normals)[die.top]
        spin = turn - np.arctan2(right[1], right[0]) + rng.integers(4) * np.pi / 2
        squared = Rotation.from_euler("z", spin + rng.normal(0, 0.06)).as_matrix() @ die.rotation
        cell = at // rows - len(dice) / rows / 2 + 0.5, (at % rows - rows / 2 + 0.5) * gap
        spot = (cell + rng.normal(0, (0.01, 0.05))) * pitch @ axes
        laid.append(replace(die, rotation=squared).at(*spot))
    return laid


def _tossed(rng: Generator, die: Piece) -> Piece:
    rotation = Rotation.random(rng=rng).as_matrix()
    lowest = (die.mould.solid.vertices @ rotation.T)[:, 2].min() * die.scale
    position = np.r_[die.position[:2], rng.exponential(0.9) - lowest]
    top = int((die.mould.solid.normals @ rotation.T)[:, 2].argmax())
    return replace(die, rotation=rotation, position=position, top=top, cocked=True)


def _fly(
    rng: Generator, stage: Stage, image: Picture, dice: list[Piece], die_px: float
) -> list[tuple[Label, Picture]]:
    """Paints dice in flight and their shadows. Returns the label and mask of each, at mid-exposure.

    A label's `blur` is the length of its streak, in sides of a die.
    """
    heading, speed, drawn = rng.uniform(0, np.pi), rng.uniform(0.1, MOST_BLUR), []
    shade = (stage.lit_table(dice) + 1e-4) / (stage.lit_table([]) + 1e-4)
    image *= cv2.filter2D(shade, -1, hands.streak(speed * die_px * 0.6, heading))
    for die in sorted(dice, key=lambda die: die.position[2]):
        blur = speed * rng.uniform(0.1, 1)
        painted, label, mask = stage.sprite(die, image)
        if mask.any():
            kernel = hands.streak(blur * die_px, heading + rng.normal(0, 0.5))
            x, y, width, height = cv2.boundingRect(mask.astype(np.uint8))
            by = len(kernel) // 2 + 1
            near = np.s_[max(y - by, 0) : y + height + by, max(x - by, 0) : x + width + by]
            cover = mask[near][..., None].astype(np.float32)
            layer = cv2.filter2D(np.dstack([painted[near] * cover, cover]), -1, kernel)
            image[near] = image[near] * (1 - layer[..., 3:]) + layer[..., :3]
            drawn.append((label | {"blur": round(blur, 2)}, mask))
    return drawn


def _near_a_die(rng: Generator, camera: Camera, dice: list[Piece]) -> Picture:
    if dice and rng.random() < 0.8:
        return camera.project(dice[rng.integers(len(dice))].position)
    return rng.uniform(0.2, 0.8, 2) * camera.width


def frame(studio: Studio, side: int = 320, rows: float = 0.27) -> Scene:
    """Returns a moment of a game, often with hands. `rows` is the chance that the dice are lined up."""
    rng = studio.rng
    die_px = np.exp(rng.uniform(np.log(22), np.log(52)))
    camera = studio.camera((side, side), die_px, 45)
    kinds = [["d6"], ["d10"], ["d6n"], styles.SET][rng.choice(4, p=[0.55, 0.27, 0.06, 0.12])]
    count = int(rng.integers(3, min(15, (side / die_px) ** 2 * 0.3)))
    dice, in_rows = styles.dice(studio, list(rng.choice(kinds, count)), 0.3), rng.random() < rows
    if len(kinds) == 1 and rng.random() < 0.75:
        dice = _like_the_first(rng, dice)
    dice = _rows(rng, dice) if in_rows else scatter(rng, camera, dice, rng.choice([0, 0.3, 0.8]))
    thrown = int(rng.integers(1, len(dice) + 1)) if not in_rows and rng.random() < 0.55 else 0
    still, flying = dice[thrown:], [_tossed(rng, die) for die in dice[:thrown]]
    stage = random_stage(rng, camera, studio.surface(dice, 0.12))
    stage = _lamp(rng, stage) if rng.random() < 0.3 else stage

    def paste_hand(picture: Picture, under: bool) -> Picture:
        hand = studio.hands[int(rng.integers(len(studio.hands)))]
        return hands.paste(rng, picture, hand, _near_a_die(rng, camera, dice), die_px, under)

    if studio.hands and rng.random() < 0.15:  # dice lie on it, or leave it
        paste_hand(stage.table, under=True)
    image, labels, owner = stage.draw(still)
    for label, mask in _fly(rng, stage, image, flying, die_px) if flying else ():
        owner[mask] = len(labels)
        labels.append(label)
    for _ in range(rng.choice(3, p=[0.4, 0.45, 0.15]) if studio.hands else 0):
        owner[paste_hand(image, under=False)] = -1
    return film.develop(rng, image, die_px), visible_labels(labels, owner)
