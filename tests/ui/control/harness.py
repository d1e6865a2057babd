"""A Controller on a fake clock, screens that tap what their views offer, and cameras by hand."""

import itertools
import random
import time
from dataclasses import replace

import numpy as np

from companion.core import record
from ui.commands import Command, OpenDialog, Typed
from ui.control.access.roles import HOST
from ui.control.cameras.camera import CameraController
from ui.control.connecting import connect
from ui.control.controller import Controller
from ui.control.devices.display import scene_of
from ui.control.devices.stack import blocks_of
from ui.control.scheduling.clock import QueueClock
from ui.control.screens.play.screen import PlayScreen, play
from ui.control.storage import RETRY
from ui.view.blocks import Dialog, Dice, walk
from ui.view.blocks.walking import key_of
from ui.view.drawing.scene import Input, Lines
from vision.reading import Die, Doubt
from vision.settled import Change, SettledDice, TrackedDie

PATIENCE = 60  # seconds; it only ends a test that would otherwise hang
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

    def screen(self, game=None, role=HOST, kind="phone", name=None):
        """Connects a device. It shows the game on the table, unless it is given another."""
        device = connect(self.controller, kind, name or f"device {next(IDS)}", role)
        if game:
            play(device, game)
        return Screen(device)

    def camera(self, game, preferred=True):
        return Camera(self, game, preferred)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            while self.clock.run_next():
                pass

    def wait_for_retry(self):
        """Waits until failed saves are tried again. A backup that still ran would put that off."""
        self.idle()
        self.wait(RETRY + 1)

    def until(self, condition):
        """Waits for work on other threads. The clock stands still."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self.clock.run_next(0.01)

    def idle(self):
        self.until(lambda: not any(worker.busy for worker in self.controller.workers))


class Screen:
    """A device, worked by what its scene offers, as a front end does."""

    def __init__(self, device, size=(1280, 800)):
        self.device, self.size, self.files, self.last_tap = device, size, [], None
        device.files.connect(self.files.append)

    @property
    def game(self):
        shown = self.device.find(PlayScreen)
        return shown and shown.game

    @property
    def position(self):
        return self.game.table.position

    @property
    def scene(self):
        return scene_of(self.device, *self.size)

    @property
    def view(self):
        """The View or Dialog in front."""
        return self.device.stack.visible()[-1][1]

    @property
    def title(self):
        return str(self.view.title)

    @property
    def notice(self):
        return str(self.device.notices.notice.say) if self.device.notices.notice else ""

    def nodes(self):
        return [node for node, _, _ in self.scene.root.placed()]

    def shown(self, kind):
        """The blocks of one kind in the view in front."""
        return [block for block in walk(blocks_of(self.view)) if isinstance(block, kind)]

    def texts(self):
        return [node.content.text for node in self.nodes() if isinstance(node.content, Lines)]

    def shows(self, text):
        return any(text in line for line in self.texts())

    def controls(self):
        return [n for n in self.nodes() if n.control and n.control.tap and n.role != "backdrop"]

    def buttons(self):
        """The name of all that can be tapped and is not dimmed, other than dice."""
        return [n.name for n in self.controls() if n.role != "image" and not n.control.dimmed]

    def send(self, command):
        """Sends a command, whether or not it is offered. A refusal is raised."""
        self.device.send(command, self.device.stack.visible()[0][1].stamp)

    def do(self, tap):
        """Sends a tap's command. What only a front end can do is left in `last_tap`."""
        self.last_tap = tap
        if isinstance(tap, Command):
            self.send(tap)

    def tap(self, *labels):
        """Taps what has each name, or else the first whose name starts so."""
        for label in labels:
            found = [n for n in self.controls() if n.name.startswith(label) and n.role != "image"]
            assert found, f"no {label!r} among {self.buttons()}"
            self.do(min(found, key=lambda node: node.name != label).control.tap)

    def tap_die(self, role, value):
        rows = [row for row in self.shown(Dice) if row.role == role]
        action = next(die.action for row in rows for die in row.dice if die.value == value)
        self.do(OpenDialog(key_of(action)) if isinstance(action, Dialog) else action)

    def field(self, label, nth=0):
        inputs = [n for n in self.nodes() if isinstance(n.content, Input)]
        return [n.content for n in inputs if label in (n.label, n.content.name)][nth]

    def type(self, label, text, nth=0, enter=False):
        field = self.field(label, nth)
        self.send(Typed(field.name, text))
        if enter:
            self.send(field.submit)

    def pick_file(self, label, data, name="file"):
        self.tap(label)
        self.send(replace(self.last_tap.command, file_name=name, data=data))


class Camera:
    """Reports what a test does to the dice, as the tracker would."""

    def __init__(self, host, game, preferred):
        self.host, self.kind, self.dice = host, game.kind, []
        self.controller = CameraController(host.clock, lambda: None)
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
