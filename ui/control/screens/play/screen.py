"""One device's screen of an open game. It holds the device's unconfirmed move, and its advice."""

import time
from typing import Any

from companion.core.errors import Illegal, Outdated, require_range
from companion.core.game import Source
from companion.core.messages import msg
from ui.commands import Command, Stamp
from ui.commands.play import (
    AddDie,
    ArrangingCommand,
    AskAdvice,
    ChooseCorrection,
    ClearRoll,
    ConfirmMove,
    EnterRoll,
    EntryCommand,
    ExportRecord,
    GameCommand,
    InGame,
    Play,
    PreviewCorrection,
    PutOnTable,
    ReadPhoto,
    Rematch,
    SetDiceOwned,
    ShowCorrections,
    ShowLog,
    ShowMenu,
    ShowRules,
    ShowTable,
    StopTrying,
    TryAgain,
)
from ui.control.access.roles import HOST, TABLE, HackerRole, Role
from ui.control.cameras.camera import CameraController
from ui.control.devices.device import Device, OfferedFile
from ui.control.devices.screen import OpenScreen, Sheet
from ui.control.play.arranging import Arranging
from ui.control.play.open_game import MOVED_ON, OpenGame
from ui.control.scheduling.clock import Call
from ui.control.screens.base import Screen
from ui.control.screens.play import showing
from ui.view.blocks import Dialog
from ui.view.play import corrections, menu
from ui.view.play.draft import Draft
from ui.view.play.rules import rules_page
from ui.view.screen import View
from ui.view.theme import Room
from vision.crops import Pixels
from vision.reading import Reading

MOST_DICE_OWNED = 100
MOST_PIXELS_SENT = 64_000_000  # in a photo from another device
_ANY_TIME = (
    ShowLog | ShowRules | ShowMenu | ShowTable | ShowCorrections | ExportRecord | PutOnTable
) | (SetDiceOwned | TryAgain | StopTrying)
"""These mean the same whatever has happened since they were chosen, so they are never outdated."""


def checked_dice_owned(count: int) -> int:
    require_range(msg("The number of dice"), count, 1, MOST_DICE_OWNED)
    return count


def play(device: Device, game: OpenGame) -> None:
    """Shows a game on a device, with only its first screen behind."""
    shown = [one for one in device.screens if isinstance(one, PlayScreen) and one.game is game]
    device.stack.arrange([device.screens[0], *(shown or [PlayScreen(device, game)])])


