"""The board of a run."""

import numpy as np
import pytest

from companion.core import record
from companion.core.errors import Illegal
from companion.intrusion.library import shipped_systems
from companion.intrusion.rules import Place
from tests.conftest import INTRUSION, STAT_BLOCK
from tests.ui.gallery import SIZES
from tests.ui.gallery.intrusion import (
    FOURTH,
    LARGEST,
    LAST_CHANCE,
    MAINFRAME,
    MISS,
    THREE_ROUNDS,
    WINNING,
    roll,
    run,
)
from ui import language
from ui.commands.play import Play, PreviewCorrection, SetDie, ShowCorrections, ShowLog, Undo
from ui.control.access.roles import Role
from ui.view.blocks import Dice
from ui.view.drawing.checks import faults
from ui.view.intrusion.naming import title
from ui.view.play.log import log_line
from vision import images

SMALL = """Kernel CPU: 1
Kernel Memory: 2
Kernel Devices: Motherboard 5, Storage 9:3
Firewall Encryption: 3
Firewall Authentication: 2
"""


def node(screen, key):
    return next(one for one in screen.nodes() if one.key == key)


def pick(screen, die):
    screen.do(node(screen, f"group {die}").control.tap)


def place(screen, die, wall):
    pick(screen, die)
    screen.tap(f"Firewall {wall + 1}")


def everything(screen):
    return repr((screen.view, screen.scene))


def test_the_published_run_is_played_by_taps_in_throws_of_five_and_reported(host):
    screen, published = run(host, system=f"Vault\n{STAT_BLOCK}", owned=0), record.parse(INTRUSION)
    screen.tap("How many d10s", "5")
    for event in published.events:
        if isinstance(event, Place):
            for wall, dice in event.dice:
                place(screen, dice[0], wall)
            screen.tap("Confirm")
            continue
        assert screen.shows("Last chance") == (screen.position.rounds == 4)
        for throw in (event.dice[:5], event.dice[5:10], event.dice[10:]):
            assert screen.shows(f"Throw {len(throw)} dice")
            for value in throw:
                screen.tap_die("keys", value)
    assert screen.position.walls == published.position.walls
    screen.tap("Copy the report")
    assert screen.last_tap.text.splitlines() == [
        "Vault: System cracked",
        "Acid (12 dice) made 5 rolls (combat turns).",
        "Firewall 1, Firewall 2, Firewall 3 are bypassed.",
    ]


def test_a_photo_is_one_throw_of_a_roll_and_moves_no_firewall(host, film):
    screen, scene = (
        run(host, "throw 1 2 3 4 5", STAT_BLOCK, owned=5),
        film("d10", seed=6, size=(960, 540)),
    )
    card, dice = node(screen, "firewall 2"), scene.spread((5, 6, 7, 9, 10))
    screen.pick_file("Photo", images.jpeg(scene.picture(dice)))
    host.idle()
    while draft := screen.game.entry.draft:
        middle = np.reshape(draft.slots[draft.doubtful[0]].box, (2, 2)).mean(axis=0)
        die = min(dice, key=lambda d: np.abs(scene.camera.project(d.position) - middle).max())
        screen.send(SetDie(draft.doubtful[0], die.mould.values[die.top]))
    after = node(screen, "firewall 2")
    assert (screen.shows("Throw 2 dice"), after.y, after.width) == (True, card.y, card.width)
    assert screen.position.dice == (1, 2, 3, 4, 5, 5, 6, 7, 9, 10)


def test_a_round_is_explained_rearranged_and_ends_in_a_backtrace(host):
    screen = run(host, "roll 1 3 9", SMALL, "Acid 3")
    with pytest.raises(Illegal, match="takes 2 or more, not 1"):
        place(screen, 1, 0)
    pick(screen, 9)
    assert screen.shows("Storage: 9 > 3")
    screen.tap("Firewall 1")
    place(screen, 3, 0)
    assert screen.shows("Memory 0")
    assert screen.shows("The response will knock out the 3s in Firewall 1.")
    screen.tap("Firewall 1")
    assert screen.shows("Memory 1")
    screen.tap("Confirm")
    assert screen.shows("Once you roll, you cannot disconnect.")
    assert screen.shows("The System responds, and knocks out the 3s in Firewall 1.")
    assert "Disconnect" in screen.buttons()
    screen.send(Play("roll 1 1 1"))
    assert (screen.shows("This means Lock Down"), "Disconnect" in screen.buttons()) == (True, False)
    screen.tap("Place nothing")
    assert screen.shows("Roll Speed: Tier 1 escapes")
    screen.tap("0")
    assert screen.shows("Acid rolled Tier 0, and is identified and located.")


