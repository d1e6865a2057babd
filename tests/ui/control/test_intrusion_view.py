import pytest

from companion.errors import Malformed
from companion.intrusion.library import shipped_systems
from companion.intrusion.system import Hacker
from tests.conftest import STAT_BLOCK
from ui import language
from ui.commands import StartGame
from ui.view import blocks
from ui.view.intrusion.wording import title
from ui.view.log import log_line


def test_a_pasted_block_brings_its_hackers_and_rules_and_can_be_saved(host):
    screen, pasted = host.screen(), f"Vault\nHackers: Acid 7\nRules: last-roll-free\n{STAT_BLOCK}"
    with pytest.raises(Malformed, match="Put a comma between"):
        screen.viewer.send(StartGame("intrusion", {"system": pasted, "hackers": "Acid 7 Burn 5"}))
    for _ in range(2):
        screen.viewer.send(StartGame("intrusion", {"system": pasted, "save": "yes"}))
    assert (screen.position.hackers, screen.position.options) == (
        (Hacker("Acid", 7),),
        {"last-roll-free"},
    )
    assert host.controller.library.systems() == [screen.position.system]
    assert screen.shows("Acid against Vault")


def test_a_roll_of_several_throws_is_logged_whole_and_useless_groups_are_dimmed(host):
    block = STAT_BLOCK.replace("Authentication: 1", "Authentication: 3")
    game = host.begin(f"Hackers: Acid 3\n{block}throw 9 1\nroll 4")
    assert str(log_line(game.table.steps[-1])) == "Threw 4, making 1 4 9 (typed)"
    (groups,) = [row for row in host.screen().shown(blocks.Dice) if row.role == "groups"]
    assert [die.tone for die in groups.dice] == ["edge", "text", "text"]


def test_every_ready_made_system_has_a_chinese_name():
    chinese = language.load("zh_TW")
    assert not any(title(system).render(chinese).isascii() for system in shipped_systems())
