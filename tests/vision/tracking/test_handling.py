"""What the tracker reports of dice that hands take, turn, move and place."""

from dataclasses import replace
from itertools import takewhile

import numpy as np
import pytest

from models.training.films.catalogue import make_film
from tests.vision.tracking.play import FELT, WOOD, Play, changes, rolls, values
from vision.detect import grown
from vision.settled import WHOLE
from vision.tracking import patches
from vision.tracking.looks import Looks
from vision.tracking.replay import Replay, Way
from vision.tracking.tracker import DiceTracker
from vision.tracking.view import View


@pytest.mark.parametrize("scene", [FELT, WOOD])
def test_taking_turning_moving_and_placing_are_told_apart(track, scene):
    play = Play((0.3, 0.3), (0.5, 0.35), (0.7, 0.3), scene=scene)
    taken, turned, moved = play.lying
    placed, before = play.new_die(), turned.value
    for gesture in (
        lambda: play.take(play.person, taken),
        lambda: play.turn_over(play.person, turned, before % 6 + 1),
        lambda: play.slide(play.person, moved, scene.spot(0.75, 0.6)),
        lambda: play.carry(play.person, placed, scene.spot(0.3, 0.6)),
    ):
        gesture()
        play.withdraw(play.person)
        play.wait(0.4)
    first, *reports = track(play.frames())
    assert [changes([report]) for report in reports] == [
        [("taken", taken.value)],
        [("turned", turned.value)],
        [("moved", moved.value)],
        [("placed", placed.value)],
    ]
    assert {one.id for one in first.dice[1:]} < {one.id for one in reports[-1].dice}


def test_dice_under_a_resting_hand_are_not_taken(track):
    play = Play((0.5, 0.6), (0.55, 0.8))
    play.hover(play.person, FELT.spot(0.5, 0.3), 4.0, resting=True)
    assert changes(track(play.frames())) == []


def test_dice_that_jump_into_a_row_while_a_hand_passes_are_only_moved(track):
    play = Play((0.15, 0.2), (0.8, 0.3), (0.5, 0.15))
    play.move(play.person, FELT.spot(0.2, 0.7), 4, 0.3)
    for at, die in enumerate(play.lying):
        die.turn += 0.6
        die.track.jump(play.time, die.lying_at(FELT.spot(0.6 + at / 9, 0.5)))
    assert changes(track(play.frames())) == [("moved", value) for value in values(play.lying)]


def test_a_die_that_is_turned_under_a_lingering_hand_is_reported_when_the_hand_goes(track):
    play = Play((0.5, 0.6))
    (die,) = play.lying
    play.hover(play.person, FELT.spot(0.5, 0.3), 1.6, resting=True)
    die.value = die.value % 6 + 1
    die.track.jump(play.time, die.lying_at(die.place))
    assert changes(track(play.frames())) == [("turned", die.value)]


def test_a_pick_gets_its_own_report_when_the_next_hand_follows_at_once(track):
    play = Play((0.3, 0.4), (0.5, 0.5), (0.7, 0.4))
    first, *rest = play.lying
    play.take(play.person, first)
    play.gather(play.people[1], rest)
    play.withdraw(play.people[1])
    taken = [values(one.die for one in r.taken) for r in track(play.frames()) if r.taken]
    assert taken == [[first.value], values(rest)]


def test_picks_that_come_in_one_reading_are_reported_in_turn(track, monkeypatch):
    play = Play((0.3, 0.4), (0.5, 0.5), (0.7, 0.4), (0.5, 0.25))
    first, second, turned, _ = play.lying
    play.take(play.person, first)
    play.take(play.people[1], second)
    play.turn_over(play.person, turned, turned.value % 6 + 1)
    busy, is_time = play.time, DiceTracker._is_time_to_look
    monkeypatch.setattr(
        DiceTracker, "_is_time_to_look", lambda *at: not 0.3 < at[2] < busy and is_time(*at)
    )
    _, *reports = track(play.frames())
    assert [(changes([report]), len(report.dice)) for report in reports] == [
        ([("taken", first.value)], 3),
        ([("taken", second.value)], 2),
        ([("turned", turned.value)], 2),
    ]


@pytest.mark.parametrize("seat", [0, np.pi / 2, np.pi])
def test_the_side_from_which_a_die_is_taken_is_reported(track, seat):
    play = Play((0.5, 0.5), (0.3, 0.3))
    play.person.seat = seat
    play.take(play.person, play.lying[0])
    assert np.cos(track(play.frames())[-1].arm + seat) > 0.85  # the picture's rows count downwards


def test_dice_that_one_hand_gathers_slowly_are_taken_together(track):
    play = Play((0.2, 0.3), (0.8, 0.3), (0.5, 0.7))
    play.person.pace = 2.0
    play.gather(play.person, play.lying)
    assert [len(report.taken) for report in track(play.frames())] == [0, 3]


def test_a_look_at_a_hand_does_not_count_against_a_die_that_it_nudged(reader):
    play = Play((0.3, 0.4), (0.7, 0.4))
    play.hover(play.person, play.lying[0].place - (0, 6), 0.4, resting=True)
    play.lying[0].track.jump(play.time, play.lying[0].lying_at(play.lying[0].place + (0.6, 0)))
    hidden = round(play.time * FELT.rate) - 1
    frames = play.frames()
    view, looks = View(*frames[0], WHOLE), Looks(reader, "d6")
    known = [replace(one, id=at + 1) for at, one in enumerate(looks.observe(view, [], ()).dice)]
    looks.forget()
    for at in (hidden - 1, hidden, -1):
        view.add(*frames[at], idle=False)
        now = looks.observe(view, known, ())
    assert (len(looks), len(now.dice), now.taken) == (3, 2, [])
    assert now.dice[0].die.centre[0] > known[0].die.centre[0] + 5


