"""Starting and opening games, and learning them."""

from dataclasses import dataclass, field

from ui.commands import Command


@dataclass(frozen=True)
class ShowSetup(Command):
    """Opens the screen that starts a game. With `like`, it is filled in from that saved game."""

    game: str
    like: str = ""
    rank = "table"


@dataclass(frozen=True)
class StartGame(Command):
    """Starts a game from the answers to its set-up form."""

    game: str
    answers: dict[str, str]
    rank = "table"


@dataclass(frozen=True)
class OpenSavedGame(Command):
    id: str
    rank = "table"


@dataclass(frozen=True)
class ShowTableGame(Command):
    """Goes to the game that is on the table."""

    rank = "guest"


@dataclass(frozen=True)
class ShowLearning(Command):
    rank = "guest"


@dataclass(frozen=True)
class StartGuidedGame(Command):
    """Starts a game's guided first game, which is not saved."""

    game: str
    rank = "guest"


@dataclass(frozen=True)
class StartDemo(Command):
    game: str
    rank = "guest"


@dataclass(frozen=True)
class ShowRulesOf(Command):
    """Asks for a game's rules, with the house rules of its set-up form."""

    game: str
    answers: dict[str, str] = field(default_factory=dict)
    rank = "anyone"
