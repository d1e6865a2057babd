"""What page/helper.js calls to have a job done."""

from typing import Any

from ui.browser import pictures
from ui.browser.jobs import outcome_of
from ui.browser.pictures import DecodedPicture, NotDecodedYet, pixels_of
from vision import images

ENOUGH, MOST_PIXELS = images.ENOUGH, images.MOST_PIXELS


class CopiedJob:
    def __init__(self, job: Any) -> None:
        self._job: bytes = job.to_bytes()
        self.wanted = b""  # the file of the picture that it was broken off for
        self._decoded: dict[bytes, DecodedPicture | None] = {}

    def attempt(self) -> bytes | None:
        """Returns a copy of its outcome, or None if the `wanted` picture must be decoded first."""
        pictures.by_browser = self._decoded
        try:
            return outcome_of(self._job)
        except NotDecodedYet as broken_off:
            self.wanted = broken_off.args[0]
            return None
        finally:
            pictures.by_browser = None

    def give(self, image: Any = None, width: int = 0, height: int = 0) -> None:
        """Takes the wanted picture and its full size, or nothing if the file is no picture."""
        self._decoded[self.wanted] = (
            DecodedPicture(pixels_of(image), (width, height)) if width else None
        )
