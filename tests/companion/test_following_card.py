"""In Security with the action card."""

import pytest

from tests.companion.tabletop import game, rolled


def test_a_2_and_another_die_that_go_with_the_reserve_are_no_job():
    top = game("2 3 5 5 6", card=True).place(1, zone="card", in_area=False, at=(0, 20))
    top.remove(max(top.dice))
    assert top.take(2, 5).gather().throw(1, 2, 3, 4, 5, 6).events == ["hack", "roll 1 2 3 4 5 6"]


def test_a_restart_does_not_take_a_score_die_for_a_pool_of_one():
    top = game("1", card=True).place(1, at=(0, 12))
    top.dice = dict(reversed(top.dice.items()))
    assert top.restart().state.pool == {max(top.dice)}


def test_a_lone_die_is_told_from_a_score_die_by_which_is_picked():
    top = game("1", card=True).gather()
    top.add(1, at=(0, 12), change=None)
    top.add(1, change=None)
    top.restart().remove(max(top.dice))
    top.place(1, zone="stash", in_area=False, at=(0, 20))
    assert top.events == ["stash identical"]


@pytest.mark.parametrize(
    ("die", "zone", "move"),
    [
        (1, "stash", "stash different"),
        (3, "documents", "documents 3"),
        (3, "password", "password 3"),
        (5, "deal", "deal"),
        (5, "encrypt", "encrypt"),
        (6, "party 3", "party Cy"),
    ],
)
def test_a_die_on_a_box_of_the_card_is_that_action(die, zone, move):
    assert game("1 3 5 6", "Access: 2 1 1", card=True).box(die, zone).events == [move]
    top = game("1 3 5 6", "Access: 2 1 1", card=True).take(die)
    assert top.place(die, zone=zone, in_area=False, at=(0, 20)).events == [move]


@pytest.mark.parametrize("zone", ["card", "job", "stash"])
def test_the_die_that_a_job_removes_may_go_anywhere_on_the_card(zone):
    assert game("2 4 6", card=True).box(2, "job").box(4, zone).events == ["job 4"]


def test_encryption_on_the_card_is_amended_by_a_turn():
    top = game("2 3 5", card=True).box(5, "encrypt").turn(2, 6)
    assert (top.events, top.state.note, top.table.undone) == (["encrypt 2>6"], None, [])


@pytest.mark.parametrize(("die", "zone"), [(1, "documents"), (6, "party 1"), (6, "party 5")])
def test_a_die_on_a_box_that_it_does_not_fit_is_pointed_out(die, zone):
    top = game("1 3 6", card=True).box(die, zone)
    assert (top.events, str(top.state.note)) == ([], f"That box is not for a {die}.")
    top.alter(max(top.dice), zone="stash" if die == 1 else "party 2", change="moved").look()
    assert top.events == ["stash different" if die == 1 else "party Bo"]


def test_a_5_may_reach_its_box_as_the_other_die_is_turned():
    top = game("2 3 5 6", card=True).take(5).alter(1, value=4, change="turned")
    top.place(5, zone="encrypt", in_area=False, at=(0, 20))
    assert top.box(6, "party 1").events == ["encrypt 2>4", "party Ada"]


def test_a_die_moved_to_its_other_box_changes_the_move():
    top = game("1 3 6", card=True).box(3, "documents")
    assert top.alter(max(top.dice), zone="password", change="moved").look().events == ["password 3"]
    assert top.alter(max(top.dice), zone="card", change="moved").look().events == ["password 3"]


def test_the_reserve_may_lie_anywhere_on_the_card():
    top = game("1 3 6", card=True).box(1, "stash")
    for zone in ("card", "documents", "party 2"):
        top.place(4, zone=zone, in_area=False, at=(0, 20))
    assert (top.events, top.choices, top.state.note) == (["stash different"], [], None)


def test_a_die_on_a_box_that_was_not_in_the_pool_is_pointed_out():
    top = game("1 3", card=True).place(6, at=(0, 9)).box(6, "party 2")
    assert (top.events, "did not come from the pool" in str(top.state.note)) == ([], True)


def test_with_the_card_a_short_throw_is_no_pick_of_a_die_that_was_on_no_box():
    assert game("1", card=True).gather().throw(1, 3, 6).events in ([], ["hack"])


