"""Starts games and opens saved ones, on the device that asks."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from companion.core.errors import Outdated
from companion.core.game import Position
from companion.core.games import game_named, game_of
from companion.core.messages import msg
from companion.core.text import number
from companion.history.roster import rematch
from ui.commands.starting import (
    OpenSavedGame,
    ShowRulesOf,
    ShowSetup,
    ShowTableGame,
    StartDemo,
    StartGame,
    StartGuidedGame,
)
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.devices.screen import OpenScreen
from ui.control.screens.play.screen import PlayScreen, checked_dice_owned, play
from ui.view import forms
from ui.view.blocks import Dialog
from ui.view.learning import rules_of
from ui.view.play.presenter import all_presenters

Opener = Callable[[Device, dict[str, str]], OpenScreen | None]
F = TypeVar("F", bound=Opener)
_SETUPS: dict[str, Opener] = {}


def sets_up(game: str) -> Callable[[F], F]:
    """Registers a game's set-up screen. It is given the device, and any answers to begin with.

    A game that has none starts at once.
    """

    def register(opener: F) -> F:
        _SETUPS[game] = opener
        return opener

    return register


@handles(ShowSetup)
def show_setup(device: Device, command: ShowSetup) -> OpenScreen | None:
    game = game_named(command.game).id
    answers = _answers_like(device, game, command.like) if command.like else {}
    return set_up(device, game, answers)


def set_up(device: Device, game: str, answers: dict[str, str]) -> OpenScreen | None:
    """Returns a game's set-up screen with these answers, or starts a game that has none."""
    if game in _SETUPS:
        return _SETUPS[game](device, answers)
    start_game(device, StartGame(game, answers))
    return None


@handles(StartGame)
def start_game(device: Device, command: StartGame) -> None:
    controller = device.controller
    start, owned = answered(device, command.game, command.answers)
    if owned:
        controller.attempt(partial(controller.change_settings, d10_owned=owned))
    play(device, controller.begin(start, like=command.answers.get(forms.REPEATS, "")))


def answered(device: Device, id: str, answers: Mapping[str, str]) -> tuple[Position, int]:
    """Returns the start that a set-up form describes, and the dice that it says the table owns."""
    game, owned = game_named(id), answers.get(forms.OWNED)
    start = all_presenters()[game.id].start(answers, device.controller.rng)
    if repeated := answers.get(forms.REPEATS):
        source = device.controller.table_for(device.role, repeated).start
        start = game.with_secret(start, source) if game.id == source.GAME else start
    return start, checked_dice_owned(number(owned)) if owned else 0


def _answers_like(device: Device, game: str, id: str) -> dict[str, str]:
    """Returns the answers for a rematch of a saved game. They never hold its secret."""
    start = rematch(device.controller.table_for(device.role, id), device.controller.rng)
    if game != start.GAME:
        return {}
    answers = all_presenters()[game].answers_for(game_of(start).without_secret(start))
    return answers | {forms.REPEATS: id}


@handles(OpenSavedGame)
def open_saved_game(device: Device, command: OpenSavedGame) -> None:
    """Opens a game on this device. An unfinished one goes on the table, if nobody is playing there."""
    controller = device.controller
    controller.table_for(device.role, command.id)
    game, live = controller.load(command.id), controller.current
    own = sum(isinstance(one, PlayScreen) and one.game is live for one in device.screens)
    in_use = live and live.table.position.awaiting and len(live.changed) > own
    restored = controller.table_state.place_of(command.id) == "restored"  # it may be the GM's
    if game.table.position.awaiting and not (in_use or restored):
        controller.open(command.id)
    play(device, game)


@handles(ShowTableGame)
def show_table_game(device: Device, _: ShowTableGame) -> None:
    if device.controller.current is None:
        raise Outdated(msg("This game is no longer open."))
    play(device, device.controller.current)


@handles(StartGuidedGame)
def start_guided_game(device: Device, command: StartGuidedGame) -> None:
    play(device, device.controller.guided(command.game, device.language))


@handles(StartDemo)
def start_demo(device: Device, command: StartDemo) -> None:
    play(device, device.controller.demo(command.game))


@handles(ShowRulesOf)
def show_rules(device: Device, command: ShowRulesOf) -> Dialog:
    return rules_of(command.game, command.answers)
