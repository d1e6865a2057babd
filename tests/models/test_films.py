"""The film maker: its truth must be what its frames show."""

import json
from collections import Counter
from itertools import islice, pairwise, zip_longest

import cv2
import numpy as np
import pytest

from companion.core import record
from models.training.films.__main__ import write_labelled
from models.training.films.catalogue import SCRIPTS, make_film
from models.training.films.delivery import Stall
from models.training.films.in_security import film_record
from models.training.films.real_hands import RealHand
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


SMALL = {"size": (320, 240), "hard": True}
STEADY = {"sway": 0, "tray": False, "dropped": 0, "repeated": 0, "copies": 1, "stalls": 0}


def hard_throw(style, mishap="", count=3, habits=None, **scene):
    table = LaidTable(Scene(**{"hard": True, "across": 36, **scene}), habits or Habits(), 1)
    dice = [table.new_die() for _ in range(count)]
    table.loaded = [6, 5, 2, 2, 3, 1][:count]
    table.throw(table.people[0], dice, table.rolling, style, mishap)
    table.wait(0.5)
    return table


def assert_truth_is_whole(film):
    """Every rest of every die has its change, and every roll can be seen for long enough."""
    for number, track in enumerate(film.dice):
        told = [change for change in film.changes if change.die == number]
        for start, end in pairwise([*track.times, film.seconds]):
            pose, still = track.at((start + end) / 2)
            if end - start > 0.06 and pose.look and still and not pose.z and pose != track.at(0)[0]:
                place = film.scene.fractions(pose.spot, 1)
                assert any(
                    change.value == pose.look.top_value(pose)
                    and abs(place - change.place).max() < 0.002
                    for change in told
                )
    for roll, later in zip_longest(film.rolls, film.rolls[1:]):
        if not (later and later.late) and roll.style != "popper":
            thrown = [c for c in film.changes if c.time == round(roll.time, 3)]
            thrown = {c.die: c.value for c in thrown if c.change == "thrown"}
            assert sorted(thrown.values()) == list(roll.values)
            for time in film.in_plain_view(roll) + np.array([0.1, 0.31]):
                cover = film.cover_mask(time)
                clear = {
                    die.die: die.value
                    for die in film.dice_at(time)
                    if die.at_rest and not cover[int(die.centre[1]), int(die.centre[0])]
                }
                assert thrown.items() <= clear.items()


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("script", SCRIPTS)
def test_the_truth_has_every_rest_and_every_roll_is_seen(script, hard):
    busy = {"mishaps": 0.6, "haste": 0.6, "stalls": 0.4, "tight_rows": 0.3} if hard else {}
    assert_truth_is_whole(make_film(script, 2, turns=4, hard=hard, size=(320, 240), **busy))


@pytest.mark.parametrize(
    ("style", "mishap", "scene"),
    [
        ("slide", "off", {"lamp_slant": 60}),
        ("drop", "spin", {"tray": True, "tray_sway": 0.03}),
        ("release", "knock", {"sway": 0.03, "tilt": 35}),
        ("palm", "late", {"kind": "d10", "size": (960, 720)}),
        ("slide", "", {"translucent": True, "colour": "red"}),
    ],
)
def test_simulated_dice_show_the_faces_that_the_script_chose(reader, style, mishap, scene):
    table = hard_throw(style, mishap, **scene)
    frame, time = next(table.film.frames(table.time - 0.2))
    found, true = reader.read(frame, table.scene.kind).dice, table.film.dice_at(time)
    assert [die.value for die in true] == [2, 5, 6]
    for die in true:
        near = [one.value for one in found if np.hypot(*np.subtract(one.centre, die.centre)) < 12]
        assert near == [die.value]


@pytest.mark.parametrize("kind", ["d6", "d10"])
def test_a_simulated_die_tumbles_and_joins_its_resting_look_with_no_jump(kind):
    film = hard_throw("slide", count=1, kind=kind, noise=0, rate=120, lamp_slant=55).film
    rested = film.rolls[0].time
    flight = [die for time in np.arange(0, rested, 0.02) for die in film.dice_at(time)]
    assert len({die.value for die in flight}) > 2
    assert not any(die.at_rest for die in flight)
    before, after = (frame_at(film, rested + step).astype(int) for step in (-0.001, 0.05))
    die = (abs(after - frame_at(film, 0)) > 20).sum()
    assert (abs(after - before) > 40).sum() < die / 20


