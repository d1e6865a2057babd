"""A device that is held to one run: a player's phone, or the GM's own while it is handed over."""

import time
from contextlib import suppress
from dataclasses import replace
from math import ceil

from companion.core.errors import GameError, Illegal, require_range
from companion.core.game import LONGEST_NAME
from companion.core.messages import msg, plural
from companion.core.text import tidy
from ui.commands.gm import LendDevice, TakeDeviceBack
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.devices.screen import OpenScreen
from ui.control.screens.base import Screen
from ui.control.screens.handouts import game_to_hand_out
from ui.control.screens.play.screen import PlayScreen
from ui.stored.table_state import Loan
from ui.view.blocks import Text
from ui.view.play import lending
from ui.view.screen import View, page
from ui.view.theme import Room

FREE_TRIES = 5  # at the PIN, after which each wrong one doubles the wait
LONGEST_WAIT = 16  # minutes


class HeldScreen(Screen):
    """What a device that is held to a run shows while that run cannot be opened."""

    def or_its_game(self) -> OpenScreen:
        """Returns the screen of the run if it opens, or else this one, which tries again."""
        loan = self.device.loan
        with suppress(GameError):
            return PlayScreen(
                self.device, self.controller.load(loan.game if loan else self.device.run)
            )
        self.listen(self.controller.storage.changed, self.device.start_over)
        return self

    def view(self, room: Room) -> View:
        why = Text(msg("This game is no longer open."))
        return page(
            msg("Dice Companion"), [why, lending.TAKE_BACK if self.device.loan else None], room
        )


def checked_pin(typed: str) -> str:
    pin = tidy(typed)
    require_range(msg("The length of the PIN"), len(pin), lending.SHORTEST_PIN, LONGEST_NAME)
    return pin


@handles(LendDevice)
def lend(device: Device, command: LendDevice) -> None:
    loan = Loan(game_to_hand_out(device, command.id).table.id, checked_pin(command.name))
    device.controller.table_state.set_loan(device.name, loan)
    if (hosting := device.controller.hosting) and hosting.may_be_host(device.name):
        hosting.retire_host_code()
    device.start_over()


def _require_pin(device: Device, loan: Loan, typed: str) -> None:
    """Raises Illegal if the PIN is wrong, or if it is too soon after several that were."""
    beyond, waited = loan.wrong_tries - FREE_TRIES, (time.time() - loan.tried_at) / 60
    if beyond >= 0 and 0 <= waited < (wait := min(2**beyond, LONGEST_WAIT)):
        raise Illegal(
            plural(
                "Too many wrong PINs. Try again in {n} minute.",
                "Too many wrong PINs. Try again in {n} minutes.",
                ceil(wait - waited),
            )
        )
    if tidy(typed) != loan.pin:
        tried = replace(loan, wrong_tries=loan.wrong_tries + 1, tried_at=time.time())
        device.controller.table_state.set_loan(device.name, tried)
        raise Illegal(msg("That is not the PIN."))


@handles(TakeDeviceBack)
def take_back(device: Device, command: TakeDeviceBack) -> None:
    if device.loan:
        _require_pin(device, device.loan, command.name)
        device.controller.table_state.set_loan(device.name, None)
        run = device.find(PlayScreen)
        shown = [PlayScreen(device, run.game)] if run else []
        device.start_over()
        device.stack.arrange([*device.screens[: 1 if shown else None], *shown])
