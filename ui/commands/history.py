"""Looking back: saved games, reviews, statistics and the roster."""

from companion.core.text import LARGEST_RECORD
from ui.commands import Command, Dragged, WithFile


class ShowSavedGames(Command):
    """Asks for a page of the saved games."""

    page: int = 0
    rank = "table"


class RematchSavedGame(Command):
    id: str
    rank = "table"


class SetDeleted(Command):
    """Deletes a saved game, or brings it back."""

    id: str
    deleted: bool = True


class ImportRecord(WithFile):
    """Saves a record as a game, and opens it."""

    rank = "table"
    largest = LARGEST_RECORD


class ExportSavedGame(Command):
    """Offers the record of a saved game as text and as a file."""

    id: str
    rank = "table"


class ExportResults(Command):
    """Offers the results of the finished games as CSV."""

    rank = "table"


class SaveExport(Command):
    """Saves the text that is being offered as a file."""

    rank = "anyone"


class ShareGame(Command):
    """Asks for the link that logs a finished game in BG Stats."""

    id: str
    rank = "guest"


class ShowReview(Command):
    """Reviews a saved game, or with no `id` the game on the screen."""

    id: str = ""
    rank = "anyone"


class ShowPosition(Command):
    """Turns a review to the position after so many steps."""

    at: int
    rank = "anyone"


class StepReview(Command):
    """Turns a review forward, or back, by so many steps."""

    by: int
    rank = "anyone"


class ScrubReview(Dragged):
    """Turns a review to the position that a finger points at on its chart."""

    rank = "anyone"


class TryFromHere(Command):
    """Plays on from an earlier position of a game, on this screen alone and without saving."""

    game: str
    at: int  # the steps before that position
    rank = "guest"


class ShowStatistics(Command):
    """Asks for the statistics of one player or all, in one game or all."""

    player: str = ""
    computer: bool = False
    game: str = ""
    patient: bool = False  # whether it may take some seconds to review more games for mistakes
    rank = "table"


class ShowPlayers(Command):
    """Asks for the roster."""


class AddPlayer(Command):
    name: str = ""


class RemovePlayer(Command):
    name: str


class RenamePlayer(Command):
    """Renames someone in every saved game. If the name is another's, it asks before it merges."""

    old: str
    name: str
    merge: bool = False


class UndoRename(Command):
    key: str


RosterCommand = AddPlayer | RemovePlayer | RenamePlayer | UndoRename
