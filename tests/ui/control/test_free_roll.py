"""An evening of Free roll, as a GM and the players would have it."""

import numpy as np
import pytest

from companion.core import record
from companion.core.errors import GameError, Illegal, Outdated
from companion.core.faces import values_on
from companion.core.game import Source
from companion.free_roll import named
from companion.history import played as history
from companion.storage.journal import Journal, backups
from companion.storage.restoring import add_backup
from tests.ui.control.harness import IDS, Camera
from ui.commands.free_roll import (
    CallRoll,
    DeleteNamedRoll,
    FixDie,
    KeepDice,
    RemoveRoll,
    RollAs,
    RollForMe,
    ShowKeypad,
    ShowRoll,
)
from ui.commands.play import Play, Undo
from ui.commands.starting import ShowSetup
from ui.control.access.roles import Role
from ui.control.screens.play.screen import PlayScreen
from ui.view.blocks import Dice, Text
from vision import images
from vision.reading import Die, Doubt, Reading
from vision.settled import TrackedDie


def seen(words, first=0):
    """Dice such as `d20=17`, in a row. One that ends in `?` is doubtful."""
    for at, word in enumerate(words, first):
        kind, value = word.rstrip("?").split("=")
        doubt, box = Doubt.VALUE if "?" in word else None, (20 + 60 * at, 80, 60 + 60 * at, 120)
        yield Die(kind, int(value), 0.9, box, doubt, (int(value), *values_on(int(kind[1:]))[:2]))


class MixedCamera(Camera):
    def _new(self, values, change, doubtful=(), zone=None):
        return [TrackedDie(next(IDS), die, change) for die in seen(values, len(self.dice))]

    def roll(self, text, keep=0):
        self.throw(*text.split(), keep=keep)


def photograph(screen, text, first=0):
    reading, shown = Reading(tuple(seen(text.split(), first))), screen.device.find(PlayScreen)
    shown.photo_read(reading, np.zeros((360, 900, 3), np.uint8), screen.game.stamp)


@pytest.fixture
def screen(host):
    screen = host.screen()
    screen.send(ShowSetup("free-roll"))
    return screen


@pytest.fixture
def camera(host, screen):
    return MixedCamera(host, screen.game, True).start()


def rolls(screen):
    return [str(step.event) for step in screen.game.table.steps]


def result(screen):
    return screen.position.latest.count.result


def drawn(screen):
    return next(row for row in screen.shown(Dice) if row.role == "roll").dice


def test_any_mix_is_totalled_drawn_saved_and_tested_for_fairness(open_host):
    host = open_host()
    (screen := host.screen()).send(ShowSetup("free-roll"))
    camera = MixedCamera(host, screen.game, True).start("d6=1")
    camera.roll("d20=17 d4=3 d100=0 d10=7", keep=1)
    assert "27" in screen.texts()
    assert [(die.sides, die.value) for die in drawn(screen)] == [
        (4, 3),
        (10, 7),
        (20, 17),
        (100, 0),
    ]
    screen.tap("Roll for me", "d8", "d8", "Roll")
    screen.tap("Tap in", "d20")
    screen.tap_die("keys", 20)
    screen.tap("Use these")
    host = open_host()
    sources = [step.event.source for step in host.controller.current.table.steps]
    assert sources == [Source.CAMERA, Source.VIRTUAL, Source.TYPED]
    dice = history.Statistics(history.played(host.controller.journal)).dice
    assert {n: sum(one.counts) for n, one in dice.items()} == {4: 1, 6: 0, 10: 1, 20: 2, 100: 1}
    assert (dice[100].counts[0], dice[100].faces[0], dice[20].counts[16]) == (1, 0, 1)


