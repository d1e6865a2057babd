"""Several devices tap and type at random on all that they are offered."""

import os
import random

import pytest

from companion.core import record
from tests.conftest import INTRUSION
from ui.commands import Back, Command, Typed
from ui.commands.camera import ChooseCamera, ShowCameras
from ui.commands.starting import StartDemo
from ui.commands.storage import CloseApp
from ui.control.access.roles import HOST, TABLE, Role
from ui.view.drawing.checks import faults
from ui.view.drawing.scene import Input

SECRET = "Zanzibar"
TEXTS = ["", "Ada", " 7 ", "-1", "王小明", "[b]{x}%s<i>", "2d20kh1+5", "W" * 60, "Acid 9"]
SLOW = ShowCameras | ChooseCamera | StartDemo | CloseApp  # or they reach outside the test
STARTS = [
    "Game: In Security\nPlayers: Ada, Bo, Cy\nComputers: Cy steady",
    "Game: Free roll\nDice: any",
    INTRUSION.split("roll")[0],
]


def tap_or_type(screen, rng):
    scene, nodes = screen.scene, screen.nodes()
    fields = [node.content for node in nodes if isinstance(node.content, Input)]
    taps = [node.control.tap for node in screen.controls() if isinstance(node.control.tap, Command)]
    taps = [
        tap for tap in taps if not isinstance(tap, SLOW) and (tap != Back() or rng.random() < 0.6)
    ]
    if fields and rng.random() < 0.3:
        field = rng.choice(fields)
        chosen = [Typed(field.name, rng.choice(TEXTS)), field.submit]
    else:
        chosen = [rng.choice(taps or [Back()])]
    for command in filter(None, chosen):
        screen.device.perform(command, scene.stamp)
    return chosen


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_TAP_SEEDS", "3"))))
def test_nothing_breaks_overflows_or_leaks(host, seed):
    rng = random.Random(seed)
    private = record.parse(
        INTRUSION.split("roll")[0].replace("Kernel CPU", f"Reward: {SECRET}\nKernel CPU")
    )
    host.controller.table_state.keep_for_gm(host.controller.begin(private.start).table.id)
    host.begin(STARTS[seed % len(STARTS)])
    screens = [
        host.screen(role=role)
        for role in (HOST, HOST, TABLE, Role("player", "Ada"), Role("watcher"))
    ]
    trail = []
    for _ in range(60):
        screen = rng.choice(screens)
        screen.size = rng.choice([(360, 640), (800, 480), (1280, 800)])
        trail.append((screens.index(screen), screen.title, tap_or_type(screen, rng)))
        host.wait(0.3)
        scene = screen.scene
        assert faults(scene.root, may_scroll=scene.stamp is None) == [], trail[-3:]
        won = screen.game and screen.game.game.shows_secret(screen.position)
        assert screen.device.role == HOST or won or not screen.shows(SECRET), trail[-3:]
