"""What a person can ask of the game that their device shows. A move is spelled as in a record."""

from ui.commands import Command, WithFile


class InGame(Command):
    """A command about the game on the screen. Whose turn it is decides who may send it."""

    rank = "anyone"


class Play(InGame):
    move: str


class PlayNumber(InGame):
    """Plays a move that is a word and a number, such as `backtrace 2`."""

    verb: str
    value: int = 0


class Undo(InGame):
    steps: int = 1


class Redo(InGame):
    pass


class ShowLog(InGame):
    """Asks for the latest events."""

    count: int = 25


class ChooseCorrection(InGame):
    """Asks what an earlier event could be changed to."""

    at: int


class PreviewCorrection(InGame):
    """Asks what replacing an earlier event would do."""

    at: int
    move: str


class CorrectEvent(InGame):
    """Replaces an earlier event. The later ones stay for as long as they are still legal."""

    at: int
    move: str  # or nothing, to remove the event


class ShowCorrections(InGame):
    """Asks for a page of "Correct the game", which the presenter names."""

    topic: str = ""


class Correct(InGame):
    """Makes the game agree with the table, whoever's turn it is."""

    move: str
    name: str = ""  # as it was typed; it ends the move


class AddDie(InGame):
    value: int


class SetDie(InGame):
    """Gives a die of the roll that is being checked its value, or with None removes it."""

    at: int
    value: int | None


class CorrectReading(InGame):
    """Changes one die of the roll that has just been read and entered."""

    at: int
    value: int


class EnterRoll(InGame):
    pass


class ClearRoll(InGame):
    pass


class RollVirtually(InGame):
    pass


class SetDiceOwned(InGame):
    value: int = 0


class TakeTablesDice(InGame):
    """Makes the game agree with the dice that the camera sees."""


class ResumeComputer(InGame):
    pass


class ThrowDemoDice(InGame):
    pass


class AskAdvice(InGame):
    pass


class SelectDice(InGame):
    """Selects the dice that show this number, or with None puts them down."""

    value: int | None


class BeginMove(InGame):
    """Chooses the first words of a move, so that the board asks for the rest. No words cancel it."""

    words: str = ""


class PlaceDice(InGame):
    """Lays out `move` with the dice that show `die` on a target. With no die, it takes one back."""

    target: int
    die: int | None
    move: str
    dragged: bool = False  # whether those dice were dropped there, whichever others are selected


class Arrange(InGame):
    """Lays a move out on this screen, to be changed or confirmed."""

    move: str


class ConfirmMove(InGame):
    """Plays the move that this screen has laid out, which was `move` when that was last shown."""

    move: str


class Rematch(InGame):
    pass


class TryAgain(InGame):
    pass


class StopTrying(InGame):
    pass


class ShowRules(InGame):
    """Asks for the rules that are in force in the open game."""


class ReadPhoto(InGame, WithFile):
    """Reads the roll that is due from a photo."""

    largest = 25_000_000


class ShowMenu(InGame):
    pass


class ExportRecord(InGame):
    """Offers the record of the game as text and as a file."""

    to_file: bool = False


class ShowTable(InGame):
    """Shows the camera's picture and its state."""


class PutOnTable(InGame):
    """Makes a saved game that one device has opened the one that all devices show."""


EntryCommand = AddDie | SetDie | EnterRoll | ClearRoll | RollVirtually
"""These change the roll that is being typed or checked."""

_Moving = Play | PlayNumber | Undo | Redo | CorrectEvent | CorrectReading | TakeTablesDice
GameCommand = _Moving | Correct | EntryCommand | ResumeComputer | ThrowDemoDice
"""These change an open game."""

SheetCommand = (ShowMenu | ShowTable | ShowLog | ShowRules | ExportRecord) | (
    ShowCorrections | ChooseCorrection | PreviewCorrection
)
"""These open a sheet over the game, and change nothing."""

ArrangingCommand = SelectDice | BeginMove | PlaceDice | Arrange
"""These change the move that one screen is laying out."""
