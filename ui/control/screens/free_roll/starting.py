"""Opens Free roll from Home. It needs no set-up."""

import time
from contextlib import suppress

from companion.core import record
from companion.core.errors import GameError
from companion.free_roll.rules import FreeRoll
from ui.control.controller import RECENT
from ui.control.devices.device import Device
from ui.control.screens.play.screen import play
from ui.control.screens.starting import sets_up

EVENING = 12 * 3600  # seconds without a roll, after which a new game is begun


@sets_up(FreeRoll.GAME)
def open_free_roll(device: Device, answers: dict[str, str]) -> None:
    """Goes back to this evening's rolls, so that another game in between does not split them."""
    controller = device.controller
    with suppress(GameError):  # damage must not keep anyone from rolling
        for game in controller.journal.games(RECENT):
            tonight = game.game == FreeRoll.GAME and game.updated > time.time() - EVENING
            if tonight and record.parse(controller.journal.load(game.id)[0]).start == FreeRoll():
                return play(device, controller.open(game.id))
    return play(device, controller.begin(FreeRoll()))
