"""Short seeded films, followed from their frames to the game's events."""

import pytest

from benchmarks.following import runs
from companion.core import record
from companion.in_security.moves import Password
from models.training.films import scripts
from models.training.films.in_security import film_record
from models.training.films.scene import Scene
from models.training.films.table import Habits

OPENING = "Game: In Security\nPlayers: Ada, Bo, Cy\nroll 4\n"
GAME = record.parse(f"{OPENING}hack\nroll 2 3 5 6\nencrypt 3>4\npassword 4")


@pytest.mark.parametrize(
    ("scene", "habits"),
    [
        (Scene(6, rate=10, surface="wood"), Habits(("cup",), score_dice=1, late_focus=True)),
        (
            Scene(2, tilt=35, colour="red", bands=0.1),
            Habits(("palm",), reserve_in_view=True),
        ),
    ],
)
def test_without_the_card_only_the_real_choice_is_tapped(reader, scene, habits):
    result = runs.follow(reader, film_record(scene, habits, GAME))
    assert result.counts == {"right": 2, "taps": 1, "choices": 1}, result.faults


def test_a_wrong_event_left_standing_is_counted(reader):
    film = film_record(
        Scene(rate=10), Habits(), record.parse(f"{OPENING}hack\nroll 1 2 3 4\nstash")
    )
    film.events[-1] = film.events[-1]._replace(event=Password(4))  # the film shows the Stash
    assert runs.follow(reader, film).counts == {"wrong": 1, "taps": 2, "choices": 0}


def test_sorting_in_intrusion_is_no_throw(reader, film):
    scene = Scene(0, "d10", rate=10, across=30)
    rounds = scripts.intrusion(scene, Habits(), rounds=1)
    assert any(change.change == "moved" for change in rounds.changes)
    result = runs.follow(reader, rounds)
    assert result.counts == {"right": len(rounds.rolls), "taps": 0, "choices": 0}, result.faults


def test_handling_gives_no_roll(reader):
    result = runs.watch(reader, scripts.handling(Scene(4, rate=10, flicker=0.1), Habits(), 12))
    assert not result.faults


def test_a_popper_gives_each_roll_once(reader):
    result = runs.watch(reader, scripts.throws(Scene(5), Habits(("popper",)), count=2))
    assert result.counts == {"right": 2, "missed": 0}, result.faults
