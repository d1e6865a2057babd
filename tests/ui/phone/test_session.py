"""What the page is sent, and what is made of what it sends."""

import json

import pytest

from companion.core.errors import Malformed
from ui.commands import BY_NAME, Back, WithFile
from ui.commands.play import AddDie, ExportRecord, Play, ReadPhoto, ShowLog, ShowMenu
from ui.commands.settings import SetLanguage
from ui.control.devices.screen import OpenScreen
from ui.phone import wire
from ui.view.drawing.scene import Control, Node

START = "Game: In Security\nPlayers: A, B, C\nPool: 3\n"


def test_json_leaves_defaults_out():
    node = Node(1, 2, 3, 4, control=Control(ShowLog()))
    assert (
        wire.to_json(node)
        == '{"x":1,"y":2,"width":3,"height":4,"control":{"tap":{"type":"ShowLog"}}}'
    )


@pytest.mark.parametrize(
    "sent",
    [
        "{",
        "3",
        "[" * 5000,
        '{"command": 3}',
        '{"command": {"type": "Dance"}}',
        '{"command": {"type": "InGame"}}',
        '{"command": {"type": "WithFile"}}',
        '{"command": {"type": "Play", "move": 3}}',
        '{"command": {"type": "Play", "move": "hack"}, "stamp": 3}',
        '{"command": {"type": "ReadPhoto", "data": "text"}}',
        '{"command": {"type": "MarkArea", "path": [0, 0]}}',
        '{"command": {"type": "MarkArea", "path": [0, 0, 1, NaN]}}',
    ],
    ids=lambda sent: sent[:60],
)
def test_what_is_no_command_is_not_understood(sent):
    with pytest.raises(Malformed, match="did not understand"):
        wire.read_request(sent)


def test_a_page_cannot_name_a_file_on_the_computer():
    by_path = [n for n, kind in BY_NAME.items() if issubclass(kind, WithFile) and not kind.largest]
    assert by_path
    for name in by_path:
        with pytest.raises(Malformed):
            wire.read_request(json.dumps({"command": {"type": name, "file_name": "journal"}}))


def test_half_a_character_is_replaced():
    sent = '{"command": {"type": "Typed", "name": "a", "value": "\\ud83c!"}}'
    assert wire.read_request(sent).command.value == "?!"


def test_a_command_that_is_sent_again_is_done_once(table):
    game, phone = table.host.begin(START + "hack"), table.phone()
    assert [phone.request(AddDie(1), tab="a", number=1) for _ in range(2)] == [True, True]
    assert (len(game.entry.draft.slots), phone.message["answered"]) == (1, {"a": 1})


def test_an_outdated_move_is_refused_and_is_worth_a_notice_only_if_another_moved(table):
    game, one, other = table.host.begin(START), table.phone(), table.phone()
    before = [phone.message for phone in (one, other)]
    stamp = before[0]["scene"]["stamp"]
    done = [phone.request(Play("hack"), stamp=stamp) for phone in (one, one, other)]
    assert (done, len(game.table.steps)) == ([True, False, False], 1)
    assert (one.notice, other.notice) == ("", "The game has moved on since that was chosen.")
    after = [phone.message["interruptions"] for phone in (one, other)]
    assert [now - was["interruptions"] for now, was in zip(after, before, strict=True)] == [0, 1]


def test_a_second_close_of_one_sheet_does_not_leave_the_game(table):
    table.host.begin(START)
    (phone := table.phone()).send(ShowMenu())
    front = phone.message["front"]
    assert [phone.request(Back(), front=front) for _ in range(2)] == [True, False]
    assert phone.game


def test_a_phone_starts_silent_in_its_browsers_language_and_keeps_what_it_chooses(table):
    table.controller.change_settings(speak=True, sounds=True)
    phone = table.phone(languages=["fr", "zh-Hant-TW", "en"])
    now = phone.device.preferences
    assert (now.language, now.speak, now.sounds) == ("zh_TW", False, False)
    assert table.phone(languages=["fr"]).device.preferences.language == ""
    phone.device.change_preferences(language="en", large_text=True, speak=True)
    kept = phone.message["kept"]
    table.restart()
    now = phone.connect(languages=["zh-TW"], kept=kept).device.preferences
    assert (now.language, now.large_text, now.speak, now.sounds) == ("en", True, True, False)
    phone.request(SetLanguage(""))
    assert phone.scene.language == "zh_TW"


@pytest.mark.parametrize(
    "kept", [{"preferences": {"advice": "always", "language": "../x"}}, {"lens": 3}]
)
def test_what_a_page_has_stored_changes_nothing_but_its_own_look(table, kept):
    now = table.phone(kept=kept).device.preferences
    assert now == table.controller.settings.now


def test_a_file_goes_once_and_only_to_the_device_that_asked(table):
    table.host.begin(START + "hack")
    asker, other = table.phone(), table.phone()
    asker.send(ExportRecord(to_file=True))
    ((offered,), none) = asker.message["files"], other.message["files"]
    assert (none, other.session.take_file(offered["id"])) == ([], None)
    assert asker.session.take_file(offered["id"]).data.endswith(b"hack\n")
    assert (asker.session.take_file(offered["id"]), asker.message["files"]) == (None, [])


def test_a_file_past_its_commands_limit_is_refused(table):
    table.host.begin(START + "hack")
    phone = table.phone()
    assert not phone.request(ReadPhoto(), bytes(ReadPhoto.largest + 1))
    assert phone.notice == "That is too large. The limit is 25 MB."


def test_a_screen_that_cannot_be_drawn_is_reported_and_closed(table, tmp_path):
    phone = table.phone()
    phone.device.stack.arrange([*phone.device.screens, OpenScreen()])
    assert phone.message["scene"]["title"] == "Dice Companion"
    assert "NotImplementedError" in (tmp_path / "last-fault.txt").read_text()
    (tmp_path / "last-fault.txt").unlink()
