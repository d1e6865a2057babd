"""Handing a game that is under way to a player's phone, and the screen with its code."""

from contextlib import suppress

from companion.core.errors import GameError, Illegal
from companion.core.messages import msg
from ui.commands.gm import CloseRun, HandOver, NextCombatTurn, SetTerm, ShowCode
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.play.open_game import OpenGame
from ui.control.screens.base import Screen
from ui.control.screens.play.screen import PlayScreen
from ui.view.handouts import TERMS, code_view
from ui.view.screen import View
from ui.view.theme import Room

CANNOT = msg("This game cannot be handed out.")


@handles(ShowCode)
class CodeScreen(Screen):
    """A run's code. The Hacker looks at it, so it is a whole screen that hides the GM's notes."""

    def __init__(self, device: Device, command: ShowCode) -> None:
        super().__init__(device)
        self._id, handouts = command.id, self.controller.handouts
        handouts.game(command.id)
        self._address = handouts.address()
        self.listen(handouts.changed)

    def view(self, room: Room) -> View | None:
        handouts = self.controller.handouts
        game = next((game for game in handouts.games if game.table.id == self._id), None)
        if game is None:
            return None
        with suppress(GameError):  # it changes with the network
            self._address = handouts.address()
        handout = handouts.now[self._id]
        allowed = [term for term in TERMS if getattr(handout.terms, term)]
        who, url = game.presenter.headline(game.table.position)[0], self._address + handout.code
        return code_view(who, self._id, f"{url}/", allowed, not handouts.file.failure, room)


def game_to_hand_out(device: Device, id: str) -> OpenGame:
    """Returns the open game with this id, or else the one on the screen. Raises Illegal."""
    shown = device.find(PlayScreen)
    game = device.controller.games.get(id) if id else shown and shown.game
    if not (game and game.is_gms):
        raise Illegal(CANNOT)
    return game


@handles(HandOver)
def hand_over(device: Device, command: HandOver) -> CodeScreen:
    game = game_to_hand_out(device, command.id)
    if not game.terms:
        device.controller.hand_out(game)
    return CodeScreen(device, ShowCode(game.table.id))


@handles(SetTerm)
def set_term(device: Device, command: SetTerm) -> None:
    device.controller.handouts.set_terms(command.id, **{command.term: command.on})


@handles(NextCombatTurn)
def next_combat_turn(device: Device, _: NextCombatTurn) -> None:
    device.controller.handouts.next_combat_turn()


@handles(CloseRun)
def close_run(device: Device, command: CloseRun) -> None:
    device.controller.handouts.take_back(command.id)