def test_every_die_is_drawn_and_a_dragged_group_goes_in_whatever_is_selected(host):
    screen = run(host, THREE_ROUNDS + FOURTH)
    drawn = [die for dice in screen.shown(Dice) if dice.role == "roll" for die in dice.dice]
    assert tuple(die.value for die in drawn) == screen.position.dice
    assert {die.value for die in drawn if die.dimmed} == {1, 2}
    pick(screen, 9)
    drops = dict(node(screen, "group 3").control.drops)
    assert list(drops) == [node(screen, "firewall 1").key]
    screen.send(drops["firewall 1"])
    screen.tap("Confirm")
    assert str(screen.game.table.steps[-1].event) == "place 2:3,3"


def test_a_suggested_placement_is_laid_out_for_the_hacker_to_confirm(host):
    screen = run(host, LAST_CHANCE + WINNING)
    screen.tap("Advice")
    host.idle()
    screen.tap("Best:", "10 10 in Firewall 3")
    assert (screen.shows("This cracks the System!"), screen.position.awaiting) == (True, "move")
    screen.tap("Confirm")
    assert screen.shows("Cracked")


def test_a_winning_roll_opens_under_no_warning_and_is_not_thrown_away_by_one_tap(host):
    screen = run(host, LAST_CHANCE + WINNING)
    assert screen.shows("This roll can crack the System!")
    assert not any("lock down" in one.name.casefold() for one in screen.nodes())
    screen.tap("Place nothing")
    assert (screen.title, screen.position.awaiting) == ("This roll can do better", "move")


def test_a_roll_that_can_only_put_the_lock_down_off_says_which_firewall_to_fill(host):
    block = STAT_BLOCK.replace("CPU: 4", "CPU: 1").replace("Authentication: 8", "Authentication: 9")
    screen = run(host, "roll 9 9 9 9", block, "Acid 4")
    assert screen.shows("Fill Firewall 3 to stop the Lock Down.")


@pytest.mark.parametrize("size", [*SIZES, (600, 960)])
def test_five_firewalls_keep_their_size_and_place_through_a_round(host, size):
    screen, places = run(host, "", MAINFRAME), []
    screen.size = size
    for move in (roll(12), "place 1:3,3", "disconnect"):
        found = screen.scene.root.placed()
        places.append(
            [(x, y, n.width, n.height) for n, x, y in found if n.key.startswith("firewall")]
        )
        assert faults(screen.scene.root, may_scroll=False) == []
        screen.send(Play(move.strip()))
    assert len(places[0]) == 5
    assert places[0] == places[1] == places[2]


def test_the_track_counts_the_safe_rolls_and_those_that_are_left(host):
    screen, said = (
        run(host, "", SMALL.replace("CPU: 1", "CPU: 2").replace("d 5", "d 3"), "Acid 1"),
        [],
    )
    while screen.position.awaiting == "roll":
        said.append(next(name for name in screen.buttons() if "Then" in name or "every" in name))
        screen.send(Play("roll 1"))
        screen.send(Play("pass"))
    assert said == [
        "2 safe rolls, Then +3 a roll",
        "Last safe roll, Then +3 a roll",
        "2 rolls left, +3 every roll",
        "Last chance, Then Lock Down",
    ]


@pytest.mark.parametrize(
    ("before", "move", "sound", "glow"),
    [
        (THREE_ROUNDS + FOURTH, "place 2:3,3", "unlock", None),
        (THREE_ROUNDS + FOURTH, "pass", "threat", None),
        (LAST_CHANCE + WINNING, "place 3:10,10", "breach", "gain"),
        (LAST_CHANCE + MISS.removesuffix("pass\n"), "pass", "alarm", "danger"),
    ],
)
def test_each_great_moment_has_its_own_sound_and_light(host, before, move, sound, glow):
    screen = run(host, before)
    screen.send(Play(move))
    assert (screen.device.notices.announcement.sound, screen.view.glow) == (sound, glow)


