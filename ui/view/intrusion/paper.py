"""A System on one page, to play on paper. The Hacker holds it, so it has no notes and no reward."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from calibration.card.layout import Paper
from calibration.card.page import ACCENT, FAINT, INK, TINT
from calibration.card.sheet import Rect, Sheet, Style
from companion.core.messages import Message, msg, verbatim
from companion.intrusion.system import RATINGS, System
from ui.fonts import FOLDER as FONTS
from ui.language import load
from ui.view.intrusion import naming
from ui.view.printing import PIXELS_PER_MM, page_bytes

MARGIN, TOP, FOOT, GUTTER = 12.0, 36.0, 30.0, 6.0  # millimetres, as are all lengths here
LARGEST_SLOT = 22.0  # a real d10 fits in it
NARROW = 9.0  # below this, two columns are tried as well
SMALLEST_SPARE = 4.0  # below this there are no slots for the Encryption that responses add
HOW = msg(
    "Each round, cross off a box of every Kernel's track and roll the whole pool. Write the dice "
    "that you place in a Firewall's slots: all one number, none below its Authentication, and no "
    "more in one round than the Kernel's Memory. Before each tinted roll, the Kernel's standing "
    "Firewalls move on to their next ratings, lose dice that are now too low, and also need the "
    "pale slots with that roll's number. A Firewall with no next Authentication means Lock Down, "
    "at the X or sooner: roll Speed against a Backtrace, with a Tier for each standing Firewall."
)


class Box(NamedTuple):
    label: str = ""
    later: bool = False  # whether it comes with a response


class Strip(NamedTuple):
    """A Kernel and its track of rolls, or a Firewall and its slots."""

    title: Message
    ratings: Message
    boxes: list[Box]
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
        track = [Box(str(roll), roll > free) for roll in range(1, free + later + 1)]
        track.append(Box("X", True))
        yield Strip(naming.kernel_title(system, at), naming.kernel_ratings(kernel), track, True)
        for wall in system.guarding(at):
            firewall, times = system.firewalls[wall], _responses(system, wall)
            ratings = (
                _rising(
                    "authentication", firewall.authentication, kernel.motherboard - card, times
                ),
                _rising("encryption", firewall.encryption, card, times),
            )
            slots = [Box()] * firewall.encryption
            if spare_slots:
                slots += [Box(str(free + 1 + n // card), True) for n in range(times * card)]
            yield Strip(naming.firewall_title(system, wall), verbatim(ratings), slots)


@dataclass(frozen=True)
class Layout:
    """Strips in columns, with slots of one size."""

    size: tuple[float, float]  # of the page
    columns: int
    slot: float

    @property
    def width(self) -> float:
        return (self.size[0] - 2 * MARGIN - GUTTER * (self.columns - 1)) / self.columns

    @property
    def line(self) -> float:
        return min(7.5, 1.7 + self.slot * 0.4)

    def side(self, strip: Strip) -> float:
        return min(self.slot, 11.0) if strip.kernel else self.slot

    def across(self, strip: Strip) -> int:
        return int(self.width / self.side(strip))

    def height(self, strip: Strip) -> float:
        rows = ceil(len(strip.boxes) / self.across(strip))
        return self.line + rows * self.side(strip) + max(0.0, self.slot - 2.5) / 4

    def corners(self, parts: list[Strip]) -> list[tuple[float, float]] | None:
        """Returns where each strip begins, or None if they do not all fit."""
        corners, column, top = [], 0, TOP
        for at, strip in enumerate(parts):
            together = parts[at : at + 1 + strip.kernel]  # no Kernel ends a column
            need = sum(map(self.height, together))
            if top + need > self.size[1] - FOOT:
                column, top = column + 1, TOP
            if column == self.columns or top + need > self.size[1] - FOOT:
                return None
            corners.append((MARGIN + column * (self.width + GUTTER), top))
            top += self.height(strip)
        return corners


def lay_out(system: System, paper: Paper) -> tuple[Layout, list[Strip]]:
    """Returns the layout with the largest slots that fits on the page, and its strips."""
    size, slot = paper.size_mm[::-1], LARGEST_SLOT
    whole, short = list(strips(system)), list(strips(system, spare_slots=False))
    while True:
        parts = whole if slot >= SMALLEST_SPARE else short
        for layout in (Layout(size, columns, slot) for columns in (1, 2)[: 1 + (slot < NARROW)]):
            if layout.corners(parts):
                return layout, parts
        slot *= 0.97


def _style(words: str, size: float, colour: str = INK, bold: bool = False) -> Style:
    if any(character >= "\u2e80" for character in words):
        return Style(FONTS / "NotoSansCJKtc-Subset.otf", size, colour, bold)
    return Style(FONTS / f"Play-{'Bold' if bold else 'Regular'}.ttf", size, colour)


class _Page:
    def __init__(self, layout: Layout, language: str) -> None:
        self.sheet, self._layout = Sheet(layout.size, PIXELS_PER_MM), layout
        self.language = load(language)

    def write(
        self, say: Message, rect: Rect, size: float, colour: str = INK, bold: bool = False
    ) -> None:
        words = say.render(self.language)
        self.sheet.text(words, rect, _style(words, size, colour, bold))

    def frame(self, title: Message) -> None:
        right, bottom = (side - MARGIN for side in self._layout.size)
        self.write(title, (MARGIN, MARGIN - 1, right, MARGIN + 12), 10, bold=True)
        self.sheet.rule(MARGIN, right, MARGIN + 12.5, 0.8, ACCENT)
        blanks = ((msg("Hacker"), MARGIN, right - 55), (msg("Dice"), right - 50, right))
        for say, left, end in blanks:
            self.write(say, (left, TOP - 9, left + 30, TOP - 3.5), 3.6)
            self.sheet.rule(left, end, TOP - 3.2, 0.2, FAINT)
        top = self._layout.size[1] - FOOT + 1
        self.sheet.rule(MARGIN, right, top, 0.2, FAINT)
        self.write(HOW, (MARGIN, top + 1, right, bottom + 1), 3.2)

    def strip(self, strip: Strip, left: float, top: float) -> None:
        line, width = self._layout.line, self._layout.width
        split, size = left + width * 0.38, line * 0.62
        colour = ACCENT if strip.kernel else INK
        if strip.kernel:
            self.sheet.fill((left, top, left + width, top + line * 0.92), TINT)
        self.write(strip.title, (left + 0.5, top, split - 1, top + line * 0.9), size, colour, True)
        self.write(strip.ratings, (split, top, left + width, top + line * 0.9), size * 0.85)
        side, across = self._layout.side(strip), self._layout.across(strip)
        for at, box in enumerate(strip.boxes):
            x, y = left + at % across * side, top + line + at // across * side
            rect, pale = (x, y, x + side * 0.88, y + side * 0.88), box.later and not strip.kernel
            ground = TINT if box.later and strip.kernel else "white"
            self.sheet.box(rect, max(0.1, side / 50), FAINT if pale else colour, ground)
            if box.label:
                style = _style(box.label, side * 0.42, FAINT if pale else colour)
                self.sheet.label(box.label, rect, style)


def system_pdf(system: System, paper: Paper, language: str) -> bytes:
    """Returns the page as a PDF. An empty language follows the system's."""
    layout, parts = lay_out(system, paper)
    page, title = _Page(layout, language), naming.title(system)
    page.frame(title)
    for strip, corner in zip(parts, layout.corners(parts) or (), strict=True):
        page.strip(strip, *corner)
    return page_bytes(page.sheet.image, ".pdf", title.render(page.language))
