"""The sheets over a game: the menu, the camera, the log and the corrections. They follow its moves."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from companion.core.errors import GameError
from companion.core.messages import msg
from ui.commands.camera import SetFilming, ShowCameraSetup
from ui.commands.gm import HandOver, ShowCode
from ui.commands.history import ShowReview
from ui.commands.phones import ShowPhones, ShowRoles
from ui.commands.play import (
    ChooseCorrection,
    ExportRecord,
    PreviewCorrection,
    PutOnTable,
    SheetCommand,
    ShowCorrections,
    ShowLog,
    ShowMenu,
    ShowRules,
    ShowTable,
)
from ui.commands.settings import ShowSettings
from ui.control.access.roles import HOST
from ui.control.devices.device import OfferedFile
from ui.control.devices.screen import OpenScreen, Sheet
from ui.control.play.open_game import OpenGame
from ui.control.screens.filming import lens_button
from ui.control.screens.play.showing import Shown, state_of
from ui.view.blocks import Block, Button, Dialog, blocks
from ui.view.exporting import export_dialog
from ui.view.play import corrections, lending, log, menu
from ui.view.play.presenter import CORRECT_THE_GAME
from ui.view.play.rules import rules_page

Draw = Callable[[], Dialog | None]


class CorrectionSheet(Sheet):
    """Keeps the computers waiting while it is open. It closes if what it is about has gone."""

    def __init__(self, draw: Draw, owner: OpenScreen, game: OpenGame) -> None:
        def while_possible() -> Dialog | None:
            with suppress(GameError):
                return draw()
            return None

        draw()  # raises the reason why it cannot open
        super().__init__(while_possible, owner, stays=False)
        self._game = game
        game.computers.waiting_for.add(self)
        game.refresh()

    def close(self) -> None:
        super().close()
        self._game.computers.waiting_for.discard(self)
        self._game.refresh()


def open_sheet(owner: OpenScreen, shown: Callable[[], Shown], command: SheetCommand) -> None:
    """Opens what a command asks for, in place of the menu or of another page of the same sheet."""
    device = shown().device
    if isinstance(command, ExportRecord) and command.to_file:
        name = f"{shown().game.game.id}-{time.strftime('%Y%m%d-%H%M%S')}.txt"
        device.files.emit(OfferedFile(name, _record(shown()).encode()))
        return
    sheet, front = _sheet_for(owner, shown, command), device.screens[-1]
    sheet.opened_by = command
    turns_page = _subject(front.opened_by) == _subject(command)
    if turns_page:
        sheet.key = front.key
    if turns_page or isinstance(front.opened_by, ShowMenu):
        device.swap(front, sheet)
    else:
        device.open(sheet)


def _subject(command: object) -> object:
    """Returns something that is equal for the commands that open pages of one sheet."""
    topic = command.topic.partition(" ")[0] if isinstance(command, ShowCorrections) else ""
    return type(command), topic


def _sheet_for(owner: OpenScreen, shown: Callable[[], Shown], command: SheetCommand) -> Sheet:
    game, role = shown().game, shown().role
    table, presenter = game.table, game.presenter
    live, correcting = partial(Sheet, owner=owner), partial(CorrectionSheet, owner=owner, game=game)
    match command:
        case ShowMenu():
            return live(lambda: _menu(shown()), stays=False)
        case ShowTable():
            return live(lambda: _camera(shown()), stays=False)
        case ExportRecord():
            save = ExportRecord(to_file=True)
            return live(lambda: export_dialog(menu.EXPORT, _record(shown()), save), stays=False)
        case ShowRules():
            rules = presenter.rules(presenter.house_rules(table.position))
            return live(lambda: rules_page(presenter.name, rules), stays=False)
        case ShowLog(count):

            def editable(at: int) -> bool:
                return role.allows(ChooseCorrection(at), table)

            usual = partial(log.log_sheet, table.start, count=count, editable=editable)
            return live(
                lambda: presenter.own_log(table.steps, count) or usual(table.steps), stays=True
            )
        case ShowCorrections(topic):
            return correcting(lambda: presenter.corrections(table.position, topic))
    at, step = command.at, game.step(command.at)

    def about_step() -> Dialog | None:
        if game.step(at) != step:
            return None
        if isinstance(command, PreviewCorrection):
            return corrections.preview(table, at, game.correction(at, command.move))
        return corrections.choices(at, step)

    return correcting(about_step)


def _record(shown: Shown) -> str:
    """Returns the record of the game. Only the GM's holds a secret that has not been won."""
    return shown.game.table.record(secret=shown.role == HOST)


def _filming_switch(shown: Shown) -> Button | None:
    device = shown.device
    if device.kind == "app" or not shown.may_film:
        return None
    label = msg("Stop the camera") if device.filming else msg("Live camera")
    return Button(label, SetFilming(not device.filming), icon="video-camera")


def _camera(shown: Shown) -> Dialog:
    game, device = shown.game, shown.device
    sets_up = shown.may_film and (device.role.runs_table or device.run)
    set_up = Button(msg("Set up the camera"), ShowCameraSetup(game.kind), icon="sliders-horizontal")
    buttons = blocks(_filming_switch(shown), lens_button(device), set_up if sets_up else None)
    has_moves = game.advice.exists and not game.demo
    follows = device.controller.settings.now.follow_moves if has_moves else None
    return menu.camera_sheet(state_of(shown, device.stack.room), buttons, follows)


def _about_game(shown: Shown) -> Iterator[Block | None]:
    game, controller, position = shown.game, shown.device.controller, shown.game.table.position
    yield Button(msg("Log"), ShowLog(), icon="list-bullets")
    if game.presenter.rules(game.presenter.house_rules(position)):
        yield Button(msg("Rules"), ShowRules(), icon="book-open")
    if position.awaiting and game.presenter.corrections(position, ""):
        yield Button(CORRECT_THE_GAME, ShowCorrections(), icon="pencil-simple")
    yield from game.presenter.menu(state_of(shown, shown.device.stack.room))
    if game.advice.exists:
        yield Button(msg("Review"), ShowReview(), icon="chart-line")
    yield Button(menu.EXPORT, ExportRecord(), icon="export")
    elsewhere = game.table.journal.lasting and game is not controller.current
    if elsewhere and not controller.is_gms(game.table.id):
        yield Button(msg("Put it on the table"), PutOnTable(), icon="users-three")


def _handing_out(shown: Shown) -> Iterator[Block]:
    game, device = shown.game, shown.device
    if game.terms:
        yield Button(msg("Code"), ShowCode(game.table.id), icon="qr-code")
    elif game.is_gms and device.kind != "browser":
        yield Button(msg("Hand this run to a phone"), HandOver(), icon="device-mobile")
    if game.is_gms and game.table.position.awaiting:
        yield lending.LEND
    if device.loan:
        yield lending.TAKE_BACK


def _about_device(shown: Shown) -> Iterator[Block | None]:
    kind = shown.device.kind
    yield Button(menu.CAMERA, ShowTable(), icon="camera")
    yield _filming_switch(shown)
    if kind != "browser":
        yield Button(msg("Phones"), ShowPhones(), icon="qr-code")
    if kind == "phone":
        yield Button(msg("Who is this device?"), ShowRoles(), icon="user")
    yield Button(msg("Settings"), ShowSettings(), icon="gear")


def _menu(shown: Shown) -> Dialog:
    return menu.menu(blocks(_about_game(shown), _handing_out(shown), _about_device(shown)))
