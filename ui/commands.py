"""What a person can ask of an open game. Every front end sends these, and nothing else.

Their fields are plain values, so that a phone can send them as JSON. A move is spelled as in a record.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stamp:
    """Names the state that a view showed. A command that was chosen from an older one is refused."""

    game: str = ""
    version: int = 0  # of the game
    draft: int = 0  # of the roll that is being checked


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
class PreviewCorrection:
    """Asks what replacing an earlier event would do. The answer is a dialog."""

    at: int
    move: str


@dataclass(frozen=True)
class CorrectEvent:
    """Replaces an earlier event. The later ones stay for as long as they are still legal."""

    at: int
    move: str


@dataclass(frozen=True)
class AddDie:
    value: int


@dataclass(frozen=True)
class SetDie:
    """Gives a die of the roll that is being checked its value, or with None removes it."""

    at: int
    value: int | None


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
    """Puts the selected dice on a target. With none selected, it takes one back."""

    target: int


@dataclass(frozen=True)
class Arrange:
    """Lays a move out on this screen, to be changed or confirmed."""

    move: str


@dataclass(frozen=True)
class ConfirmMove:
    pass


@dataclass(frozen=True)
class Rematch:
    pass


@dataclass(frozen=True)
class StartGame:
    """Starts a game from the answers to its set-up form."""

    game: str
    answers: dict[str, str]


EntryCommand = AddDie | SetDie | EnterRoll | ClearRoll | RollVirtually
GameCommand = (
    Play
    | PlayNumber
    | Undo
    | Redo
    | CorrectEvent
    | TakeTablesDice
    | ResumeComputer
    | ThrowDemoDice
    | EntryCommand
)
Command = (
    GameCommand
    | SetDiceOwned
    | SetFollowing
    | AskAdvice
    | PreviewCorrection
    | SelectDice
    | PlaceDice
    | Arrange
    | ConfirmMove
    | Rematch
    | StartGame
)
