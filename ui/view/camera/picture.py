"""The camera's picture as a screen shows it: cropped to the dice, with a label beside each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from ui.view.blocks import Action, Tone
from vision.crops import Pixels, shrink
from vision.detect import Box, area, shared_area, side_of

ASPECT = 1.6  # of the crop, where the picture allows
MARGIN, NARROWEST = 1.6, 9.0  # around the dice, and across the crop, in widths of a die
LABEL = 0.62  # a label's height, in widths of a die
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


@dataclass(frozen=True)
class Mark:
    """One die in the picture. Boxes are in the picture's pixels."""

    box: Box
    label: str
    tone: Tone
    in_play: bool = True  # whether it is one of the pool, or of the roll being checked
    action: Action | None = None
    label_box: Box = (0, 0, 0, 0)


@dataclass(frozen=True)
class PictureView:
    pixels: Pixels = field(compare=False, repr=False)
    size: tuple[int, int]
    crop: Box
    marks: tuple[Mark, ...]
    live: bool  # whether newer frames of the same camera may be shown in its place
    action: Action | None = None  # for a tap on the bare table

    def cropped(self, long_side: int) -> Pixels:
        """Returns the part in view, no larger than `long_side`."""
        left, top, right, bottom = map(round, self.crop)
        scale = min(1.0, long_side / max(right - left, bottom - top))
        size = (max(1, round(side * scale)) for side in (right - left, bottom - top))
        return shrink(self.pixels[top:bottom, left:right], *size)


def fitted(box: Box, aspect: float, size: tuple[int, int]) -> Box:
    """Returns the box grown to that shape and moved inside the picture, as far as it can be."""
    wide, tall = box[2] - box[0], box[3] - box[1]
    wide, tall = min(size[0], max(wide, tall * aspect)), min(size[1], max(tall, wide / aspect))
    left = min(max(0.0, (box[0] + box[2] - wide) / 2), size[0] - wide)
    top = min(max(0.0, (box[1] + box[3] - tall) / 2), size[1] - tall)
    return left, top, left + wide, top + tall


def _around(boxes: Sequence[Box]) -> Box:
    side = median(map(side_of, boxes))
    left, top = (min(box[n] for box in boxes) - MARGIN * side for n in (0, 1))
    right, bottom = (max(box[n] for box in boxes) + MARGIN * side for n in (2, 3))
    spare = max(0.0, NARROWEST * side - (right - left)) / 2
    return left - spare, top, right + spare, bottom


def _labelled(marks: Sequence[Mark], crop: Box) -> tuple[Mark, ...]:
    """Puts each label on the first side of its die where it covers least and stays in view."""
    taken, placed = [mark.box for mark in marks], []
    tall = LABEL * median(side_of(mark.box) for mark in marks) if marks else 0

    def cost(box: Box) -> int:
        hidden = area(box) - shared_area(box, crop)
        return round(hidden + sum(shared_area(box, other) for other in taken))

    for mark in marks:
        left, top, right, bottom = mark.box
        wide, spots = tall * (0.4 + 0.55 * len(mark.label)), []
        for across, down in _SIDES:
            x = (left + right - wide + across * (right - left + wide)) / 2
            y = (top + bottom - tall + down * (bottom - top + tall)) / 2
            spots.append((x, y, x + wide, y + tall))
        taken.append(min(spots, key=cost))
        placed.append(replace(mark, label_box=taken[-1]))
    return tuple(placed)


def picture_view(
    pixels: Pixels,
    marks: Sequence[Mark],
    live: bool,
    action: Action | None = None,
    whole: bool = False,
) -> PictureView:
    """Returns the picture cropped to the dice in play. With none, or with `whole`, it is not cropped."""
    size = pixels.shape[1], pixels.shape[0]
    boxes = [mark.box for mark in marks if mark.in_play and not whole]
    crop = fitted(_around(boxes), ASPECT, size) if boxes else (0, 0, *size)
    return PictureView(pixels, size, crop, _labelled(marks, crop), live, action)