def test_of_two_dice_with_one_face_the_one_by_a_new_face_was_turned(track):
    play = Play((0.5, 0.5), (0.8, 0.5))
    turned, moved = play.lying
    moved.value = turned.value
    moved.track.jump(0, moved.lying_at(moved.place))
    play.slide(play.person, moved, FELT.spot(0.3, 0.2))
    play.turn_over(play.person, turned, moved.value % 6 + 1)
    assert changes(track(play.frames())) == [("moved", moved.value), ("turned", turned.value)]


def test_a_lone_die_that_is_taken_from_the_edge_of_a_shadow_is_gone(reader):
    def frames(play):
        for frame, time in play.frames():
            light = np.interp(np.arange(360), (184, 196), (1.0, 0.35))
            yield (frame * light[:, None, None]).astype(np.uint8), time

    play = Play((0.5, 0.5))
    play.take(play.person, play.lying[0])
    tracker = DiceTracker(reader, "d6")
    reports = [report for shot in frames(play) if (report := tracker.feed(*shot))]
    assert changes(reports) == [("taken", play.lying[0].value)]


def test_a_moved_die_does_not_stay_behind_where_the_table_looks_like_its_blur(track, monkeypatch):
    monkeypatch.setattr(patches, "_at_any_focus", lambda a, *_: 0.96 * (a.ndim == 2))
    play = Play((0.3, 0.5))
    play.slide(play.person, play.lying[0], FELT.spot(0.7, 0.5))
    assert changes(track(play.frames())) == [("moved", play.lying[0].value)]


def test_dice_that_are_slid_under_a_busy_hand_are_not_taken(track):
    play = Play((0.12, 0.8), (0.6, 0.4))
    slid, hidden = play.lying
    play.slide(play.person, slid, hidden.place + (0, 2.9))
    play.hover(play.person, hidden.place + (1.5, -9), 2.4)
    assert changes(track(play.frames())) == [("moved", slid.value)]


def test_a_die_that_falls_over_in_its_place_as_the_hand_leaves_is_turned(track, monkeypatch):
    monkeypatch.setattr(Replay, "_way_in", lambda *_: Way.TUMBLED)
    play = Play((0.5, 0.5), (0.2, 0.3))
    die = play.lying[0]
    play.turn_over(play.person, die, die.value % 6 + 1)
    assert changes(track(play.frames())) == [("turned", die.value)]


@pytest.mark.parametrize(
    ("seed", "start", "end"),
    [(4009, 17, 21.5), (4018, 0, 3.2)],
    ids=["a pushed die seems taken", "faint pips are turned"],
)
@pytest.mark.usefixtures("film")  # for its font
def test_one_die_that_a_hand_moves_unclearly_is_no_throw(reader, seed, start, end):
    film = make_film("handling", seed)
    tracker = DiceTracker(reader, film.scene.kind, film.area or WHOLE)
    frames = takewhile(lambda shot: shot[1] < end, film.frames(start))
    reports = [report for shot in frames if (report := tracker.feed(*shot))]
    assert changes(reports)
    assert rolls(reports) == []


def test_an_overlooked_die_that_is_pushed_along_with_others_is_no_throw(reader, monkeypatch):
    def way_in(_, spot, index):
        return Way.TUMBLED if spot.x < edge else Way.HANDLED

    play = Play((0.38, 0.5), (0.5, 0.5), (0.6, 0.5), (0.9, 0.1), (0.9, 0.9), (0.8, 0.2), scene=WOOD)
    play.push(play.person, play.lying[:3], np.array([0, -3.0]))
    tracker, reports = DiceTracker(reader, "d6"), []
    edge = 0.44 * View(*next(play.film.frames()), WHOLE).background.grey.shape[1]
    monkeypatch.setattr(Replay, "_way_in", way_in)
    for shot in play.frames():
        if report := tracker.feed(*shot):
            reports.append(report)
        if not changes(reports):
            tracker._dice = [one for one in tracker._dice if one.spot.x > edge]
    assert [change for change, _ in changes(reports)] == ["moved", "moved", "placed"]


def test_a_die_that_slides_free_does_not_make_a_throw_of_one_that_is_set_down(track):
    play = Play((0.15, 0.2), (0.85, 0.1), scene=WOOD)
    slid, placed = play.lying[0], play.new_die()
    placed.value = slid.value % 6 + 1
    for step in range(1, 7):
        slid.track.jump(play.time + 0.3 + step / 12, slid.lying_at(slid.spot + (0.7 * step, 0)))
    play.carry(play.person, placed, WOOD.spot(0.7, 0.7))
    assert changes(track(play.frames())) == [("moved", slid.value), ("placed", placed.value)]


def test_a_die_that_the_reader_skips_at_the_end_of_a_tight_row_is_not_taken(track, monkeypatch):
    def search(looks, view, known):
        found = [replace(one, box=grown(one.box, 0.06)) for one in real(looks, view, known)]
        nearest = max((one.die.box[3] for one in known), default=np.inf)
        return [one for one in found if one.box[3] < nearest - 8]

    real = Looks._search
    monkeypatch.setattr(Looks, "_search", search)
    play = Play(scene=replace(FELT, tilt=38))
    row = [play.new_die() for _ in range(4)]
    for at, die in enumerate(row):
        die.turn, die.spot = 0.0, play.scene.spot(0.5, 0.5) + np.array([0, 2.25 * at])
        die.track.jump(-1, die.lying_at(die.spot))
    play.take(play.person, row[-1])
    assert changes(track(play.frames())) == [("taken", row[-1].value)]
