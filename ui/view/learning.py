"""The ways to learn a game before playing it: its guided first game, and its rules."""

from collections.abc import Mapping

from companion.core.games import game_named
from companion.core.messages import msg
from companion.core.text import listed, number
from ui.commands.starting import ShowRulesOf, StartGuidedGame
from ui.view.blocks import Button, Dialog, Grid, aside, blocks
from ui.view.play.presenter import all_presenters
from ui.view.play.rules import HouseRules, rules_page


def learning_buttons(guided: bool = True) -> Grid:
    """Returns the first screen's buttons for the rules and, with `guided`, the guided games."""
    taught = {id: presenter for id, presenter in all_presenters().items() if presenter.guide}
    games = (Button(p.name, StartGuidedGame(id), p.blurb, p.tone) for id, p in taught.items())
    rules = tuple(Button(p.name, ShowRulesOf(id), tone=p.tone) for id, p in taught.items())
    learn = msg("Learn to play")
    about = msg(
        "A short game against the computer, one idea at a time. It needs no camera or dice."
    )
    buttons = blocks(
        Button(learn, Dialog(learn, blocks(aside(about), games)), tone="gain") if guided else None,
        Button(msg("Rules"), Dialog(msg("Rules"), rules), tone="gain"),
    )
    return Grid(buttons, 120)


def rules_of(game: str, answers: Mapping[str, str]) -> Dialog:
    """Returns a game's rules, with any house rules that its set-up form has been given."""
    presenter = all_presenters()[game_named(game).id]
    house = HouseRules(
        frozenset(listed(answers.get("rules", ""))), number(answers.get("goal") or "0")
    )
    return rules_page(presenter.name, presenter.rules(house))
