"""Loads the reader, photos and profiles, and puts what goes wrong with them into words."""

import threading
from collections.abc import Sequence
from pathlib import Path

from calibration.profiles import Example, ProfileError, Profiles
from calibration.teaching import Taught, teach
from companion.core.errors import GameError
from companion.core.messages import msg
from ui.view.camera.wording import picture_problem, profile_problem
from vision import images
from vision.crops import Pixels
from vision.judge import Sighting
from vision.read import Reader, Teacher
from vision.reading import Reading


class _Kept(threading.local):
    """What each thread keeps between jobs, since a reader cannot be shared between threads."""

    def __init__(self) -> None:
        self.reader: Reader | None = None
        self.seen: dict[bytes, list[Sighting]] = {}  # the network's work on taught dice


_kept = _Kept()


def load_reader(models: Path | None = None) -> Reader:
    try:
        return Reader(models)
    except Exception as error:  # each runtime has errors of its own
        raise GameError(msg("The models cannot be loaded: {why}", why=str(error))) from None


def own_reader(teacher: Teacher | None = None) -> Reader:
    """Returns the calling thread's reader, which now has this teacher."""
    reader = _kept.reader = _kept.reader or load_reader()
    reader.teacher = teacher
    return reader


def read_photo(
    photo: Path | bytes, most_pixels: int, kind: str, due: int | None, teacher: Teacher | None
) -> tuple[Reading, Pixels]:
    """Loads and reads a photo, as a worker's job. `due` is how many dice it must show, if known."""
    pixels = load_photo(photo, most_pixels).pixels
    return own_reader(teacher).read(pixels, kind, due), pixels


def fit_teacher(examples: Sequence[Example]) -> Taught:
    """Returns what a profile's dice teach, as a worker's job."""
    return teach(own_reader(), examples, _kept.seen)


def load_photo(source: Path | bytes, most_pixels: int = images.MOST_PIXELS) -> images.LoadedPhoto:
    try:
        return images.load(source, most_pixels)
    except images.PictureError as error:
        if error.problem is images.Problem.TOO_LARGE and most_pixels < images.MOST_PIXELS:
            limit = most_pixels // 10**6
            problem = msg("The picture is too large. The limit is {n} megapixels.", n=limit)
            raise GameError(problem) from None
        raise GameError(picture_problem(error)) from None


def load_profile(profiles: Profiles, name: str) -> list[Example]:
    """Returns the profile's dice. An empty name is no profile, and has none."""
    try:
        return profiles.open(name) if name else []
    except ProfileError as error:
        raise GameError(profile_problem(error)) from None
