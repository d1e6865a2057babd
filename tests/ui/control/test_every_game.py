"""Random play through the screens, which every game in the list must pass with no code of its own."""

import random
from contextlib import suppress

import pytest

from companion.core import record
from companion.core.errors import GameError
from companion.core.games import all_games
from companion.history import played as history
from companion.storage.table import Table
from tests.conftest import STAT_BLOCK
from ui import language
from ui.commands import Back, OpenDialog
from ui.commands.play import AskAdvice, InGame, Rematch, SetDiceOwned, Undo
from ui.control.devices.stack import blocks_of
from ui.control.screens.play.screen import PlayScreen
from ui.view.blocks import Dialog, actions_in
from ui.view.blocks.walking import key_of
from ui.view.play.log import log_line

STARTS = {
    "in-security": "Game: In Security\nPlayers: Ada, [b]Bo, 小明",
    "intrusion": f"Hackers: Acid 5\n{STAT_BLOCK}",
    "free-roll": "Game: Free roll\nDice: any",
}


def taps(screen):
    """What can be tapped without leaving the game, or setting an adviser to work."""
    actions = actions_in(blocks_of(screen.view))  # first, since it closes outdated sheets
    own = screen.device.screens[screen.device.screens.index(screen.device.find(PlayScreen)) :]
    kinds = (InGame, OpenDialog, *(one.commands for one in own))
    offered = [OpenDialog(key_of(one)) if isinstance(one, Dialog) else one for one in actions]
    found = [
        tap
        for tap in offered
        if isinstance(tap, kinds) and not isinstance(tap, AskAdvice | Rematch)
    ]
    return found + [Back()] * (len(own) - 1) * 2


@pytest.mark.parametrize("id", all_games())
def test_random_taps_play_a_game_that_is_saved_shown_and_exported(host, id):
    rng, screen = random.Random(1), host.screen(game := host.begin(STARTS[id]))
    chinese, played = language.load("zh_TW"), 0
    screen.send(SetDiceOwned(5))
    table, presenter = game.table, game.presenter
    for _ in range(120):
        with suppress(GameError):  # a refusal is shown, and anything else is a fault
            screen.device.send(rng.choice(taps(screen) or [Undo()]))
        played = max(played, len(table.steps))
    assert played >= 3
    assert record.parse(table.record()).position == table.position
    assert Table.resume(host.controller.journal, table.id).steps == table.steps
    assert record.summary(table.position)["game"] == id
    lines = [*presenter.describe(table.position), *presenter.headline(table.position)]
    assert all(line.render(chinese) for line in [*lines, *map(log_line, table.steps)])
    history.Statistics(history.played(host.controller.journal))
    assert id == host.controller.rematch(table).table.start.GAME
