"""Following In Security when the players or the tracker do something odd."""

from dataclasses import replace

import pytest

from tests.companion.tabletop import Tabletop, game, rolled


def test_a_turned_die_in_doubt_is_asked_about():
    top = game("2 3 5").take(5)
    top.alter(top.find(2), value=4, change="turned", sure=False, likeliest=(4, 6, 1, 2)).look()
    assert (top.events, top.choices) == ([], ["encrypt 2>1", "encrypt 2>4", "encrypt 2>6"])


def test_a_doubtful_throw_enters_the_hack_and_waits_for_a_check():
    top = game("none")
    top.add(5, change="thrown", sure=False)
    top.throw(1, 4)
    assert (top.events, len(top.state.to_check), top.state.blocked) == (["hack"], 3, False)
    assert top.take(1).state.blocked
    assert top.tap("roll 1 4 6").events[2:] == ["stash different"]
    assert top.take(5).choices == ["party Ada", "party Cy"]


def test_an_unchecked_roll_is_not_replaced_by_the_next_players():
    top = game("1 1 1").gather()
    top.add(4, change="thrown", sure=False)
    top.throw(1, 2, 3, 5, 6).take(4).gather().throw(2, 2, 2, 3, 3, 3)
    assert (top.events, top.state.blocked) == (["hack"], True)
    top.tap("roll 1 2 3 4 5 6", "password 4")
    assert top.events[3:] == ["hack", "roll 2 2 2 3 3 3"]


def test_a_die_that_the_camera_never_saw_can_be_added():
    top = game("none").throw(1, 4).tap("roll 1 4 6")
    assert top.state.note is None
    assert top.take(1).events[2:] == ["stash different"]


def test_a_misread_that_the_tracker_corrects_is_corrected_in_the_roll():
    top = rolled(1, 3, 4).take(1)
    top.alter(top.find(3), value=4).look()
    assert top.events == ["hack", "roll 1 4 4", "stash identical"]
    assert "misread" in str(top.state.note)


def test_a_gathering_in_two_handfuls_is_told_by_the_count():
    top = game("1 3").take(1)
    assert top.events == ["stash identical"]
    assert top.gather().throw(1, 2, 3, 4, 5).events == ["hack", "roll 1 2 3 4 5"]


@pytest.mark.parametrize("card", [False, True])
def test_a_large_pool_may_be_gathered_in_handfuls(card):
    top = game("2 5 5 6", card=card).take(5, 5).gather().throw(1, 2, 3, 4, 5, 6)
    assert top.events == ["hack", "roll 1 2 3 4 5 6"]


def test_a_job_that_may_have_been_a_first_handful_is_asked_about():
    top = game("2 3 4 5 6").take(2, 3)
    top.time -= 1
    top.gather().throw(1, 2, 3, 4, 5, 6)
    assert (top.events, top.state.blocked) == ([], True)
    assert {"hack", "job 3"} <= set(top.choices)


@pytest.mark.parametrize(
    ("arm", "pause", "asked"), [(0.2, 1, True), (2.0, 1, False), (0, 5, False)]
)
def test_a_job_is_sure_if_the_rest_goes_to_another_seat_or_much_later(arm, pause, asked):
    top = game("2 3 4 5 6").take(2, 3, arm=6.1)
    top.time += pause
    top.gather(arm=arm).throw(1, 2, 3, 4, 5, 6)
    assert (top.state.blocked, top.events[:1]) == (asked, [] if asked else ["job 3"])


def test_a_first_handful_is_asked_about_even_if_the_rest_was_only_missed_with_the_throw():
    top = game("2 3 4 5 6").take(2, 3, arm=1.0)
    top.remove(*top.dice)
    top.add(1, 2, 3, 4, 5, 6, change="thrown")
    top.look(arm=1.0)
    assert (top.events, top.state.blocked) == ([], True)
    assert {"hack", "job 3"} <= set(top.choices)


@pytest.mark.parametrize(
    ("bo", "rest", "picks"),
    [(3.0, 0.0, []), (3.0, 3.0, ["stash"]), (0.1, 0.1, ["stash"])],
    ids=["by the same player", "by the next player", "both sit on one side"],
)
def test_the_side_that_the_rest_is_gathered_from_tells_a_pick_from_a_handful(bo, rest, picks):
    top = game("1 1 3 4", players="Ada, Bo").take(1, arm=0.0)
    top.time += 5
    top.gather(arm=bo).throw(1, 1, 2, 3, 4, 5).take(1, arm=bo)
    before = len(top.events)
    top.take(1, arm=0.0).gather(arm=rest).throw(2, 2, 3, 3, 4, 4)
    assert [event.split()[0] for event in top.events[before:]] == [*picks, "hack", "roll"]


