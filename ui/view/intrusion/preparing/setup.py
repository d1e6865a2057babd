"""The set-up of a run against a System that has been chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.core.advice import Chance
from companion.core.messages import msg, verbatim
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
    row,
    stepper,
    switch,
)
from ui.view.forms import OWNED
from ui.view.intrusion import board, naming, tray, wording
from ui.view.intrusion.preparing import hackers, library
from ui.view.intrusion.preparing.pasting import NOTES, SEEN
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


def _briefing(setup: RunSetup, width: float) -> Iterator[Block]:
    """Yields the System as a Hacker will see it. One may be looking, so its secrets take a tap."""
    system, notes = setup.prepared.system, setup.prepared.notes
    start = Intrusion.start(system)
    yield heading(SEEN)
    yield board.small_board(start, width, board.rows_high(start, 60))
    if warning := verdict(system)[1]:
        yield Text(warning, "strong", "danger")
    if notes or system.reward:
        flip = Answer(SECRETS, "" if setup.shows_secrets else "yes")
        yield switch(msg("Show the notes and the reward"), setup.shows_secrets, flip)
    if setup.shows_secrets and system.reward:
        yield Text(msg("On cracking it: {reward}", reward=system.reward), tone="warning")
    if setup.shows_secrets and notes:
        yield panel(Text(NOTES, "aside", "pink"), Text(verbatim(notes)), gap=4)


def _options(setup: RunSetup) -> Iterator[Block]:
    owned = setup.owned or setup.team.pool or 1
    count = stepper(tray.HOW_MANY, owned, hackers.POOLS, lambda n: Answer(OWNED, str(n)))
    yield panel(count, aside(tray.SEVERAL_THROWS), gap=0, padding=(12, 8))
    for rule, say in wording.HOUSE_RULES.items():
        on = rule in setup.rules
        yield switch(msg("House rule"), on, SetRunRule(rule, not on), say)
    yield Grid((Button(library.LINE_UP, LineUpRun(), icon="queue"), lend_button(StartLent())), 160)


def setup_view(setup: RunSetup, room: Room) -> View:
    width, team = min(WIDEST, room.width), setup.team
    half = (width - 24) / 2 if width >= 700 else width
    who = column(heading(hackers.WHO), hackers.choosing(team, setup.saved_hackers), _options(setup))
    both = Grid((who, column(_briefing(setup, half))), 338, 2, 24)
    summary = hackers.summary(team)
    if team.pool:
        summary = msg("{name}: {news}", name=summary, news=library.chance_line(setup.chance))
    tone = library.chance_tone(setup.chance) if team.pool else "danger"
    line = Text(summary, "strong", tone, lines=3, may_cut=True, grow=int(room.wide))
    hand = Button(msg("Hand to a phone"), HandOutRun(), grow=1)
    start = Button(msg("Start the run"), StartRun(), solid=True, grow=1)
    buttons = row(hand, start, width=360 if room.wide else 0)
    footer = row(line, buttons, grow=1) if room.wide else column(line, buttons, gap=4, grow=1)
    house = ShowRulesOf(Intrusion.GAME, {"rules": ",".join(sorted(setup.rules))})
    rules = Button(msg("Rules"), house, icon="book-open", quiet=True)
    return page(naming.title(setup.prepared.system), [both], room, [footer], [rules], WIDEST)
