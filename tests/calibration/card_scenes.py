"""Renders the action card on a table, with dice on it, for the tests and for `benchmarks.card`."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from calibration.card import layout
from calibration.card.finder import Card
from calibration.card.layout import Paper
from calibration.card.page import draw_card
from models.training.render.film import encode_gamma
from models.training.render.pieces import Material, random_mould, resting
from models.training.render.scenes import LINEAR, random_stage
from models.training.render.stage import Camera
from models.training.render.surfaces import MAKERS
from ui.view.in_security.card import card_texts
from vision.crops import shrink
from vision.settled import WHOLE

UNIT_MM = 8  # the renderer's unit of length is half a die
WHITE = Material(np.array([[0.85] * 3] * 2 + [[0.01] * 3] * 2))
BLACK = Material(np.array([[0.015] * 3] * 2 + [[0.85] * 3] * 2))


@cache
def page(paper, language):
    return draw_card(paper, card_texts(language), 5)


class CardScene:
    """A card that would be `width` pixels wide seen from above. Angles are in degrees."""

    def __init__(
        self, seed=0, size=(1280, 720), width=600, tilt=0, turn=0, middle=(0.5, 0.5),
        paper=Paper.A4, language="en",
    ):  # fmt: skip
        self.rng = np.random.default_rng(seed)
        self._paper, self._language = paper, language
        zoom = width / paper.size_mm[0] * UNIT_MM
        self.camera = Camera(*size, 1.1 * size[0], zoom, np.radians(tilt))
        self._stage = random_stage(self.rng, self.camera, MAKERS[seed % 4](self.rng))
        moulds = iter(lambda: random_mould(self.rng, "d6"), None)
        self._mould = next(mould for mould in moulds if all(mould.values))
        self.lay(middle, turn)

    def lay(self, middle, turn=0):
        """Moves the card, so that its middle is at these fractions of the picture."""
        self._middle = self.camera.on_table(
            *np.multiply(middle, (self.camera.width, self.camera.height))
        )
        cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
        self._axes = (
            np.array([[cos, sin], [sin, -cos]]) * np.c_[list(self._paper.size_mm)] / UNIT_MM
        )
        corners = layout.corners_of(WHOLE)
        seen = self.camera.project(np.c_[self._on_table(corners), np.zeros(4)]).astype(np.float32)
        self.card = Card(self._paper, cv2.getPerspectiveTransform(corners, seen))

    def _on_table(self, on_page):
        return (np.asarray(on_page) - 0.5) @ self._axes + self._middle

    def die(self, value, on_page, material=WHITE):
        """Returns a die at fractions of the page, which may be outside it."""
        top, turn = self._mould.values.index(value), self.rng.uniform(0, 7)
        return resting(self._mould, material, top, turn).at(*self._on_table(on_page))

    def _table_with_card(self):
        width = round(1.2 * np.hypot(*np.diff(self.card.corners, axis=0).T).max())
        printed = page(self._paper, self._language)
        printed = shrink(printed, width, round(width * len(printed) / printed.shape[1]))
        height = len(printed)
        to_page = np.array([[1 / width, 0, 0.5 / width], [0, 1 / height, 0.5 / height], [0, 0, 1]])
        layers = np.dstack([LINEAR[printed] * 0.8 + 0.03, np.ones((height, width), np.float32)])
        size = self.camera.width, self.camera.height
        seen = cv2.warpPerspective(layers, self.card.to_picture @ to_page, size)
        return self._stage.table * (1 - seen[..., 3:]) + seen[..., :3]

    def picture(self, dice=(), card=True, blur=0.6, quality=70):
        """Returns a blurred, noisy and compressed frame."""
        stage = replace(self._stage, table=self._table_with_card()) if card else self._stage
        lit = cv2.GaussianBlur(encode_gamma(stage.draw(list(dice))[0]), (0, 0), blur)
        grain = self.rng.standard_normal((*lit.shape[:2], 1), np.float32) * 2
        noisy = (lit + grain).clip(0, 255).astype(np.uint8)
        return cv2.imdecode(cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1)

    def covered(self, frame, markers):
        """Returns the frame with something the colour of a hand over some markers."""
        frame = frame.copy()
        for marker in markers:
            area = np.add(layout.marker_area(self._paper, marker), (-0.03, -0.04, 0.03, 0.04))
            quad = self.card.project(layout.corners_of(area))
            cv2.fillConvexPoly(frame, quad.astype(np.int32), (205, 150, 125))
        return frame


def middle_of(box):
    return layout.corners_of(box.area).mean(axis=0)


def error_mm(found, true):
    """Returns how far the worst corner of any box is from where it should be on the page."""
    corners = np.concatenate([layout.corners_of(box.area) for box in layout.BOXES])
    back = Card(true.paper, np.linalg.inv(true.to_picture)).project(found.project(corners))
    return np.hypot(*((back - corners) * true.paper.size_mm).T).max()
