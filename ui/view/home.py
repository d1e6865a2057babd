"""The first screen: the game in progress, a tile for each game, and a quiet bar for the rest."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.core.messages import Message, joined, msg
from ui.commands import Command
from ui.commands.camera import ShowCameraSetup
from ui.commands.gm import ShowRuns
from ui.commands.history import ImportRecord, ShowSavedGames
from ui.commands.phones import ShowPhones, ShowRoles
from ui.commands.settings import ShowSettings
from ui.commands.starting import ShowLearning, ShowRulesOf, ShowSetup
from ui.view.blocks import Block, Box, Button, Dice, Icon, Text, blocks, chip, column, panel, row
from ui.view.play.presenter import Presenter, all_presenters, presenter_of
from ui.view.play.state import PlayState
from ui.view.screen import View
from ui.view.theme import PADDING, Room

PLACES = (
    (msg("Learn"), "graduation-cap", ShowLearning()),
    (msg("GM"), "detective", ShowRuns()),
    (msg("History"), "clock-counter-clockwise", ShowSavedGames()),
    (msg("Phones"), "qr-code", ShowPhones()),
    (msg("Device"), "user-circle", ShowRoles()),
    (msg("Settings"), "gear", ShowSettings()),
)


class GameToContinue(NamedTuple):
    state: PlayState[Any]
    open: Command


def _in_progress(game: GameToContinue, room: Room) -> Box:
    presenter, roomy = presenter_of(game.state.position), min(room) > 500
    next_up, standing = presenter.progress(game.state)
    about = joined(presenter.name, next_up)
    words = column(
        Text(about, "body" if roomy else "aside", "dim", lines=1, may_cut=True),
        Text(standing, "title" if roomy else "strong", lines=1, may_cut=True),
        gap=2,
        grow=1,
        justify="center",
    )
    say = msg("Continue") if game.state.position.awaiting else msg("Show")
    go: Block = Button(
        say, game.open, solid=True, icon="play", width=152, height=56 if roomy else 48
    )
    if room.width < 500:
        play = Icon("play", 22, "ground")
        go = row(
            play, fill="action", action=game.open, label=say, width=52, height=52, justify="center"
        )
    return panel(words, go, direction="row", padding=(16, 14) if roomy else (PADDING, 8))


def _waiting() -> Box:
    words = column(
        Text(msg("No game is being played"), "strong"),
        Text(msg("It opens here when the table starts one."), "aside", "dim"),
        gap=2,
        grow=1,
    )
    return panel(Icon("hourglass", 28, "dim"), words, direction="row", gap=PADDING)


def _tile(id: str, presenter: Presenter[Any], room: Room, starts: bool) -> Box:
    """Returns a game's tile. On a device that `starts` no games, it opens the rules."""
    roomy = min(room) > 500
    detail = presenter.blurb if starts else msg("Read the rules")
    words = column(
        Text(presenter.name, "title", size=30 if roomy else 21, lines=1),
        Text(detail, "body" if roomy else "aside", lines=2),
        gap=2,
        justify="center",
        grow=not room.wide,
    )
    size = 120 if roomy else 64 if room.wide else 56
    art = Dice(presenter.art, 6, size, rows=1, grow=room.wide)
    return panel(
        (art, words) if room.wide else (words, art),
        direction="column" if room.wide else "row",
        padding=24 if roomy else (14, 10),
        glow=presenter.tone,
        radius=16,
        action=ShowSetup(id) if starts else ShowRulesOf(id),
        label=msg("{action}: {why}", action=presenter.name, why=detail),
        grow=1,
    )


def _place(say: Message, icon: str, command: Command, room: Room) -> Box:
    roomy, low = min(room) > 500, room.height < 450
    name = Text(say, "body" if roomy else "aside" if low else "small", "dim", "center", lines=1)
    return Box(
        (Icon(icon, 26 if roomy else 22, "dim"), name),
        "row" if low else "column",
        gap=6 if low else 2,
        justify="center",
        action=command,
        height=60 if roomy else 46,
        grow=1,
    )


def _camera_chip(ready: bool, room: Room) -> Box:
    if ready:
        say = msg("Camera ready") if room.width > 500 else msg("Ready")
        return chip(say, "camera", "gain", ShowCameraSetup())
    say = msg("Set up the camera") if room.width > 500 else msg("Camera")
    return chip(say, "camera-plus", "dim", ShowCameraSetup())


def home(
    room: Room,
    offers: Callable[[Command], bool],
    game: GameToContinue | None,
    camera_ready: bool,
    trouble: Block | None,
) -> View:
    """Returns Home, with only those commands that the device `offers`."""
    gap, starts = 20 if min(room) > 500 else 8, offers(ShowSetup(""))
    tiles = (_tile(id, presenter, room, starts) for id, presenter in all_presenters().items())
    places = (_place(say, icon, show, room) for say, icon, show in PLACES if offers(show))
    body = column(
        trouble,
        _in_progress(game, room) if game else None if starts else _waiting(),
        (row if room.wide else column)(tiles, gap=gap, grow=1),
        row(places, gap=0),
        gap=gap * 0.75 + 2,
    )
    tools = blocks(_camera_chip(camera_ready, room) if offers(ShowCameraSetup()) else None)
    return View(msg("Dice Companion"), body, tools, dropped=ImportRecord())