def test_a_named_roll_says_what_to_throw_shows_its_odds_and_dims_what_is_dropped(
    host, screen, camera
):
    screen.tap("Other roll")
    screen.type("Dice", "Stealth：ｄ２０ ＋ ５")
    screen.tap("Save", "Stealth", "Advantage")
    assert screen.shows("Throw 2d20")
    host.idle()
    screen.tap("The chance of each result")
    assert screen.shows("18.8 on average")
    screen.tap("Close")
    camera.roll("d20=17 d20=3")
    assert rolls(screen) == ["roll d20=17 d20=3, for 2d20kh1+5, as Stealth"]
    assert [(die.value, die.dimmed) for die in drawn(screen)] == [(3, True), (17, False)]
    screen.tap("Copy as text")
    assert screen.last_tap.text == "Stealth · 2d20kh1+5: (3) 17 = 22 (camera)"
    camera.roll("d8=5")
    assert result(screen) == 5


def test_a_pool_counts_successes_and_may_take_several_throws(screen, camera):
    screen.send(CallRoll("4d10cs>=6", "Bite"))
    screen.tap("One die more")
    camera.roll("d10=1 d10=6 d10=8")
    assert screen.shows("Throw 2d10 more")
    camera.roll("d10=10 d10=10")
    assert "4 successes" in screen.texts()
    assert [die.badge for die in drawn(screen)] == ["", "+", "+", "+", "+"]
    screen.tap("Undo")
    assert (screen.shows("Throw 2d10 more"), len(rolls(screen))) == (True, 1)
    screen.tap("Cancel")
    assert rolls(screen) == []


def test_an_exploding_die_asks_for_another_also_after_a_restart(open_host):
    (screen := open_host().screen()).send(ShowSetup("free-roll"))
    screen.send(CallRoll("2d6x"))
    photograph(screen, "d6=6 d6=2")
    screen = open_host().screen()
    assert screen.shows("Throw 1d6 more")
    photograph(screen, "d6=2 d6=4 d6=6")  # the first two still lie there
    assert rolls(screen) == ["roll d6=6 d6=2 d6=4, for 2d6x"]
    screen.send(FixDie(0, 0, 6, 5))
    assert result(screen) == 7
    screen.send(FixDie(0, 1, 6, 6))
    screen.tap("Roll for me")
    assert (result(screen) > 11, screen.position.latest.source) == (True, Source.VIRTUAL)


def test_who_rolls_and_what_is_called_outlast_a_restart(open_host):
    (screen := (host := open_host()).screen()).send(ShowSetup("free-roll"))
    host.screen(role=Role("player", "Ada")).send(CallRoll("1d20+5", "Stealth"))
    for command in (RollAs("GM"), KeepDice(True), Play("roll d4=1, by GM")):
        screen.send(command)
    screen = open_host().screen()
    for dice in ("d20=9", "d6=2"):
        photograph(screen, dice)
    assert rolls(screen)[1:] == ["roll d20=9, for 1d20+5, as Stealth, by Ada", "roll d6=2, by GM"]
    assert screen.shows("Tap the dice to keep")


def test_a_photo_that_may_show_counted_dice_or_was_sent_before_needs_a_tap(screen):
    screen.send(CallRoll("5d6"))
    photograph(screen, "d6=1 d6=2")
    photograph(screen, "d6=1 d6=2")
    assert screen.shows("This throw has been entered already.")
    photograph(screen, "d6=1 d6=2 d6=3")
    assert (screen.shows("Some of these may be counted already."), result(screen)) == (True, None)
    screen.tap("Use these")
    assert result(screen) == 9


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ("", "I see no dice in the photo."),
        ("d20=4 d12=9", "I see 1d12 + 1d20, but the roll needs 2d20."),
    ],
)
def test_a_photo_of_the_wrong_dice_or_none_says_so_in_place_of_the_last_total(screen, dice, said):
    photograph(screen, "d6=5 d6=6", first=3)
    screen.send(CallRoll("2d20kh")) if dice else None
    photograph(screen, dice)
    assert (screen.shows(said), len(rolls(screen))) == (True, 1)
    assert "Use these" not in screen.buttons()
    assert "11" not in [str(text.say) for text in screen.shown(Text) if text.style == "giant"]


def test_a_die_of_the_wrong_kind_is_corrected_before_it_counts(screen, camera):
    screen.send(CallRoll("2d20kh"))
    camera.roll("d20=4 d12=9")
    screen.tap_die("roll", 9)
    screen.tap("d20")
    screen.tap_die("keys", 19)
    screen.tap("Use these")
    assert (result(screen), screen.position.latest.source) == (19, Source.CORRECTED)


