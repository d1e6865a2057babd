"""Intrusion behind the interface that every game's views have."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.core.advice import Advice
from companion.core.errors import Illegal
from companion.core.game import Event, Step
from companion.core.messages import Message, msg
from companion.core.text import listed, tidy
from companion.intrusion import designer, filling
from companion.intrusion.advice import REFINED, RollAdvice
from companion.intrusion.hackers import read_hackers, write_hackers
from companion.intrusion.prepared import PreparedSystem, read_prepared
from companion.intrusion.rules import Intrusion, Place, RunStatus
from ui.commands import Command
from ui.commands.play import Arrange
from ui.view.blocks import Block, Button, Dialog, Dice, DrawnDie, column, tinted
from ui.view.intrusion import naming, rules_text, wording
from ui.view.intrusion.lessons import IntrusionGuide
from ui.view.intrusion.playing import board, correcting, endings, hand, track, tray
from ui.view.play.advice import percent, pool_line, with_margin
from ui.view.play.presenter import Drawn, Presenter
from ui.view.play.rules import HouseRules, Rule
from ui.view.play.state import Arrangement, PlayState
from ui.view.sounds import Sound
from ui.view.theme import Tone

USUAL_POOLS = range(8, 13)
ENDING_SOUNDS: dict[RunStatus, Sound] = {
    RunStatus.CRACKED: "breach",
    RunStatus.LOCKED_DOWN: "alarm",
    RunStatus.DISCONNECTED: "loss",
}


class IntrusionPresenter(Presenter[Intrusion]):
    name = msg("Intrusion")
    blurb = msg("Crack a GM's System")
    tone = "pink"
    art = (DrawnDie(10, "pink", sides=10, turn=-12), DrawnDie(7, sides=10, turn=14))
    guide = IntrusionGuide()

    def rules(self, house: HouseRules) -> list[Rule]:
        return rules_text.rules(house)

    def house_rules(self, position: Intrusion) -> HouseRules:
        return HouseRules(position.options)

    def answers_for(self, start: Intrusion) -> dict[str, str]:
        return {
            "given": "yes",
            "system": PreparedSystem(start.system).stat_block(),
            "hackers": write_hackers(start.hackers),
            "rules": ",".join(sorted(start.options)),
        }

    def start(self, answers: Mapping[str, str], rng: random.Random) -> Intrusion:
        """Reads the answer `system` as a stat block: to the letter if the app wrote it (`given`)."""
        exact, typed = bool(answers.get("given")), tidy(answers.get("hackers", ""))
        run = read_prepared(answers.get("system", ""), exact)[1]
        hackers = read_hackers(typed, exact) if typed else run.hackers
        return Intrusion.start(
            run.system, hackers, run.options | {*listed(answers.get("rules", ""))}
        )

    def corrections(self, position: Intrusion, topic: str) -> Dialog:
        return correcting.page(position, topic)

    def standing(self, position: Intrusion) -> list[Message]:
        """Leaves out the reward, which a preview of other dice must not give away."""
        return self.describe(replace(position, system=replace(position.system, reward="")))

    def title(self, position: Intrusion) -> Message:
        system = naming.title(position.system)
        if len(position.hackers) != 1:
            return system
        return msg("{system} · {name}", system=system, name=tinted(position.hackers[0].name, "dim"))

    def headline(self, position: Intrusion) -> tuple[Message, Message]:
        names, system = wording.names(position), naming.title(position.system)
        who = msg("Intrusion: {names} against {system}", names=names, system=system)
        return who, wording.outcome(position)

    def describe(self, position: Intrusion) -> list[Message]:
        return wording.describe(position)

    def log_line(self, step: Step) -> Message:
        return wording.log_line(step)

    def prompt(self, state: PlayState[Intrusion]) -> Message:
        return wording.prompt(state.position, state.expected)

    def spoken(self, steps: Sequence[Step], state: PlayState[Intrusion]) -> list[Message]:
        lines = []
        for step in steps:
            lines.append(self.log_line(step))
            if isinstance(step.event, Place) and isinstance(step.before, Intrusion):
                lines += wording.news(step.before, step.event)
        traced = state.position.awaiting == "backtrace"
        return [*lines, *[wording.outcome(state.position)] * traced, self.prompt(state)]

    def warning(self, position: Intrusion) -> Message | None:
        return None if position.dice else wording.last_chance_warning(position)

    def board(self, state: PlayState[Intrusion]) -> Block:
        return board.board(state)

    def glow(self, state: PlayState[Intrusion]) -> Tone | None:
        running = state.position.status is RunStatus.RUNNING
        return None if running else endings.finale(state.position).tone

    def sound(self, steps: Sequence[Step]) -> Sound | None:
        before, event, after = steps[-1] if steps else (None, None, None)
        if not (isinstance(before, Intrusion) and isinstance(after, Intrusion)):
            return None
        if after.status is not before.status:
            return ENDING_SOUNDS[after.status]
        if before.awaiting == "backtrace" and not after.awaiting:
            return "loss" if wording.traced(after) else "gain"
        if not isinstance(event, Place):
            return None
        if wording.bypassed_by(before, event):
            return "unlock"
        return "threat" if wording.responds_to(before, event) else None

    def progress(self, state: PlayState[Intrusion]) -> tuple[Message, Message]:
        position = state.position
        running = position.status is RunStatus.RUNNING
        now = track.standing(position)[0] if running else wording.outcome(position)
        return now, self.title(position)

    def diagram(self, state: PlayState[Intrusion], move: Event | None = None) -> Block:
        position, place = state.position, board.placement_of(move)
        left = sorted(filling.in_hand(position, place).elements())
        roll = Dice(tuple(map(DrawnDie, left)), 10, 28) if left else None
        return column(board.small_board(position, 280, board.rows_high(position), place), roll)

    def menu(self, state: PlayState[Intrusion]) -> Drawn:
        if state.position.status is RunStatus.RUNNING:
            yield tray.disconnect_button(state.position)
            yield Button(tray.HOW_MANY, tray.owned_question(state), icon="hash")

    def move_name(self, move: Event) -> Message:
        assert isinstance(move, Place)
        return wording.placed_dice(move) if move.dice else msg("Place nothing")

    def arranged(self, position: Intrusion, move: Event | None) -> Arrangement:
        if position.awaiting != "move":
            return Arrangement()
        place = board.placement_of(move)
        position.placed(place)
        return Arrangement(place)

    def place(self, position: Intrusion, arrangement: Arrangement, target: int) -> Arrangement:
        place = board.placement_of(arrangement.move)
        if position.awaiting != "move":
            return super().place(position, arrangement, target)
        if arrangement.selected is not None:
            return Arrangement(filling.put(position, place, arrangement.selected, target))
        if target not in dict(place.dice):
            raise Illegal(hand.SELECT_FIRST)
        return Arrangement(filling.take_back(place, target))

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
        if isinstance(advice, RollAdvice) and advice.lock_down:
            risk = percent(chance._replace(win=advice.lock_down))
            lines.append(msg("This roll alone risks a Lock Down: {risk}.", risk=risk))
        elif isinstance(advice, RollAdvice):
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
