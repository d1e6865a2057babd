"""What each handling of the dice means in In Security."""

import pytest

from companion.core.game import Source
from tests.companion.tabletop import Tabletop, game


def test_a_throw_of_a_hacks_size_is_the_hack_and_its_roll():
    top = game("2 5").gather().throw(6, 1, 3, 3, 4)
    assert top.events == ["hack", "roll 1 3 3 4 6"]
    assert (top.state.inferred, top.state.pool) == (2, set(top.dice))
    assert top.table.steps[1].event.source is Source.CAMERA


def test_the_opening_die_is_thrown_among_score_dice():
    top = Tabletop.of("Players: Ada, Bo, Cy").place(1, 1, 1, at=(0, 9)).place(1, at=(0, 12))
    assert top.throw(4).events == ["roll 4"]


def test_an_opening_die_that_may_have_been_thrown_is_offered_in_place_of_one_that_lay_there():
    top = Tabletop.of("Players: Ada, Bo").place(4, change=None).restart()
    assert [die.value for die in top.state.to_check] == [4]
    assert [die.value for die in top.place(3, at=(0, 9), thrown=0.3).state.to_check] == [3]
    assert [die.value for die in top.place(6, at=(0, 18), thrown=0.1).state.to_check] == [3]


def test_an_opening_die_that_was_lying_there_needs_a_tap():
    top = Tabletop.of("Players: Ada, Bo, Cy").place(4)
    assert (top.events, [die.value for die in top.state.to_check]) == ([], [4])
    assert top.tap("roll 4").take(4).choices == ["hack", "documents 4", "password 4"]


@pytest.mark.parametrize(("pool", "way"), [("1 2 2 2", "identical"), ("1 2 3 3 4", "different")])
def test_a_1_is_the_greater_stash(pool, way):
    assert game(pool).take(1).events == [f"stash {way}"]


def test_a_2_waits_for_the_die_that_it_removes():
    top = game("1 2 4 6").take(2)
    assert (top.events, top.state.blocked) == ([], False)
    assert top.take(1).events == ["job 1"]
    assert game("1 2 4 6").take(2, 1).events == ["job 1"]


@pytest.mark.parametrize(
    ("die", "choices"),
    [
        (3, ["documents 3", "password 3"]),
        (5, ["deal", "deal none", "encrypt"]),
        (6, ["party Bo", "party Cy"]),
    ],
)
def test_a_die_with_several_actions_offers_just_those(die, choices):
    top = game("1 3 5 6", "Access: 2 1 1").take(die)
    assert (top.events, top.choices, top.state.blocked) == ([], choices, False)
    assert (top.tap(choices[0]).choices, top.state.note) == ([], None)


def test_a_6_needs_no_target_with_two_players():
    assert game("1 6", players="Ada, Bo").take(6).events == ["party Bo"]


@pytest.mark.parametrize("to", [5, 6])
def test_a_5_and_a_turned_die_are_encryption_in_either_order(to):
    assert game("2 3 5").take(5).turn(2, to).events == [f"encrypt 2>{to}"]
    assert game("2 3 5").take(5).turn(2, 1).turn(1, to).events == [f"encrypt 2>{to}"]
    top = game("5 2 3").turn(2, to)
    top.remove(3)
    assert top.look().events == [f"encrypt 2>{to}"]


def test_lucky_is_said_and_played():
    top = game("1 6", "Secrets: 4 0", players="Ada, Bo").take(6)
    assert top.events == ["party Bo", "lucky"]
    assert "Lucky" in str(top.state.note)
    assert top.undo().events == ["party Bo"]


def test_the_next_throw_tells_a_pick_of_the_last_dice_from_a_hack():
    assert game("2 4").gather().events == []
    assert game("2 4").gather().throw(1, 2, 3).events == ["job 4", "hack", "roll 1 2 3"]
    assert game("2 4").gather().throw(1, 2, 3, 4, 5).events == ["hack", "roll 1 2 3 4 5"]


def test_the_last_dice_were_picked_if_that_wins_or_the_video_ends():
    assert game("2 4", "Secrets: 13 1 1").gather().events == ["job 4"]
    top = game("2 4").gather()
    top.follower.finish()
    assert (top.events, top.state.blocked) == (["job 4"], False)


def test_a_choice_that_is_left_at_the_end_is_blocked():
    top = game("1 4").take(4)
    top.follower.finish()
    assert top.state.blocked


