"""Following In Security beside taps, undo, repairs and computers' seats."""

import pytest

from companion.core.game import Roll, Source
from tests.companion.tabletop import game, rolled


def test_a_dismissed_throw_is_forgotten():
    top = game("none").throw(1, 4)
    top.follower.dismiss()
    assert not top.state.to_check
    assert top.gather().throw(2, 2, 6).events == ["hack", "roll 2 2 6"]


@pytest.mark.parametrize("move", ["stash identical", "job 4", "password 4", "party Cy"])
def test_a_tapped_move_is_not_entered_again_when_its_dice_are_taken(move):
    top = game("1 1 2 4 4 6").tap(move)
    assert "Set the pool to" in str(top.state.note)
    for die in {"stash": [1], "job": [2, 4], "password": [4], "party": [6]}[move.split()[0]]:
        top.take(die)
    assert (top.events, top.choices, top.state.note) == ([move], [], None)


@pytest.mark.parametrize("move", ["encrypt", "encrypt 2>6"])
def test_a_tapped_encryption_is_the_one_that_turns_a_die(move):
    top = game("1 2 5").tap(move).take(5).turn(2, 6)
    assert (top.events, top.state.note) == (["encrypt 2>6"], None)
    assert top.take(1).events[1:] == ["stash identical"]


def test_a_tapped_hack_gets_its_roll():
    assert game("3").tap("hack").gather().throw(1, 2, 3, 4).events == ["hack", "roll 1 2 3 4"]


def test_dice_that_lay_there_when_the_camera_started_are_offered_for_a_tapped_hack():
    top = game("3")
    top.remove(1)
    top.add(1, 2, 4, 4)
    assert len(top.restart().tap("hack").state.to_check) == 4
    assert top.tap("roll 1 2 4 4").take(1).events[2:] == ["stash identical"]


def test_a_pool_that_differs_is_pointed_out_and_repaired():
    top = game("2 5 5").turn(5, 6)
    assert str(top.state.note) == "The table has 2 5 6, the game 2 5 5."
    assert top.take(6).state.blocked
    top.follower.repair()
    assert (top.events, top.choices) == (["repair 2 5 6"], ["party Bo", "party Cy"])


def test_a_pool_that_is_put_right_needs_no_repair():
    top = game("2 5 5").turn(5, 6).turn(6, 5)
    assert (top.events, top.state.note, top.state.repair) == ([], None, None)


def test_a_repair_straight_after_a_roll_corrects_the_roll():
    top = rolled(1, 4, 4).turn(4, 6)
    top.follower.repair()
    assert (top.events, top.state.note) == (["hack", "roll 1 4 6"], None)
    assert top.table.steps[1].event.source is Source.CORRECTED


def test_setting_the_pool_after_a_computers_turn_is_no_move():
    top = game("1 1 3", "Computers: Bo easy").take(1)
    top.tap("hack", Roll((1, 2, 4, 5, 5), Source.VIRTUAL), "documents 4")
    assert str(top.state.note) == "Set the pool to 1 2 5 5."
    top.take(1).turn(3, 2).place(5, 5, 3).turn(3, 1)
    assert (len(top.events), top.choices, top.state.note) == (4, [], None)
    assert top.take(1).events[4:] == ["stash identical"]


def test_a_player_may_hack_without_setting_the_pool():
    top = game("1", "Computers: Ada easy")
    top.tap("hack", Roll((2, 2, 5, 6), Source.VIRTUAL), "job 6")
    assert top.gather().throw(1, 2, 3, 4, 5).events[3:] == ["hack", "roll 1 2 3 4 5"]


def test_no_move_is_inferred_for_a_computer_but_its_real_roll_is():
    top = game("1 3", "Computers: Ada easy").take(1)
    assert top.events == []
    assert top.tap("hack").gather().throw(1, 2, 3, 4, 5).events == ["hack", "roll 1 2 3 4 5"]


def test_a_late_answer_catches_up_several_turns():
    top = game("1 3 4").take(3).take(1).gather().throw(2, 4, 5, 6).take(2, 5).take(4)
    assert (top.events, top.choices) == ([], ["documents 3", "password 3"])
    assert top.state.blocked
    top.tap("password 3")
    assert top.events[1:] == ["stash identical", "hack", "roll 2 4 5 6", "job 5"]
    assert (top.choices, top.state.blocked) == (["documents 4", "password 4"], False)


def test_a_score_die_is_left_out_of_a_pool_that_is_set():
    top = game("1 3")
    top.remove(1, 2)
    top.add(1, at=(0, 12), change=None)
    assert top.restart().place(1, 3).state.note is None


def test_what_a_person_undid_is_not_entered_again():
    top = game("1 3 4").take(1).undo()
    assert top.events == []
    assert (top.look().events, str(top.state.repair)) == ([], "repair 3 4")
    assert (top.place(1).events, top.state.note) == ([], None)
    assert top.take(1).events == ["stash different"]


def test_an_undone_answer_is_asked_again_and_the_rest_caught_up():
    top = game("1 3").take(3).gather().throw(1, 2, 3, 4).tap("documents 3").undo(3)
    assert (top.events, top.choices) == ([], ["documents 3", "password 3"])
    assert top.tap("password 3").events == ["password 3", "hack", "roll 1 2 3 4"]


def test_an_undone_roll_may_be_corrected():
    top = rolled(1, 3, 4).undo().tap("roll 1 3 6")
    assert top.state.note is None
    assert top.take(4).choices == ["party Bo", "party Cy"]


def test_with_moves_off_only_rolls_that_are_due_are_entered():
    top = game("1 3")
    top.follower.moves = False
    assert top.take(1).gather().throw(1, 2, 3, 4, 5).events == []
    assert len(top.tap("hack").state.to_check) == 5
    assert top.gather().throw(1, 2, 2, 4, 5).events == ["hack", "roll 1 2 2 4 5"]
    top.follower.moves = True
    assert top.take(1).events[2:] == ["stash different"]


def test_a_throw_is_entered_once_the_unseen_encryptions_before_it_are_tapped():
    top = game("2 5 6").gather().throw(3, 5, 6, 6).tap("encrypt 6>5", "encrypt 2>4")
    assert (top.events[2:], top.state.note) == (["hack", "roll 3 5 6 6"], None)
