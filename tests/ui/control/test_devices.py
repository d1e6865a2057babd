"""Each device goes its own way through the screens."""

import pytest

from companion.core.errors import Illegal, Outdated
from companion.core.messages import verbatim
from ui.commands import BY_NAME, Answer, Back, OpenDialog, Typed
from ui.commands.camera import ShowCameraSetup, UseProfile
from ui.commands.play import AddDie, ClearRoll, InGame, Play
from ui.commands.settings import ShowSettings
from ui.commands.starting import OpenSavedGame, ShowRulesOf, StartDemo
from ui.control.access.roles import TABLE, Role
from ui.control.devices.handlers import HANDLERS
from ui.control.devices.screen import OpenScreen

GAME = "Game: In Security\nPlayers: {}\nPool: 2 3\n"


def test_a_new_game_turns_every_device_but_disturbs_none(host):
    host.begin(GAME.format("Ada, Bo"))
    playing, at_home, busy = host.screen(), host.screen(), host.screen()
    at_home.tap("Back")
    busy.send(ShowCameraSetup())
    new = host.begin(GAME.format("Cy, Di"))
    assert (playing.game, at_home.game, busy.title) == (new, new, "Camera")
    busy.tap("Back")
    assert (busy.game, busy.title) == (new, "In Security")
    assert list(host.controller.games.values()) == [new]


def test_an_old_game_opens_on_one_device_while_others_play(host):
    old, live = host.begin(GAME.format("Ada, Bo")).table.id, host.begin(GAME.format("Cy, Di"))
    looking, playing = host.screen(role=TABLE), host.screen(role=Role("player", "Cy"))
    looking.send(OpenSavedGame(old))
    assert (looking.position.names, playing.game) == (["Ada", "Bo"], live)
    looking.tap("Menu", "Put it on the table")
    assert playing.game is looking.game


def test_an_old_game_goes_on_the_table_when_nobody_else_is_playing(open_host):
    host = open_host()
    old = host.begin(GAME.format("Ada, Bo")).table.id
    host.begin(GAME.format("Cy, Di"))
    host.screen().send(OpenSavedGame(old))
    assert open_host().screen().position.names == ["Ada", "Bo"]


def test_a_demo_is_one_devices_own_and_ends_when_it_is_left(host):
    live = host.begin(GAME.format("Ada, Bo"))
    trying, playing = host.screen(role=Role("player", "Ada")), host.screen()
    trying.send(StartDemo("intrusion"))
    assert (bool(trying.game.demo), playing.game) == (True, live)
    trying.tap("Back")
    assert list(host.controller.games.values()) == [live]


def test_a_dialog_about_the_position_closes_when_the_game_moves(host):
    game = host.begin(GAME.format("Ada, Bo") + "Secrets: 2 2\nhack")
    screen = host.screen()
    screen.tap_die("keys", 4)
    screen.tap_die("roll", 4)
    assert screen.title == "What does this die show?"
    game.apply(ClearRoll())
    game.apply(AddDie(5))
    assert screen.title == "In Security"


def test_a_second_tap_opens_nothing_twice(host):
    screen = host.screen()
    for command in (ShowCameraSetup(), ShowCameraSetup(), Back()):
        screen.send(command)
    assert len(screen.device.screens) == 1


def test_a_command_for_a_screen_that_is_not_open_changes_nothing(host):
    screen = host.screen()
    screen.send(Typed("name", "late"))
    for command in (UseProfile("x"), OpenDialog("none"), Play("hack")):
        with pytest.raises(Outdated):
            screen.send(command)
    assert screen.device.screens[0].answers == {}


def test_every_command_has_something_that_carries_it_out():
    def kinds(screen):
        yield screen.commands
        for child in screen.__subclasses__():
            yield from kinds(child)

    own = [kind for kind in BY_NAME.values() if not kind.__subclasses__()]
    open_ended = [
        k for k in own if k not in HANDLERS and not issubclass(k, tuple(kinds(OpenScreen)))
    ]
    assert {kind.__module__ for kind in open_ended if kind.__name__ != "CloseApp"} == {
        "ui.commands"
    }


@pytest.mark.parametrize("role", [TABLE, Role("player", "Ada"), Role("watcher")])
def test_only_the_host_sends_a_command_that_names_no_rank(host, role):
    screen = host.screen(role=role)
    for kind in BY_NAME.values():
        if kind.rank == "host" and not issubclass(kind, InGame):
            with pytest.raises(Illegal, match="Only the GM"):
                screen.device.send(object.__new__(kind))


def test_a_refusal_is_shown_on_its_own_device_for_a_while(host):
    host.begin(GAME.format("Ada, Bo"))
    mine, other = host.screen(role=Role("player", "Bo")), host.screen()
    assert not mine.device.perform(Play("hack"))
    assert (mine.shows("not your turn"), other.notice) == (True, "")
    host.wait(6)
    assert not mine.shows("not your turn")


@pytest.mark.parametrize("size", [(1180, 740), (800, 480), (360, 640)])
@pytest.mark.parametrize("length", [1, 12])
def test_a_notice_leaves_the_bars_buttons_clear(host, size, length):
    host.begin(GAME.format("Ada, Bo"))
    screen = host.screen()
    screen.size = size
    screen.device.notices.show(verbatim("A notice. " * length))
    boxes = {
        n.role or n.name: (x, y, x + n.width, y + n.height)
        for n, x, y in screen.scene.root.placed()
    }
    left, top, right, _ = boxes["alert"]
    for name in ("Back", "Undo", "Menu"):
        assert boxes[name][2] <= left or boxes[name][0] >= right or boxes[name][3] <= top


def test_a_device_holds_only_so_many_screens_and_so_much_text(host):
    screen = host.screen(role=Role("watcher"))
    for _ in range(20):
        screen.send(ShowSettings())
        screen.send(ShowRulesOf("intrusion"))
    assert len(screen.device.screens) <= 16
    with pytest.raises(Illegal, match="more text"):
        screen.send(Answer("name", "x" * 500_001))