class PlayScreen(Screen):
    commands = InGame

    def __init__(self, device: Device, game: OpenGame) -> None:
        super().__init__(device)
        self.game, self.reading = game, 0  # the photos that are being read
        self._version, self._asked = game.table.version, False
        self._heard = game.announcer.latest.number
        self._arranging = Arranging(game, self.controller.table_state, device.name)
        self._typed: list[Stamp] = []  # the states that its own run of typed dice has gone through
        self._camera: CameraController | None = None
        self.listen(game.changed, self._update)
        self.listen(self.controller.games_changed, self._update)
        self.listen(self.controller.settings_changed, self._update)
        self._update()

    def close(self) -> None:
        super().close()
        self.controller.release(self.game)

    @property
    def role(self) -> Role:
        """Returns the device's role here. It plays all of a game that is its own and is not saved."""
        role = self.device.role
        return TABLE if self.game.private and role != HOST else role

    @property
    def uses_camera(self) -> bool:  # type: ignore[override]
        """Says whether it may film its game. A run that is handed out has the Hacker's camera alone."""
        own = self.role.runs_table and not self.game.terms
        return not self.game.demo and (own or isinstance(self.role, HackerRole))

    def use_camera(self, camera: CameraController | None) -> None:
        if self._camera:
            self.game.sources.detach(self._camera)
        self._camera = camera
        if camera:
            self.game.sources.attach(camera, self.game.kind, preferred=self.device.kind != "app")

    def view(self, room: Room) -> View:
        return showing.game_view(self._shown(), room)

    def allows(self, command: Command) -> bool:
        if isinstance(command, Rematch) and self.game.trial is not None:
            return False  # it would begin a saved game
        return self.role.allows(command, self.game.table)

    def admit(self, command: Command, stamp: Stamp | None) -> None:
        """Dice may be typed faster than the views come back, as long as nobody else cuts in."""
        game = self.game
        self.role.require(command, game.table)
        if stamp and stamp.game != game.stamp.game:
            raise Outdated(MOVED_ON)
        self._typed = self._typed if self._typed[-1:] == [game.stamp] else [game.stamp]
        ahead = isinstance(command, AddDie | EnterRoll | ClearRoll) and stamp in self._typed
        if stamp and not ahead and not isinstance(command, _ANY_TIME):
            game.check(stamp, draft=isinstance(command, EntryCommand))

    def carry_out(self, command: InGame) -> OpenScreen | Dialog | None:
        game, controller = self.game, self.controller
        if isinstance(command, GameCommand):
            game.apply(command, by=self.role)
            typing = isinstance(command, AddDie) and game.counts()
            self._typed = [*self._typed, game.stamp] if typing else []
        elif isinstance(command, ArrangingCommand):
            self._arranging.apply(command)
        match command:
            case ConfirmMove(move):
                game.apply(Play(self._arranging.confirmed(move)), by=self.role)
            case ReadPhoto():
                self._read_photo(command.data)
            case AskAdvice() if not self._advised:
                raise Illegal(msg("Advice is switched off at this table."))
            case AskAdvice():
                self._asked = True
                game.advice.request()
            case SetDiceOwned(count) if game.terms:
                controller.handouts.set_terms(game.table.id, owned=checked_dice_owned(count))
            case SetDiceOwned(count):
                controller.change_settings(d10_owned=checked_dice_owned(count))
            case Rematch():
                self._rematch()
            case PutOnTable() if game.table.journal.lasting:
                controller.open(game.table.id)
            case TryAgain() if game.trial is not None:
                game.try_again()
            case StopTrying() if game.trial is not None:
                self.device.close_screen(self)
            case ExportRecord(to_file=True):
                name = f"{game.game.id}-{time.strftime('%Y%m%d-%H%M%S')}.txt"
                self.device.files.emit(OfferedFile(name, self.record().encode()))
            case _:
                return self._sheet_for(command)
        return None

    def record(self) -> str:
        """Returns the record of the game. Only the GM's holds a secret that has not been won."""
        return self.game.table.record(secret=self.role == HOST)

    def _sheet_for(self, command: InGame) -> OpenScreen | Dialog | None:
        game, table, presenter = self.game, self.game.table, self.game.presenter
        if isinstance(command, ShowCorrections | ChooseCorrection):
            game.hold_computers()
        match command:
            case ShowMenu():
                return Sheet(lambda: showing.game_menu(self._shown()), self, stays=False)
            case ShowTable():
                return Sheet(lambda: showing.table_sheet(self._shown()), self, stays=False)
            case ShowLog(count):
                return self._log(count)
            case ShowRules():
                rules = presenter.rules(presenter.house_rules(table.position))
                return rules_page(presenter.name, rules)
            case ExportRecord():
                return menu.exporting(self.record())
            case ShowCorrections(topic):
                presenter.corrections(
                    table.position, topic
                )  # refuses a topic that it does not have
                version = table.version

                def page() -> Dialog | None:
                    fresh = table.version == version
                    return presenter.corrections(table.position, topic) if fresh else None

                return Sheet(page, self, stays=False)
            case ChooseCorrection(at, die):
                return corrections.choices(at, game.step(at), die)
            case PreviewCorrection(at, move):
                return corrections.preview(table, at, game.correction(at, move))
        return None

    def _log(self, count: int) -> Sheet | None:
        """Opens the log, or makes the open one longer."""

        def editable(at: int) -> bool:
            return self.allows(ChooseCorrection(at))

        log = Sheet(
            lambda: corrections.log(self.game.table.steps, count, editable), self, stays=True
        )
        front = self.device.screens[-1]
        if not isinstance(front.opened_by, ShowLog):
            return log
        log.key, log.opened_by = front.key, front.opened_by
        self.device.swap(front, log)
        return None

    def _shown(self) -> showing.Shown:
        device = self.device
        return showing.Shown(
            self.game,
            device,
            self.role,
            self._arranging.now,
            self._asked if self._advised else None,
            bool(self.reading),
            self.uses_camera,
        )

    @property
    def _advised(self) -> bool:
        """Says whether this device may have advice now. A seated player's is theirs alone."""
        game, controller, role = self.game, self.controller, self.role
        if isinstance(role, HackerRole):
            return game.advice.available and role.terms.advice
        if controller.settings.now.advice == "off" or game.computers.acting:
            return False
        position, at_table = game.table.position, game is controller.current
        seated = at_table and any(other.has_turn(position) for other in controller.seated)
        return game.advice.available and (
            role.has_turn(position) or (role.runs_table and not seated)
        )

    def _rematch(self) -> None:
        game, controller = self.game, self.controller
        if game.trial is not None:
            raise Outdated(MOVED_ON)
        if game.guide:
            play(self.device, controller.guided(game.game.id, self.device.language))
        else:
            play(self.device, controller.rematch(game.table, bool(game.demo)))

    def _read_photo(self, data: bytes) -> None:
        game, shown = self.game, self.game.stamp
        game.require_roll(shown)

        def done(reading: Reading, pixels: Pixels) -> None:
            game.read_photo(Draft.of(reading, pixels, Source.PHOTO), shown)

        def ended(ending: Call) -> None:
            self.reading -= 1
            self.device.attempt(ending)
            self.refresh()

        limit: dict[str, Any] = (
            {"most_pixels": MOST_PIXELS_SENT} if self.device.kind == "phone" else {}
        )
        due = game.entry.expected or None
        self.controller.recognition.read(data, game.kind, done, attempt=ended, due=due, **limit)
        self.reading += 1

    def _may_show(self) -> bool:
        """Says whether the game is open, and has not been taken away from the players by the GM."""
        table, role = self.game.table, self.device.role
        trusted = role == HOST or isinstance(role, HackerRole) or self.game.private
        public = self.controller.table_state.is_public(table.id, self.game.game.id)
        return not self.game.closed and (trusted or public or self.game is self.controller.current)

    def _update(self) -> None:
        game, device = self.game, self.device
        if self in device.screens and not self._may_show():
            at = device.screens.index(self)
            device.stack.arrange(device.screens[:at]) if at else device.start_over()
            return
        if self._version != game.table.version:
            self._version, self._asked = game.table.version, False
            self._arranging = Arranging(game, self.controller.table_state, device.name)
        always = self.controller.settings.now.advice == "always"
        self._asked = self._advised and (self._asked or always)
        if self._asked:
            game.advice.request()
        if (latest := game.announcer.latest).number > self._heard:
            self._heard = latest.number
            device.notices.announce(latest.lines, latest.sound)
        device.direct_camera()
        self.refresh()