def test_dice_that_are_not_those_called_can_count_by_themselves(screen, camera):
    screen.send(CallRoll("2d20kh"))
    camera.roll("d6=4")
    screen.tap("Cancel")
    assert (screen.shows("the roll needs"), screen.shows("Are these the dice?")) == (False, True)
    screen.tap("Use these")
    assert rolls(screen) == ["roll d6=4"]


def test_a_doubtful_die_takes_one_tap_or_another_throw(screen, camera):
    camera.roll("d6=2 d20=17?")
    assert (rolls(screen), screen.shows("What does this die show?")) == ([], True)
    screen.tap_die("keys", 17)
    camera.roll("d6=3 d8=1?")
    camera.roll("d8=8", keep=1)
    assert rolls(screen) == ["roll d6=2 d20=17", "roll d6=3 d8=8"]
    camera.roll("d4=1?")
    screen.tap("Discard")
    camera.place("d6=1")
    assert "11" in screen.texts()


def test_a_misread_die_is_corrected_and_later_rolls_stay(screen, camera):
    camera.roll("d20=11")
    screen.tap_die("roll", 11)
    screen.tap_die("keys", 17)
    camera.roll("d6=4")
    screen.tap("All rolls so far", "1d20: 17 = 17 (corrected)", "Whose roll?")
    screen.type("Someone else", "Ada", enter=True)
    assert rolls(screen) == ["roll d20=17, by Ada", "roll d6=4"]
    screen.tap("Remove it", "Close", "Undo", "Undo", "Undo", "Undo")
    assert rolls(screen) == ["roll d20=11"]


def test_a_corrected_die_teaches_the_profile_with_its_kind(host, screen, monkeypatch):
    recognition = host.controller.recognition
    recognition.use("Mine")
    monkeypatch.setattr(recognition, "refit", lambda: None)
    photograph(screen, "d12=11 d6=2 d6=2")
    screen.send(FixDie(0, 0, 20, 17))
    screen.send(FixDie(0, 1, 6, 3))  # it could be either of the two
    assert [(one.kind, one.value) for one in recognition.examples()] == [("d20", 17)]


def test_yahtzee_counts_the_dice_that_are_left_lying(host, screen, camera):
    screen.tap("Keep dice")
    camera.place("d6=1")  # a spare one
    camera.roll("d6=3 d6=3 d6=1 d6=5 d6=6", keep=1)
    camera.roll("d6=3 d6=2 d6=2", keep=3)
    camera.roll("d6=3 d6=3", keep=4)
    assert rolls(screen)[-1] == "roll d6=3 d6=3, keeping d6=3 d6=3 d6=3"
    camera.roll("d6=1 d6=2 d6=3 d6=4 d6=5", keep=1)
    assert result(screen) == 15
    assert sum(history.played(host.controller.journal)[0].dice[6]) == 5 + 3 + 2 + 5
    camera.roll("d6=6 d6=6", keep=1)  # the others were put down out of sight
    assert screen.shows("The last roll had 5 dice, and I see 2 now.")


def test_dice_are_kept_by_a_tap_and_a_reroll_keeps_its_formula(screen):
    screen.send(CallRoll("3d10cs>=6", "Bite"))
    photograph(screen, "d10=2 d10=9 d10=3")
    screen.tap("Keep dice")
    screen.tap_die("roll", 9)
    screen.tap_die("roll", 2)
    with pytest.raises(Illegal, match="at least one die"):
        screen.tap_die("roll", 3)
    screen.tap_die("roll", 2)
    assert screen.shows("Throw 2d10")
    photograph(screen, "d10=7 d10=9 d10=8")
    assert rolls(screen)[-1] == "roll d10=7 d10=8, keeping d10=9, for 3d10cs>=6, as Bite"
    screen.tap_die("roll", 7)
    screen.tap("Undo")
    assert not screen.shows("Throw 2d10")


