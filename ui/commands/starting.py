"""Starting and opening games, and learning them."""

from dataclasses import field

from ui.commands import Command


class ShowSetup(Command):
    """Opens the screen that starts a game. With `like`, it is filled in from that saved game."""

    game: str
    like: str = ""
    rank = "table"


class StartGame(Command):
    """Starts a game from the answers to its set-up form."""

    game: str
    answers: dict[str, str]
    rank = "table"


class OpenSavedGame(Command):
    id: str
    rank = "table"


class ShowTableGame(Command):
    """Goes to the game that is on the table."""

    rank = "guest"


class ShowLearning(Command):
    rank = "guest"


class StartGuidedGame(Command):
    """Starts a game's guided first game, which is not saved."""

    game: str
    rank = "guest"


class StartDemo(Command):
    game: str
    rank = "guest"


class ShowRulesOf(Command):
    """Asks for a game's rules, with the house rules of its set-up form."""

    game: str
    answers: dict[str, str] = field(default_factory=dict)
    rank = "anyone"
