"""Carries out the commands that need no open game: starting, resuming and handing out games."""

from collections.abc import Mapping

from companion.errors import Illegal, require_range
from companion.game import Position
from companion.games import game_named
from companion.intrusion.system import MOST_DICE
from companion.messages import msg
from companion.text import number
from ui import commands
from ui.control import history
from ui.control.controller import Controller
from ui.control.open_game import OpenGame
from ui.view import forms, runs
from ui.view.blocks import Dialog
from ui.view.learning import rules_of
from ui.view.presenter import all_presenters
from ui.view.saved_games import saved_games

MOST_PAGES = 10**6
LobbyCommand = commands.TableCommand | commands.GmCommand | commands.SavedCommand


def carry_out(
    controller: Controller, command: LobbyCommand, shown: OpenGame | None
) -> OpenGame | Dialog | None:
    """Returns the game that the screen is to show next, or the dialog that it is to open."""
    if isinstance(command, commands.HandoutCommand):
        return controller.handouts.send(command)
    if isinstance(command, commands.StorageCommand):
        return controller.storage.send(command)
    if isinstance(command, commands.HistoryCommand):
        return history.answer(command, controller.journal)
    match command:
        case commands.StartGame(id, answers):
            start, owned = _answered(controller, id, answers)
            if owned:
                controller.change_settings(d10_owned=owned)
            return controller.begin(start)
        case commands.StartGuidedGame(id):
            return controller.guided(id)
        case commands.ShowRulesOf(id, answers):
            return rules_of(id, answers)
        case commands.ShowSavedGames(page):
            return saved_games(controller.journal, min(max(0, page), MOST_PAGES))
        case commands.OpenSavedGame(id):
            return controller.open(id)
        case commands.HandOut(runs.GAME, answers):
            return controller.hand_out(*_answered(controller, runs.GAME, answers))
        case commands.HandOver() if shown and shown.may_be_handed_out:
            return controller.hand_out(shown, shown.owned)
        case commands.HandOut() | commands.HandOver():
            raise Illegal(msg("This game cannot be handed out."))
        case commands.SetDiceOwned(count) if shown and shown.terms:
            controller.handouts.set_terms(shown.table.id, owned=_dice_owned(count))
        case commands.SetDiceOwned(count):
            controller.change_settings(d10_owned=_dice_owned(count))
        case commands.SetFollowing(on):
            controller.change_settings(follow_moves=on)
    return None


def _answered(controller: Controller, id: str, answers: Mapping[str, str]) -> tuple[Position, int]:
    """Returns the start that a set-up form describes, and the d10s that it says are owned."""
    presenter, owned = all_presenters()[game_named(id).id], answers.get(forms.OWNED)
    return presenter.start(answers, controller.rng), _dice_owned(number(owned)) if owned else 0


def _dice_owned(count: int) -> int:
    require_range(msg("The number of dice"), count, 1, MOST_DICE)
    return count
