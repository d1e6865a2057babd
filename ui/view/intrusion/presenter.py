"""Draws a run of Intrusion."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from calibration.card.layout import Paper
from companion.core.advice import Advice
from companion.core.errors import Illegal
from companion.core.game import Event
from companion.core.messages import Message, msg
from companion.intrusion import designer
from companion.intrusion.advice import REFINED
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.rules import Intrusion, Place
from companion.intrusion.system import MOST_DICE
from companion.storage.table import Step
from ui.commands import Command
from ui.commands.play import Arrange, SetDiceOwned
from ui.view.blocks import Blocks, Button, Dialog, Dice, Die, Text, aside, blocks, panel
from ui.view.forms import (
    Filling,
    FormView,
)
from ui.view.intrusion import board, correcting, pasted, placing, rules_text, setup, wording
from ui.view.intrusion.glance import glance
from ui.view.intrusion.lessons import IntrusionGuide
from ui.view.intrusion.paper import system_pdf
from ui.view.intrusion.setup import HOW_MANY
from ui.view.play.advice import percent, pool_line, with_margin
from ui.view.play.presenter import Drawn, Presenter
from ui.view.play.rules import HouseRules, Rule
from ui.view.play.state import Arrangement, PlayState

USUAL_POOLS = range(8, 13)


def _place(arrangement: Arrangement) -> Place:
    return arrangement.move if isinstance(arrangement.move, Place) else Place()


def _owned_question(state: PlayState[Intrusion]) -> Blocks:
    owned = SetDiceOwned(state.owned or state.position.pool)
    return (
        aside(msg("With fewer than the pool, one roll is gathered over several throws.")),
        NumberField(HOW_MANY, owned, 1, MOST_DICE, msg("That many")),
    )


class IntrusionPresenter(Presenter[Intrusion]):
    name = msg("Intrusion")
    blurb = msg("A Hacker against the GM's System, with d10s.")
    tone = "pink"
    guide = IntrusionGuide()

    def rules(self, house: HouseRules) -> list[Rule]:
        return rules_text.rules(house)

    def house_rules(self, position: Intrusion) -> HouseRules:
        return HouseRules(position.options)

    def form_view(self, filling: Filling) -> FormView:
        return setup.form_view(filling)

    def answers_for(self, start: Intrusion) -> dict[str, str]:
        return {
            "given": "yes",
            "saved": "",
            "system": PreparedSystem(start.system).stat_block(),
            "hackers": ", ".join(f"{hacker.name} {hacker.pool}" for hacker in start.hackers),
            "rules": ",".join(start.options),
        }

    def carry_out(self, filling: Filling) -> dict[str, str]:
        return setup.carry_out(filling)

    def printed(self, answers: Mapping[str, str], language: str) -> bytes:
        return system_pdf(pasted.prepared(answers).system, Paper.A4, language)

    def start(self, answers: Mapping[str, str], rng: random.Random) -> Intrusion:
        return setup.start(answers)

    def corrections(self, position: Intrusion, topic: str) -> Dialog:
        return correcting.page(position, topic)

    def standing(self, position: Intrusion) -> list[Message]:
        """Leaves out the reward, which a preview of other dice must not give away."""
        return self.describe(replace(position, system=replace(position.system, reward="")))

    def title(self, position: Intrusion) -> Message:
        return wording.title(position.system)

    def headline(self, position: Intrusion) -> tuple[Message, Message]:
        names = tuple(hacker.name for hacker in position.hackers)
        who = msg("Intrusion: {names} against {system}", names=names, system=self.title(position))
        return who, msg("In progress") if position.awaiting else wording.OUTCOMES[position.status]

    def describe(self, position: Intrusion) -> list[Message]:
        return wording.describe(position)

    def log_line(self, step: Step) -> Message:
        return wording.log_line(step)

    def prompt(self, state: PlayState[Intrusion]) -> Message:
        return wording.prompt(state.position, state.expected)

    def warning(self, position: Intrusion) -> Message | None:
        return None if position.dice else wording.last_chance_warning(position)

    def board(self, state: PlayState[Intrusion]) -> Drawn:
        position, (_, selected) = state.position, state.arrangement
        names = tuple(hacker.name for hacker in position.hackers)
        yield Text(
            msg("{names} against {system}", names=names, system=self.title(position)), "strong"
        )
        yield from board.kernels(position, _place(state.arrangement), selected)

    def glance(self, position: Intrusion) -> Drawn:
        return glance(position)

    def board_share(self, position: Intrusion) -> float:
        return 0.48 if position.awaiting == "move" else 0.26

    def panel(self, state: PlayState[Intrusion]) -> Drawn:
        position, place = state.position, _place(state.arrangement)
        if position.awaiting == "roll":
            yield from self._rolling(state)
        elif position.awaiting == "move":
            yield board.forecast(position, place)
            yield from (*state.advice, board.round_buttons(position, place))
        elif position.awaiting == "backtrace":
            yield from board.backtrace(position)
        else:
            yield from board.report(position)
        yield from state.read

    def _rolling(self, state: PlayState[Intrusion]) -> Drawn:
        position = state.position
        warning, leave = self.warning(position), board.disconnect_button(position)
        if warning:
            yield panel(blocks(Text(warning, "strong", "danger"), leave), "danger")
            yield from state.advice
        if state.steps and not position.dice:
            yield from (Text(line, tone="warning") for line in wording.losses(state.steps[-1]))
        if not state.owned:
            yield panel(_owned_question(state), "warning")
        if position.dice:
            yield Dice(tuple(Die(die, "dim") for die in position.dice), 10, "small")
        yield from state.entry
        if not warning:
            yield from (*state.advice, leave)

    def footer(self, state: PlayState[Intrusion]) -> Drawn:
        if state.position.awaiting == "move":
            place, selected = _place(state.arrangement), state.arrangement.selected
            yield from board.dice_to_place(state.position, place, selected)
            yield board.confirm_button(state.position, place) if state.waiting is None else None

    def menu(self, state: PlayState[Intrusion]) -> Drawn:
        yield Button(HOW_MANY, Dialog(msg("Your dice"), _owned_question(state)))

    def move_name(self, move: Event) -> Message:
        assert isinstance(move, Place)
        return wording.placed_dice(move) if move.dice else msg("Place nothing")

    def arranged(self, position: Intrusion, move: Event | None) -> Arrangement:
        if position.awaiting != "move":
            return Arrangement()
        place = _place(Arrangement(move))
        position.placed(place)
        return Arrangement(place)

    def place(self, position: Intrusion, arrangement: Arrangement, target: int) -> Arrangement:
        place = _place(arrangement)
        if position.awaiting != "move":
            return super().place(position, arrangement, target)
        if arrangement.selected is not None:
            return Arrangement(placing.put(position, place, arrangement.selected, target))
        if target not in dict(place.dice):
            raise Illegal(board.SELECT_FIRST)
        return Arrangement(placing.take_back(place, target))

    def take_advice(self, move: Event) -> Command:
        return Arrange(str(move))

    def outlook(self, position: Intrusion, advice: Advice) -> list[Message]:
        chance = advice.chance
        if position.awaiting not in ("roll", "move"):
            return [wording.OUTCOMES[position.status]]
        lines = [
            msg(
                "Playing on to the end: cracked {chance}, Lock Down {risk}.",
                chance=with_margin(chance),
                risk=percent(chance._replace(win=1 - chance.win)),
            )
        ]
        if advice.lock_down:
            risk = percent(chance._replace(win=advice.lock_down))
            lines.append(msg("This roll alone risks a Lock Down: {risk}.", risk=risk))
        elif advice.lock_down is not None:
            lines.append(msg("This roll risks nothing, so there is no need to disconnect yet."))
        return lines

    def survey(self, position: Intrusion) -> tuple[dict[str, Any], list[Message]] | None:
        if position.hackers:
            return None
        chances = designer.by_pool(position.system, USUAL_POOLS, REFINED / 4)
        data: dict[str, Any] = {
            "win": None,
            "exact": all(chance.exact for chance in chances.values()),
            "margin": max(chance.margin for chance in chances.values()),
            "moves": [],
            "by_pool": {str(pool): chance.win for pool, chance in chances.items()},
        }
        return data, [pool_line(*row) for row in chances.items()]

    def assumption(self, position: Intrusion) -> Message:
        return msg("The chances assume the best placements, and no disconnecting.")

    def turn_name(self, position: Intrusion, steps: Sequence[Step]) -> Message:
        return msg("Round {n}", n=position.rounds + 1)

    def dice_in_play(self, position: Intrusion) -> Sequence[int]:
        return position.dice