def test_two_dice_are_asked_about_if_the_rest_goes_nearer_to_their_side_than_the_next_players():
    top = game("1 1 3 4", players="Ada, Bo").take(1, arm=0.0)
    top.time += 5
    top.gather(arm=3.0).throw(1, 2, 3, 4, 5, 5).take(1, arm=3.0)
    top.take(2, 4, arm=0.0).time += 2
    top.gather(arm=0.9).throw(2, 2, 3, 3, 4, 4)
    assert top.state.blocked
    assert {"hack", "job 4"} <= set(top.choices)


def test_a_handful_that_would_have_won_is_told_by_the_throw_that_follows():
    top = game("2 3 3", "Secrets: 12 13 12\nAccess: 2 3 1").take(2, 3)
    top.time -= 1.2
    assert top.take(3).throw(1, 1, 2, 4, 5, 6).events == ["hack", "roll 1 1 2 4 5 6"]


@pytest.mark.parametrize(("pause", "count", "won"), [(0, 6, False), (0, 4, True), (9, 6, True)])
def test_a_win_is_asked_about_if_the_pool_is_at_once_thrown_for_a_hack(pause, count, won):
    top = game("2 5 6", "Secrets: 13 4 4").take(2, 5)
    assert top.table.position.winners
    top.gather().time += pause
    top.throw(*[4] * count)
    assert (bool(top.table.position.winners), "hack" in top.choices) == (won, not won)


def test_a_throw_that_seems_to_be_the_pool_moved_and_turned_is_offered():
    top = game("1 3")
    top.alter(top.find(1), change="moved", place=(9, 0))
    top.alter(top.find(3), value=5, change="turned").place(2, 4, 6, at=(0, 3))
    assert top.events == ["hack"]
    assert sorted(die.value for die in top.state.to_check) == [1, 2, 4, 5, 6]


def test_a_pool_that_was_hidden_and_shows_a_turned_die_again_is_encryption():
    top = game("2 2 5 5 6")
    places = [die.place for die in top.dice.values()]
    top.gather()
    for value, place in zip((2, 2, 3, 6), [*places[:3], places[4]], strict=True):
        top.add(value, at=place)
    assert top.look().events == ["encrypt 5>3"]


def test_a_die_that_is_turned_again_with_the_next_5_is_a_second_encryption():
    top = game("2 3 5 5").take(5).turn(2, 4)
    top.remove(top.find(5))
    assert top.turn(4, 6).events == ["encrypt 2>4", "encrypt 4>6"]


def test_a_5_that_seems_moved_into_a_taken_dies_place_is_encryption():
    top = game("2 4 5")
    top.remove(top.find(2))
    assert top.alter(top.find(5), change="moved", place=(0, 0)).look().events == ["encrypt 2>5"]


def test_playing_with_the_dice_before_the_game_does_not_hold_it_up():
    top = Tabletop.of("Players: Ada, Bo, Cy").throw(1, 2, 3).take(1, 2).take(3).throw(4, 4)
    assert top.gather().throw(6).events == ["roll 6"]


def test_a_pool_that_is_picked_up_die_by_die_is_still_gathered():
    top = game("1 3 4").take(1)
    for die in (3, 4):
        top.time -= 1.5
        assert not top.take(die).state.blocked
    assert top.throw(1, 2, 3, 4, 5, 6).events == ["hack", "roll 1 2 3 4 5 6"]


def test_a_pool_that_is_gathered_and_put_down_again_is_still_the_pool():
    assert game("1 3 4").gather().place(1, 3, 4, at=(5, 5)).take(1).events == ["stash different"]


def test_the_new_dice_may_be_thrown_before_the_pool():
    top = game("3 4").throw(1, 2, 6, at=(0, 5))
    assert "A Hack now rolls 5 dice" in str(top.state.note)
    assert top.take(3, 4).throw(5, 5).events == ["hack", "roll 1 2 5 5 6"]


def test_a_move_against_the_rules_is_told_why():
    assert "after an Office Party" in str(game("3 4", "Effect: party").take(3).state.note)
    top = game("3 4", "Secrets: 0 4 4").gather().throw(1, 2, 3, 4, 5)
    assert (top.events, "A Hack costs 1 Secret" in str(top.state.note)) == ([], True)


def test_a_roll_that_is_made_again_can_be_taken_from_the_table():
    top = rolled(1, 3, 4).gather().throw(2, 2, 6)
    top.follower.repair()
    assert (top.events, top.state.blocked) == (["hack", "roll 2 2 6"], False)


