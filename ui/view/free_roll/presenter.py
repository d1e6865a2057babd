"""Free roll behind the interface that every game's views have."""

import random
from collections.abc import Mapping, Sequence

from companion.core.game import Event, Step
from companion.core.messages import Message, joined, msg, plural, verbatim
from companion.free_roll.counting import dice_named
from companion.free_roll.notation import read_sides
from companion.free_roll.rules import CalledRoll, FreeRoll
from ui.commands.online import ShowOnlineTable
from ui.commands.starting import StartGame
from ui.view.blocks import Block, Button, Dialog, Dice, DrawnDie, Text, column
from ui.view.free_roll import feed, wording
from ui.view.free_roll.board import board
from ui.view.free_roll.dice import dice_of
from ui.view.free_roll.lists import NOTATION
from ui.view.free_roll.state import RollingState
from ui.view.online.overlay import RollCard
from ui.view.play.log import SOURCES
from ui.view.play.presenter import Drawn, Presenter
from ui.view.play.rules import HouseRules, Rule
from ui.view.play.state import PlayState


def _rolls(position: FreeRoll) -> Message:
    return plural("{n} roll", "{n} rolls", position.rolls)


class FreeRollPresenter(Presenter[FreeRoll]):
    name = msg("Free roll")
    blurb = msg("Any dice, for any game")
    tone = "warning"
    art = (
        DrawnDie(7, sides=8, turn=-12),
        DrawnDie(20, "warning", sides=20),
        DrawnDie(11, sides=12, turn=10),
    )

    def rules(self, house: HouseRules) -> list[Rule]:
        adding = msg("Any mix of d4 to d20 is added up. A percentile die goes with a d10.")
        keeping = msg("Dice that you tap, or leave under the camera, count with the next throw.")
        return [
            Rule(wording.ANY_DICE, adding),
            Rule(msg("Named rolls"), NOTATION),
            Rule(msg("Keep dice"), keeping),
        ]

    def start(self, answers: Mapping[str, str], rng: random.Random) -> FreeRoll:
        return FreeRoll(read_sides(answers.get("dice", "any")))

    def title(self, position: FreeRoll) -> Message:
        one_kind = msg("Free roll: {kind}", kind=wording.kind_name(position.sides))
        return one_kind if position.sides else self.name

    def headline(self, position: FreeRoll) -> tuple[Message, Message]:
        who = verbatim(position.players) if position.players else None
        return joined(self.title(position), who), _rolls(position)

    def progress(self, state: PlayState[FreeRoll]) -> tuple[Message, Message]:
        position, roll = state.position, state.position.latest
        return _rolls(position), wording.line(roll, position) if roll else wording.ANY_DICE

    def describe(self, position: FreeRoll) -> list[Message]:
        latest = [wording.line(position.latest, position)] if position.latest else []
        return [*self.headline(position), *latest]

    def log_line(self, step: Step) -> Message:
        return wording.line(*feed.roll_of(step))

    def own_log(self, steps: Sequence[Step], count: int) -> Dialog:
        return feed.feed_sheet(steps, count)

    def prompt(self, state: PlayState[FreeRoll]) -> Message:
        return wording.ANY_DICE

    def spoken(self, steps: Sequence[Step], state: PlayState[FreeRoll]) -> list[Message]:
        """Returns the result of the last roll, which is the one that the board shows."""
        roll = steps[-1].event if steps else None
        if not isinstance(roll, CalledRoll):
            return []
        if not roll.finished:
            return [msg("Throw {dice} more", dice=dice_named(roll.count.missing))]
        return [verbatim(tuple(filter(None, (roll.call.by, roll.call.name, wording.result(roll)))))]

    def board(self, state: PlayState[FreeRoll]) -> Block:
        return board(state if isinstance(state, RollingState) else RollingState(**vars(state)))

    def diagram(self, state: PlayState[FreeRoll], move: Event | None = None) -> Block:
        if (roll := state.position.latest) is None:
            return Text(wording.ANY_DICE, tone="dim", align="center")
        said = joined(wording.caption_of(roll, state.position), wording.result(roll))
        return column(Dice(tuple(dice_of(roll)), 6, 36), Text(said, "strong", align="center"))

    def turn_name(self, position: FreeRoll, steps: Sequence[Step]) -> Message:
        return msg("Roll {n}", n=len(steps)) if steps else super().turn_name(position, steps)

    def roll_card(self, step: Step) -> RollCard:
        roll, position = feed.roll_of(step)
        caption = joined(wording.caption_of(roll, position), SOURCES[roll.source])
        return RollCard(
            caption, tuple(dice_of(roll)), wording.result(roll) if roll.finished else None
        )

    def menu(self, state: PlayState[FreeRoll]) -> Drawn:
        yield Button(msg("Start afresh"), StartGame(FreeRoll.GAME, {}), icon="broom")
        yield Button(msg("Online table"), ShowOnlineTable(), icon="broadcast")


PRESENTER = FreeRollPresenter()
