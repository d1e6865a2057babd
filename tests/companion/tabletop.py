"""A table without pictures: handle the dice, and a follower gets what a tracker would report."""

from dataclasses import replace
from itertools import count

from companion.core import record
from companion.following.follower import Observation, SeenDie
from companion.in_security.following import InSecurityFollower
from companion.storage.journal import Journal
from companion.storage.table import Table


class Tabletop:
    """Each handling changes the dice. `look` reports all the changes since the last look."""

    def __init__(self, follower, card=False):
        self.follower, self.table, self.card = follower, follower.table, card
        self.dice, self.time, self._ids = {}, 0.0, count(1)

    @classmethod
    def of(cls, headers, card=False):
        """Returns a game of In Security under way, whose pool the camera has just found."""
        table = Table.begin(Journal(None), record.parse(f"Game: In Security\n{headers}").start)
        wanted = lambda: [n for n in [table.position.dice_wanted] if n]  # noqa: E731
        top = cls(InSecurityFollower(table, wanted), card)
        top.add(*table.position.pool, change=None)
        return top.look(first=True)

    @property
    def state(self):
        return self.follower.state

    @property
    def events(self):
        return [str(step.event) for step in self.table.steps]

    @property
    def choices(self):
        return [str(choice) for choice in self.state.choices]

    def add(self, *values, change="placed", at=(0, 0), **fields):
        """Puts new dice in a row that begins at `at`, and returns their ids."""
        ids, fields = [], {"thrown": float(change == "thrown"), **fields}
        for value in values:
            x, y = at
            while any(abs(d.place[0] - x) + abs(d.place[1] - y) < 1.2 for d in self.dice.values()):
                x += 1.5
            ids.append(next(self._ids))
            self.dice[ids[-1]] = SeenDie(ids[-1], value, change, place=(x, y), **fields)
        return ids

    def find(self, value):
        return next(id for id, die in self.dice.items() if die.value == value and not die.zone)

    def remove(self, *ids):
        for id in ids:
            del self.dice[id]

    def alter(self, id, **fields):
        self.dice[id] = replace(self.dice[id], **fields)
        return self

    def look(self, **fields):
        self.time += 2
        dice = tuple(self.dice.values())
        self.dice = {die.id: replace(die, change=None, thrown=0.0) for die in dice}
        self.follower.observe(Observation(self.time, dice, card=self.card, **fields))
        return self

    def throw(self, *values, **fields):
        self.add(*values, change="thrown", **fields)
        return self.look()

    def place(self, *values, **fields):
        self.add(*values, **fields)
        return self.look()

    def take(self, *values, **fields):
        for value in values:
            self.remove(self.find(value))
        return self.look(**fields)

    def gather(self, **fields):
        self.remove(*(id for id, die in self.dice.items() if not die.zone and die.place[1] == 0))
        return self.look(**fields)

    def turn(self, value, to):
        return self.alter(self.find(value), value=to, change="turned").look()

    def box(self, value, zone):
        self.remove(self.find(value))
        return self.place(value, zone=zone, in_area=False, at=(0, 20))

    def drift(self, by):
        """Moves the camera, so that every die seems to lie that much further to the right."""
        for id, die in self.dice.items():
            self.alter(id, place=(die.place[0] + by, die.place[1]))
        return self.look()

    def restart(self):
        self.dice = {(id := next(self._ids)): replace(die, id=id) for die in self.dice.values()}
        return self.look(first=True)

    def tap(self, *lines):
        for line in lines:
            event = record.read_event(self.table.position, line) if isinstance(line, str) else line
            self.table.play(event)
            self.follower.game_changed()
        return self

    def undo(self, times=1):
        for _ in range(times):
            self.table.undo()
            self.follower.game_changed()
        return self

    def redo(self, times=1):
        for _ in range(times):
            self.table.redo()
            self.follower.game_changed()
        return self


def game(pool, more="", card=False, players="Ada, Bo, Cy"):
    """Returns a game with this pool, in which everyone has 4 Secrets unless `more` says otherwise."""
    secrets = "" if "Secrets" in more else "Secrets:" + " 4" * len(players.split(","))
    return Tabletop.of(f"Players: {players}\n{secrets}\nPool: {pool}\n{more}", card)


def rolled(*dice, **options):
    """Returns a game in which Ada has hacked and thrown these dice."""
    top = game(" ".join("6" * (len(dice) - 3)) or "none", **options)
    return top.gather().throw(*dice)
