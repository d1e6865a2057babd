"""Whole games of In Security played on a Tabletop, by untidy players and an imperfect tracker."""

import random
from collections import Counter
from dataclasses import dataclass

from companion.core.game import Roll
from companion.in_security.following.card import box_of
from companion.in_security.moves import Action, Deal, Encrypt, Hack, Job, Stash
from tests.companion.tabletop import Tabletop

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]


@dataclass(frozen=True)
class Habits:
    card: bool = False
    reserve_in_view: bool = False  # picked dice are put down within the rolling area
    untidy: float = 0.0  # the chance of each harmless handling
    mistakes: float = 0.0  # the chance of each of the tracker's mistakes
    hazy: float = 0.0  # the chance that the tracker is unsure whether a handled die was thrown
    late: int = 0  # how many turns an answer may come late
    taps: float = 0.0  # the chance that a move is tapped before it is made


class Game:
    """Plays one seeded game. `tally` counts turns, taps, and events that were left wrong."""

    def __init__(self, seed, players, habits):
        self.rng, self.habits = random.Random(seed), habits
        self.top = Tabletop.of(f"Players: {', '.join(NAMES[:players])}", habits.card)
        self.position, self.truth, self.tally = self.top.table.position, [], Counter()
        self.pool, self.reserve, self.waited, self.log = [], [], 0, []

    def chance(self, of):
        return self.rng.random() < of

    def play(self):
        if self.chance(self.habits.untidy * 4):
            self.top.add(1, 1, at=(0, -12))
            self.look("score dice")
        self.throw()
        while self.position.awaiting and not self.tally["wrong"]:
            self.turn()
        self.top.follower.finish()
        self.answer()
        self.tally["wrong"] = int(self.top.events != [str(event) for event in self.truth])
        return self.tally

    def turn(self):
        self.tally["turns"] += 1
        self.fiddle()
        legal = self.position.legal()
        if Hack() in legal and (len(legal) == 1 or self.chance(0.4)):
            self.happen(Hack())
            self.gather()
            self.throw()
            self.fiddle()
        move = self.choose()
        self.happen(move)
        if isinstance(move, Action):
            self.pick(move)
        self.waited = self.waited + 1 if self.top.state.blocked else 0
        if self.waited > self.rng.randint(0, self.habits.late):
            self.answer()

    def choose(self):
        moves = [move for move in self.position.legal() if move != Hack()]
        kind = self.rng.choice(sorted({type(move).__name__ for move in moves}))
        move = self.rng.choice([move for move in moves if type(move).__name__ == kind])
        if isinstance(move, Deal) and Deal() in moves and self.habits.card:
            return Deal()
        return self.position.best_stash() if isinstance(move, Stash) else move

    def happen(self, event):
        in_step = len(self.top.events) == len(self.truth) and not self.top.state.choices
        if in_step and isinstance(event, Action | Hack) and self.chance(self.habits.taps):
            self.top.tap(Encrypt() if isinstance(event, Encrypt) else event)
        self.log.append(f"-- {event}")
        self.truth.append(event)
        self.before, self.position = self.position, self.position.apply(event)

    def look(self, what, missable=False):
        if missable and self.chance(self.habits.mistakes):
            self.log.append(f"{what} (missed)")
            return
        for id, die in self.top.dice.items():
            if die.change and self.habits.hazy and self.chance(self.habits.hazy):
                self.top.alter(id, thrown=abs(die.thrown - self.rng.uniform(0, 0.7)))
        self.top.look()
        state = self.top.state
        self.log.append(
            f"{what}: {len(self.top.events)} {self.top.events[-3:]} {self.top.choices}"
            f" blocked={state.blocked} {state.note}"
        )

    def fiddle(self):
        top, habits = self.top, self.habits
        if self.pool and self.chance(habits.untidy):
            x, y = self.rng.uniform(-3, 3), self.rng.uniform(-2, 2)
            for at, id in enumerate(self.pool):
                top.alter(id, change="moved", place=(x + 1.2 * at, y))
            self.look("lined up")
        if len(self.pool) < 4 and not self.reserve and self.chance(habits.untidy):
            self.reserve = top.add(*self.values(3), at=(0, 7 if habits.reserve_in_view else 3.5))
            self.look("reserve set down")
        if self.pool and self.chance(habits.mistakes):
            die = top.dice[self.pool.pop(0)]
            top.remove(die.id)
            if self.chance(0.5):
                self.look(f"{die.value} hidden")
            self.pool += top.add(die.value, at=die.place)
            self.look(f"{die.value} has a new id")
        if self.chance(habits.mistakes / 2) and not top.state.blocked:
            places = [top.dice[id].place for id in self.pool + self.reserve]
            top.restart()
            ids = [next(i for i, d in top.dice.items() if d.place == place) for place in places]
            self.pool, self.reserve = ids[: len(self.pool)], ids[len(self.pool) :]
            self.log.append("restart")

    def values(self, count):
        return [self.rng.randint(1, 6) for _ in range(count)]

    def gather(self):
        self.top.remove(*self.reserve)
        if self.reserve and self.chance(0.5):
            self.look("reserve gathered")
        self.top.remove(*self.pool)
        if self.pool or self.reserve:
            self.look("gathered", missable=True)
        self.pool, self.reserve = [], []

    def throw(self):
        top, values = self.top, self.values(self.position.dice_wanted)
        self.happen(Roll(tuple(sorted(values))))
        if len(values) > 1 and self.chance(self.habits.untidy / 2):
            self.pool = top.add(*values[1:], change="thrown")
            self.look("all but one thrown")
            values = values[:1]
        self.pool += top.add(*values, change="thrown")
        if self.chance(self.habits.mistakes):
            sure = self.chance(0.5)
            top.alter(self.pool[-1], value=values[-1] % 6 + 1, sure=sure)
            self.look(f"misread, sure={sure}")
            top.alter(self.pool[-1], value=values[-1], sure=True)
        self.look("thrown")

    def pick(self, move):
        top = self.top
        self.put_away(move.face, box_of(self.before, move) if self.habits.card else None)
        second = getattr(move, "removed", None) or getattr(move, "turned", None)
        if second and self.chance(0.6):
            self.look(f"{move.face} picked")
        if isinstance(move, Job) and move.removed:
            self.put_away(move.removed, "card" if self.habits.card else None)
        elif isinstance(move, Encrypt) and move.turned:
            top.alter(self.in_pool(move.turned[0]), value=move.turned[1], change="turned")
        self.look("picked", missable=len(self.pool) < 3)

    def in_pool(self, value):
        return next(id for id in self.pool if self.top.dice[id].value == value)

    def put_away(self, value, zone):
        id = self.in_pool(value)
        self.pool.remove(id)
        self.top.remove(id)
        if zone:
            if self.chance(0.2):
                self.look(f"{value} lifted")
            self.reserve += self.top.add(value, zone=zone, in_area=False, at=(0, 20))
        elif self.habits.reserve_in_view:
            face = value if self.chance(0.5) else self.rng.randint(1, 6)
            self.reserve += self.top.add(face, at=(0, 7))

    def answer(self):
        """Taps the true event for as long as the follower waits for a person."""
        top = self.top
        while top.state.blocked and not self.tally["wrong"]:
            events, truth = top.events, [str(event) for event in self.truth]
            if events != truth[: len(events)] or events == truth:
                self.tally["wrong"] = 1
                self.log.append(f"WRONG {events[-6:]} {top.choices} {top.state.note}")
                return
            event, position = self.truth[len(events)], top.table.position
            face = getattr(event, "face", 0)
            choice = face in (3, 4, 5) or (face == 6 and len(position.players) > 2)
            self.tally["choices" if choice and not self.habits.card else "other taps"] += 1
            self.tally["not offered"] += event not in top.state.choices and not top.state.to_check
            self.log.append(f"tap {event} of {top.choices}")
            top.tap(event)
        self.waited = 0
