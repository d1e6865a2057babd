import pytest

from companion.core import record
from companion.core.errors import GameError
from companion.history import played as history
from ui.commands.play import RollVirtually, Undo
from ui.commands.starting import StartGame
from ui.view import blocks


def test_any_number_of_dice_is_totalled_saved_and_counted(open_host):
    host = open_host()
    screen = host.screen()
    screen.viewer.send(StartGame("free-roll", {"dice": "d10"}))
    camera = host.camera(screen.viewer.game).start(7)
    camera.throw(10, 3, keep=1)
    camera.throw(4, keep=1)
    screen.do(RollVirtually(30))
    screen.do(Undo())
    screen.tap("Clear")
    for die in (2, 9):
        screen.tap_die("keys", die)
    screen.tap("Use these")
    host = open_host()
    texts = [str(text.say) for text in host.screen().shown(blocks.Text)]
    assert texts[:3] == ["11", "4: total 4", "3 10: total 13"]
    counts = history.Statistics(history.played(host.controller.journal)).dice[10].counts
    assert counts == [0, 1, 1, 1, 0, 0, 0, 0, 1, 1]


def test_its_record():
    read = record.parse("game: free roll\ndice: D10\nroll 0, 3")
    assert record.summary(read.position).items() >= {"dice": [3, 10], "total": 13}.items()
    for bad, said in (
        ("Dice: d8", "d6, d10"),
        ("roll 7", "from 1 to 6"),
        ("roll", "from 1 to 100"),
    ):
        with pytest.raises(GameError, match=f"line 2: .*{said}"):
            record.parse(f"Game: Free roll\n{bad}")
