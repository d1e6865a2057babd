"""How the tracker's chances and the game's expectations together settle what was thrown."""

from dataclasses import replace

import pytest

from companion.in_security.following import Costs
from tests.companion.tabletop import Tabletop, game, rolled
from tests.companion.test_following_throws import run, to_check


@pytest.fixture(params=["In Security", "Intrusion"])
def top(request):
    """A table at which a roll of four dice is due."""
    return game("3").tap("hack").gather() if request.param == "In Security" else run()


def rolls(top):
    return [event for event in top.events if event.startswith("roll")]


def test_a_die_that_may_have_been_thrown_completes_the_roll(top):
    top.add(4, thrown=0.3)
    assert rolls(top.throw(1, 2, 6)) == ["roll 1 2 4 6"]


def test_a_die_that_may_have_been_thrown_is_left_out_of_a_roll_that_is_whole(top):
    top.add(4, change="thrown", thrown=0.6)
    assert rolls(top.throw(1, 2, 5, 6)) == ["roll 1 2 5 6"]


def test_two_dice_that_are_as_likely_to_complete_it_are_both_offered(top):
    top.add(3, 4, thrown=0.4)
    assert (rolls(top.throw(1, 2, 6)), to_check(top)) == ([], [1, 2, 3, 4, 6])


def test_dice_that_were_hardly_seen_thrown_are_offered(top):
    assert (rolls(top.place(1, 2, 4, 6, thrown=0.3)), to_check(top)) == ([], [1, 2, 4, 6])


def test_a_throw_of_the_expected_size_needs_no_certainty(top):
    assert rolls(top.throw(1, 2, 4, 6, thrown=0.7)) == ["roll 1 2 4 6"]


def test_a_die_that_the_throw_knocked_does_not_make_up_for_a_missing_one(top):
    (score,) = top.add(1, at=(0, 9))
    top.look().alter(score, change="moved", thrown=0.01)
    assert rolls(top.throw(2, 4, 6)) == []
    assert rolls(top.throw(5)) == ["roll 2 4 5 6"]


def test_sorted_dice_that_look_a_little_like_a_throw_do_not_replace_one_that_awaits_its_check():
    top = run().throw(1, 2, 3, 4, sure=False)
    assert to_check(top.place(5, 6, 7, 8, thrown=0.4)) == [1, 2, 3, 4]


@pytest.mark.parametrize("complete", [True, False])
def test_what_is_left_of_a_throw_that_went_unseen_is_asked_about(complete):
    top = game("1 3 3 6").gather()
    top.add(4, 5, 5, 6, at=(0, 9))
    assert "I see 4 dice, expected 6" in str(top.look(complete=complete).state.note)
    assert top.take(5).state.blocked


def test_a_throw_that_may_lack_a_die_suggests_no_unseen_pick():
    top = game("4 6").gather()
    top.add(1, 2, 2, 4, change="thrown")
    assert top.look(complete=False).take(1).events == ["hack"]


def test_an_opening_die_in_doubt_is_offered():
    top = Tabletop.of("Players: Ada, Bo").throw(4, thrown=0.55)
    assert (top.events, to_check(top)) == ([], [4])


def test_a_turned_die_that_may_have_been_thrown_is_still_encryption():
    top = game("2 3 5").take(5)
    top.remove(top.find(2))
    assert (top.throw(6, thrown=0.6).events, top.state.note) == (["encrypt 2>6"], None)


def test_a_drifting_picture_does_not_use_up_the_time_for_taking_back():
    top = game("1 3 4").take(1)
    for _ in range(30):
        top.drift(0.5)
    assert (top.events, top.state.inferred) == (["stash different"], 1)
    assert top.place(1, at=(15, 0)).events == []


def test_other_costs_can_be_tried():
    top = Tabletop.of("Players: Ada, Bo")
    top.follower.moves = False
    top.look().follower.costs = replace(Costs(), right_size=3.0)
    top.follower.moves = True
    assert top.throw(4, thrown=0.55).events == ["roll 4"]


def test_a_die_that_seems_thrown_with_the_rest_tells_a_hack_from_a_last_pick():
    top = game("1").gather()
    top.add(3, change="thrown", thrown=0.85)
    assert top.throw(3, 3, 4).events == ["hack", "roll 3 3 3 4"]


def test_one_die_that_seems_thrown_among_a_whole_pool_is_no_hack():
    top = rolled(1, 3, 4, 4, 5, 5).take(1).throw(2).tap("stash different").take(4)
    assert (top.events[2:], top.state.to_check) == (["stash different"], ())


def test_a_doubtful_thing_where_a_picked_die_lay_does_not_take_the_pick_back_in_silence():
    top = game("1 3 4 6").take(1).place(1, sure=False).take(6)
    assert "stash different" in top.events + top.choices


@pytest.mark.parametrize(("chance", "offered"), [(0.85, [2, 6, 6]), (1.0, [])])
def test_a_late_die_puts_a_roll_in_question_if_one_of_its_dice_was_in_doubt(chance, offered):
    top = game("none")
    top.add(3, change="thrown", thrown=chance)
    assert to_check(top.throw(2, 6).throw(6)) == offered


def test_four_dice_from_a_cup_are_a_hack_although_none_is_certain_to_have_been_thrown():
    top = game("5").gather()
    assert top.throw(2, 3, 4, 5, thrown=0.85).events == ["hack", "roll 2 3 4 5"]
