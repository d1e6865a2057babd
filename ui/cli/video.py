"""The command that follows a camera without a window."""

import queue
import time
from dataclasses import replace
from typing import Annotated

import typer

from companion.messages import msg
from ui.cli.options import AsJson, DataDir, Dice, Profile, chosen_folder
from ui.cli.output import Result, fail, show
from ui.cli.photos import in_words, make_reader

GIVE_UP = 10.0  # seconds for which a lost camera or stream may stay away


def watch(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A camera's index, a URL or a video.")
    ],
    dice: Dice = None,
    profile: Profile = None,
    area: Annotated[
        str | None,
        typer.Option(
            metavar="L,T,R,B",
            help="The rolling area, as fractions. Otherwise the one marked in the app.",
        ),
    ] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Follow a camera, stream or video, and print each roll."""
    from calibration.camera_setup import SMALLEST_AREA, Cameras
    from calibration.lookout import Lookout
    from ui.view.pictures import picture_problem
    from vision.camera import Feed, State

    folder = chosen_folder(context, data_dir)
    tray = Cameras(folder).setup_of(source)
    if area:
        try:
            left, top, right, bottom = map(float, area.split(","))
            tray = replace(tray, area=(left, top, right, bottom))
        except ValueError:
            hint = msg(
                "Give four fractions, like 0.2,0.1,0.8,0.9, at least {least} apart.",
                least=SMALLEST_AREA,
            )
            raise typer.BadParameter(str(hint), param_hint="--area") from None
    reader = make_reader(folder, profile, as_json)
    lookout = Lookout(Feed(source, paced=False), tray, dice, reader)
    feed, last_live = lookout.feed, time.monotonic()
    try:
        while not (lookout.finished and lookout.rests.empty()):
            if feed.state is State.MISSING and feed.error:
                fail(source, picture_problem(feed.error), as_json)
            if feed.state is not State.LOST:
                last_live = time.monotonic()
            elif time.monotonic() - last_live > GIVE_UP:
                fail(source, msg("The camera or stream has stopped."), as_json)
            try:
                rest = lookout.rests.get(timeout=0.05)
            except queue.Empty:
                continue
            if rest.is_roll:
                data = {"time": round(rest.time, 3), **rest.reading.summary()}
                show(Result(data, [f"{rest.time:.1f} s: {in_words(rest.reading)}"]), as_json)
    except KeyboardInterrupt:
        pass
    finally:
        lookout.close(wait=1.0)
    if lookout.failure:
        fail(source, msg("The reader has failed: {why}", why=str(lookout.failure)), as_json)
