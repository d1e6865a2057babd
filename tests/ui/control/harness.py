"""A Controller on a fake clock, screens that tap what their views offer, and cameras by hand."""

import itertools
import random
import time
from dataclasses import fields, is_dataclass

import numpy as np

from companion.core import record
from companion.core.messages import Message
from ui.control.controller import Controller
from ui.control.scheduling.clock import QueueClock
from ui.control.viewer import Viewer
from ui.view import blocks
from vision.reading import Die, Doubt
from vision.settled import Change, SettledDice, TrackedDie

PATIENCE = 120  # seconds; it only ends a test that would otherwise hang
IDS = itertools.count()


class Host:
    def __init__(self, folder):
        self.now, self.notices = 0.0, []
        self.clock = QueueClock(lambda: self.now)
        self.controller = Controller(folder, self.clock, rng=random.Random(0))
        self.controller.notices.connect(lambda notice: self.notices.append(str(notice)))
        self.controller.start()

    def begin(self, text):
        read = record.parse(text)
        return self.controller.begin(read.start, read.events)

    def screen(self, game=None):
        """With no game it follows the current one, as a phone does."""
        return Screen(Viewer(self.controller, game, follows=game is None))

    def camera(self, game, preferred=True):
        return Camera(self, game, preferred)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            while self.clock.run_next():
                pass

    def until(self, condition):
        """Waits for work on other threads. The clock stands still."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self.clock.run_next(0.01)

    def idle(self):
        self.until(lambda: not any(worker.busy for worker in self.controller.workers))


def parts(value):
    """Every dataclass in a view, in reading order, without going into dialogs."""
    if isinstance(value, tuple):
        for item in value:
            yield from parts(item)
    elif is_dataclass(value) and not isinstance(value, Message):
        yield value
        for field in fields(value):
            if field.name != "action":
                yield from parts(getattr(value, field.name))


class Screen:
    def __init__(self, viewer):
        self.viewer, self.dialog = viewer, None

    @property
    def position(self):
        return self.viewer.game.table.position

    def shown(self, kind):
        view = self.viewer.view
        whole = self.dialog.blocks if self.dialog else (view.board, view.panel, view.footer)
        return [part for part in parts(whole) if isinstance(part, kind)]

    def buttons(self):
        return [str(button.label) for button in self.shown(blocks.Button) if button.action]

    def shows(self, text):
        lines = [
            self.viewer.view.prompt,
            *(t.say for t in self.shown(blocks.Text)),
            *self.buttons(),
        ]
        return any(text in str(line) for line in lines)

    def do(self, action):
        self.dialog = action if isinstance(action, blocks.Dialog) else None
        if not self.dialog:
            self.dialog = self.viewer.send(action, self.viewer.view.stamp)

    def tap(self, *labels):
        for label in labels:
            found = [b for b in self.shown(blocks.Button) if str(b.label).startswith(label)]
            assert found, f"no {label!r} among {self.buttons()}"
            self.do(found[0].action)

    def tap_die(self, role, value):
        rows = [row for row in self.shown(blocks.Dice) if row.role == role]
        self.do(next(die.action for row in rows for die in row.dice if die.value == value))


class Camera:
    """Reports what a test does to the dice, as the tracker would."""

    def __init__(self, host, game, preferred):
        self.host, self.kind, self.dice = host, game.kind, []
        self.controller = host.controller.new_camera()
        game.sources.attach(self.controller, game.kind, preferred)

    def start(self, *values):
        self.dice = self._new(values, None)
        self._report(first=True)
        return self

    def throw(self, *values, keep=0, doubtful=()):
        """Gathers all but the first `keep` dice, and throws these."""
        self.take(*(one.die.value for one in self.dice[keep:][::-1]))
        self.dice += self._new(values, Change.THROWN, doubtful)
        self._report()

    def place(self, *values, zone=None):
        self.dice += self._new(values, Change.PLACED, zone=zone)
        self._report()

    def take(self, *values):
        taken = []
        for value in values:
            taken.append(next(one for one in self.dice[::-1] if one.die.value == value))
            self.dice.remove(taken[-1])
        if taken:
            self._report(taken=tuple(taken))

    def _new(self, values, change, doubtful=(), zone=None):
        def tracked(at, value):
            left, doubt = 20 + 60 * (len(self.dice) + at), Doubt.VALUE if at in doubtful else None
            die = Die(self.kind, value, 0.9, (left, 80, left + 40, 120), doubt, (value,))
            return TrackedDie(next(IDS), die, change, zone=zone)

        return [tracked(at, value) for at, value in enumerate(values)]

    def _report(self, **more):
        self.host.now += 1
        frame = np.zeros((360, 900, 3), np.uint8)
        self.controller.report(SettledDice(self.host.now, frame, tuple(self.dice), **more))
        self.dice = [TrackedDie(one.id, one.die, zone=one.zone) for one in self.dice]
