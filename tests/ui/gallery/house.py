"""Home, Settings, History, Review and printing."""

import random

from companion.core.messages import verbatim
from companion.in_security.rules import InSecurity
from companion.storage.journal.damage import DAMAGE_SHELF
from tests.companion.play import random_event
from tests.conftest import INTRUSION
from tests.ui.control.histories import BLUNDER, LONG_NAMES, SMALL_RUN, ask, won_by
from tests.ui.gallery import situation
from ui.commands import Back
from ui.commands.history import (
    ShareGame,
    ShowPlayers,
    ShowPosition,
    ShowReview,
    ShowSavedGames,
    ShowStatistics,
)
from ui.commands.settings import ShowActionCard, ShowSettings
from ui.commands.storage import AskBeforeClosing
from ui.control.access.roles import Role

FOUR = "Game: In Security\nPlayers: Ada, Bo, Cy, Di\nSecrets: 9 11 6 7\nTurn: Bo\nPool: 3 3 5"
LOSSES = (
    '["/home/ada/dice-companion/damaged-1-journal.sqlite3", 12, ["0123456789abcdef (Ada, Bo)"]]'
)


def at_home(host, **device):
    screen = host.screen(**device)
    screen.send(Back())
    return screen


def played_out(host, names, seed):
    rng, events = random.Random(seed), []
    position = start = InSecurity.start(names)
    while position.awaiting:
        events.append(random_event(rng, position))
        position = position.apply(events[-1])
    return host.controller.begin(start, events)


def an_evening(host):
    for seed in range(3):
        played_out(host, ["Ada", "Bo", "Cy"], seed)
    host.begin(won_by(*LONG_NAMES))
    host.begin(won_by("Ada", "Bo", more="Computers: Bo easy"))
    host.begin(SMALL_RUN + "\ndisconnect")
    host.begin("Game: Free roll\nDice: d10\nroll 1 2 10\nroll 6")
    host.begin(FOUR)


@situation
def home(host):
    host.begin(FOUR)
    screen = at_home(host, kind="browser")
    screen.device.filming = True
    return screen


@situation
def home_empty(host):
    return host.screen()


@situation
def home_crowded(host):
    host.begin(f"Game: In Security\nPlayers: {', '.join(LONG_NAMES)}")
    host.controller.journal.shelve(DAMAGE_SHELF, "damaged-1", LOSSES)
    host.controller.storage.catch_up()
    return at_home(host)


@situation
def home_of_a_watcher(host):
    return host.screen(role=Role("watcher"))


@situation
def damage(host):
    screen = home_crowded(host)
    screen.tap("The saved games need a look")
    return screen


@situation
def closing(host):
    table = host.begin(won_by(*LONG_NAMES)).table
    host.controller.storage.unsaved[table.id], table.unsaved = table, verbatim("full")
    return ask(host, AskBeforeClosing())


@situation
def settings(host):
    return ask(host, ShowSettings())


@situation
def credits(host):
    screen = settings(host)
    screen.tap("Credits")
    return screen


@situation
def action_card(host):
    return ask(host, ShowActionCard())


@situation
def no_saved_games(host):
    return ask(host, ShowSavedGames())


@situation
def saved_games(host):
    for _ in range(3):
        host.begin(INTRUSION)
    an_evening(host)
    return ask(host, ShowSavedGames())


@situation
def one_saved_game(host):
    host.begin(won_by(*LONG_NAMES))
    screen = ask(host, ShowSavedGames())
    screen.tap("More")
    return screen


@situation
def exporting(host):
    screen = one_saved_game(host)
    screen.tap("Export the record")
    return screen


@situation
def bg_stats(host):
    return ask(host, ShareGame(host.begin(won_by("Ada", "Bo")).table.id))


@situation
def statistics(host):
    an_evening(host)
    return ask(host, ShowStatistics())


@situation
def fairness(host):
    rng = random.Random(0)
    throws = [6] * 200 + [10] * 30 + [20] * 400
    dice = [f"d{sides}={rng.randint(1, sides - (sides == 6))}" for sides in throws]
    rolls = (f"roll {' '.join(dice[at : at + 10])}" for at in range(0, len(dice), 10))
    host.begin("\n".join(["Game: Free roll", "Dice: any", *rolls]))
    return ask(host, ShowStatistics())


@situation
def no_statistics(host):
    return ask(host, ShowStatistics())


@situation
def players(host):
    host.begin(won_by(*LONG_NAMES))
    host.begin(won_by("Ada", "Bo"))
    screen = ask(host, ShowPlayers())
    screen.type("A new player", "Di", enter=True)
    host.idle()
    return screen


@situation
def one_player(host):
    screen = players(host)
    screen.tap("Ada")
    return screen


@situation
def review(host):
    played_out(host, ["Ada", "Bo", "Cy"], 1)
    return ask(host, ShowReview())


@situation
def review_of_a_mistake(host):
    host.begin(BLUNDER)
    screen = ask(host, ShowReview())
    screen.send(ShowPosition(2))
    return screen


@situation
def review_of_six(host):
    played_out(host, LONG_NAMES, 2)
    return ask(host, ShowReview())


@situation
def review_of_a_run(host):
    host.begin(SMALL_RUN)
    screen = ask(host, ShowReview())
    screen.send(ShowPosition(1))
    return screen


@situation
def review_of_rolls(host):
    host.begin("Game: Free roll\nDice: d6\nroll 1 2\nroll 6\nroll 4 4 5")
    screen = ask(host, ShowReview())
    screen.tap("Next")
    return screen