def test_the_reserve_and_tidying_mean_nothing():
    top = game("1 2 4").place(1, 2, 6, at=(0, 2))
    for at, id in enumerate(top.state.pool):
        top.alter(id, change="moved", place=(9 + at, 9))
    top.look()
    top.remove(4, 5, 6)
    assert (top.look().events, top.choices, top.state.note) == ([], [], None)
    assert top.state.pool == {1, 2, 3}


@pytest.mark.parametrize("face", [1, 3])
def test_a_die_is_picked_by_putting_it_aside_within_the_area(face):
    top = game("1 4 4")
    top.remove(top.find(1))
    assert top.place(face, at=(0, 8)).events == ["stash identical"]


def test_a_late_die_joins_the_roll():
    top = game("3 4").gather().throw(1, 2, 3).throw(6).throw(6)
    assert top.events == ["hack", "roll 1 2 3 6 6"]


def test_a_late_die_takes_back_the_pick_that_three_dice_suggested():
    top = game("1").gather().throw(2, 3, 4)
    assert top.events == ["stash identical", "hack", "roll 2 3 4"]
    version = top.table.version
    top.table.listeners.append(lambda: commits.append(top.table.version))
    commits = []
    assert top.throw(5).events == ["hack", "roll 2 3 4 5"]
    assert (commits, top.table.undone) == ([version + 5], [])
    assert "taken back" in str(top.state.note)


def test_a_die_that_left_the_area_is_thrown_again():
    top = game("none")
    (out,) = top.add(6, change="thrown", in_area=False)
    top.throw(1, 2)
    assert (top.events, str(top.state.note)) == (["hack"], "I see 2 dice, expected 3.")
    top.remove(out)
    assert top.look().throw(4).events == ["hack", "roll 1 2 4"]


def test_a_cocked_die_is_thrown_again():
    top = game("none")
    top.add(5, change="thrown", sure=False)
    assert top.throw(1, 4).take(5).throw(2).events == ["hack", "roll 1 2 4"]


def test_a_throw_that_replaces_an_unchecked_one_says_so_although_a_die_seems_only_moved():
    top = game("3").gather().tap("hack")
    kept, *others = top.add(1, 2, 5, change="thrown")
    top.look().remove(*others)
    top.alter(kept, change="moved", thrown=0.5, place=(9, 3))
    assert top.throw(3, 4, 6).events == ["hack", "roll 1 3 4 6"]
    assert str(top.state.note) == "The throw before this one was not entered."


def test_a_throw_that_is_not_entered_is_explained():
    top = game("3 4", "Secrets: 0 1 1").throw(6, at=(0, 9))
    assert (top.events, top.state.blocked) == ([], False)
    assert "not entered. A Hack costs 1 Secret" in str(top.state.note)


def test_the_warning_of_a_throw_that_is_not_entered_stays_until_something_is():
    top = game("1 4", "Secrets: 0 1 1").throw(5, 6, at=(0, 9)).take(5).take(6)
    assert "The throw of 2 dice is not entered" in str(top.state.note)
    assert (top.take(1).events, top.state.note) == (["stash identical"], None)


@pytest.mark.parametrize("sure", [True, False])
def test_a_roll_is_not_said_to_be_left_out_when_a_pick_from_it_is_tapped(sure):
    top = game("none").throw(1, 3, 4, sure=sure)
    top.tap(*["hack", "roll 1 3 4"][len(top.events) :], "password 3")
    assert (top.events[-1], str(top.state.note)) == ("password 3", "Set the pool to 1 4.")


def test_a_win_by_the_last_dice_is_taken_back_if_they_are_thrown():
    top = game("2 4", "Secrets: 13 1 1").gather().throw(1, 2, 3, 4, 5)
    assert top.events == ["hack", "roll 1 2 3 4 5"]


def test_packing_up_leaves_the_win_standing():
    top = game("1 3 4", "Secrets: 12 1 1").take(1).take(3).gather().throw(1, 2, 3, 4, 5, 6)
    assert (top.events, top.state.blocked) == (["stash different"], False)


@pytest.mark.parametrize("change", ["placed", "thrown"])
def test_a_deal_does_not_win_because_a_turned_die_was_seen_as_another(change):
    top = game("4 5 6", "Secrets: 12 6 6\nAccess: 3 1 1").take(5)
    top.remove(top.find(4))
    top.add(3, change=change)
    top.look().gather().throw(1, 2, 3, 4, 6)
    assert top.events[:1] == ["encrypt 4>3"] or (top.state.blocked and not top.events)
