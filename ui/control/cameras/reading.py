"""Loads the reader, photos and profiles, and puts what goes wrong with them into words."""

from pathlib import Path

from calibration.profiles import Example, ProfileError, Profiles
from companion.core.errors import GameError
from companion.core.messages import msg
from ui.view.camera.wording import picture_problem, profile_problem
from vision import images
from vision.read import Reader


def load_reader(models: Path | None = None) -> Reader:
    try:
        return Reader(models)
    except Exception as error:  # each runtime has errors of its own
        raise GameError(msg("The models cannot be loaded: {why}", why=str(error))) from None


def load_photo(source: Path | bytes, most_pixels: int = images.MOST_PIXELS) -> images.Photo:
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
