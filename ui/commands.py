"""What a person can ask of an open game. Every front end sends these, and nothing else.

Their fields are plain values, so that a phone can send them as JSON. A move is spelled as in a record.
A command carries all that it means, so that one that arrives after a restart still does the same.
"""

from dataclasses import dataclass, field
from typing import Literal

RoleKind = Literal["host", "table", "player", "watcher"]
Term = Literal["advice", "undo", "paced"]


@dataclass(frozen=True)
class Stamp:
    """Names the state that a view showed. A command that was chosen from an older one is refused."""

    game: str = ""
    version: int = 0  # of the game
    draft: int = 0  # a checksum of the roll that is being checked


@dataclass(frozen=True)
class Play:
    move: str


@dataclass(frozen=True)
class PlayNumber:
    """Plays a move that is a word and a number, such as `backtrace 2`."""

    verb: str
    value: int = 0


@dataclass(frozen=True)
class Undo:
    steps: int = 1


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class ShowLog:
    """Asks for the latest events. The answer is a dialog."""

    count: int = 25


@dataclass(frozen=True)
class ChooseCorrection:
    """Asks what an earlier event could be changed to. The answer is a dialog."""

    at: int
    die: int | None = None  # which one of a roll's, from 0


@dataclass(frozen=True)
class PreviewCorrection:
    """Asks what replacing an earlier event would do. The answer is a dialog."""

    at: int
    move: str


@dataclass(frozen=True)
class CorrectEvent:
    """Replaces an earlier event. The later ones stay for as long as they are still legal."""

    at: int
    move: str  # or nothing, to remove the event


@dataclass(frozen=True)
class ShowCorrections:
    """Asks for a page of "Correct the game", which the presenter names. The answer is a dialog."""

    topic: str = ""


@dataclass(frozen=True)
class Correct:
    """Makes the game agree with the table, whoever's turn it is."""

    move: str
    name: str = ""  # as it was typed; it ends the move


@dataclass(frozen=True)
class AddDie:
    value: int


@dataclass(frozen=True)
class SetDie:
    """Gives a die of the roll that is being checked its value, or with None removes it."""

    at: int
    value: int | None


@dataclass(frozen=True)
class CorrectReading:
    """Changes one die of the roll that has just been read and entered."""

    at: int
    value: int


@dataclass(frozen=True)
class EnterRoll:
    pass


@dataclass(frozen=True)
class ClearRoll:
    pass


@dataclass(frozen=True)
class RollVirtually:
    value: int = 0  # how many dice, in a game that lets any number be rolled


@dataclass(frozen=True)
class SetDiceOwned:
    value: int = 0


@dataclass(frozen=True)
class SetFollowing:
    """Switches between following every handling of the dice and reading only the rolls."""

    on: bool


@dataclass(frozen=True)
class TakeTablesDice:
    """Makes the game agree with the dice that the camera sees."""


@dataclass(frozen=True)
class ResumeComputer:
    pass


@dataclass(frozen=True)
class ThrowDemoDice:
    pass


@dataclass(frozen=True)
class AskAdvice:
    pass


@dataclass(frozen=True)
class SelectDice:
    """Selects the dice that show this number, or with None puts them down."""

    value: int | None


@dataclass(frozen=True)
class PlaceDice:
    """Lays out `move` with the dice that show `die` on a target. With no die, it takes one back."""

    target: int
    die: int | None
    move: str


@dataclass(frozen=True)
class Arrange:
    """Lays a move out on this screen, to be changed or confirmed."""

    move: str


@dataclass(frozen=True)
class ConfirmMove:
    """Plays the move that this screen has laid out, which was `move` when that was last shown."""

    move: str


@dataclass(frozen=True)
class Rematch:
    pass


@dataclass(frozen=True)
class TryFromHere:
    """Plays on from an earlier position of a game, on this screen alone and without saving."""

    game: str
    at: int  # the steps before that position


@dataclass(frozen=True)
class TryAgain:
    pass


@dataclass(frozen=True)
class StopTrying:
    pass


@dataclass(frozen=True)
class StartGame:
    """Starts a game from the answers to its set-up form."""

    game: str
    answers: dict[str, str]


@dataclass(frozen=True)
class StartGuidedGame:
    """Starts a game's guided first game, which is not saved."""

    game: str


@dataclass(frozen=True)
class ShowRules:
    """Asks for the rules that are in force in the open game. The answer is a dialog."""


@dataclass(frozen=True)
class ShowRulesOf:
    """Asks for a game's rules, with the house rules of its set-up form. The answer is a dialog."""

    game: str
    answers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ShowSavedGames:
    """Asks for a page of the saved games. The answer is a dialog."""

    page: int = 0


