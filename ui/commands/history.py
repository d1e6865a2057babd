"""Looking back: saved games, reviews, statistics, the roster, and mending a damaged journal."""

from dataclasses import dataclass

from ui.commands import Command


@dataclass(frozen=True)
class ShowSavedGames(Command):
    """Asks for a page of the saved games."""

    page: int = 0
    rank = "table"


@dataclass(frozen=True)
class ShowReview(Command):
    """Reviews a saved game, or with no `id` the game on the screen."""

    id: str = ""
    rank = "anyone"


@dataclass(frozen=True)
class TryFromHere(Command):
    """Plays on from an earlier position of a game, on this screen alone and without saving."""

    game: str
    at: int  # the steps before that position
    rank = "guest"


@dataclass(frozen=True)
class ShowStatistics(Command):
    """Asks for the statistics of one player or all, in one game or all."""

    player: str = ""
    computer: bool = False
    game: str = ""
    patient: bool = False  # whether it may take some seconds to review more games for mistakes
    rank = "table"


@dataclass(frozen=True)
class ShareGame(Command):
    """Asks for the link that logs a finished game in BG Stats."""

    id: str
    rank = "guest"


@dataclass(frozen=True)
class ShowPlayers(Command):
    """Asks for the roster, or for one player on it."""

    name: str = ""


@dataclass(frozen=True)
class AddPlayer(Command):
    name: str = ""


@dataclass(frozen=True)
class RemovePlayer(Command):
    name: str


@dataclass(frozen=True)
class RenamePlayer(Command):
    """Renames someone in every saved game. If the name is another's, it asks before it merges."""

    old: str
    name: str
    merge: bool = False


@dataclass(frozen=True)
class UndoRename(Command):
    key: str


@dataclass(frozen=True)
class FillGaps(Command):
    """Adds what the automatic backups have to a journal that was damaged."""


@dataclass(frozen=True)
class DismissDamage(Command):
    pass


StorageCommand = FillGaps | DismissDamage
RosterCommand = ShowPlayers | AddPlayer | RemovePlayer | RenamePlayer | UndoRename
HistoryCommand = ShowStatistics | ShareGame | RosterCommand
