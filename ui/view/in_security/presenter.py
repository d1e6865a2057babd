"""Draws a game of In Security."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.core.advice import Advice
from companion.core.game import Event
from companion.core.messages import Message, msg, verbatim
from companion.core.seating import people_in
from companion.in_security.game import secrets_of
from companion.in_security.moves import Hack, Move, Party
from companion.in_security.rules import GOAL, InSecurity
from companion.storage.journal import Journal
from companion.storage.table import Step
from ui.commands import Rematch, ShowLog
from ui.view.blocks import (
    Action,
    Button,
    Dialog,
    Dice,
    Die,
    Grid,
    Open,
    Panel,
    Score,
    Text,
    aside,
    blocks,
)
from ui.view.forms import Form, first_answers
from ui.view.in_security import correcting, offers, rules_text, setup, turns, wording
from ui.view.in_security.lessons import InSecurityGuide
from ui.view.play.advice import percent
from ui.view.play.presenter import RULES_BUTTON, Drawn, PlayState, Presenter
from ui.view.play.rules import HouseRules, Rule


def _asks_for_target(state: PlayState[InSecurity]) -> bool:
    """Says whether this screen has chosen an Office Party, and has yet to say whom it hits."""
    chosen = state.arrangement.selected == Party.face and state.waiting is None
    return chosen and bool(offers.party_targets(state.position))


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

    def board(self, state: PlayState[InSecurity]) -> Drawn:
        position, computers = state.position, dict(state.position.computers)
        for seat, (name, secrets, access) in enumerate(position.players):
            active = seat in (position.winners or [position.turn])
            correct = correcting.player_page(seat) if position.awaiting else None
            yield Score(
                seat + 1,
                name,
                secrets,
                position.goal,
                msg("Secrets"),
                access,
                msg("Access"),
                active,
                wording.COMPUTERS[computers[seat]] if seat in computers else None,
                offers.party_targets(position).get(name) if _asks_for_target(state) else correct,
            )

    def panel(self, state: PlayState[InSecurity]) -> Drawn:
        position = state.position
        if position.winners:
            yield from self._winner(state)
            return
        if _asks_for_target(state):
            yield from offers.party_question(position)
            return
        played = turns.computer_turns(state.steps)
        yield from played[:1]
        if position.effect:
            yield Text(wording.EFFECTS[position.effect], "notice", "pink")
        if not state.followed and state.steps and (task := wording.dice_to_move(state.steps[-1])):
            yield Text(task, "notice", "amber")
        if state.waiting is not None:
            yield from self._watching(state)
        elif position.dice_wanted:
            yield from state.entry
        else:
            yield from self._moves(state)
        yield from played[1:]
        others = offers.other_moves(position) if state.waiting is None else None
        log = Button(msg("Log"), ShowLog(), tone="dim")
        yield Grid(blocks(others, RULES_BUTTON, log), 100)
        yield Panel(state.recent) if state.recent else None

    def _watching(self, state: PlayState[InSecurity]) -> Drawn:
        """Yields a turn that this screen cannot play. A computer's is drawn as a person's is."""
        position = state.position
        dice = (0,) * position.dice_wanted or position.pool
        yield Dice(tuple(map(Die, dice)), 6, "large", "pool")
        yield from state.waiting or ()
        if position.turn in dict(position.computers):
            buttons = offers.offers(position, position.legal())
            yield Grid(tuple(replace(b, action=None, face_actions=()) for b in buttons), 160, 2)

    def _moves(self, state: PlayState[InSecurity]) -> Drawn:
        position = state.position
        actions = Grid(tuple(offers.offers(position, position.legal())), 160, 2)
        if state.question:
            yield from state.question
            yield Button(msg("Another move"), Dialog(self.prompt(state), (actions,)), tone="dim")
            yield from state.advice
            return
        pool = tuple(Die(die, action=self.pick(position, die)) for die in position.pool)
        row = Dice(pool, 6, "large", "pool") if pool else Text(msg("The pool is empty."))
        yield from state.read or (row,)
        yield actions
        yield from state.advice
        reasons = (
            msg("{action}: {why}", action=a, why=why) for a, why in wording.unavailable(position)
        )
        yield Grid(blocks(map(aside, reasons)), 250, 2)

    def _winner(self, state: PlayState[InSecurity]) -> Drawn:
        names = tuple(state.position.players[seat].name for seat in state.position.winners)
        banner = (
            Text(msg("ACCESS GRANTED"), "banner", "green", "center"),
            Text(verbatim(names), "giant", align="center"),
        )
        yield Panel(banner, "green")
        yield from turns.computer_turns(state.steps)[:1]
        yield from state.recent[:3]
        buttons = (
            Button(msg("Rematch"), Rematch(), tone="green", solid=True),
            Button(msg("Review"), Open("review")),
            Button(msg("Export the record"), Open("export")),
        )
        yield Grid(buttons)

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
