"""Random play through the views, which every game in the list must pass with no code of its own."""

import json
import random
from dataclasses import replace

import pytest

from companion.core import record
from companion.core.errors import Illegal
from companion.core.games import all_games
from companion.core.messages import ENGLISH
from companion.history import played as history
from companion.storage.table import Table
from ui import commands, language
from ui.control.setup import Setup
from ui.phone import wire
from ui.view import blocks
from ui.view.play.log import log_line
from ui.view.play.presenter import all_presenters

NAMES = {"name.0": "Ada", "name.1": "[b]Bo", "name.2": "小明", "hackers": "Acid 5"}


def actions(screen):
    tapped = [part.action for part in screen.shown(blocks.Button | blocks.Die | blocks.Panel)]
    numbers = [replace(f.command, value=f.low) for f in screen.shown(blocks.NumberField)]
    skipped = blocks.Copy | blocks.Open | commands.AskAdvice | commands.Rematch
    skipped |= commands.HistoryCommand
    return [action for action in tapped + numbers if action and not isinstance(action, skipped)]


@pytest.mark.parametrize("id", all_games())
def test_random_taps_play_a_game_that_is_saved_shown_and_exported(host, id):
    rng, presenter, screen = random.Random(1), all_presenters()[id], host.screen()
    answers = Setup(host.controller, id).view().answers
    screen.viewer.send(
        commands.StartGame(id, {k: v or NAMES.get(k, "") for k, v in answers.items()})
    )
    table, chinese, played = screen.viewer.game.table, language.load("zh_TW"), 0
    for _ in range(250):
        if not (offered := actions(screen)) or (table.steps and rng.random() < 0.02):
            offered = [commands.Undo()] if table.steps and not screen.dialog else [commands.Redo()]
        action = rng.choice(offered)
        if not isinstance(action, blocks.Dialog):  # it reaches the table as a phone would send it
            sent = {"command": wire.plain(action, ENGLISH), "stamp": {}}
            assert wire.read_request(json.dumps(sent).encode()).command == action
        try:
            screen.do(action)
        except Illegal:
            assert isinstance(action, commands.PlaceDice | commands.Redo)
        json.dumps(wire.plain(screen.viewer.view, chinese))
        played = max(played, len(table.steps))
    assert played >= 3
    assert record.parse(table.record()).position == table.position
    assert Table.resume(host.controller.journal, table.id).steps == table.steps
    assert record.summary(table.position)["game"] == id
    lines = [*presenter.describe(table.position), *presenter.headline(table.position)]
    assert all(line.render(chinese) for line in [*lines, *map(log_line, table.steps)])
    history.Statistics(history.played(host.controller.journal))
    assert id == host.controller.rematch(table).table.start.GAME
