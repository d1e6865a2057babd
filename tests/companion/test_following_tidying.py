"""Dice that are lined up, slid about or laid ready are no move, and take none back."""

import pytest

from tests.companion.tabletop import game, rolled


def slide(top, id, place, **fields):
    return top.alter(id, change="moved", place=place, **fields)


def test_a_pool_that_is_moved_in_two_goes_is_followed_in_its_new_place():
    top = game("3 3 4", card=True)
    slide(slide(top, 1, (0, 9)), 2, (1.1, 9)).look()
    slide(top, 3, (2.2, 9)).look()
    assert (top.state.pool, top.state.note) == ({1, 2, 3}, None)
    assert top.box(4, "documents").events == ["documents 4"]


def test_the_end_of_a_video_makes_no_picks_of_a_large_pool_that_has_left_die_by_die():
    top = game("2 3 4 5", card=True).take(2, arm=0.5).take(3, arm=0.5).take(4, arm=0.5)
    top.take(5, arm=0.5).follower.finish()
    assert top.events == []


def test_a_die_that_is_lost_in_a_doubtful_row_is_not_picked_in_silence():
    top = game("1 2 4", card=True)
    top.remove(2)
    slide(top, 1, (0, 1), sure=False, likeliest=(1, 2, 3))
    slide(top, 3, (1, 1)).look(arm=1.0).box(4, "password")
    assert (top.events, top.state.blocked) == ([], True)
    top.tap("password 4").place(2, zone="job", in_area=False, at=(0, 20)).box(1, "card")
    assert top.events == ["password 4", "job 1"]


def test_a_score_die_that_is_slid_near_the_place_of_a_picked_die_does_not_put_it_back():
    top = game("1 3 6").place(1, at=(0, 9)).take(1)
    slide(top, 4, (0, 1.5)).look()
    assert (top.events, top.choices) == (["stash different"], [])


def test_a_die_that_is_laid_ready_where_the_picked_one_lay_is_not_that_die_turned():
    top = game("1 2 5").take(1).place(4, at=(0, 3)).place(4, at=(2, 3)).place(5, at=(0, 0))
    assert (top.events, top.state.note) == (["stash different"], None)


def test_a_pool_die_that_is_thrown_onto_its_old_face_belongs_to_the_roll():
    top = game("1 3 4")
    top.remove(2, 3)
    slide(top, 1, (0, 5)).throw(2, 2, 5, 6, 6, at=(2, 5))
    assert (top.events, top.state.blocked) == ([], True)
    assert top.tap("hack").events == ["hack", "roll 1 2 2 5 6 6"]


def test_a_pool_that_seems_thrown_onto_all_its_old_faces_was_only_lined_up():
    top = rolled(3, 4, 5, 5, 5, 6)
    first, *others = top.dice
    top.remove(*others)
    slide(top, first, (0, 5)).throw(4, 5, 5, 5, 6, at=(1.2, 5), thrown=0.72)
    assert (top.events[2:], top.choices, top.state.blocked) == ([], [], False)


def test_a_die_that_is_lost_against_a_doubtful_one_while_another_is_picked_is_not_a_second_pick():
    top = game("1 1 2 3", card=True)
    slide(top, 2, (2, 0))
    slide(top, 3, (3, 0), sure=False, likeliest=(2, 1, 3)).look().remove(2)
    assert top.box(1, "stash").events == ["stash different"]


def test_a_doubtful_die_that_seems_to_stay_may_be_the_one_that_is_put_on_a_box():
    top = game("1 5", card=True)
    slide(top, 1, (0.5, 0), sure=False, likeliest=(1, 2, 3)).look()
    top.place(1, zone="stash", in_area=False, at=(0, 20)).remove(1)
    assert (top.box(5, "encrypt").events, top.choices) == ([], ["stash identical", "encrypt"])


def test_a_doubtful_die_that_may_have_just_come_into_the_row_is_the_one_that_seemed_picked():
    top = game("1 2 2", card=True).take(1, arm=1.0)
    top.add(1, change=None, thrown=0.29, sure=False, likeliest=(1, 2, 3), at=(0, 6))
    slide(slide(top, 2, (1.1, 6)), 3, (2.2, 6)).look()
    assert top.events == []


def test_score_dice_that_lie_together_elsewhere_do_not_make_a_pool_whole_again():
    top = game("1 1 4 5").place(1, 1, at=(20, 9))
    top.remove(2, 3)  # a 1 is picked, and the 4 is pushed out of sight for a moment
    top.look().alter(1, value=4, change="turned").look()
    assert str(top.state.note) == "The table has 4 5, the game 1 1 4 5."


def test_a_job_is_taken_back_when_the_rest_of_the_pool_is_lined_up_with_its_dice():
    top = game("2 3 6")
    slide(top, 1, (2.2, 9)).remove(2)  # the 3 is still in the hand
    assert top.look().events == ["job 3"]
    slide(top, 3, (0, 9)).add(3, at=(1, 9))
    assert (top.look().events, top.choices, len(top.state.pool)) == ([], [], 3)


def test_a_doubtful_die_that_seems_turned_to_the_face_of_a_taken_5_may_have_been_that_5():
    top = game("3 5 5")
    slide(top, 1, (0, 0.6), sure=False, likeliest=(3, 2, 1)).take(5)
    top.alter(1, value=5, change="turned", sure=True).look()
    assert top.events == []
    assert {"password 3", "encrypt 3>5"} <= set(top.choices)


def test_a_die_that_is_set_down_beside_a_score_die_does_not_bring_back_both_dice_of_a_job():
    top = game("2 2", card=True).place(2, at=(20, 9))
    top.alter(2, change="moved", zone="card", in_area=False, place=(0, 25)).box(2, "job")
    assert top.events == ["job 2"]
    top.place(2, at=(21.5, 9))
    assert "job 2" in top.events + top.choices


def test_a_job_is_taken_back_when_more_dice_than_a_pick_takes_are_lined_up_with_its_dice():
    top = game("2 2 2 3 4")
    slide(slide(top, 1, (0, 9)), 2, (1.1, 9)).look()
    assert top.events == ["job 2"]
    slide(slide(slide(top, 3, (2.2, 9)), 4, (3.3, 9)), 5, (4.4, 9)).look()
    assert (top.events, len(top.state.pool)) == ([], 5)


@pytest.mark.parametrize("complete", [True, False])
def test_a_die_that_is_missing_from_a_new_row_is_no_sure_pick_if_something_may_be_a_die(complete):
    top = rolled(1, 3, 4, 6)
    for at, value in enumerate((3, 4, 6)):
        slide(top, top.find(value), (1.1 * at, 9))
    top.take(1, complete=complete)
    assert (top.events[2:] if complete else top.choices) == ["stash different"]


def test_a_job_is_taken_back_when_the_row_is_finished_around_the_die_that_seemed_set_aside():
    top = game("2 2 4 5 5 6").take(2)
    slide(slide(top, 2, (0, 9)), 3, (2.6, 9)).add(2, at=(1.3, 9))
    assert top.take(5).events == ["job 5"]
    slide(slide(top, 5, (3.9, 9)), 6, (6.5, 9)).add(5, at=(5.2, 9))
    assert (top.look().events, top.choices, len(top.state.pool)) == ([], [], 6)
