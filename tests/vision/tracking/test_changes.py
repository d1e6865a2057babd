"""How the dice that come together revise each other's chances of a throw."""

from types import SimpleNamespace

import pytest

from vision.settled import SURELY
from vision.tracking.changes import Chances, _as_one_throw
from vision.tracking.thresholds import Thresholds

NEW = dict.fromkeys(
    ("near that die", "same value", "like that die", "length", "free length", "share of cup"), 0.0
) | {
    "there at the last report": 0.1,
    "that die was touched": 0.0,
    "widest gap": 1.0,
    "seconds unseen": 0.1,
    "companions": 0.25,
    "far tumbles": 0.0,
}


def revised(*thrown, row=NEW):
    arrivals = [(SimpleNamespace(since=0.0), row) for _ in thrown]
    own = [Chances(chance, 1 - chance, 0.0) for chance in thrown]
    return [one.thrown for one in _as_one_throw(arrivals, own, len(thrown), Thresholds())]


def test_a_lone_die_is_no_surer_for_having_been_seen_to_move():
    assert revised(0.55) == pytest.approx([0.55])


def test_a_die_that_rolled_with_a_sure_throw_is_part_of_it():
    assert min(revised(0.99, 0.99, 0.05)) >= 0.9


def test_dice_that_never_got_clear_of_a_hand_are_no_sure_throw():
    assert 0.5 < max(revised(0.99, 0.99, row=NEW | {"widest gap": 0.3})) < SURELY


def test_a_die_that_came_while_the_picture_stalled_is_a_sure_throw_only_if_it_was_seen_to_roll():
    assert 0.5 < revised(0.99, row=NEW | {"seconds unseen": 0.8})[0] < SURELY
    assert revised(0.99, row=NEW | {"seconds unseen": 0.8, "free length": 0.3})[0] > SURELY


def test_a_lone_die_that_only_appears_is_a_sure_throw_only_from_under_a_cup():
    lone = NEW | {"companions": 0.0, "free length": 0.1}
    assert 0.5 < revised(0.99, row=lone)[0] < SURELY
    assert revised(0.99, row=lone | {"share of cup": 0.8})[0] > SURELY


def test_a_die_that_could_be_seen_in_its_place_before_is_no_sure_throw():
    overlooked = NEW | {"there at the last report": 0.9, "free length": 0.7}
    assert revised(0.99, row=overlooked)[0] < SURELY


def test_an_untouched_die_that_tips_over_after_its_report_is_no_sure_throw():
    tipped = NEW | {"near that die": 0.7, "free length": 0.1}
    assert revised(0.99, row=tipped)[0] < SURELY
    assert revised(0.99, row=tipped | {"that die was touched": 1.0})[0] > SURELY


def test_a_die_that_rolled_far_and_came_back_to_its_place_may_be_part_of_a_throw():
    same = {"near that die": 0.9, "same value": 1.0, "like that die": 0.9, "free length": 1.0}
    arrivals = [(SimpleNamespace(since=0.0), row) for row in (NEW, NEW | same)]
    own = [Chances(0.99, 0.01, 0.0)] * 2
    assert _as_one_throw(arrivals, own, 1, Thresholds())[1].thrown > 0.3


def test_a_die_that_lies_as_it_did_before_a_hand_hid_it_is_not_thrown():
    same = {"near that die": 0.9, "same value": 1.0, "like that die": 0.9}
    assert revised(0.7, row=NEW | same | {"that die was touched": 1.0})[0] < 0.2


@pytest.mark.parametrize(("likeness", "sure"), [(0.94, False), (0.5, True)])
def test_the_exact_double_of_a_die_that_a_hand_was_on_may_only_have_been_pushed(likeness, sure):
    pushed = {"same value": 1.0, "like that die": likeness, "that die was touched": 1.0}
    (chance,) = revised(0.96, row=NEW | pushed | {"free length": 0.4})
    assert (chance > 0.8) == sure


@pytest.mark.parametrize(
    ("kept", "sure"), [({"same value": 1.0}, False), ({"near that die": 0.6}, False), ({}, True)]
)
def test_a_lone_die_with_the_face_or_place_of_a_handled_one_is_no_sure_throw(kept, sure):
    lone = NEW | {"companions": 0.0, "free length": 0.9, "that die was touched": 1.0}
    assert (revised(0.99, row=lone | kept)[0] > SURELY) == sure


@pytest.mark.parametrize(("length", "sure"), [(0.02, False), (0.15, True)])
def test_dice_that_come_into_focus_where_they_lie_are_no_sure_throw(length, sure):
    changing = NEW | {"far tumbles": 0.3, "length": length}
    assert (max(revised(0.99, 0.99, row=changing)) > SURELY) == sure
