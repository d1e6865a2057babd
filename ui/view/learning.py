"""The ways to learn a game: its guided first game, its rules, and its demo."""

from collections.abc import Mapping
from typing import Any

from companion.core.games import game_named
from companion.core.messages import msg
from companion.core.text import listed, number
from ui.commands.starting import ShowRulesOf, StartDemo, StartGuidedGame
from ui.view.blocks import Box, Button, Dialog, Dice, Grid, Text, column, panel, row
from ui.view.play.presenter import Presenter, all_presenters
from ui.view.play.rules import HouseRules, rules_page
from ui.view.screen import View, page
from ui.view.theme import Room

_GUIDED = msg("A short game, one idea at a time. It needs no camera or dice.")
_DEMOS = {  # by whether only the throws are filmed
    True: msg("The app reads filmed throws, and you make the moves."),
    False: msg("The app follows a filmed game from the dice alone."),
}


def _game(id: str, presenter: Presenter[Any], demo: bool | None, large: bool) -> Box:
    name = column(
        Text(presenter.name, "title"), Text(presenter.blurb), gap=0, justify="center", grow=1
    )
    tall: dict[str, Any] = {"align": "left", "height": 84 if large else 0}
    learn, cap = msg("Learn to play"), "graduation-cap"
    guided = Button(learn, StartGuidedGame(id), _GUIDED, presenter.tone, True, icon=cap, **tall)
    pictured = msg("All of them on one page, with pictures.")
    buttons = [guided, Button(msg("Rules"), ShowRulesOf(id), pictured, icon="book-open", **tall)]
    if demo is not None:
        buttons.append(
            Button(msg("Watch the demo"), StartDemo(id), _DEMOS[demo], icon="film-strip", **tall)
        )
    top = row(
        name, Dice(presenter.art, 6, 96 if large else 48, rows=1), padding=(6, 30 if large else 4)
    )
    return panel(top, buttons, glow=presenter.tone)


def learning_view(room: Room, demos: Mapping[str, bool]) -> View:
    """Returns the screen. `demos` has each game that has one, and whether only its throws are filmed."""
    taught = ((id, one) for id, one in all_presenters().items() if one.guide)
    games = (_game(id, presenter, demos.get(id), min(room) > 560) for id, presenter in taught)
    return page(msg("Learn"), [Grid(tuple(games), 330, 2, 12)], room, width=1100)


def rules_of(game: str, answers: Mapping[str, str]) -> Dialog:
    """Returns a game's rules, with any house rules that its set-up has been given."""
    presenter = all_presenters()[game_named(game).id]
    house = HouseRules(
        frozenset(listed(answers.get("rules", ""))), number(answers.get("goal") or "0")
    )
    return rules_page(presenter.name, presenter.rules(house))
