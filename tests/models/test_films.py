"""The film maker: its truth must be what its frames show."""

import json
from collections import Counter
from itertools import islice

import numpy as np
import pytest

from companion import record
from models.training.films.__main__ import write_labelled
from models.training.films.catalogue import make_film
from models.training.films.in_security import film_record
from models.training.films.scene import Scene
from models.training.films.table import Habits, LaidTable
from models.training.films.throwing import MISHAPS, STYLES

SHORT_GAME = "Game: In Security\nPlayers: Ada, Bo, Cy\nroll 3\nhack\nroll 2 2 5 6\njob 6\n"


def frame_at(film, time):
    return next(film.frames(time))[0]


def test_a_seed_gives_the_same_frames_whether_played_or_sought():
    one, other = (make_film("throws", 0, size=(320, 240), rate=10) for _ in range(2))
    played = [frame for frame, _ in islice(one.frames(), 30)]
    assert all(np.array_equal(played[at], frame_at(other, at / 10 + 0.01)) for at in (0, 22, 29))
    assert not np.array_equal(played[0], played[1])  # the sensor's noise


@pytest.mark.parametrize(
    ("style", "mishap"),
    [*zip(STYLES, (*MISHAPS, ""), strict=True)],
)
def test_the_reader_finds_the_true_dice_in_their_true_places(reader, style, mishap):
    table = LaidTable(Scene(across=34), Habits(), 1)
    table.throw(table.people[0], [table.new_die() for _ in range(3)], table.middle, style, mishap)
    table.wait(0.3)
    dice = reader.read(frame_at(table.film, table.time - 0.15), "d6").dice
    assert Counter(die.value for die in dice) == Counter(
        value for roll in table.film.rolls for value in roll.values
    )
    for change in {change.die: change for change in table.film.changes}.values():
        place = np.multiply(change.place, table.scene.size)
        assert min(dice, key=lambda die: np.hypot(*(die.centre - place))).value == change.value


def test_the_true_dice_are_where_the_reader_finds_them_after_a_bump(reader):
    table = LaidTable(Scene(across=34, tilt=35), Habits(), 1)
    table.film.disturbances.bump(0, table.rng)
    table.throw(table.people[0], [table.new_die() for _ in range(3)], table.middle, "slide")
    table.wait(1)
    (roll,) = table.film.rolls
    assert not all(die.at_rest for die in table.film.dice_at(roll.time - 0.05))
    frame, time = next(table.film.frames(roll.time + 0.5))
    found, true = reader.read(frame, "d6").dice, table.film.dice_at(time)
    assert [(die.die, die.at_rest) for die in true] == [(0, True), (1, True), (2, True)]
    for die in true:
        near = [one.value for one in found if np.hypot(*np.subtract(one.centre, die.centre)) < 6]
        assert near == [die.value]


def test_the_cover_mask_has_the_hand_but_not_its_shadow():
    table = LaidTable(Scene(noise=0), Habits(), 1)
    table.wait(0.2)
    table.hover(table.people[0], table.scene.spot(0.5, 0.5), 1.2)
    frame, time = next(table.film.frames(1.0))
    changed = abs(frame.astype(int) - frame_at(table.film, 0)).max(axis=2) > 4
    covered = table.film.cover_mask(time) == 255
    assert not table.film.cover_mask(0).any()
    assert changed[covered].mean() > 0.98
    assert 0.4 < covered[changed].mean() < 0.9


def test_dice_under_a_cup_are_at_rest_before_they_are_in_plain_view():
    table = LaidTable(Scene(), Habits(), 1)
    table.throw(table.people[0], [table.new_die()], table.middle, "cup")
    table.wait(1)
    (roll,) = table.film.rolls
    assert roll.time + 0.1 < table.film.in_plain_view(roll) < roll.time + 0.65


@pytest.mark.parametrize("script", ["game", "card"])
def test_a_filmed_game_is_legal_to_its_end_and_has_the_rolls_that_were_thrown(script):
    film = make_film(script, 3, size=(320, 240))
    game = record.parse(record.write(film.start, [event for _, event in film.events]))
    assert game.position.winners
    entered = [die for event in game.events for die in getattr(event, "dice", ())]
    assert sorted(entered) == sorted(value for roll in film.rolls for value in roll.values)


def test_handling_has_no_throw():
    film = make_film("handling", 0, size=(320, 240))
    assert len(film.changes) > 10
    assert "thrown" not in {change.change for change in film.changes}
    assert not film.rolls


def test_a_record_is_filmed_and_written_with_its_labels(tmp_path):
    game = record.parse(SHORT_GAME)
    write_labelled(film_record(Scene(size=(160, 120), rate=5), Habits(), game), tmp_path / "a.mp4")
    assert json.loads((tmp_path / "labels.jsonl").read_text())["rolls"] == [[3], [2, 2, 5, 6]]
    assert record.read(tmp_path / "a.txt").events == game.events
    assert (tmp_path / "a.mp4").stat().st_size > 1000