def test_the_largest_system_is_played_on_a_phone_through_a_sheet_of_its_firewalls(host):
    screen = run(host, roll(100), LARGEST, "Acid 100")
    screen.size = (360, 640)
    pick(screen, 10)
    screen.tap("Firewalls", "Firewall 36", "Confirm")
    assert screen.position.walls[35].filled == roll(100).split().count("10")


def test_the_reward_is_in_no_view_log_or_preview_until_the_crack(host):
    text = "Kernel CPU: 3\nKernel Memory: 2\nFirewall Name: Moat\nFirewall Encryption: 2\n"
    text += "Firewall Authentication: 5\nReward: a KEY\nNotes: a MOLE\n"
    screen, seen = run(host, "roll 6 6\npass\nroll 6 6", text, "Acid 2"), ""
    for command in (PreviewCorrection(1, "place 1:6,6"), ShowLog()):
        screen.send(command)
        seen += everything(screen)
        screen.tap("Close")
    place(screen, 6, 0)
    seen += everything(screen)
    assert [word in seen for word in ("System cracked", "Moat", "KEY", "MOLE")] == [
        True,
        True,
        False,
        False,
    ]
    screen.tap("Confirm")
    assert (screen.shows("a KEY"), "MOLE" in everything(screen)) == (True, False)


def test_each_hacker_reports_a_tier_and_the_report_has_both(host):
    block = STAT_BLOCK.replace("CPU: 4", "CPU: 0").replace("Authentication: 8", "Authentication: 9")
    screen, phone = run(host, "", block, "Acid 4, Burn 3"), host.screen(role=Role("player", "Burn"))
    assert phone.shows("Burn, which Tier did you roll?")
    phone.tap("2")
    screen.tap("Another Tier")
    screen.type("Tier rolled by Acid", "12", enter=True)
    screen.tap("Report")
    assert screen.shows("Acid rolled Tier 12, and got away.")
    assert screen.shows("Burn rolled Tier 2, and is identified and located.")


def test_a_firewall_a_pool_and_a_name_are_corrected_by_taps(host):
    screen = run(host, "", STAT_BLOCK, "Acid 4, Burn 3")
    table = screen.game.table
    screen.send(ShowCorrections())
    screen.tap("Firewall 3")
    screen.tap_die("keys", 9)
    screen.tap("2")
    screen.send(ShowCorrections("hacker 2"))
    screen.tap("5")
    screen.send(ShowCorrections("hacker 2"))
    screen.type("Name", "Zero Cool", enter=True)
    assert [str(log_line(step)) for step in table.steps] == [
        "Firewall 3 now holds 2 dice showing 9",
        "Burn now rolls 5 dice",
        "Burn is now called Zero Cool",
    ]
    assert (screen.position.walls[2].filled, screen.position.dice_wanted) == (2, 9)
    assert record.parse(table.record()).position == screen.position
    screen.send(Undo(3))
    assert screen.position == table.start


def test_a_roll_of_several_throws_is_logged_whole(host):
    screen = run(host, "throw 9 1\nroll 4", STAT_BLOCK, "Acid 3")
    assert str(log_line(screen.game.table.steps[-1])).startswith("Threw 4, making 1 4 9")


def test_a_television_shows_the_countdown_and_the_firewalls_in_large_type(host):
    screen = run(host, THREE_ROUNDS + FOURTH, role=Role("watcher"))
    screen.size = (1920, 1080)
    scene, texts = (
        screen.scene,
        [one.content for one in screen.nodes() if hasattr(one.content, "lines")],
    )
    sizes = {text.text: text.size * scene.scale for text in texts}
    assert min(sizes[text] for text in ("Last safe roll", "2 Black ICE")) >= 40
    assert not any(one.control and one.key.startswith("group") for one in screen.nodes())


def test_every_ready_made_system_has_a_chinese_name():
    chinese = language.load("zh_TW")
    assert not any(title(system).render(chinese).isascii() for system in shipped_systems())
