"""Draws a reading on its picture."""

import cv2

from vision.crops import Pixels, shrink
from vision.reading import Reading

SURE, UNSURE, OTHER = (40, 255, 170), (255, 190, 40), (170, 170, 190)


def annotate(image: Pixels, reading: Reading, long_side: int | None = None) -> Pixels:
    """Returns a copy no larger than `long_side`, on which a doubtful die has a question mark."""
    scale = min(1.0, (long_side or 1e9) / max(image.shape[:2]))
    width, height = (max(1, round(side * scale)) for side in image.shape[1::-1])
    picture, reading = shrink(image, width, height).copy(), reading.moved(scale)
    marks = [(box, "?", UNSURE) for box in reading.maybe]
    for die in reading.dice:
        colour = UNSURE if not die.sure else SURE if die.face else OTHER
        marks.append((die.box, f"{die.face or 'other'}{'' if die.sure else '?'}", colour))
    pen, size = max(1, max(width, height) // 500), max(0.5, max(width, height) / 1300)
    for box, text, colour in marks:
        left, top, right, bottom = map(round, box)
        (wide, tall), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, pen)
        foot = max(top, tall + 6)
        cv2.rectangle(picture, (left, top), (right, bottom), colour, pen)
        cv2.rectangle(picture, (left, foot - tall - 6), (left + wide + 4, foot), colour, -1)
        cv2.putText(picture, text, (left + 2, foot - 3), 0, size, (0, 0, 0), pen, cv2.LINE_AA)
    return picture
