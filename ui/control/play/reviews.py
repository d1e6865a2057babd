"""Sets up a position of a reviewed game to be tried out."""

from companion.core.errors import Illegal, Outdated
from companion.core.games import game_of
from companion.core.messages import msg
from companion.storage.journal import Journal
from companion.storage.table import Table
from ui.control.play.open_game import MOVED_ON, OpenGame
from ui.control.play.services import Services
from ui.view.history.review import NO_CHOICES


def trial(table: Table, at: int, name: str, services: Services) -> OpenGame:
    """Returns an unsaved game that goes on after so many steps. `name` is whoever asks, if known."""
    game = game_of(table.start)
    if not 0 <= at <= len(table.steps):
        raise Outdated(MOVED_ON)
    if game.adviser() is None:
        raise Illegal(NO_CHOICES)
    start, events = game.trial(table.start, table.steps[:at], name)
    tried = Table.begin(Journal(None), start, events)
    if tried.position.awaiting is None:
        raise Illegal(msg("The game is over, so nothing more can be played."))
    opened = OpenGame(tried, services)
    opened.trial = events
    return opened
