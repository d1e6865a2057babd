"""The command that prints each throw that a camera sees."""

from contextlib import closing, suppress

import typer

from companion.core.errors import GameError
from ui.cli.formulas import AskedRoll
from ui.cli.options import AsJson, Asked, DataDir, Dice, Profile, chosen_folder
from ui.cli.output import Output, fail, show
from ui.cli.photos import in_words, make_reader
from ui.cli.sources import Area, Source, camera_setup, reports
from vision.sources import is_photo


def watch(
    context: typer.Context,
    source: Source,
    dice: Dice = None,
    roll: Asked = None,
    profile: Profile = None,
    area: Area = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Follow a camera, stream or video, and print each roll."""
    from calibration.watcher import RollWatcher

    asked, folder = AskedRoll(roll, dice), chosen_folder(context, data_dir)
    setup = camera_setup(folder, source, area)
    watcher = RollWatcher(make_reader(folder, profile, as_json), asked.kind, setup)
    try:
        with suppress(KeyboardInterrupt), closing(reports(source, watcher)) as found:
            for settled in found:
                thrown = settled.reading if settled.first and is_photo(source) else settled.thrown
                if thrown.values:
                    data = {"time": round(settled.time, 3), **thrown.summary()}
                    line = f"{settled.time:.1f} s: {in_words(thrown, asked.kind)}{asked.in_words(thrown)}"
                    show(Output(data | asked.summary(thrown), [line]), as_json)
    except GameError as error:
        fail(source, error.message, as_json)