def test_a_throw_that_was_seen_as_set_down_needs_taps_and_then_catches_up():
    top = game("none").place(1, 2, 3).take(1)
    assert (top.choices, top.state.blocked) == (["hack"], True)
    assert top.tap("hack", "roll 1 2 3").events[2:] == ["stash different"]


def test_a_die_that_is_put_back_was_not_picked():
    top = game("1 3 4").take(1).place(1)
    assert (top.events, top.choices, top.state.blocked) == ([], [], False)
    assert top.take(3).choices == ["documents 3", "password 3"]


def test_a_score_die_that_is_turned_to_the_picked_face_is_not_that_die_put_back():
    top = game("3", card=True).place(1, at=(0, 12)).box(3, "password").turn(1, 3)
    assert (top.events, top.state.note) == (["password 3"], None)


def test_dice_laid_ready_do_not_take_a_pick_back_in_silence():
    top = game("1 2 4 4 5").take(1).place(1).place(5, at=(0, 3)).gather()
    top.remove(*top.dice)
    assert top.throw(2, 4, 4, 5, 6, 6).events[:1] == ["stash different"] or top.state.blocked


def test_a_missed_pick_is_made_up_from_the_next_throw():
    top = rolled(1, 1, 1).gather().throw(2, 3, 4, 5, 6)
    assert top.events[2:] == ["stash identical", "hack", "roll 2 3 4 5 6"]
    top = rolled(1, 2, 6).gather().throw(2, 3, 4, 5)
    assert (top.choices, top.state.blocked) == (["job 1", "job 6"], True)


def test_new_ids_and_a_restart_change_nothing():
    top = game("1 3 4").place(1, at=(0, 12))
    top.remove(1, 2)
    top.place(1, 3).restart()
    assert (top.events, top.choices, top.state.note, len(top.state.pool)) == ([], [], None, 3)
    assert top.take(3).choices == ["documents 3", "password 3"]


def test_a_pool_that_changed_while_the_camera_was_off_is_pointed_out():
    top = game("1 3 4")
    top.remove(1)
    assert str(top.restart().state.note) == "The table has 3 4, the game 1 3 4."


def test_a_handful_is_no_sure_job_once_the_dice_for_a_hack_are_laid_ready():
    top = game("2 3 4 5 6").place(1).take(2, 6).gather().throw(1, 2, 3, 4, 5, 6)
    assert (top.events, top.state.blocked, "hack" in top.choices) == ([], True, True)


def test_a_late_die_that_seems_set_down_completes_the_roll():
    assert game("none").throw(1, 4).place(6).events == ["hack", "roll 1 4 6"]


def test_dice_that_stopped_under_the_hand_join_the_thrown_die_that_they_complete():
    top = game("none")
    top.add(1, 4, thrown=0.4)
    assert top.throw(6).events == ["hack", "roll 1 4 6"]


def test_the_tracker_is_told_the_size_of_a_hack_that_nobody_has_tapped():
    assert game("1 4").follower.expected == [5]
    assert rolled(1, 3, 4).follower.expected == []


@pytest.mark.parametrize("laid", [(1, 5, 3), (5, 1, 3), (5, 3, 1)])
def test_a_die_laid_ready_for_a_hack_is_not_the_pick_put_back(laid):
    top = game("1 3").take(1)
    for value in laid:
        top.place(value, at=(0, 0) if value == 1 else (5, 0))
    assert top.gather().throw(2, 3, 4, 5).events == ["stash identical", "hack", "roll 2 3 4 5"]


def test_one_stray_die_and_three_that_are_set_down_are_no_roll_until_they_are_checked():
    top = game("1").gather().tap("hack").throw(5).place(1, 2, 5)
    assert (top.events, len(top.state.to_check)) == (["hack"], 4)


def test_a_checked_roll_takes_a_die_that_came_with_it_before_it_relabels_a_sure_one():
    top = game("1").gather().tap("hack")
    top.add(6, at=(0, 8), change="moved")
    top.add(1, 2, 5, 5, change="thrown")
    top.look(complete=False).tap("roll 1 2 5 6")
    assert sorted(top.dice[id].value for id in top.state.pool) == [1, 2, 5, 6]


def test_a_die_that_was_in_the_hand_while_the_pool_was_lined_up_elsewhere_is_no_pick():
    top = game("1 3 5").take(1)
    top.alter(2, change="moved", place=(0, 9)).alter(3, change="moved", place=(1, 9))
    top.dice[9] = replace(top.dice[3], id=9, value=1, change="placed", place=(2, 9))
    assert (top.look().events, top.choices, top.state.pool) == ([], [], {2, 3, 9})