def test_a_lying_die_that_is_knocked_has_moved_and_keeps_its_face():
    table = LaidTable(Scene(hard=True), Habits(), 1)
    lying = [table.new_die(spot=np.array([x, y])) for x in (-4.0, 4.0) for y in (-4.0, 4.0)]
    values, dice = [die.value for die in lying], [table.new_die() for _ in range(3)]
    for _ in range(4):
        table.gather(table.people[0], dice)
        table.throw(table.people[0], dice, table.middle, "slide")
        table.pause()
    assert {change.change for change in table.film.changes if change.die < 4} == {"moved"}
    assert [die.value for die in table.film.dice_at(table.time)[:4]] == values
    assert_truth_is_whole(table.film)


def test_a_hurried_hand_is_on_the_dice_after_a_third_of_a_second():
    film = make_film("throws", 1, **SMALL, **STEADY, haste=1, mishaps=0, styles=("slide",))
    for roll in film.rolls[:-1]:
        seen = film.in_plain_view(roll)
        covered = [
            any(film.hides(hand.at(seen + after)[0], roll.spots) for hand in film.hands)
            for after in (0.32, 0.36)
        ]
        assert covered == [False, True]


def test_a_held_tray_sways_with_its_dice_over_a_still_table():
    table = hard_throw("slide", tray=True, tray_sway=0.03, noise=0)
    table.wait(2)
    times = (table.time - 2, table.time - 0.5)
    one, other = (frame_at(table.film, time) for time in times)
    first, second = (np.array([die.centre for die in table.film.dice_at(at)]) for at in times)
    assert np.linalg.norm(second - first, axis=1).mean() > 3
    assert np.array_equal(one[:12, :30], other[:12, :30])


def test_frames_are_dropped_repeated_and_stalled_and_the_truth_is_of_the_picture_shown():
    film = hard_throw("slide", size=(160, 120), rate=30, dropped=0.15, repeated=0.15).film
    rested = film.rolls[0].time
    film.stalls.append(Stall(rested - 0.3, rested + 0.3, silent=False))
    frames = list(film.frames())
    steps = {round((b - a) * 30) for (_, a), (_, b) in pairwise(frames)}
    repeats = [b for (one, _), (other, b) in pairwise(frames) if np.array_equal(one, other)]
    assert steps == {1, 2}
    assert min(repeats) < rested - 0.4
    assert sum(abs(time - rested) < 0.3 for time in repeats) == 18
    assert not all(die.at_rest for die in film.dice_at(rested + 0.2))
    seen = film.in_plain_view(film.rolls[0])
    assert next(time for _, time in frames if time >= seen) >= rested + 0.3


def test_a_cut_out_hand_gets_an_arm_that_reaches_the_edge_of_the_picture(tmp_path):
    cutout = np.zeros((160, 100, 4), np.uint8)
    cv2.circle(cutout, (50, 105), 36, (120, 150, 200, 255), -1)
    for tip, width in (((35, 10), 14), ((65, 15), 14), ((50, 170), 44)):
        cv2.line(cutout, (50, 105), tip, (120, 150, 200, 255), width)
    cv2.imwrite(str(tmp_path / "a.png"), cutout)
    (tmp_path / "labels.jsonl").write_text('{"image": "a.png", "cut_by_frame": ["bottom"]}\n')
    table = LaidTable(Scene(hard=True, hands=tmp_path), Habits(), 1)
    table.hover(table.people[0], table.scene.spot(0.5, 0.5), 0.8, resting=True)
    cover = table.film.cover_mask(table.time)
    assert isinstance(table.people[0].hand, RealHand)
    assert cv2.connectedComponents(cover)[0] == 2  # the table, and one arm
    assert cover[[0, -1]].any() or cover[:, [0, -1]].any()


def test_a_folder_without_hands_is_refused_by_name(tmp_path):
    with pytest.raises(ValueError, match=r"labels\.jsonl cannot be read"):
        make_film("throws", 0, hard=True, hands=tmp_path)
