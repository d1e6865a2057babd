"""Draws a game of In Security."""

import random
from collections.abc import Mapping, Sequence
from typing import cast

from companion.core.advice import Advice
from companion.core.game import Event, Roll
from companion.core.messages import Message, msg, verbatim
from companion.core.seating import people_in
from companion.in_security import moves
from companion.in_security.game import secrets_of
from companion.in_security.moves import Move
from companion.in_security.rules import GOAL, InSecurity
from companion.storage.table import Step
from ui.view.blocks import Action, Block, Dialog, DrawnDie, tinted
from ui.view.in_security import (
    board,
    correcting,
    glance,
    offers,
    rules_text,
    setup,
    telling,
    wording,
)
from ui.view.in_security.ending import winners_tone
from ui.view.in_security.lessons import InSecurityGuide
from ui.view.in_security.turn import TurnShown
from ui.view.play.advice import percent
from ui.view.play.presenter import Drawn, Presenter
from ui.view.play.rules import HouseRules, Rule
from ui.view.play.state import PlayState
from ui.view.sounds import Sound
from ui.view.theme import Tone


class InSecurityPresenter(Presenter[InSecurity]):
    name = msg("In Security")
    blurb = msg("Race to 14 Secrets")
    art = (DrawnDie(5, sides=6, turn=-14), DrawnDie(3, "action", sides=6, turn=9))
    guide = InSecurityGuide()

    def rules(self, house: HouseRules) -> list[Rule]:
        return rules_text.rules(house)

    def house_rules(self, position: InSecurity) -> HouseRules:
        return rules_text.in_force(position)

    def answers_for(self, start: InSecurity) -> dict[str, str]:
        return setup.answers_for(start)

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

    def corrections(self, position: InSecurity, topic: str) -> Dialog | None:
        return correcting.page(position, topic) if position.awaiting else None

    def log_line(self, step: Step) -> Message:
        return telling.log_line(step)

    def log_entry(self, step: Step, tones: Sequence[Tone]) -> Message:
        if isinstance(step.event, Roll):
            before = cast(InSecurity, step.before)
            return msg("{name} rolled", name=tinted(before.player.name, tones[before.turn]))
        return telling.log_line(step, tones)

    def prompt(self, state: PlayState[InSecurity]) -> Message:
        position = state.position
        computing = position.awaiting and position.turn in dict(position.computers)
        return wording.whose_turn(position) if computing else wording.prompt(position)

    def board(self, state: PlayState[InSecurity]) -> Block:
        return board.board(state)

    def glow(self, state: PlayState[InSecurity]) -> Tone | None:
        return winners_tone(TurnShown.of(state)) if state.position.winners else None

    def sound(self, steps: Sequence[Step]) -> Sound | None:
        before, event, after = cast(tuple[InSecurity, Event, InSecurity], steps[-1])
        if after.winners:
            return "win"
        if isinstance(event, moves.Party):
            return "loss"
        gains = (
            isinstance(event, Move)
            and wording.secrets_changed(before, after).get(before.turn, 0) > 0
        )
        return "gain" if gains else None

    def progress(self, state: PlayState[InSecurity]) -> tuple[Message, Message]:
        position = state.position
        next_up = wording.winners if position.winners else wording.whose_turn
        return next_up(position), glance.scores(state)

    def diagram(self, state: PlayState[InSecurity], move: Event | None = None) -> Block:
        return glance.diagram(state, move)

    def menu(self, state: PlayState[InSecurity]) -> Drawn:
        return [offers.other_choices(state.position)] if state.acting else []

    def pick(self, position: InSecurity, value: int) -> Action | None:
        return offers.pick(position, value)

    def move_name(self, move: Event) -> Message:
        assert isinstance(move, Move)
        return wording.name_of(move)

    def move_effect(self, position: InSecurity, move: Event) -> Message | None:
        return wording.short_effect(position, [move]) if isinstance(move, Move) else None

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
        ended = wording.turns_played(steps)
        return msg("Turn {n}, {name}", n=ended + 1, name=position.player.name)

    def score_chart(self, positions: Sequence[InSecurity]) -> tuple[Message, int, list[list[int]]]:
        lines = [secrets_of(person, positions) for person in people_in(positions)]
        return msg("Secrets"), positions[0].goal, lines
