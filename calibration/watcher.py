"""From a camera's frames to reports of the dice, with their places on the action card."""

from dataclasses import replace

import numpy as np

from calibration.camera_setup import CameraSetup
from calibration.card.finder import Card
from calibration.card.locator import CardLocator
from vision.crops import Pixels
from vision.detect import Box, overlap
from vision.read import Reader
from vision.settled import SettledDice, TrackedDie
from vision.tracking.motion import Upright
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracker import DiceTracker

DRIFT = 0.015  # of the picture: the tracker is not told of a smaller move of the card


class RollWatcher:
    """Follows one camera. It does all of its work in `feed`, on the caller's thread."""

    def __init__(
        self, reader: Reader, kind: str | None, setup: CameraSetup, limits: Thresholds | None = None
    ) -> None:
        self._setup, self._upright = setup, Upright()
        self._tracker = DiceTracker(reader, kind, setup.area, limits)
        self._locator = CardLocator()
        self._uses_card = kind in ("d6", None)
        self._last: SettledDice | None = None
        self._printed: set[int] = set()  # ids that the tracker gave to parts of the card

    @property
    def moving(self) -> bool:
        """Returns whether something has moved since the dice were last at rest."""
        return self._tracker.moving

    @property
    def expected(self) -> tuple[int, ...]:
        """Returns the sizes of throw that the game would accept now."""
        return self._tracker.expected

    @expected.setter
    def expected(self, counts: tuple[int, ...]) -> None:
        self._tracker.expected = counts

    @property
    def turns(self) -> int:
        """Returns the quarter turns anticlockwise by which frames are turned back, if they turned."""
        return self._upright.turns

    @property
    def card(self) -> Card | None:
        """Returns where the action card lies in the upright frame, if it is on the table."""
        return self._locator.card

    def feed(self, pixels: Pixels, time: float) -> SettledDice | None:
        """Takes the next frame. Returns a report if the dice changed, or the card came or went."""
        frame = self._upright.steady(self._setup.upright(pixels))
        if not self._uses_card:
            return self._tracker.feed(frame, time)
        holds_dice = bool(self._last and any(one.zone for one in self._last.dice))
        self._locator.follow(frame, time, self.moving, holds_dice)
        self._track_dice_on_card(frame)
        report = self._tracker.feed(frame, time)
        return self._on_card(report, time) if report else None

    def finish(self) -> list[SettledDice]:
        """Returns the reports that were still waiting when the source ended."""
        reports = self._tracker.finish()
        return [self._on_card(one, one.time) for one in reports] if self._uses_card else reports

    def _on_card(self, report: SettledDice, time: float) -> SettledDice:
        """Looks for the card in a report's frame, and returns the report with the dice's zones."""
        if self.card or not report.thrown.dice:  # a roll does not wait for a search in vain
            self._locator.locate(report.frame, time)
        if not self._locator.markers and any(one.change and self._zone(one) for one in report.dice):
            self._locator.card = None  # a die can be seen there, and the card cannot
        self._last = self._with_zones(report)
        return self._last

    def _track_dice_on_card(self, frame: Pixels) -> None:
        """Tells the tracker where the card is. It answers a new place with a report."""
        old, new = self._tracker.extra_area, self.card.area_in(frame) if self.card else None
        if not (old and new) or np.abs(np.subtract(old, new)).max() > DRIFT:
            self._tracker.extra_area = new

    def _zone(self, one: TrackedDie) -> str | None:
        return self.card.zone_of(one.die) if self.card else None

    def _is_printed(self, box: Box) -> bool:
        """Returns whether the reader has taken a marker, or the whole of a small card, for a die."""
        if not (self.card and self._locator.markers):
            return False
        outlines = [*self._locator.markers, np.array(self.card.corners)]
        return any(overlap(box, (*o.min(axis=0), *o.max(axis=0))) > 0.5 for o in outlines)

    def _with_zones(self, report: SettledDice) -> SettledDice:
        """Returns the report with each die's zone. A taken die keeps the zone that it had."""
        self._printed |= {one.id for one in report.dice if self._is_printed(one.die.box)}
        zones = {one.id: one.zone for one in self._last.dice} if self._last else {}
        dice, taken = (
            [one for one in group if one.id not in self._printed]
            for group in (report.dice, report.taken)
        )
        return replace(
            report,
            dice=tuple(replace(one, zone=self._zone(one)) for one in dice),
            taken=tuple(replace(one, zone=zones.get(one.id)) for one in taken),
            maybe=tuple(box for box in report.maybe if not self._is_printed(box)),
        )