def test_a_called_roll_is_tapped_in_kind_by_kind(screen):
    screen.tap("Percentile", "Tap in")
    assert [name for name in screen.buttons() if name.startswith("d")] == ["d%", "d10"]
    screen.tap_die("keys", 0)
    screen.tap_die("keys", 10)
    assert (screen.title, result(screen)) == ("Free roll", 100)


def test_phones_roll_under_their_own_names_at_the_same_time(host, screen, camera):
    ada, bo = (host.screen(role=Role("player", name)) for name in ("Ada", "Bo"))
    screen.send(RollAs("GM"))
    ada.send(CallRoll("2d6", "Attack"))
    photograph(ada, "d6=4")
    before = bo.scene.stamp
    camera.roll("d6=5?")
    bo.tap("Check", "Roll for me")
    assert not bo.shows("What does this die show?")
    ada.tap_die("keys", 5)
    assert "9" in ada.texts()
    camera.roll("d4=1")
    bo.device.send(CallRoll("1d8"), before)
    made = [(step.event.call.by, step.event.call.name) for step in screen.game.table.steps]
    assert made == [("Bo", ""), ("Ada", "Attack"), ("GM", "")]
    for command in (
        Undo(),
        FixDie(1, 0, 6, 6),
        RemoveRoll(2),
        RollAs("Ada"),
        Play("roll d6=6, by Ada"),
    ):
        with pytest.raises(Illegal):
            bo.send(command)
    with pytest.raises(Outdated):
        ada.device.send(FixDie(1, 0, 6, 6), before)
    ada.send(FixDie(1, 0, 6, 6))
    ada.tap("Undo")
    assert rolls(screen)[1] == "roll d6=4 d6=5, for 2d6, as Attack, by Ada"
    screen.tap("GM")
    assert {"Ada", "Bo", "GM"} <= set(screen.buttons())


def test_a_result_is_shown_while_another_players_roll_waits(host, screen):
    ada = host.screen(role=Role("player", "Ada"))
    ada.send(CallRoll("1d20", "Stealth"))
    screen.tap("Disadvantage")
    screen.send(CallRoll("1d4+100"))
    photograph(screen, "d4=1")
    assert ("101" in screen.texts(), screen.shows("Ada · Throw 2d20")) == (True, True)
    assert ada.shows("Stealth · 2d20kl1")


def test_a_player_keeps_dice_under_the_tables_camera_from_their_own_phone(host, screen, camera):
    (ada := host.screen(role=Role("player", "Ada"))).tap("Keep dice", "Two dice")
    camera.roll("d6=1 d6=2")
    camera.roll("d6=5?", keep=1)
    ada.tap_die("keys", 5)
    assert rolls(screen)[-1] == "roll d6=5, keeping d6=1, for 2d6, by Ada"


def test_dice_that_are_being_tapped_in_do_not_go_to_a_roll_that_a_player_calls(host, screen):
    ada = host.screen(role=Role("player", "Ada"))
    screen.tap("Tap in", "d20")
    screen.tap_die("keys", 3)
    ada.tap("Check")
    screen.tap("Use these")
    assert (rolls(screen), ada.shows("Throw 1d20")) == (["roll d20=3"], True)


def test_everyone_may_roll_at_the_same_moment(host, screen):
    phones = [host.screen(role=Role("player", name)) for name in ("Ada", "Bo")]
    shown = screen.scene.stamp
    for command in (CallRoll("1d20"), RollForMe()):
        for phone in phones:
            phone.device.send(command, shown)
    assert screen.position.players == ("Ada", "Bo")


def test_a_further_throw_or_a_correction_is_not_announced_as_taken_back(screen, camera):
    def heard():
        latest = screen.device.notices.announcement
        return [*map(str, latest.lines), latest.sound]

    screen.send(CallRoll("2d6x"))
    camera.roll("d6=6 d6=1")
    camera.roll("d6=2")
    assert heard() == ["9", "read"]
    camera.roll("d20=20")
    screen.send(FixDie(0, 1, 6, 4))
    assert heard() == ["12", None]
    screen.send(RemoveRoll(0))
    assert heard() == ["Taken back.", None]