@dataclass(frozen=True)
class OpenSavedGame:
    id: str


@dataclass(frozen=True)
class Join:
    """Chooses what a device is at the table."""

    kind: RoleKind
    name: str = ""


@dataclass(frozen=True)
class ShowSeats:
    pass


@dataclass(frozen=True)
class FreeSeat:
    name: str


@dataclass(frozen=True)
class ShowHostCode:
    """Asks for the code that gives a device the GM's rights. The answer is a dialog."""


@dataclass(frozen=True)
class ReplaceHostCode:
    """Shuts out every device that came by the GM's code."""


@dataclass(frozen=True)
class LendDevice:
    """Holds this screen to the run that it shows, as a Hacker's, until `name`, a PIN, is typed."""

    name: str = ""


@dataclass(frozen=True)
class TakeDeviceBack:
    name: str = ""  # the PIN


@dataclass(frozen=True)
class HandOut:
    """Starts a game from its set-up form for a Hacker's phone. The answer is a dialog with its code."""

    game: str
    answers: dict[str, str]


@dataclass(frozen=True)
class HandOver:
    """Hands out the game that is being shown. The answer is a dialog with its code."""


@dataclass(frozen=True)
class ShowCode:
    id: str


@dataclass(frozen=True)
class SetTerm:
    """Changes what the Hacker of a run may do. The answer is the dialog with its code."""

    id: str
    term: Term
    on: bool


@dataclass(frozen=True)
class NextCombatTurn:
    """Lets each run that is held to one roll a combat turn make another."""


@dataclass(frozen=True)
class CloseRun:
    id: str


@dataclass(frozen=True)
class FillGaps:
    """Adds what the automatic backups have to a journal that was damaged. The answer is a dialog."""


@dataclass(frozen=True)
class DismissDamage:
    pass


@dataclass(frozen=True)
class ShowStatistics:
    """Asks for the statistics of one player or all, in one game or all."""

    player: str = ""
    computer: bool = False
    game: str = ""
    patient: bool = False  # whether it may take some seconds to review more games for mistakes


@dataclass(frozen=True)
class ShowPlayers:
    """Asks for the roster, or for one player on it."""

    name: str = ""


@dataclass(frozen=True)
class AddPlayer:
    name: str = ""


@dataclass(frozen=True)
class RemovePlayer:
    name: str


@dataclass(frozen=True)
class RenamePlayer:
    """Renames someone in every saved game. If the name is another's, it asks before it merges."""

    old: str
    name: str
    merge: bool = False


@dataclass(frozen=True)
class UndoRename:
    key: str


@dataclass(frozen=True)
class ShareGame:
    """Asks for the link that logs a finished game in BG Stats."""

    id: str


StorageCommand = FillGaps | DismissDamage
RosterCommand = ShowPlayers | AddPlayer | RemovePlayer | RenamePlayer | UndoRename
HistoryCommand = ShowStatistics | ShareGame | RosterCommand
"""These go through the saved games in the background. Each one's answer is a dialog."""

HandoutCommand = ShowCode | SetTerm | NextCombatTurn | CloseRun
GmCommand = HandOut | HandOver | HandoutCommand
"""These concern the runs that are handed to Hackers' phones."""

EntryCommand = AddDie | SetDie | EnterRoll | ClearRoll | RollVirtually
MoveCommand = Play | PlayNumber | Undo | Redo | CorrectEvent | CorrectReading | TakeTablesDice
GameCommand = MoveCommand | Correct | EntryCommand | ResumeComputer | ThrowDemoDice
"""These change an open game."""

LayoutCommand = SelectDice | PlaceDice | Arrange
"""These change the move that one screen is laying out."""
LogCommand = ShowLog | ChooseCorrection | PreviewCorrection | ShowCorrections
ScreenCommand = LogCommand | ShowRules | AskAdvice | LayoutCommand | ConfirmMove | Rematch
"""These need an open game, and concern the screen that sends them."""

TrialCommand = TryFromHere | TryAgain | StopTrying

TableCommand = (
    StartGame
    | StartGuidedGame
    | ShowRulesOf
    | ShowSavedGames
    | OpenSavedGame
    | SetDiceOwned
    | SetFollowing
)
"""These need no open game."""

SeatsCommand = ShowSeats | FreeSeat | ShowHostCode | ReplaceHostCode
DeviceCommand = Join | SeatsCommand | LendDevice | TakeDeviceBack
SavedCommand = StorageCommand | HistoryCommand
Command = (
    GameCommand
    | ScreenCommand
    | TrialCommand
    | TableCommand
    | GmCommand
    | DeviceCommand
    | SavedCommand
)