def test_a_die_that_came_with_a_throw_but_was_not_seen_thrown_is_not_left_out_in_silence():
    top = game("1").gather()
    top.add(4, change=None, thrown=0.3)
    assert (top.throw(1, 3, 6).events, "hack" in top.choices) == ([], True)
    assert top.tap("hack").events == ["hack", "roll 1 3 4 6"]
    top = game("1", card=True).gather()
    top.add(4, change=None, thrown=0.3)
    assert top.throw(1, 3, 6).events == ["hack", "roll 1 3 4 6"]


def test_a_die_thrown_onto_the_card_belongs_to_the_throw():
    top = game("none", card=True)
    (die,) = top.add(3, change="thrown", zone="documents", in_area=False, at=(0, 20))
    assert top.throw(1, 6).look().events == ["hack", "roll 1 3 6"]
    assert top.alter(die, zone="password", change="moved").look().events[2:] == ["password 3"]


def test_two_picks_seen_at_once_are_told_by_their_boxes():
    top = game("1 2 4 6", card=True)
    top.remove(top.find(1))
    top.add(1, zone="stash", in_area=False, at=(0, 20))
    top.box(2, "job").box(4, "card")
    assert top.events == ["stash different", "job 4"]


def test_a_die_that_comes_onto_a_box_while_the_pool_seems_whole_is_pointed_out():
    top = game("3 4", card=True).place(3, zone="password", in_area=False, at=(0, 20))
    assert str(top.state.note) == "The 3 on the card did not come from the pool."


def test_a_pick_counts_when_it_takes_the_place_of_an_equal_die_on_its_box():
    top = game("4 4 6", card=True).box(4, "password")
    on_box = next(id for id, die in top.dice.items() if die.zone)
    top.alter(top.find(4), change="moved", zone="card", in_area=False, place=(3, 22))
    assert top.alter(on_box, change="moved").look().events == ["password 4", "password 4"]


def test_a_die_that_a_person_added_to_the_roll_is_followed_once_it_is_handled():
    top = game("none", card=True).place(6, at=(0, 3)).throw(2, 5)
    top.tap(*["hack", "roll 2 5 6"][len(top.events) :])
    assert top.box(5, "encrypt").turn(6, 2).events[2:] == ["encrypt 6>2"]


def test_a_picked_die_that_is_seen_twice_on_its_box_is_one_pick():
    top = game("1 1 5", card=True)
    top.add(5, zone="deal", in_area=False, at=(0, 21))
    assert top.box(5, "deal").events == ["deal none"]


def test_a_doubtful_thing_that_is_noticed_late_does_not_stand_in_for_a_picked_die():
    top = game("2 4 4 6", card=True)
    top.add(1, at=(0, 1.5), change=None, sure=False, likeliest=(1, 4, 2))
    assert top.box(4, "documents").events == ["documents 4"]


@pytest.mark.parametrize(("arm", "events"), [(None, []), (1.0, ["stash different"])])
def test_a_die_that_is_lost_from_sight_with_no_hand_on_it_is_no_pick(arm, events):
    assert game("1 3 5 6", card=True).take(1, arm=arm).events == events


def test_a_die_that_still_lies_on_its_box_has_not_been_put_back():
    top = game("1 3 5 6", card=True).box(1, "stash").place(1)
    assert (top.events, top.choices) == (["stash different"], [])


def test_the_last_dice_are_not_picked_by_being_lined_up_beside_the_score_dice():
    top = game("2 3", card=True).place(1, 6, at=(0, 12))
    top.alter(1, change="moved", place=(0, 10)).alter(2, change="moved", place=(1.1, 10)).look()
    top.follower.finish()
    assert (top.events, top.choices, top.state.pool) == ([], [], {1, 2})


def test_a_doubtful_thing_that_turns_up_on_a_box_is_no_pick():
    top = game("1 2 6 6", card=True)
    top.add(6, change=None, sure=False, zone="stash", in_area=False, at=(0, 20))
    assert top.gather().throw(1, 2, 4, 5, 6, 6).events == ["hack", "roll 1 2 4 5 6 6"]


def test_a_die_beside_its_box_is_not_surely_what_the_next_2_removes():
    top = game("2 4", card=True).box(4, "card").box(2, "job")
    assert (top.events, "password 4" in top.choices) == ([], True)


