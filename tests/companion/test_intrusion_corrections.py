import pytest

from companion.core import record
from companion.core.errors import GameError
from companion.history.review import review
from companion.intrusion.advice import GLANCE, RunOdds
from companion.intrusion.game import GAME
from companion.storage.journal import Journal
from companion.storage.table import Table

RUN = """Hackers: Acid 3
Kernel CPU: 2
Kernel Memory: 3
Kernel Devices: Motherboard 3, Power Supply 2, Storage 8:3
Firewall #1 Encryption: 2
Firewall #1 Authentication: 2
Firewall #2 Encryption: 2
Firewall #2 Authentication: 6
"""


def test_setting_dice_can_bypass_a_firewall_raise_it_again_and_crack_the_system():
    bypassed = f"{RUN}roll 1 2 2\nset firewall 1:5,5\n"
    position = record.parse(bypassed).position
    assert (position.walls[0].bypassed, position.awaiting) == (True, "move")
    assert record.parse(f"{bypassed}SET Firewall #1: none").position.walls[0].filled == 0
    cracked = record.parse(f"{bypassed}set firewall 2:0,0")
    assert cracked.position.status == "cracked"
    assert "Format: 2" in record.write(cracked.start, cracked.events)


@pytest.mark.parametrize(
    ("events", "why"),
    [
        ("set firewall 3:5", "from 1 to 2, not 3"),
        ("set firewall 1:5,5,5", "from 0 to 2, not 3"),
        ("set firewall 1:5,6", "one number"),
        ("set firewall 2:8", "cannot hold a 8. It takes: 6, 7, 9, 10"),
        ("throw 1\nset pool Acid 5", "between rounds"),
        ("set pool Acid 101", "from 1 to 100"),
        ("set pool Burn 2", "Use one of: Acid"),
        ("rename Acid,", "cannot be empty"),
        ("set memory 2", "set firewall 2:5,5"),
    ],
)
def test_a_correction_that_cannot_be_says_why(events, why):
    with pytest.raises(GameError, match=why):
        record.parse(RUN + events)


def test_corrections_are_neither_luck_nor_mistakes():
    read = record.parse(f"{RUN}set firewall 1:5,5\nset pool Acid 6\nset firewall 1:none")
    found = review(GAME.adviser(), Table.begin(Journal(None), read.start, read.events).steps)
    assert found.chances[0][1] > found.chances[0][0] + 0.05
    assert found.swings == []


def test_an_adviser_that_saw_the_run_before_a_correction_agrees_with_a_new_one():
    events = "roll 5 5 9\nplace 1:5,5 2:9\nroll 1 1 1\npass\nset firewall 1:4"
    adviser, after = RunOdds(), record.parse(RUN + events).position
    adviser.chance(record.parse(RUN).position, GLANCE)
    assert adviser.chance(after, GLANCE) == RunOdds().chance(after, GLANCE)
