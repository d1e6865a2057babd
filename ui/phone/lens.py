"""Reads the photos and live frames that phones send, on one thread of its own."""

import time

from companion.messages import msg
from ui.phone.guard import FRAME, PHOTO, Limit, Refusal
from ui.view.pictures import picture_problem
from vision import images
from vision.crops import Pixels
from vision.read import Reader, Teacher
from vision.reading import Reading
from vision.settle import Rest, Settler

HANDOVER = 3.0  # seconds of silence after which another phone may be the camera


def _pixels(data: bytes, limit: Limit) -> Pixels:
    try:
        return images.load(data, limit.pixels).pixels
    except images.PictureError as error:
        if error.problem is images.Problem.TOO_LARGE:
            raise Refusal(
                413,
                msg(
                    "The picture is too large. The limit is {n} megapixels.",
                    n=limit.pixels // 10**6,
                ),
            ) from None
        raise Refusal(400, picture_problem(error)) from None


class Lens:
    def __init__(self) -> None:
        self.teacher: Teacher | None = None
        self._reader: Reader | None = None
        self._camera, self._heard = ("", ""), 0.0
        self._settler: Settler | None = None

    def reader(self) -> Reader:
        self._reader = self._reader or Reader()
        self._reader.teacher = self.teacher
        return self._reader

    def photo(self, data: bytes, kind: str) -> tuple[Reading, Pixels]:
        pixels = _pixels(data, PHOTO)
        return self.reader().read(pixels, kind), pixels

    def frame(self, data: bytes, kind: str, phone: str) -> Rest | None:
        now, reader = time.monotonic(), self.reader()
        if phone != self._camera[0] and self._settler and now - self._heard < HANDOVER:
            raise Refusal(409, msg("Another phone is the camera."))
        if self._settler is None or self._camera != (phone, kind):
            self._camera, self._settler = (phone, kind), Settler(reader, kind)
        self._heard = now
        return self._settler.feed(_pixels(data, FRAME), now)
