"""The interface of a game's view module, and the way to find each game's."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Generic

from companion.core.advice import Advice
from companion.core.errors import Illegal
from companion.core.game import Event, Position
from companion.core.games import PACKAGES, P, all_games
from companion.core.messages import Message, msg, verbatim
from companion.storage.table import Step
from ui.commands import Command
from ui.commands.play import Play
from ui.view.blocks import Action, Block, Dialog, DrawnDie, Text, column
from ui.view.play.guide import Guide
from ui.view.play.rules import HouseRules, Rule
from ui.view.play.state import Arrangement, PlayState
from ui.view.sounds import Sound
from ui.view.theme import Tone

Drawn = Iterable[Block | None]
CORRECT_THE_GAME = msg("Correct the game")


class Presenter(ABC, Generic[P]):
    """Says how one game is set up, drawn and put into words."""

    name: Message
    blurb: Message  # a few words for its tile on Home
    art: tuple[
        DrawnDie, ...
    ] = ()  # the dice on that tile, each with its own `sides`, `tone` and `turn`
    tone: Tone = "action"
    guide: Guide[P] | None = None  # its guided first game

    @abstractmethod
    def rules(self, house: HouseRules) -> Sequence[Rule]:
        """Returns the rules in short, as they are under these house rules."""

    def answers_for(self, start: P) -> dict[str, str]:
        """Returns the set-up's answers for these players and rules."""
        return {}

    @abstractmethod
    def start(self, answers: Mapping[str, str], rng: random.Random) -> P:
        """Returns the start that the set-up's answers describe. Raises GameError."""

    @abstractmethod
    def headline(self, position: P) -> tuple[Message, Message]:
        """Returns who played what, and how it stands, for a list of games."""

    @abstractmethod
    def describe(self, position: P) -> list[Message]:
        """Returns the position in a few lines, for a terminal."""

    @abstractmethod
    def log_line(self, step: Step) -> Message:
        """Returns one event in words."""

    @abstractmethod
    def prompt(self, state: PlayState[P]) -> Message:
        """Returns who is to do what."""

    @abstractmethod
    def board(self, state: PlayState[P]) -> Block:
        """Returns the whole game, arranged to fill `state.room` without scrolling."""

    def glow(self, state: PlayState[P]) -> Tone | None:
        """Returns the colour that lights the whole screen at a great moment, such as a win."""
        return None

    def sound(self, steps: Sequence[Step]) -> Sound | None:
        """Returns the sound of steps that have just been played together, if they have their own."""
        return None

    def progress(self, state: PlayState[P]) -> tuple[Message, Message]:
        """Returns, for Home, a few words on what is next, and a line with how the game stands."""
        about, standing = self.headline(state.position)
        return standing, about

    def diagram(self, state: PlayState[P], move: Event | None = None) -> Block:
        """Returns a small drawing of a position, with any move shown on it, for the review.

        It is as tall as it needs to be, fits any width from 280 points, and has no taps and no keys.
        """
        return column(Text(line, "aside") for line in self.standing(state.position))

    def log_entry(self, step: Step, tones: Sequence[Tone]) -> Message:
        """Returns one event for the log, which draws a roll's dice beneath it.

        `tones` are the colours of the seats before the event.
        """
        return self.log_line(step)

    def own_log(self, steps: Sequence[Step], count: int) -> Dialog | None:
        """Returns the sheet of the latest `count` events, if the usual log does not suit the game."""
        return None

    def menu(self, state: PlayState[P]) -> Drawn:
        """Returns the game's own entries in the menu."""
        return ()

    def house_rules(self, position: P) -> HouseRules:
        return HouseRules()

    def corrections(self, position: P, topic: str) -> Dialog | None:
        """Returns a page of "Correct the game", if the game has one. The first has the topic "".

        `ShowCorrections` opens another page, and `Correct` makes a correction. Raises GameError.
        """
        return None

    def standing(self, position: P) -> list[Message]:
        """Returns how the game stands, in lines that a correction's preview compares."""
        return self.describe(position)

    def title(self, position: P) -> Message:
        return self.name

    def spoken(self, steps: Sequence[Step], state: PlayState[P]) -> list[Message]:
        """Returns what to say aloud after these steps."""
        return [*map(self.log_line, steps), self.prompt(state)]

    def warning(self, position: P) -> Message | None:
        """Returns what people must know before they make the next roll."""
        return None

    def pick(self, position: P, value: int) -> Action | None:
        """Returns what tapping a die of the pool does."""
        return None

    def move_name(self, move: Event) -> Message:
        return verbatim(move)

    def move_effect(self, position: P, move: Event) -> Message | None:
        return None

    def alternatives(self, position: P) -> Sequence[Event]:
        """Returns every legal move, if they are few enough to list."""
        return ()

    def arranged(self, position: P, move: Event | None) -> Arrangement:
        """Returns a move laid out for changing, or with None a turn's start. Raises Illegal."""
        return Arrangement()

    def place(self, position: P, arrangement: Arrangement, target: int) -> Arrangement:
        """Returns the arrangement after a target is tapped. Raises Illegal, with the reason."""
        raise Illegal(msg("No dice are waiting to be placed."))

    def take_advice(self, move: Event) -> Command:
        return Play(str(move))

    def outlook(self, position: P, advice: Advice) -> list[Message]:
        """Returns the chances from here, in words."""
        return []

    def advice_caveat(self, position: P) -> Message | None:
        """Returns what the advice assumes that is not so in this game."""
        return None

    def survey(self, position: P) -> tuple[dict[str, Any], list[Message]] | None:
        """Returns `advise`'s JSON and lines for a position that nobody can play yet."""
        return None

    def assumption(self, position: P) -> Message | None:
        """Returns a sentence on how well the review's chances assume that people play."""
        return None

    def turn_name(self, position: P, steps: Sequence[Step]) -> Message:
        """Returns a short name for the moment after these steps, such as "Turn 5, Ada"."""
        return msg("Event {n}", n=len(steps)) if steps else msg("The start")

    def score_chart(self, positions: Sequence[P]) -> tuple[Message, int, list[list[int]]] | None:
        """Returns a title, the goal and each seat's score through a game, if it has scores."""
        return None


@cache
def all_presenters() -> dict[str, Presenter[Any]]:
    """Returns each game's presenter by the game's id."""
    modules = (import_module(f"ui.view.{package}") for package in PACKAGES)
    return {id: module.PRESENTER for id, module in zip(all_games(), modules, strict=True)}


def presenter_of(position: Position) -> Presenter[Any]:
    return all_presenters()[position.GAME]
