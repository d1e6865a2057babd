"""Games in which only throws matter."""

from companion.core import record
from companion.core.game import Roll
from companion.following.throws import ThrowFollower
from companion.intrusion.rules import Throw
from companion.storage.journal import Journal
from companion.storage.table import Table
from tests.companion.tabletop import Tabletop

SYSTEM = """Kernel CPU: 9
Kernel Memory: 2
Firewall #1 Encryption: 9
Firewall #1 Authentication: 1"""


def make_roll(position, dice, source):
    return (Roll if len(dice) == position.dice_wanted else Throw)(dice, source)


def run(pool=4, owned=None):
    start = record.parse(f"Game: Intrusion\nHackers: Acid {pool}\n{SYSTEM}").start
    table = Table.begin(Journal(None), start)

    def counts():
        left = table.position.dice_wanted
        return [min(owned or left, left), left] if left else []

    return Tabletop(ThrowFollower(table, counts, make_roll)).look(first=True)


def to_check(top):
    return sorted(die.value for die in top.state.to_check)


def test_a_sure_throw_is_entered_whatever_else_lies_there():
    top = run().place(7, at=(0, 9)).throw(10, 1, 3, 3)
    assert (top.events, top.state.pool) == (["roll 1 3 3 10"], {2, 3, 4, 5})


def test_few_dice_are_thrown_several_times():
    top = run(5, owned=2).throw(1, 2).gather().throw(3, 4).take(3).throw(5)
    assert top.events == ["throw 1 2", "throw 3 4", "roll 5"]


def test_several_throws_make_a_roll_when_the_number_owned_is_unknown():
    top = run(7).throw(1, 2, 3).gather().throw(4, 5, 6)
    assert (top.events, str(top.state.note)) == ([], "I see 6 dice, expected 7.")
    assert top.gather().throw(7).events == ["roll 1 2 3 4 5 6 7"]


def test_a_dropped_die_that_was_picked_up_does_not_fill_a_short_throw():
    top = run().throw(9).gather().throw(1, 2, 3)
    assert (top.events, to_check(top)) == ([], [1, 2, 3])


def test_a_late_die_joins_the_throw():
    assert run().throw(1, 2, 3).throw(9).events == ["roll 1 2 3 9"]


def test_a_whole_throw_replaces_a_short_one_and_says_so():
    top = run().throw(1, 2, 3).gather().throw(5, 6, 7, 8)
    assert top.events == ["roll 5 6 7 8"]
    assert "not entered" in str(top.state.note)


def test_a_doubtful_die_is_checked_or_thrown_again():
    top = run()
    top.add(6, change="thrown", sure=False)
    assert (top.throw(1, 2, 3).events, to_check(top)) == ([], [1, 2, 3, 6])
    top.follower.finish()
    assert top.state.blocked
    assert top.take(6).throw(9).events == ["roll 1 2 3 9"]


def test_something_that_may_be_a_die_needs_a_check():
    top = run()
    top.add(1, 2, 3, 4, change="thrown")
    assert (top.look(complete=False).look().events, to_check(top)) == ([], [1, 2, 3, 4])
    assert not top.tap("roll 1 2 3 4", "pass").state.to_check


def test_sorting_is_never_a_throw():
    top = run().throw(1, 3, 3, 8).tap("pass")
    top.alter(1, change="moved").alter(2, change="turned", value=4).look()
    top.gather().place(3, 3, 1, 8)
    assert (top.events, to_check(top)) == (["roll 1 3 3 8", "pass"], [])


def test_a_restart_offers_only_dice_that_were_not_entered():
    top = run().throw(1, 3, 3, 8).tap("pass").restart()
    assert (len(top.events), to_check(top)) == (2, [])
    top.remove(*top.dice)
    top.add(2, 5, 7, 9, change=None)
    assert (len(top.restart().events), to_check(top)) == (2, [2, 5, 7, 9])
    top.follower.dismiss()
    assert to_check(top.look()) == []


def test_a_throw_before_it_is_due_is_mentioned_and_then_offered():
    top = run().throw(1, 3, 3, 8).gather().throw(2, 5, 7, 9)
    assert (to_check(top), "No roll is due" in str(top.state.note)) == ([], True)
    assert (len(top.tap("pass").look().events), to_check(top)) == (2, [2, 5, 7, 9])
    assert top.gather().throw(4, 4, 4, 4).events[2:] == ["roll 4 4 4 4"]


def test_an_undone_roll_is_not_entered_again():
    top = run().throw(1, 3, 3, 8).undo().look()
    assert (top.events, to_check(top)) == ([], [])


def test_dice_outside_the_area_are_mentioned():
    top = run().throw(1, 2, 3, 4, in_area=False)
    assert (top.events, "outside" in str(top.state.note)) == ([], True)


def test_a_last_die_that_tumbled_under_the_hand_is_offered_though_its_face_was_just_rolled():
    top = run(3, owned=2).throw(1, 6).take(1)
    assert to_check(top.place(1)) == []
    assert to_check(top.take(1).place(6)) == [6]
