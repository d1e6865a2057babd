"""What to show of Free roll: the dice and their total, large, with the last rolls beneath."""

import random
from collections.abc import Mapping, Sequence

from companion.core.messages import Message, msg, plural, verbatim
from companion.free_roll.notation import read_sides
from companion.free_roll.rules import KINDS, FreeRoll
from companion.storage.journal import Journal
from companion.storage.table import Step
from ui.view.blocks import Block, Dice, Die, column
from ui.view.forms import ChoiceField, Form, options
from ui.view.play.presenter import Presenter
from ui.view.play.rules import HouseRules, Rule
from ui.view.play.stage import stage
from ui.view.play.state import PlayState

EARLIER = 4  # rolls that are listed beneath the latest


def _line(position: object) -> Message:
    assert isinstance(position, FreeRoll)
    return verbatim(position.latest)


class FreeRollPresenter(Presenter[FreeRoll]):
    name = msg("Free roll")
    blurb = msg("Any number of d6 or d10 and their total, for any game.")
    tone = "warning"

    def rules(self, house: HouseRules) -> list[Rule]:
        return [
            Rule(self.name, msg("Throw any number of dice. Only those that you throw are counted."))
        ]

    def form(self, journal: Journal) -> Form:
        return (ChoiceField("dice", msg("Dice"), options({k: verbatim(k) for k in KINDS}), "d6"),)

    def start(self, answers: Mapping[str, str], rng: random.Random) -> FreeRoll:
        return FreeRoll(read_sides(answers.get("dice", "")))

    def headline(self, position: FreeRoll) -> tuple[Message, Message]:
        rolls = plural("{n} roll", "{n} rolls", position.rolls)
        return msg("Free roll: {kind}", kind=f"d{position.sides}"), rolls

    def describe(self, position: FreeRoll) -> list[Message]:
        return [*self.headline(position), *([_line(position)] if position.latest else [])]

    def log_line(self, step: Step) -> Message:
        return _line(step.after)

    def prompt(self, state: PlayState[FreeRoll]) -> Message:
        return msg("Roll any number of {kind}", kind=f"d{state.position.sides}")

    def spoken(self, steps: Sequence[Step], state: PlayState[FreeRoll]) -> list[Message]:
        return [self.log_line(step) for step in steps]

    def board(self, state: PlayState[FreeRoll]) -> Block:
        dice = Dice(tuple(map(Die, ())), state.position.sides)
        return column(dice, stage(state, self.prompt(state), dice, None, state.room.wide, grow=1))


PRESENTER = FreeRollPresenter()
