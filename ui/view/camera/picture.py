"""The camera's picture as a screen shows it: cropped to the dice, with a label beside each."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from companion.core.messages import Message
from ui.view.blocks import Action, Mark, Picture
from ui.view.drawing.figures import grown
from vision.crops import Pixels
from vision.detect import Box, area, shared_area, side_of

ASPECT = 1.6  # of the crop, where the picture allows
MARGIN, NARROWEST = 1.6, 9.0  # around the dice, and across the crop, in widths of a die
LABEL = 0.62  # a label's height, in widths of a die
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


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
    label: Message,
    action: Action | None = None,
    whole: bool = False,
) -> Picture:
    """Returns the picture cropped to the dice in play. With none, or with `whole`, it is not cropped."""
    size = pixels.shape[1], pixels.shape[0]
    boxes = [mark.box for mark in marks if mark.in_play and not whole]
    crop = grown(_around(boxes), ASPECT, size) if boxes else (0, 0, *size)
    return Picture(pixels, label, crop, _labelled(marks, crop), action=action)