def test_home_goes_back_to_this_evenings_rolls_after_another_game(host, screen, monkeypatch):
    screen.send(Play("roll d4=1"))
    host.begin("Game: Free roll\nDice: d6")
    screen.send(ShowSetup("free-roll"))
    assert (rolls(screen), screen.game) == (["roll d4=1"], host.controller.current)
    monkeypatch.setattr("ui.control.screens.free_roll.starting.EVENING", -1)
    screen.send(ShowSetup("free-roll"))
    assert rolls(screen) == []


def test_a_watcher_reads_the_feed_and_changes_nothing(host, screen, camera):
    camera.roll("d6=4")
    watcher = host.screen(role=Role("watcher"))
    watcher.send(ShowRoll(0))
    assert watcher.buttons()[-1] == "Copy as text"
    for command in (CallRoll("1d6"), ShowKeypad(), FixDie(0, 0, 6, 1), Undo()):
        with pytest.raises(Illegal):
            watcher.send(command)


def save(screen, name, formula):
    screen.tap("Other roll")
    screen.type("Dice", formula)
    screen.type("name", name, enter=True)


def test_named_rolls_are_a_players_own_or_everyones_and_are_in_a_backup(host, screen, tmp_path):
    ada, journal = host.screen(role=Role("player", "Ada")), host.controller.journal
    save(screen, "Stealth", "1d20")
    save(ada, "Stealth", "1d20+7")
    assert (ada.shows("1d20+7"), screen.shows("1d20+7")) == (True, False)
    save(ada, "stealth", "1d4")
    assert ada.shows("There is already a roll called 'stealth'.")
    ada.type("Dice", "1d20 + sneak", enter=True)
    assert ada.shows("'sneak' is not understood, at character 8.")
    with pytest.raises(Illegal, match="only their own"):
        ada.send(DeleteNamedRoll("Stealth"))
    screen.tap("Other roll", "Change Stealth")
    screen.type("name", "Hide", enter=True)
    journal.back_up(tmp_path / "backup")
    with backups.opened(tmp_path / "backup") as (backup, _):
        add_backup(restored := Journal(None), backup)
    assert [roll.key for roll in named.named_rolls(restored)] == ["Hide", "Stealth, Ada"]


def test_a_real_photo_is_read(host, screen, photo):
    screen.send(CallRoll("5d6dl"))
    screen.pick_file("Photo", images.jpeg(photo))
    assert screen.shows("Reading the photo")
    host.idle()
    assert (result(screen), screen.position.latest.source) == (19, Source.PHOTO)


def test_a_game_of_one_kind_of_die_goes_on_in_its_own_format(host):
    screen = host.screen(game := host.begin("game: free roll\ndice: D10\nroll 0, 3"))
    summary = {"kind": "d10", "dice": [3, 10], "total": 13, "rolls": 1, "awaiting": "roll"}
    assert record.summary(screen.position).items() >= summary.items()
    host.camera(game).start().throw(4, 9)
    assert game.table.record().endswith("Format: 1\nDice: d10\n\nroll 10 3\nroll 4 9\n")
    with pytest.raises(Illegal, match="This game has no d20"):
        screen.send(CallRoll("1d20"))


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ("Dice: d8", "d6, d10, any"),
        ("roll 7", "from 1 to 6"),
        ("roll", "from 1 to 100"),
        ("Dice: any\nroll 7", "with its kind of die"),
        ("Dice: any\nroll d7=1", "has no d7"),
        ("Dice: any\nroll d100=35", "00, 10, 20"),
        ("Dice: any\nroll d6=1, for 1d8", "needs 1d8"),
        ("Dice: any\nroll d6=1, by A, by B", "at most once"),
        ("Dice: any\nroll d6=1, by A, B", "cannot hold a comma"),
    ],
)
def test_a_bad_record_names_its_line(bad, said):
    with pytest.raises(GameError, match=f"line {2 + bad.count(chr(10))}: .*{said}"):
        record.parse(f"Game: Free roll\n{bad}")
