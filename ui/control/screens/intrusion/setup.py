"""The set-up of a run: it is started here, handed to a phone, or lined up for later."""

from contextlib import suppress
from dataclasses import replace

from companion.core.errors import GameError
from companion.core.game import check_options
from companion.core.text import number
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.rules import OPTIONS
from ui.commands import Command
from ui.commands.gm import HandOut, LendDevice
from ui.commands.starting import StartGame
from ui.commands.systems import HandOutRun, LineUpRun, SetRunRule, StartLent, StartRun, TeamCommand
from ui.control.devices.device import Device
from ui.control.play.handouts import PlannedRun
from ui.control.screens import lending
from ui.control.screens.base import Screen
from ui.control.screens.intrusion import lineup
from ui.control.screens.intrusion.preparing import Preparation, TeamScreen
from ui.control.screens.starting import start_game
from ui.view.forms import OWNED
from ui.view.intrusion.preparing.setup import SECRETS, RunSetup, setup_view
from ui.view.screen import View
from ui.view.theme import Room

SetupCommand = SetRunRule | StartRun | StartLent | HandOutRun | LineUpRun


class RunSetupScreen(TeamScreen):
    """Chooses the Hackers and rules for a run against one System.

    `carried` are set-up answers to pass on unchanged, such as the game that a rematch repeats. `key`
    names the run in the line-up, if this changes one of those.
    """

    commands = SetupCommand | TeamCommand

    def __init__(
        self,
        device: Device,
        preparation: Preparation,
        prepared: PreparedSystem,
        carried: dict[str, str] | None = None,
        key: str = "",
    ) -> None:
        super().__init__(device, preparation)
        self._prepared, self._carried, self._key = prepared, carried or {}, key

    def view(self, room: Room) -> View:
        self.later.forget_wanted()
        owned = self.controller.settings.now.d10_owned
        with suppress(GameError):
            owned = number(self.answers.get(OWNED, ""))
        setup = RunSetup(
            self._prepared,
            self.preparation.team,
            self.library.characters(),
            self.preparation.rules,
            self.chance(self._prepared.system),
            owned,
            bool(self.answers.get(SECRETS)),
        )
        return setup_view(setup, room)

    def allows(self, command: Command) -> bool:
        return not (isinstance(command, HandOutRun) and self.device.kind == "browser")

    def carry_out(self, command: SetupCommand | TeamCommand) -> Screen | None:
        device, rules = self.device, self.preparation.rules
        match command:
            case SetRunRule(rule, on):
                check_options(rules := rules | {rule} if on else rules - {rule}, OPTIONS)
                self.preparation.rules = rules
            case LineUpRun():
                lineup.add(device, self._planned())
                device.close_screen(self)
            case HandOutRun():
                planned = self._planned()
                device.send(HandOut(planned.game, planned.answers, planned.notes))
                lineup.drop(device, self._key)
            case StartRun():
                self._start()
            case StartLent(pin):
                lending.checked_pin(pin)
                self._start()
                lending.lend(device, LendDevice(pin))
            case _:
                return self.change_team(command)
        return None

    def _planned(self) -> PlannedRun:
        planned = lineup.plan(self.preparation, self._prepared, self._key)
        return replace(planned, answers=self._carried | planned.answers)

    def _start(self) -> None:
        planned, owned = self._planned(), {OWNED: self.answers.get(OWNED, "")}
        start_game(self.device, StartGame(planned.game, planned.answers | owned))
        lineup.drop(self.device, self._key)