def test_the_last_dice_may_still_be_played_after_they_are_slid_beside_other_dice():
    top = game("2 5").place(1, 1, at=(0, 12))
    top.alter(1, change="moved", place=(0, 10)).alter(2, change="moved", place=(1.5, 10)).look()
    top.take(5).turn(2, 5).take(5).throw(3, 5, 6)
    assert (top.events, top.state.blocked, "encrypt 2>5" in top.choices) == ([], True, True)


def test_the_last_dice_may_be_a_job_if_only_one_keeps_its_face_in_the_reserve():
    top = game("1 2").place(3, at=(0, 7))
    top.remove(1, 2)
    top.place(5, 2, at=(1.5, 7)).take(3, 5, 2).throw(2, 4, 5)
    assert "job 1" in top.events + top.choices


def test_a_choice_is_not_settled_by_a_win_that_a_player_passed_over():
    top = game("3 4 6", "Secrets: 12 4", players="Ada, Bo").take(3).take(4)
    top.gather().throw(2, 3, 3, 5)
    assert (top.events, top.choices) == ([], ["documents 3", "password 3"])


def test_a_die_is_not_set_aside_if_the_rest_was_pushed_along_with_it_unnoticed():
    top = game("5 2").place(1, 1, at=(0, 20))
    top.alter(2, place=(5, 0)).restart()
    five, two, *_ = top.dice
    top.alter(five, place=(2, 0)).alter(two, change="moved", place=(7, 0)).look()
    assert (top.state.pool, top.state.note) == ({five, two}, None)


def test_a_score_die_that_is_nudged_beside_a_picked_die_does_not_take_its_place():
    top = game("2 3 6").place(6, at=(3, 1.5)).take(2)
    top.remove(3)
    assert top.alter(4, change="moved", place=(3, 1.7)).look().events == ["job 6"]


def test_a_doubtful_mark_that_gets_a_new_id_is_not_the_die_that_was_picked_beside_it():
    top = game("1 5 6")
    mark = {"at": (1.5, 2), "sure": False, "likeliest": (4, 5, 2)}
    (first,) = top.add(4, change=None, **mark)
    top.look().remove(first, top.find(5))
    top.place(4, **mark)
    assert (top.state.pool, top.state.repair) == ({1, 3}, None)
    assert "encrypt" in top.choices


def test_a_die_that_the_camera_never_saw_may_be_the_one_that_is_turned():
    top = game("none", card=True).throw(5, 6).tap("roll 5 5 6")
    top.alter(1, change="moved", zone="encrypt", in_area=False, place=(0, 20)).place(2, at=(5, 4))
    assert (top.events[2:], top.choices) == ([], ["encrypt", "encrypt 5>2"])


def test_a_better_reading_of_another_die_does_not_settle_an_open_question():
    top = game("2").take(2)
    (stray,) = top.add(4, at=(20, 20), change=None, sure=False, in_area=False)
    top.look().place(3, at=(20, 30), in_area=False)
    assert top.alter(stray, sure=True).look().choices == ["hack", "job"]


def _with_a_doubtful_die(top):
    top.add(4, change="thrown", sure=False)
    return top.throw(1, 2, 3, 5, 6)


def _with_a_false_die_and_a_pick(top):
    top.add(2, change="thrown", sure=False)
    return top.throw(1, 2, 3, 4, 5, 6).take(4)


def _with_a_pick_before_it_was_seen(top):
    top.add(1, 2, 3, 5, 6, change="thrown")
    return top.look(complete=False)


@pytest.mark.parametrize(
    "thrown", [_with_a_doubtful_die, _with_a_false_die_and_a_pick, _with_a_pick_before_it_was_seen]
)
def test_a_throw_that_may_have_counted_is_asked_about_when_all_its_dice_are_thrown_again(thrown):
    top = thrown(game("1 1 1").gather().tap("hack")).gather().throw(2, 2, 2, 3, 3, 3)
    assert (top.events, top.state.blocked) == (["hack"], True)
    top.tap("roll 1 2 3 4 5 6", "password 4")
    assert top.events[3:] == ["hack", "roll 2 2 2 3 3 3"]


def test_the_next_throw_is_the_roll_once_one_that_may_have_counted_is_turned_down():
    top = _with_a_doubtful_die(game("1 1 1").gather().tap("hack")).gather().throw(2, 2, 2, 3, 3, 3)
    top.follower.dismiss()
    assert top.events == ["hack", "roll 2 2 2 3 3 3"]
