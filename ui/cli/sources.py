"""What the commands that watch a camera share: the rolling area, and the reports of the dice."""

import time
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.core.errors import GameError
from companion.core.messages import msg

if TYPE_CHECKING:
    from calibration.camera_setup import CameraSetup
    from calibration.watcher import RollWatcher
    from vision.settled import SettledDice

GIVE_UP = 10.0  # seconds for which a lost camera or stream may stay away

Source = Annotated[
    str,
    typer.Argument(metavar="SOURCE", help="A camera's index or name, a URL, a video or a photo."),
]
Area = Annotated[
    str | None,
    typer.Option(
        metavar="L,T,R,B",
        help="The rolling area, as fractions. Otherwise the one marked in the app.",
    ),
]


def camera_setup(folder: Path, source: str, area: str | None) -> "CameraSetup":
    """Returns how the app has this source set up, with `--area` in place of its rolling area."""
    from calibration.camera_setup import SMALLEST_AREA, Cameras

    setup = Cameras(folder).setup_of(source)
    try:
        left, top, right, bottom = map(float, area.split(",")) if area else setup.area
        return replace(setup, area=(left, top, right, bottom))
    except ValueError:
        hint = msg(
            "Give four fractions, like 0.2,0.1,0.8,0.9, at least {least} apart.",
            least=SMALLEST_AREA,
        )
        raise typer.BadParameter(str(hint), param_hint="--area") from None


def reports(source: str, watcher: "RollWatcher") -> Generator["SettledDice", None, None]:
    """Yields the watcher's reports until the source ends. Raises GameError if the source fails.

    A file is read by its own clock, which stands still while the caller is busy.
    """
    from ui.view.camera.wording import picture_problem
    from vision.backlog import Backlog
    from vision.camera import Feed, State

    feed, backlog, last_live = Feed(source, paced=False), Backlog(), time.monotonic()
    try:
        while True:
            state = feed.state
            if frame := backlog.passed(feed.take(0 if state is State.ENDED else 0.1)):
                settled = watcher.feed(frame.pixels, frame.time)
                yield from backlog.checked(filter(None, [settled]), watcher.moving)
            elif state is State.ENDED:
                yield from watcher.finish()
                return
            elif state is State.MISSING and feed.error:
                raise GameError(picture_problem(feed.error))
            if state is not State.LOST:
                last_live = time.monotonic()
            elif time.monotonic() - last_live > GIVE_UP:
                raise GameError(msg("The camera or stream has stopped."))
    finally:
        feed.close(wait=1.0)
