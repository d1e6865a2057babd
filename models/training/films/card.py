"""The printed action card, lying on the filmed table."""

from itertools import product

import cv2
import numpy as np

from calibration.card import layout
from calibration.card.page import draw_card
from models.training.films.gestures import Person
from models.training.films.table import LaidTable
from models.training.films.tracks import direction
from models.training.render.solids import Floats
from ui.view.in_security.card import card_texts

MM = 8.0  # in a unit of length
PAPER = layout.Paper.A4
RESERVE = ((0.18, 0.83, 0.41, 0.94), (0.59, 0.83, 0.82, 0.94))  # its own space, then beside it


class LaidCard:
    """Lays the card beside the middle of the table, where it is most fully in the picture."""

    def __init__(self, table: LaidTable) -> None:
        self._table, scene = table, table.scene
        angle = np.radians(scene.card_turn)
        self._sides = np.array([direction(angle), direction(angle - np.pi / 2)])
        self._sides *= np.array(PAPER.size_mm)[:, None] / MM
        left, _, right, _ = table.strip(0.0, scene.card_share)
        outline = (layout.corners_of((0, 0, 1, 1)) - 0.5) @ self._sides

        def fit(middle: Floats) -> float:
            """Returns the room at the tightest edge, plus a little for the room above and below."""
            seen = np.array([scene.fractions(corner) for corner in middle + outline])
            room = np.minimum(seen - (left, 0), (right, 1) - seen)
            return float(room.min() + 0.1 * room[:, 1].min())

        tried = product(np.linspace(left + 0.15, right - 0.15, 13), np.linspace(0.36, 0.54, 10))
        self._middle = max((scene.spot(x, y) for x, y in tried), key=fit)
        page = draw_card(PAPER, card_texts("en"), scene.camera.zoom / MM * 1.2)
        printed = cv2.GaussianBlur(cv2.convertScaleAbs(page, alpha=0.8, beta=26), (0, 0), 0.6)
        scene.lay(table.film.table_top, printed, self._middle + outline)

    def _on_table(self, fractions: Floats) -> Floats:
        return self._middle + (fractions - 0.5) @ self._sides

    def spot_in(self, zone: str) -> Floats | None:
        """Returns a free place for a die in that zone, or None if it is full."""
        inset = 1.2 * MM / np.array(PAPER.size_mm)
        boxes = [box.area + np.r_[inset, -inset] for box in layout.BOXES if box.zone == zone]
        areas = np.array(boxes or RESERVE)
        for area in np.repeat(areas, 150, axis=0):
            spot = self._on_table(self._table.rng.uniform(area[:2], area[2:]))
            if self._table.is_free(spot):
                return spot
        return None

    def make_room(self, person: Person, zone: str) -> Floats:
        """Returns a place in that zone, after moving a die that fills it to another part."""
        while (spot := self.spot_in(zone)) is None:
            if zone == layout.ELSEWHERE:
                zone = "job"  # only a Two-Man Job's second die goes between the boxes
                continue
            blocking = next(die for die in self._table.dice if self._zone_of(die.spot) == zone)
            self._table.carry(person, blocking, self.make_room(person, layout.ELSEWHERE))
        return spot

    def _zone_of(self, spot: Floats | None) -> str | None:
        if spot is None:
            return None
        return layout.zone_at(*np.linalg.solve(self._sides.T, spot - self._middle) + 0.5)
