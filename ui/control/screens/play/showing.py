"""Puts together what one device is shown of an open game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from companion.core.messages import Message, msg
from ui.commands.history import ShareGame, ShowStatistics
from ui.commands.online import ShowOnlineTable
from ui.commands.play import ReadPhoto, Redo, ResumeComputer, Undo
from ui.commands.starting import ShowSetup
from ui.control.access.roles import HOST, Role
from ui.control.devices.device import Device
from ui.control.play.open_game import OpenGame
from ui.control.screens.play.advising import Advising
from ui.view.blocks import Blocks, Button, Dialog, Picture
from ui.view.camera.draft import Draft
from ui.view.history import bg_stats, saved_games
from ui.view.play import advice, following, menu, notes
from ui.view.play.entry import ask_value
from ui.view.play.marks import draft_picture, moment_picture, table_picture
from ui.view.play.state import Arrangement, Note, PlayState, RollDue
from ui.view.screen import View
from ui.view.theme import Room


class Shown(NamedTuple):
    """An open game, with what is one device's own."""

    game: OpenGame
    device: Device
    role: Role
    arrangement: Arrangement
    advising: Advising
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

    def correctable(read: Draft, entered: bool) -> Picture | None:
        def ask(at: int) -> Dialog | None:
            return ask_value(read, at, position.sides, entered) if acting else None

        return draft_picture(read, ask, None if entered else ask(len(read.slots)))

    if draft and draft.picture is not None:
        return correctable(draft, entered=False)
    if settled and (camera := game.sources.shown):
        pick = partial(game.presenter.pick, position) if acting else None
        table = table_picture(settled, game.follower.state.pool, pick, game.wrong_kind)
        return replace(table, newest=lambda: camera.frame)
    read = game.entry.just_read
    return correctable(read, entered=True) if read else None


def _camera_status(game: OpenGame) -> Message | None:
    camera = game.sources.shown
    if camera and camera.live and camera.card:
        return msg("Watching the table and the action card")
    return camera.status if camera else None


def _notes(shown: Shown) -> Iterator[Note | None]:
    """Yields what there is to say besides the game itself, the most pressing first."""
    game, table, follow = shown.game, shown.game.table, shown.game.follower.state
    if game.computers.waiting and shown.role.allows(ResumeComputer(), table):
        yield notes.RESUME
    yield notes.not_saved(table)
    yield None if game.entry.draft and follow.to_check else following.warning(follow)
    yield Note(game.wrong_kind_note, "warning", "warning") if game.wrong_kind_note else None
    yield following.waiting(follow)
    yield Note(notes.HELD, "warning", "hourglass") if game.held else None
    if shown.advising.wanted(shown.role):
        yield advice.note(table.position, game.advice.answer)
    if shown.role == HOST and (trouble := shown.device.controller.storage.trouble):
        yield notes.trouble(trouble)
    if shown.role == HOST and (problem := shown.device.controller.online.trouble):
        yield Note(problem, "warning", "discord-logo", ShowOnlineTable())
    yield Note(game.undo_note, "dim", "arrow-u-up-left") if game.undo_note else None
    if (camera := game.sources.shown) and camera.frame is not None and not camera.live:
        yield Note(camera.status, "warning", "camera-slash")
    yield notes.TRYING if game.trial is not None else None
    yield notes.demo(game.demo.throws_on_request) if game.demo else None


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


def state_of(shown: Shown, room: Room) -> PlayState[Any]:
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
        advice=game.advice.answer if shown.advising.wanted(shown.role) else None,
        lesson=game.lesson,
        demo=bool(game.demo),
        notes=tuple(filter(None, _notes(shown))),
        afterwards=_afterwards(game),
    )


def _undo(shown: Shown) -> Undo | None:
    """Returns what takes the last thing back. What the camera entered together goes together."""
    table = shown.game.table
    counts = (min(shown.game.follower.state.inferred, len(table.steps)), int(table.can_undo))
    return next((Undo(n) for n in counts if n and shown.role.allows(Undo(n), table)), None)


def game_view(shown: Shown, state: PlayState[Any]) -> View:
    game, table, role = shown.game, shown.game.table, shown.role
    advised = shown.advising.allowed(role) if shown.advising.offered(role) else None
    can_redo = bool(table.undone) and role.allows(Redo(), table)
    return View(
        game.presenter.title(table.position),
        game.presenter.board(state),
        menu.tools(state, advised, _undo(shown), can_redo),
        game.presenter.glow(state),
        ReadPhoto(),
        game.stamp,
        awake=table.position.awaiting is not None,
        your_turn=role.has_turn(table.position) and not game.held,
    )
