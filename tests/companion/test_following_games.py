"""Whole simulated games: nothing is left wrong, and only the real choices need a tap."""

import pytest

from tests.companion.simulated_games import Game, Habits


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_game_with_the_card_needs_no_tap(players):
    tally = Game(players, players, Habits(card=True, untidy=0.1)).play()
    assert tally["turns"] > 10
    assert +tally == {"turns": tally["turns"]}


@pytest.mark.parametrize(
    ("players", "habits"),
    [(2, Habits(late=4)), (3, Habits(untidy=0.15, taps=0.3)), (5, Habits(late=2))],
)
def test_a_game_without_the_card_needs_only_its_choices(players, habits):
    tally = Game(players, players, habits).play()
    assert set(+tally) == {"turns", "choices"}


@pytest.mark.parametrize("card", [False, True])
def test_a_trackers_mistakes_leave_no_wrong_event(card):
    assert not Game(7, 3, Habits(card=card, mistakes=0.08, untidy=0.1)).play()["wrong"]


@pytest.mark.parametrize("seed", [104, 107])
def test_doubts_about_what_was_thrown_leave_no_wrong_event(seed):
    habits = Habits(hazy=0.15, untidy=0.15, reserve_in_view=True)
    assert not Game(seed, 2 + seed % 4, habits).play()["wrong"]
