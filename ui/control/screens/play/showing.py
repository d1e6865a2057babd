"""Puts together what one device is shown of an open game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.core.messages import Message, msg
from ui.commands.camera import SetFilming, ShowCameraSetup
from ui.commands.gm import HandOver, ShowCode
from ui.commands.history import ShareGame, ShowStatistics
from ui.commands.phones import ShowPhones, ShowRoles
from ui.commands.play import PutOnTable, ReadPhoto, Redo, ResumeComputer, ShowCorrections, Undo
from ui.commands.starting import ShowSetup
from ui.control.access.roles import HOST, Role
from ui.control.devices.device import Device
from ui.control.play.open_game import OpenGame
from ui.view.blocks import Block, Blocks, Button, Dialog, Picture, aside, blocks
from ui.view.history import bg_stats, saved_games
from ui.view.play import advice, following, lending, menu, notes
from ui.view.play.marks import draft_picture, moment_picture, table_picture
from ui.view.play.presenter import CORRECT_THE_GAME
from ui.view.play.state import Arrangement, Note, PlayState, RollDue
from ui.view.screen import View
from ui.view.theme import Room


class Shown(NamedTuple):
    """An open game, with what is one device's own."""

    game: OpenGame
    device: Device
    role: Role
    arrangement: Arrangement
    advice_asked: bool | None  # None if the device may have no advice
    reading: bool  # whether a photo of its own is being read
    may_film: bool

    @property
    def acting(self) -> bool:
        return self.role.may_act(self.game.table.position) and not self.game.computers.acting


def _moment(game: OpenGame) -> Picture | None:
    """Returns the picture of what is being asked about, if the table has gone on from it."""
    follow, draft = game.follower.state, game.entry.draft
    if not follow.blocked or not follow.moment or (draft and draft.picture is not None):
        return None
    report = game.sources.album.find(follow.moment.dice, follow.moment.time)
    past = report and report is not game.sources.latest
    return moment_picture(report, follow.moment.dice) if report and past else None


def _picture(game: OpenGame, acting: bool) -> Picture | None:
    """Returns the roll being checked, the table as it is now, or the last roll's photo."""
    position, draft, settled = game.table.position, game.entry.draft, game.sources.latest
    if draft and draft.picture is not None:
        return draft_picture(draft, position.sides, acting)
    if settled and (camera := game.sources.shown):
        pick = partial(game.presenter.pick, position) if acting else None
        table = table_picture(settled, game.follower.state.pool, pick, game.wrong_kind)
        return replace(table, newest=lambda: camera.frame)
    read = game.entry.just_read
    return draft_picture(read, position.sides, acting, entered=True) if read else None


def _camera_status(game: OpenGame) -> Message | None:
    camera = game.sources.shown
    if camera and camera.live and camera.card:
        return msg("{status}. The action card is in view.", status=camera.status)
    return camera.status if camera else None


def _notes(shown: Shown) -> Iterator[Note | None]:
    """Yields what there is to say besides the game itself, the most pressing first."""
    game, table, follow = shown.game, shown.game.table, shown.game.follower.state
    yield notes.not_saved(table)
    if shown.role == HOST and (trouble := shown.device.controller.storage.trouble):
        yield notes.trouble(trouble)
    yield None if game.entry.draft and follow.to_check else following.warning(follow)
    yield game.wrong_kind_note and Note(game.wrong_kind_note, "warning", "warning")
    yield following.waiting(follow)
    if game.computers.waiting:
        yield Note(msg("Let the computer play on"), "action", "play", ResumeComputer())
    yield Note(notes.HELD, "warning", "hourglass") if game.held else None
    yield game.undo_note and Note(game.undo_note, "pink", "arrow-u-up-left")
    yield notes.TRYING if game.trial is not None else None
    if shown.advice_asked:
        yield advice.note(table.position, game.advice.answer)


def _afterwards(game: OpenGame) -> Blocks:
    """Returns what any finished game offers, if it is among the saved games."""
    table = game.table
    if table.position.awaiting or not table.journal.lasting or table.unsaved:
        return ()
    return (
        Button(saved_games.CHANGED_REMATCH, ShowSetup(game.game.id, table.id), icon="users"),
        Button(msg("Statistics"), ShowStatistics(), icon="chart-bar"),
        Button(bg_stats.TITLE, ShareGame(table.id), icon="share-network"),
    )


def _state(shown: Shown, room: Room) -> PlayState:  # type: ignore[type-arg]
    game, acting, entry = shown.game, shown.acting, shown.game.entry
    demo = bool(game.demo and game.demo.throws_on_request)
    due = RollDue(entry.draft, game.counts(), demo, shown.reading)
    camera = game.sources.shown
    return replace(
        game.state,
        room=room,
        arrangement=shown.arrangement,
        acting=acting,
        watching=shown.role.kind == "watcher",
        viewer=shown.role.name,
        roll=due if acting and game.counts() else None,
        read=entry.just_read if acting else None,
        follow=game.follower.state,
        moment=_moment(game),
        picture=_picture(game, acting),
        camera_status=_camera_status(game),
        camera_live=bool(camera and camera.live),
        advice=game.advice.answer if shown.advice_asked else None,
        lesson=game.lesson,
        notes=tuple(filter(None, _notes(shown))),
        afterwards=_afterwards(game),
    )


def game_view(shown: Shown, room: Room) -> View:
    game, table, state = shown.game, shown.game.table, _state(shown, room)
    can_undo = table.can_undo and shown.role.allows(Undo(), table)
    can_redo = bool(table.undone) and shown.role.allows(Redo(), table)
    return View(
        game.presenter.title(table.position),
        game.presenter.board(state),
        menu.tools(state, shown.advice_asked is not None, can_undo, can_redo),
        game.presenter.glow(state),
        ReadPhoto(),
        game.stamp,
        awake=table.position.awaiting is not None,
        your_turn=shown.role.has_turn(table.position) and not game.held,
    )


def _filming_switch(shown: Shown) -> Button | None:
    device = shown.device
    if device.kind == "app" or not shown.may_film:
        return None
    label = msg("Stop the camera") if device.filming else msg("Live camera")
    return Button(label, SetFilming(not device.filming), icon="video-camera")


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


def game_menu(shown: Shown) -> Dialog:
    game, device, position = shown.game, shown.device, shown.game.table.position
    correctable = position.awaiting and game.presenter.corrections(position, "")
    elsewhere = game.table.journal.lasting and game is not device.controller.current
    movable = elsewhere and not device.controller.is_gms(game.table.id)
    about_game = blocks(
        Button(CORRECT_THE_GAME, ShowCorrections(), icon="pencil-simple") if correctable else None,
        game.presenter.menu(_state(shown, device.stack.room)),
        Button(msg("Put it on the table"), PutOnTable(), icon="users-three") if movable else None,
        _handing_out(shown),
    )
    about_device = blocks(
        _filming_switch(shown),
        Button(msg("Camera"), ShowCameraSetup(game.kind), icon="camera"),
        Button(msg("Phones"), ShowPhones(), icon="qr-code") if device.kind != "browser" else None,
        Button(msg("Who is this device?"), ShowRoles(), icon="user")
        if device.kind == "phone"
        else None,
    )
    return menu.menu(about_game, about_device, device.controller.settings.now.follow_moves)


def table_sheet(shown: Shown) -> Dialog:
    status = _camera_status(shown.game)
    parts = blocks(
        _picture(shown.game, shown.acting), status and aside(status), _filming_switch(shown)
    )
    return Dialog(msg("Camera"), parts)