def test_a_die_that_is_drawn_from_its_box_for_a_hack_does_not_take_its_pick_back_in_silence():
    top = rolled(1, 1, 1, 2, 3, 6, card=True).box(1, "stash")
    top.alter(max(top.dice), change="moved", zone=None, in_area=True, place=(-1.5, 0)).look()
    top.take(1, 2, arm=3.0).gather(arm=3.0).throw(2, 2, 3, 4, 5, 6)
    assert top.events[2:] == []
    assert top.state.blocked
    assert "stash different" in top.choices


def test_a_picked_die_that_bounces_on_its_box_is_not_the_first_of_a_throw():
    top = game("6", card=True)
    top.remove(1)
    top.throw(6, thrown=0.7, zone="party 2", in_area=False, at=(0, 20))
    assert (top.events, top.state.note) == (["party Bo"], None)
    assert top.throw(2, 3, 4).events == ["party Bo", "hack", "roll 2 3 4"]


def test_a_throw_that_seems_set_down_is_offered_though_one_die_kept_its_face_from_the_card():
    top = game("none", card=True).place(3, zone="card", in_area=False, at=(0, 20))
    top.alter(1, change="moved", zone=None, in_area=True, place=(0, 0)).place(5, 6)
    assert (top.box(6, "party 2").state.blocked, top.choices) == (True, ["hack"])


def test_a_doubtful_thing_in_the_place_of_a_die_that_is_on_its_box_does_not_hide_the_pick():
    top = game("1 4 6", card=True)
    top.remove(2)
    top.add(6, at=(1.5, 0), change=None, sure=False, likeliest=(6, 4, 2))
    top.place(4, zone="documents", in_area=False, at=(0, 20))
    assert top.events == ["documents 4"]


def test_a_picked_die_counts_on_its_box_although_it_is_only_noticed_there_later():
    top = game("2 3 5", card=True).take(5, arm=1.0)
    assert top.place(5, change=None, zone="encrypt", in_area=False, at=(0, 20)).events == [
        "encrypt"
    ]


def test_the_last_die_that_is_laid_ready_does_not_take_its_pick_back_in_silence():
    top = game("2 2 3 6", card=True).box(3, "password").place(6, 3, at=(0, 3))
    top.alter(5, change="moved", zone=None, in_area=True, place=(3, 1.2)).look()
    top.remove(*top.dice)
    top.look().throw(1, 1, 2, 2, 5, 6)
    assert "password 3" in top.events + top.choices


def test_a_pick_that_is_made_before_its_roll_is_reported_is_not_lost_when_the_roll_is_checked():
    top = game("6", card=True).gather()
    five, four, *_ = top.add(5, 4, 6, 1, change="thrown")
    top.throw(5, thrown=0.94, zone="encrypt", in_area=False, at=(0, 20)).remove(five)
    top.alter(four, value=6, change="turned").look()
    top.tap(*["hack", "roll 1 4 5 6"][len(top.events) :]).box(1, "stash")
    assert "encrypt 4>6" in top.events + top.choices


def test_a_die_on_the_edge_of_a_box_is_put_on_it_once_it_is_seen_there():
    top = game("1 3 6", card=True).box(3, "card")
    top.alter(max(top.dice), zone="password")
    top.place(1, at=(0, 12))
    assert top.events == ["password 3"]


def test_a_pick_that_is_first_seen_with_the_next_throw_is_not_one_of_its_dice():
    top = game("2 5 6", card=True)
    top.remove(*top.dice)
    top.add(6, change="placed", thrown=0.35, zone="party 3", at=(0, 20))
    assert "roll 1 2 2 6 6 6" not in top.throw(1, 2, 2, 6, 6).events
    assert "party Cy" in top.events + top.choices


def test_a_doubtful_thing_with_the_face_of_a_die_that_went_to_its_box_does_not_hide_the_pick():
    top = game("1 4 6", card=True)
    top.alter(2, change="moved", zone="documents", in_area=False, place=(0, 20))
    top.add(4, at=(1.5, 2), change="placed", sure=False, likeliest=(4, 6, 2))
    top.look()
    assert "documents 4" in top.events + top.choices


def test_a_die_that_comes_to_a_box_with_a_short_throw_may_have_been_picked_from_that_throw():
    top = game("1 1 4 5 6 6", card=True).gather()
    top.add(1, change="placed", thrown=0.1, zone="stash", in_area=False, at=(0, 20))
    top.add(1, 3, 5, 6, 6, change="thrown")
    top.look(complete=False)
    assert "stash different" not in top.events
    assert "hack" in top.events + top.choices
