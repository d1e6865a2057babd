"""One device's screen of an open game. It passes each command on, and follows the game."""

from itertools import dropwhile
from types import UnionType
from typing import Any, ClassVar

from companion.core.errors import Outdated, require_range
from companion.core.game import Source
from companion.core.messages import msg
from ui.commands import Command, Stamp
from ui.commands.play import (
    ArrangingCommand,
    AskAdvice,
    ConfirmMove,
    GameCommand,
    InGame,
    Play,
    PutOnTable,
    ReadPhoto,
    Rematch,
    SetDiceOwned,
    SheetCommand,
    StopTrying,
    TryAgain,
)
from ui.control.access.roles import HOST, TABLE, HackerRole, Role
from ui.control.cameras.camera import CameraController
from ui.control.devices.device import Device
from ui.control.devices.screen import OpenScreen
from ui.control.play.arranging import Arranging
from ui.control.play.open_game import MOVED_ON, OpenGame
from ui.control.screens.base import Screen
from ui.control.screens.play.advising import Advising
from ui.control.screens.play.freshness import Freshness
from ui.control.screens.play.photos import PhotoRolls
from ui.control.screens.play.sheets import open_sheet
from ui.control.screens.play.showing import Shown, game_view, state_of
from ui.view.blocks import Dialog
from ui.view.camera.draft import Draft
from ui.view.play.state import PlayState
from ui.view.screen import View
from ui.view.theme import Room
from vision.crops import Pixels
from vision.reading import Reading

MOST_DICE_OWNED = 100
_OWN_SCREENS: dict[str, type["PlayScreen"]] = {}


def checked_dice_owned(count: int) -> int:
    require_range(msg("The number of dice"), count, 1, MOST_DICE_OWNED)
    return count


def play(device: Device, game: OpenGame) -> None:
    """Shows a game on a device, with only its first screen behind."""
    shown = [one for one in device.screens if isinstance(one, PlayScreen) and one.game is game]
    device.stack.arrange([device.screens[0], *(shown or [PlayScreen(device, game)])])


class PlayScreen(Screen):
    """A game with commands of its own has a subclass, `class Own(PlayScreen, game=ITS_ID)`.

    `PlayScreen(device, game)` then makes one of those.
    """

    commands: ClassVar[type | UnionType | tuple[type, ...]] = InGame

    def __init_subclass__(cls, game: str) -> None:
        _OWN_SCREENS[game] = cls

    def __new__(cls, device: Device, game: OpenGame) -> "PlayScreen":
        return super().__new__(_OWN_SCREENS.get(game.game.id, cls))

    def __init__(self, device: Device, game: OpenGame) -> None:
        super().__init__(device)
        self.game = game
        self._version, self._heard = game.table.version, game.announcer.latest.number
        self._arranging = Arranging(game, self.controller.table_state, device.name)
        self._advising, self._freshness = Advising(self.controller, game), Freshness(game)
        self._photos = PhotoRolls(device, game, self.photo_read, self.refresh)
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

    @property
    def reading(self) -> bool:
        """Says whether a photo that this device sent is being read."""
        return bool(self._photos.pending)

    def state(self, room: Room) -> PlayState[Any]:
        return state_of(self._shown(), room)

    def view(self, room: Room) -> View:
        return game_view(self._shown(), self.state(room))

    def photo_read(self, reading: Reading, pixels: Pixels, shown: Stamp) -> None:
        """Takes in a photo that was sent from the view with this stamp. Raises GameError."""
        draft = Draft.of(reading, pixels, Source.PHOTO, self.game.table.start.sides)
        self.game.read_photo(draft, shown)

    def allows(self, command: Command) -> bool:
        if isinstance(command, Rematch) and self.game.trial is not None:
            return False  # it would begin a saved game
        return self.role.allows(command, self.game.table)

    def admit(self, command: Command, stamp: Stamp | None) -> None:
        self.role.require(command, self.game.table)
        self._freshness.require(command, stamp)

    def carry_out(self, command: Any) -> OpenScreen | Dialog | None:
        game, controller = self.game, self.controller
        if isinstance(command, GameCommand):
            game.apply(command, by=self.role)
            self._freshness.done(command)
        elif isinstance(command, ArrangingCommand):
            self._arranging.apply(command)
        elif isinstance(command, SheetCommand):
            open_sheet(self, self._shown, command)
        match command:
            case ConfirmMove(move):
                game.apply(Play(self._arranging.confirmed(move)), by=self.role)
            case ReadPhoto():
                self._photos.read(command.data)
            case AskAdvice():
                self._advising.ask(self.role)
            case SetDiceOwned(count) if game.terms:
                controller.handouts.set_terms(game.table.id, owned=checked_dice_owned(count))
            case SetDiceOwned(count):
                controller.change_settings(d10_owned=checked_dice_owned(count))
            case Rematch():
                play(self.device, self._rematch())
            case PutOnTable() if game.table.journal.lasting:
                controller.open(game.table.id)
            case TryAgain() if game.trial is not None:
                game.try_again()
            case StopTrying() if game.trial is not None:
                self.device.close_screen(self)
        return None

    def _shown(self) -> Shown:
        return Shown(
            self.game,
            self.device,
            self.role,
            self._arranging.now,
            self._advising,
            self.reading,
            self.uses_camera,
        )

    def _rematch(self) -> OpenGame:
        game = self.game
        if game.trial is not None:
            raise Outdated(MOVED_ON)
        if game.guide:
            return self.controller.guided(game.game.id, self.device.language)
        return self.controller.rematch(game.table, bool(game.demo))

    def _may_show(self) -> bool:
        """Says whether the game is open, and has not been taken away from the players by the GM."""
        table, role = self.game.table, self.device.role
        trusted = role == HOST or isinstance(role, HackerRole) or self.game.private
        public = self.controller.table_state.is_public(table.id, self.game.game.id)
        return not self.game.closed and (trusted or public or self.game is self.controller.current)

    def _leave(self) -> None:
        """Closes this screen and its sheets. If the GM has taken the game, all opened from it goes too."""
        stack = self.device.stack
        at = stack.screens.index(self)
        above = stack.screens[at + 1 :] if self.game.closed else []
        kept = dropwhile(lambda screen: not isinstance(stack.view_of(screen), View), above)
        stack.arrange([*stack.screens[:at], *kept]) if at else self.device.start_over()

    def _update(self) -> None:
        game, device = self.game, self.device
        if self in device.screens and not self._may_show():
            self._leave()
            return
        if self._version != game.table.version:
            self._version = game.table.version
            self._arranging = Arranging(game, self.controller.table_state, device.name)
        if self._advising.wanted(self.role):
            game.advice.request()
        if (latest := game.announcer.latest).number > self._heard:
            self._heard = latest.number
            if device.find(PlayScreen) is self:
                device.notices.announce(latest.lines, latest.sound)
        device.direct_camera()
        self.refresh()
