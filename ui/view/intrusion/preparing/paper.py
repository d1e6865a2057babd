"""A System on one page, to play on paper. The Hacker holds it, so it has no notes and no reward."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np

from calibration.card.layout import Paper
from calibration.card.printout import ACCENT, FAINT, INK, TINT, Lettering, Printout, Rect
from companion.core.messages import Message, msg, verbatim
from companion.intrusion.system import RATINGS, System
from ui import fonts
from ui.language import load
from ui.view.intrusion import naming
from vision.crops import Pixels

MARGIN, TOP, FOOT, GUTTER = 12.0, 39.0, 33.0, 6.0  # millimetres, as are all lengths here
LARGEST_SLOT = 31.0  # a real d10 fits in one of 22
SMALLEST_UNWRAPPED = 15.0  # slots shrink to this before a Firewall takes a second row
LARGEST_ROLL = 16.0  # of a box in a Kernel's track
NARROW = 9.0  # below this, two columns are tried as well
SMALLEST_SPARE = 4.0  # below this there are no slots for the Encryption that responses add
WIDEST_GAP, RULED = 8.0, 11.0  # between strips, and between the lines for writing rolls on
KITE = ((0.5, 0), (0.98, 0.42), (0.94, 0.66), (0.5, 1), (0.06, 0.66), (0.02, 0.42))  # a d10
HOW = msg(
    "Each round, cross off a box of every Kernel's track and roll the whole pool. Write the dice "
    "that you place in a Firewall's slots: all one number, none below its Authentication, and no "
    "more in one round than the Kernel's Memory. Before each tinted roll, the Kernel's standing "
    "Firewalls move on to their next ratings, lose dice that are now too low, and also need the "
    "pale slots with that roll's number. A Firewall with no next Authentication means Lock Down, "
    "at the siren or sooner: roll Speed against a Backtrace, with a Tier for each standing Firewall."
)


class PaperBox(NamedTuple):
    label: str = ""
    later: bool = False  # whether it comes with a response


class Strip(NamedTuple):
    """A Kernel and its track of rolls, or a Firewall and its slots."""

    title: Message
    ratings: Message
    boxes: list[PaperBox]
    kernel: bool = False


def _responses(system: System, wall: int) -> int:
    """Returns how many responses a Firewall takes without a Lock Down."""
    kernel = system.kernel_of(wall)
    return (10 - system.firewalls[wall].authentication) // (kernel.motherboard - kernel.video_card)


def _rising(name: str, first: int, step: int, times: int) -> Message:
    values = (first + step * n for n in range(times + 1 if step else 1))
    return msg("{part} {n}", part=RATINGS[name], n=" > ".join(map(str, values)))


def strips(system: System, spare_slots: bool = True) -> Iterator[Strip]:
    for at, kernel in enumerate(system.kernels):
        free, card = max(0, kernel.cpu), kernel.video_card
        later = max((_responses(system, wall) for wall in system.guarding(at)), default=0)
        track = [PaperBox(str(roll), roll > free) for roll in range(1, free + later + 1)]
        track.append(PaperBox("", True))
        yield Strip(naming.kernel_title(system, at), naming.kernel_ratings(kernel), track, True)
        for wall in system.guarding(at):
            firewall, times = system.firewalls[wall], _responses(system, wall)
            ratings = (
                _rising(
                    "authentication", firewall.authentication, kernel.motherboard - card, times
                ),
                _rising("encryption", firewall.encryption, card, times),
            )
            slots = [PaperBox()] * firewall.encryption
            if spare_slots:
                slots += [PaperBox(str(free + 1 + n // card), True) for n in range(times * card)]
            yield Strip(naming.firewall_title(system, wall), verbatim(ratings), slots)


@dataclass(frozen=True)
class PaperLayout:
    """Strips in columns, with slots of one size."""

    size: tuple[float, float]  # of the page
    columns: int
    slot: float

    @property
    def width(self) -> float:
        return (self.size[0] - 2 * MARGIN - GUTTER * (self.columns - 1)) / self.columns

    @property
    def line(self) -> float:
        return min(10.0, 1.7 + self.slot * 0.4)

    def side(self, strip: Strip) -> float:
        return min(self.slot, LARGEST_ROLL) if strip.kernel else self.slot

    def across(self, strip: Strip) -> int:
        return int(self.width / self.side(strip))

    def height(self, strip: Strip) -> float:
        rows = ceil(len(strip.boxes) / self.across(strip))
        return self.line + rows * self.side(strip) + max(0.0, self.slot - 2.5) / 4

    def corners(self, parts: list[Strip], gap: float = 0) -> list[tuple[float, float]] | None:
        """Returns where each strip begins, or None if they do not all fit with these gaps."""
        corners, column, top = [], 0, TOP
        for at, strip in enumerate(parts):
            together = parts[at : at + 1 + strip.kernel]  # no Kernel ends a column
            need = sum(map(self.height, together))
            if top + need > self.size[1] - FOOT:
                column, top = column + 1, TOP
            if column == self.columns or top + need > self.size[1] - FOOT:
                return None
            corners.append((MARGIN + column * (self.width + GUTTER), top))
            top += self.height(strip) + gap
        return corners


def lay_out(system: System, paper: Paper) -> tuple[PaperLayout, list[Strip]]:
    """Returns the layout with the largest slots that fits on the page, and its strips."""
    size = paper.size_mm[::-1]
    whole, short = list(strips(system)), list(strips(system, spare_slots=False))
    longest = max(len(strip.boxes) for strip in whole if not strip.kernel)
    in_one_row = (size[0] - 2 * MARGIN) / (longest + 0.01)
    slot = min(LARGEST_SLOT, max(SMALLEST_UNWRAPPED, in_one_row))
    while True:
        parts = whole if slot >= SMALLEST_SPARE else short
        for layout in (
            PaperLayout(size, columns, slot) for columns in (1, 2)[: 1 + (slot < NARROW)]
        ):
            if layout.corners(parts):
                return layout, parts
        slot *= 0.97


def _spread_out(layout: PaperLayout, parts: list[Strip]) -> list[tuple[float, float]]:
    """Returns where each strip begins, with the widest gaps between them that the page allows."""
    gaps = (WIDEST_GAP * step / 32 for step in range(32, -1, -1))
    return next(corners for gap in gaps if (corners := layout.corners(parts, gap)))


def _lettering(words: str, size: float, colour: str = INK, bold: bool = False) -> Lettering:
    if any(character >= "\u2e80" for character in words):
        return Lettering(fonts.CHINESE, size, colour, bold)
    return Lettering(fonts.TEXT_BOLD if bold else fonts.TEXT, size, colour)


class _SystemPage:
    def __init__(self, layout: PaperLayout, language: str, pixels_per_mm: float) -> None:
        self.page, self._layout = Printout(layout.size, pixels_per_mm), layout
        self._language = load(language)

    def write(
        self, say: Message, rect: Rect, size: float, colour: str = INK, bold: bool = False
    ) -> None:
        words = say.render(self._language)
        self.page.text(words, rect, _lettering(words, size, colour, bold))

    def icon(self, name: str, rect: Rect, colour: str) -> None:
        size = (rect[3] - rect[1]) * 0.75
        self.page.label(fonts.icon_character(name), rect, Lettering(fonts.ICONS, size, colour))

    def frame(self, title: Message) -> None:
        right, bottom = (side - MARGIN for side in self._layout.size)
        self.write(title, (MARGIN, MARGIN - 1, right, MARGIN + 12), 10, bold=True)
        self.page.rule(MARGIN, right, MARGIN + 12.5, 0.8, ACCENT)
        blanks = ((msg("Hacker"), MARGIN, right - 55), (msg("Dice"), right - 50, right))
        for say, left, end in blanks:
            self.write(say, (left, TOP - 10, left + 30, TOP - 4.5), 3.6)
            self.page.rule(left, end, TOP - 4.2, 0.3, FAINT)
        top = self._layout.size[1] - FOOT + 1
        self.page.rule(MARGIN, right, top, 0.3, FAINT)
        self.write(HOW, (MARGIN, top + 1, right, bottom + 1), 3.2)

    def strip(self, strip: Strip, left: float, top: float) -> None:
        line, width = self._layout.line, self._layout.width
        split, size, foot = left + width * 0.38, line * 0.56, top + line * 0.88
        colour = ACCENT if strip.kernel else INK
        if strip.kernel:
            self.page.fill((left, top, left + width, foot), TINT)
        self.icon("cpu" if strip.kernel else "shield", (left, top, left + line, foot), ACCENT)
        self.write(strip.title, (left + line, top, split - 1, foot), size, colour, True)
        self.write(strip.ratings, (split, top, left + width, foot), size * 0.75)
        side, across = self._layout.side(strip), self._layout.across(strip)
        for at, box in enumerate(strip.boxes):
            x, y = left + at % across * side, top + line + at // across * side
            draw = self._roll_box if strip.kernel else self._slot
            draw(box, (x, y, x + side * 0.92, y + side * 0.92), max(0.15, side / 45))

    def ruled_lines(self, top: float, rolls: int) -> None:
        """Fills what is left of the page with lines to write on: one for each roll, and more."""
        count = int((self._layout.size[1] - FOOT - top) / RULED)
        step = (self._layout.size[1] - FOOT - top) / max(1, count)
        for at in range(count):
            y = top + (at + 1) * step
            if at < rolls:
                self.write(msg("Roll {n}", n=at + 1), (MARGIN, y - 6, MARGIN + 30, y), 3.6, ACCENT)
            self.page.rule(MARGIN, self._layout.size[0] - MARGIN, y + 1, 0.3, FAINT)

    def _roll_box(self, box: PaperBox, rect: Rect, stroke: float) -> None:
        if box.label:
            self.page.box(rect, stroke, ACCENT, TINT if box.later else "white")
            self.page.label(box.label, rect, _lettering("", (rect[3] - rect[1]) * 0.45, ACCENT))
        else:
            self.page.fill(rect, ACCENT)
            self.icon("siren", rect, "white")

    def _slot(self, box: PaperBox, rect: Rect, stroke: float) -> None:
        left, top, side = rect[0], rect[1], rect[2] - rect[0]
        for inset, colour in ((0, FAINT if box.later else INK), (stroke * 1.3, "white")):
            inner = side - 2 * inset
            self.page.polygon(
                [(left + inset + x * inner, top + inset + y * inner) for x, y in KITE], colour
            )
        if box.label:
            self.page.label(box.label, rect, _lettering("", side * 0.4, FAINT))


def draw_system(system: System, paper: Paper, language: str, pixels_per_mm: float) -> Pixels:
    """Returns the whole page. An empty language follows the system's."""
    layout, parts = lay_out(system, paper)
    page, corners = _SystemPage(layout, language, pixels_per_mm), _spread_out(layout, parts)
    page.frame(naming.title(system))
    for strip, corner in zip(parts, corners, strict=True):
        page.strip(strip, *corner)
    feet = (top + layout.height(strip) for strip, (_, top) in zip(parts, corners, strict=True))
    page.ruled_lines(max(feet), max(len(strip.boxes) - 1 for strip in parts if strip.kernel))
    return np.asarray(page.page.image)
