import re
from dataclasses import replace

from companion.core import record
from companion.core.messages import ENGLISH
from companion.intrusion.library import shipped_systems
from tests.conftest import STAT_BLOCK
from ui import language
from ui.commands.play import Arrange, PreviewCorrection, ShowCorrections, ShowLog, Undo
from ui.control.access.roles import Role
from ui.phone import wire
from ui.view import blocks
from ui.view.intrusion.wording import title
from ui.view.play.log import log_line


def test_the_reward_is_in_no_view_log_or_preview_until_the_crack(host):
    text = "Hackers: Acid 2\nKernel CPU: 3\nKernel Memory: 2\nFirewall Name: Moat\n"
    text += "Firewall Encryption: 2\nFirewall Authentication: 5\nReward: a KEY\nNotes: a MOLE\n"
    host.begin(f"{text}roll 6 6\npass\nroll 6 6")
    screen = host.screen()
    cracking = screen.viewer.send(PreviewCorrection(1, "place 1:6,6"))
    assert "System cracked" in str(wire.plain(cracking, ENGLISH))
    screen.do(Arrange("place 1:6,6"))
    seen = [screen.viewer.view, cracking, screen.viewer.send(ShowLog())]
    assert not re.search("KEY|MOLE", str(wire.plain(seen, ENGLISH)))
    assert screen.shows("Firewall 1 (Moat)")
    screen.tap("Confirm")
    assert screen.shows("Reward: a KEY")
    assert "MOLE" not in str(wire.plain(screen.viewer.view, ENGLISH))


def test_each_hacker_reports_a_tier_and_the_report_has_both(host):
    block = STAT_BLOCK.replace("CPU: 4", "CPU: 0").replace("Authentication: 8", "Authentication: 9")
    host.begin(f"Hackers: Acid 4, Burn 3\n{block}")
    screen, phone = host.screen(), host.screen()
    phone.viewer.set_role(Role("player", "Burn"))
    (own,) = phone.shown(blocks.NumberField)
    phone.do(replace(own.command, value=2))
    (left,) = screen.shown(blocks.NumberField)
    screen.do(replace(left.command, value=3))
    assert screen.shows("Acid: Tier 3 rolled: the Backtrace is beaten")
    assert screen.shows("Burn: Tier 2 rolled: identified and located")


def test_a_firewall_a_pool_and_a_name_are_corrected_by_taps(host):
    game = host.begin(f"Hackers: Acid 4, Burn 3\n{STAT_BLOCK}")
    screen, phone = host.screen(), host.screen()
    phone.viewer.set_role(Role("player", "Burn"))
    screen.do(ShowCorrections())
    screen.tap("Firewall 3")
    screen.tap_die("keys", 9)
    screen.tap("2")
    screen.do(ShowCorrections("hacker 2"))
    screen.tap("5")
    screen.do(ShowCorrections("hacker 2"))
    screen.do(replace(screen.shown(blocks.NameField)[0].command, name="Zero Cool"))
    assert [str(log_line(step)) for step in game.table.steps] == [
        "Firewall 3 was set to 2 dice showing 9",
        "The pool of Burn was set to 5 dice",
        "Burn is now called Zero Cool",
    ]
    assert (screen.position.walls[2].filled, screen.position.dice_wanted) == (2, 9)
    assert phone.viewer.role.name == "Zero Cool"
    assert record.parse(game.table.record()).position == screen.position
    screen.do(Undo(3))
    assert (screen.position, phone.viewer.role.name) == (game.table.start, "Burn")


def test_a_roll_of_several_throws_is_logged_whole_and_useless_groups_are_dimmed(host):
    block = STAT_BLOCK.replace("Authentication: 1", "Authentication: 3")
    game = host.begin(f"Hackers: Acid 3\n{block}throw 9 1\nroll 4")
    assert str(log_line(game.table.steps[-1])) == "Threw 4, making 1 4 9 (typed)"
    (groups,) = [row for row in host.screen().shown(blocks.Dice) if row.role == "groups"]
    assert [die.tone for die in groups.dice] == ["edge", "text", "text"]


def test_every_ready_made_system_has_a_chinese_name():
    chinese = language.load("zh_TW")
    assert not any(title(system).render(chinese).isascii() for system in shipped_systems())
