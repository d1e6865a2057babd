"""The set-up of a run against a System that has been chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.core.advice import Chance
from companion.core.messages import msg
from companion.intrusion.editing import verdict
from companion.intrusion.library import Character
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.rules import Intrusion
from companion.intrusion.team import Team
from ui.commands import Answer
from ui.commands.starting import ShowRulesOf
from ui.commands.systems import HandOutRun, LineUpRun, SetRunRule, StartLent, StartRun
from ui.view.blocks import (
    Block,
    Button,
    Grid,
    Text,
    aside,
    column,
    heading,
    panel,
    stepper,
    switch,
)
from ui.view.forms import OWNED
from ui.view.intrusion import naming, wording
from ui.view.intrusion.playing import board, tray
from ui.view.intrusion.preparing import hackers, shared
from ui.view.play.lending import lend_button
from ui.view.screen import View, page
from ui.view.theme import Room

SECRETS = "secrets"  # the name of the answer that shows them
WIDEST = 1100


@dataclass(frozen=True)
class RunSetup:
    prepared: PreparedSystem
    team: Team
    saved_hackers: Sequence[Character]
    rules: frozenset[str]
    chance: Chance | None
    owned: int  # d10s at the table, or 0 if that is not known
    shows_secrets: bool


def _briefing(setup: RunSetup, width: float) -> Iterator[Block | None]:
    """Yields the System as its Hacker will see it. The notes and the reward are behind a switch."""
    system, notes = setup.prepared.system, setup.prepared.notes
    start = Intrusion.start(system)
    yield heading(shared.SEEN)
    yield board.small_board(start, width, board.rows_high(start, 60))
    if warning := verdict(system)[1]:
        yield Text(warning, "strong", "danger")
    if notes or system.reward:
        flip = Answer(SECRETS, "" if setup.shows_secrets else "yes")
        yield switch(msg("Show the notes and the reward"), setup.shows_secrets, flip)
    if setup.shows_secrets:
        yield from (shared.reward_line(system.reward), shared.notes_panel(notes))


def _options(setup: RunSetup) -> Iterator[Block]:
    owned = setup.owned or setup.team.pool or 1
    count = stepper(tray.HOW_MANY, owned, hackers.POOLS, lambda n: Answer(OWNED, str(n)))
    yield panel(count, aside(tray.SEVERAL_THROWS), gap=0, padding=(12, 8))
    for rule, say in wording.HOUSE_RULES.items():
        on = rule in setup.rules
        yield switch(msg("House rule"), on, SetRunRule(rule, not on), say)
    yield Grid((Button(shared.LINE_UP, LineUpRun(), icon="queue"), lend_button(StartLent())), 160)


def setup_view(setup: RunSetup, room: Room) -> View:
    width, team = min(WIDEST, room.width), setup.team
    half = (width - 24) / 2 if width >= 700 else width
    who = column(heading(hackers.WHO), hackers.choosing(team, setup.saved_hackers), _options(setup))
    both = Grid((who, column(_briefing(setup, half))), 338, 2, 24)
    line, chance = Text(hackers.summary(team), tone="danger"), shared.chance_text(setup.chance)
    if team.pool:
        line = replace(chance, say=msg("{name}: {news}", name=line.say, news=chance.say))
    start = Button(msg("Start the run"), StartRun(), solid=True)
    footer = replace(
        shared.footer(line, room, Button(shared.TO_A_PHONE, HandOutRun()), start), grow=1
    )
    house = ShowRulesOf(Intrusion.GAME, {"rules": ",".join(sorted(setup.rules))})
    rules = Button(msg("Rules"), house, icon="book-open", quiet=True)
    return page(naming.title(setup.prepared.system), [both], room, [footer], [rules], WIDEST)
