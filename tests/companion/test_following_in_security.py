"""What each handling of the dice means in In Security."""

import pytest

from companion.game import Roll, Source
from tests.companion.tabletop import Tabletop


def game(pool, more="", card=False, players="Ada, Bo, Cy"):
    secrets = "" if "Secrets" in more else "Secrets:" + " 4" * len(players.split(","))
    return Tabletop.of(f"Players: {players}\n{secrets}\nPool: {pool}\n{more}", card)


def rolled(*dice, **options):
    """Returns a game in which Ada has hacked and thrown these dice."""
    top = game(" ".join("6" * (len(dice) - 3)) or "none", **options)
    return top.gather().throw(*dice)


def test_a_throw_of_a_hacks_size_is_the_hack_and_its_roll():
    top = game("2 5").gather().throw(6, 1, 3, 3, 4)
    assert top.events == ["hack", "roll 1 3 3 4 6"]
    assert (top.state.inferred, top.state.pool) == (2, set(top.dice))
    assert top.table.steps[1].event.source is Source.CAMERA


def test_the_opening_die_is_thrown_among_score_dice():
    top = Tabletop.of("Players: Ada, Bo, Cy").place(1, 1, 1, at=(0, 9)).place(1, at=(0, 12))
    assert top.throw(4).events == ["roll 4"]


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


def test_a_turned_die_in_doubt_is_asked_about():
    top = game("2 3 5").take(5)
    top.alter(top.find(2), value=4, change="turned", sure=False, likeliest=(4, 6, 1, 2)).look()
    assert (top.events, top.choices) == ([], ["encrypt 2>1", "encrypt 2>4", "encrypt 2>6"])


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


def test_a_doubtful_throw_enters_the_hack_and_waits_for_a_check():
    top = game("none")
    top.add(5, change="thrown", sure=False)
    top.throw(1, 4)
    assert (top.events, len(top.state.to_check), top.state.blocked) == (["hack"], 3, False)
    assert top.take(1).state.blocked
    assert top.tap("roll 1 4 6").events[2:] == ["stash different"]
    assert top.take(5).choices == ["party Ada", "party Cy"]


def test_a_cocked_die_is_thrown_again():
    top = game("none")
    top.add(5, change="thrown", sure=False)
    assert top.throw(1, 4).take(5).throw(2).events == ["hack", "roll 1 2 4"]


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


def test_a_dismissed_throw_is_forgotten():
    top = game("none").throw(1, 4)
    top.follower.dismiss()
    assert not top.state.to_check
    assert top.gather().throw(2, 2, 6).events == ["hack", "roll 2 2 6"]


def test_a_throw_that_is_not_entered_is_explained():
    top = game("3 4", "Secrets: 0 1 1").throw(6, at=(0, 9))
    assert (top.events, top.state.blocked) == ([], False)
    assert "not entered. A Hack costs 1 Secret" in str(top.state.note)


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


def test_a_misread_that_the_tracker_corrects_is_corrected_in_the_roll():
    top = rolled(1, 3, 4).take(1)
    top.alter(top.find(3), value=4).look()
    assert top.events == ["hack", "roll 1 4 4", "stash identical"]
    assert "misread" in str(top.state.note)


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


def test_a_gathering_in_two_handfuls_is_told_by_the_count():
    top = game("1 3").take(1)
    assert top.events == ["stash identical"]
    assert top.gather().throw(1, 2, 3, 4, 5).events == ["hack", "roll 1 2 3 4 5"]


@pytest.mark.parametrize("card", [False, True])
def test_a_large_pool_may_be_gathered_in_handfuls(card):
    top = game("2 5 5 6", card=card).take(5, 5).gather().throw(1, 2, 3, 4, 5, 6)
    assert top.events == ["hack", "roll 1 2 3 4 5 6"]


def test_a_2_and_another_die_that_go_with_the_reserve_are_no_job():
    top = game("2 3 5 5 6", card=True).place(1, zone="card", in_area=False, at=(0, 20))
    top.remove(max(top.dice))
    assert top.take(2, 5).gather().throw(1, 2, 3, 4, 5, 6).events == ["hack", "roll 1 2 3 4 5 6"]


def test_a_win_by_the_last_dice_is_taken_back_if_they_are_thrown():
    top = game("2 4", "Secrets: 13 1 1").gather().throw(1, 2, 3, 4, 5)
    assert top.events == ["hack", "roll 1 2 3 4 5"]


def test_a_job_that_may_have_been_a_first_handful_is_asked_about():
    top = game("2 3 4 5 6").take(2, 3)
    top.time -= 1
    top.gather().throw(1, 2, 3, 4, 5, 6)
    assert (top.events, top.state.blocked) == ([], True)
    assert {"hack", "job 3"} <= set(top.choices)


def test_a_5_that_seems_moved_into_a_taken_dies_place_is_encryption():
    top = game("2 4 5")
    top.remove(top.find(2))
    assert top.alter(top.find(5), change="moved", place=(0, 0)).look().events == ["encrypt 2>5"]


def test_playing_with_the_dice_before_the_game_does_not_hold_it_up():
    top = Tabletop.of("Players: Ada, Bo, Cy").throw(1, 2, 3).take(1, 2).take(3).throw(4, 4)
    assert top.gather().throw(6).events == ["roll 6"]


def test_a_score_die_is_left_out_of_a_pool_that_is_set():
    top = game("1 3")
    top.remove(1, 2)
    top.add(1, at=(0, 12), change=None)
    assert top.restart().place(1, 3).state.note is None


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


def test_packing_up_leaves_the_win_standing():
    top = game("1 3 4", "Secrets: 12 1 1").take(1).take(3).gather().throw(1, 2, 3, 4, 5, 6)
    assert (top.events, top.state.blocked) == (["stash different"], False)


def test_with_moves_off_only_rolls_that_are_due_are_entered():
    top = game("1 3")
    top.follower.moves = False
    assert top.take(1).gather().throw(1, 2, 3, 4, 5).events == []
    assert len(top.tap("hack").state.to_check) == 5
    assert top.gather().throw(1, 2, 2, 4, 5).events == ["hack", "roll 1 2 2 4 5"]
    top.follower.moves = True
    assert top.take(1).events[2:] == ["stash different"]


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
    top.add(4, change=None)
    assert (top.throw(1, 3, 6).events, "hack" in top.choices) == ([], True)
    assert len(top.tap("hack").state.to_check) == 4
    top = game("1", card=True).gather()
    top.add(4, change=None)
    assert (top.throw(1, 3, 6).events, len(top.state.to_check)) == (["hack"], 4)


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
