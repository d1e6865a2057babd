"""Draws a game of In Security."""

import random
from collections.abc import Mapping, Sequence

from companion.core.advice import Advice
from companion.core.game import Event
from companion.core.messages import Message, msg, verbatim
from companion.core.seating import people_in
from companion.in_security.game import secrets_of
from companion.in_security.moves import Hack, Move
from companion.in_security.rules import GOAL, InSecurity
from companion.storage.journal import Journal
from companion.storage.table import Step
from ui.view.blocks import (
    Action,
    Block,
    Dialog,
)
from ui.view.forms import Form, first_answers
from ui.view.in_security import board, correcting, offers, rules_text, setup, wording
from ui.view.in_security.lessons import InSecurityGuide
from ui.view.play.advice import percent
from ui.view.play.presenter import Presenter
from ui.view.play.rules import HouseRules, Rule
from ui.view.play.state import PlayState


class InSecurityPresenter(Presenter[InSecurity]):
    name = msg("In Security")
    blurb = msg("A race to 14 Secrets. 2 to 6 players, six d6.")
    guide = InSecurityGuide()

    def rules(self, house: HouseRules) -> list[Rule]:
        return rules_text.rules(house)

    def house_rules(self, position: InSecurity) -> HouseRules:
        return rules_text.in_force(position)

    def form(self, journal: Journal) -> Form:
        return setup.form(journal)

    def answers_for(self, start: InSecurity) -> dict[str, str]:
        return first_answers(setup.questions(start))

    def start(self, answers: Mapping[str, str], rng: random.Random) -> InSecurity:
        return setup.start(answers, rng)

    def headline(self, position: InSecurity) -> tuple[Message, Message]:
        scores = verbatim(tuple(f"{player.name} {player.secrets}" for player in position.players))
        state = wording.winners(position) if position.winners else msg("In progress")
        return msg("In Security: {scores}", scores=scores), state

    def describe(self, position: InSecurity) -> list[Message]:
        return wording.describe(position)

    def standing(self, position: InSecurity) -> list[Message]:
        return wording.standing(position)

    def corrections(self, position: InSecurity, topic: str) -> Dialog:
        return correcting.page(position, topic)

    def log_line(self, step: Step) -> Message:
        return wording.log_line(step)

    def prompt(self, state: PlayState[InSecurity]) -> Message:
        return wording.prompt(state.position)

    def board(self, state: PlayState[InSecurity]) -> Block:
        return board.board(state)

    def pick(self, position: InSecurity, value: int) -> Action | None:
        return offers.pick(position, value)

    def move_name(self, move: Event) -> Message:
        assert isinstance(move, Move)
        return wording.name_of(move)

    def move_effect(self, position: InSecurity, move: Event) -> Message | None:
        return wording.choice_detail(position, move) if isinstance(move, Move) else None

    def alternatives(self, position: InSecurity) -> Sequence[Event]:
        return position.legal()

    def outlook(self, position: InSecurity, advice: Advice) -> list[Message]:
        name, chance = position.player.name, percent(advice.chance)
        line = msg("{name} wins {chance} of the time from here.", name=name, chance=chance)
        return [line, *filter(None, [self.advice_caveat(position)])]

    def advice_caveat(self, position: InSecurity) -> Message | None:
        if position.goal == GOAL:
            return None
        return msg(
            "The advice assumes a game to {usual}. This one goes to {goal}, so it is only a guide.",
            usual=GOAL,
            goal=position.goal,
        )

    def assumption(self, position: InSecurity) -> Message:
        if len(position.players) == 2:
            return msg("The chances assume that both play their best.")
        return msg(
            "The chances are estimates. They assume that everyone sometimes chooses as the Steady "
            "computer does, and otherwise plays their best."
        )

    def turn_name(self, position: InSecurity, steps: Sequence[Step]) -> Message:
        ended = sum(isinstance(step.event, Move) and step.event != Hack() for step in steps)
        return msg("Turn {n}, {name}", n=ended + 1, name=position.player.name)

    def dice_in_play(self, position: InSecurity) -> Sequence[int]:
        return (0,) * position.dice_wanted or position.pool

    def score_chart(self, positions: Sequence[InSecurity]) -> tuple[Message, int, list[list[int]]]:
        lines = [secrets_of(person, positions) for person in people_in(positions)]
        return msg("Secrets"), positions[0].goal, lines
