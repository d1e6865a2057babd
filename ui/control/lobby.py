"""Carries out the commands that need no open game: starting, resuming and handing out games."""

from collections.abc import Mapping
from functools import partial

from companion.core.errors import Illegal, require_range
from companion.core.game import Position
from companion.core.games import game_named
from companion.core.messages import msg
from companion.core.text import number
from companion.intrusion.system import MOST_DICE
from companion.storage.table import Table
from ui import commands
from ui.control import history
from ui.control.controller import Controller
from ui.control.play.open_game import OpenGame
from ui.view import forms
from ui.view.blocks import Dialog
from ui.view.history.saved_games import saved_games
from ui.view.intrusion import runs
from ui.view.learning import rules_of
from ui.view.play.presenter import all_presenters

MOST_PAGES = 10**6
LobbyCommand = commands.TableCommand | commands.GmCommand | commands.SavedCommand


def carry_out(
    controller: Controller, command: LobbyCommand, shown: OpenGame | None, gm: bool
) -> OpenGame | Dialog | None:
    """Returns the game that the screen is to show next, or the dialog that it is to open.

    Unless the screen is the `gm`'s, the saved games that only the GM may see are kept from it.
    """
    seen = None if gm else controller.is_public
    if isinstance(command, commands.HandoutCommand):
        return controller.handouts.send(command)
    if isinstance(command, commands.StorageCommand):
        return controller.storage.send(command)
    if isinstance(command, commands.HistoryCommand):
        return history.answer(command, controller.journal, seen)
    match command:
        case commands.StartGame(id, answers):
            start, owned = _answered(controller, id, answers, gm)
            if owned:
                controller.attempt(partial(controller.change_settings, d10_owned=owned))
            return controller.begin(start, like=answers.get(forms.REPEATS, ""))
        case commands.StartGuidedGame(id):
            return controller.guided(id)
        case commands.ShowRulesOf(id, answers):
            return rules_of(id, answers)
        case commands.ShowSavedGames(page):
            return saved_games(controller.journal, min(max(0, page), MOST_PAGES), seen)
        case commands.OpenSavedGame(id):
            if not gm:
                controller.require_public(id)
            return controller.open(id)
        case commands.HandOut(runs.GAME, answers):
            return controller.hand_out(*_answered(controller, runs.GAME, answers, gm))
        case commands.HandOver() if shown and shown.is_gms and not shown.terms:
            return controller.hand_out(shown)
        case commands.HandOut() | commands.HandOver():
            raise Illegal(msg("This game cannot be handed out."))
        case commands.SetDiceOwned(count) if shown and shown.terms:
            controller.handouts.set_terms(shown.table.id, owned=_dice_owned(count))
        case commands.SetDiceOwned(count):
            controller.change_settings(d10_owned=_dice_owned(count))
        case commands.SetFollowing(on):
            controller.change_settings(follow_moves=on)
    return None


def _answered(
    controller: Controller, id: str, answers: Mapping[str, str], gm: bool
) -> tuple[Position, int]:
    """Returns the start that a set-up form describes, and the d10s that it says are owned."""
    game, owned = game_named(id), answers.get(forms.OWNED)
    start = all_presenters()[game.id].start(answers, controller.rng)
    if repeated := answers.get(forms.REPEATS):
        if not gm:
            controller.require_public(repeated)
        if game.id == (source := Table.resume(controller.journal, repeated).start).GAME:
            start = game.with_secret(start, source)
    return start, _dice_owned(number(owned)) if owned else 0


def _dice_owned(count: int) -> int:
    require_range(msg("The number of dice"), count, 1, MOST_DICE)
    return count
