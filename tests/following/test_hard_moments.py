"""A few seconds of seeded games, each with a throw or a pick that is hard to see."""

import pytest

from calibration.camera_setup import CameraSetup
from calibration.watcher import RollWatcher
from models.training.films.catalogue import make_film
from models.training.render import marks
from tests.conftest import ROOT
from tests.vision.tracking.play import changes, rolls
from vision.settled import WHOLE
from vision.tracking import cups


@pytest.fixture
def watch(reader, monkeypatch):
    """Returns the reports and the true rolls of a part of a film."""
    # A choice of two fonts takes as many random numbers as the benchmark's choice does.
    monkeypatch.setattr(marks, "fonts", lambda: [ROOT / "ui/app/fonts/Play-Bold.ttf"] * 2)

    def run(script, seed, start, end):
        made = make_film(script, seed, turns=100)
        watcher = RollWatcher(reader, made.scene.kind, CameraSetup(made.area or WHOLE))
        true = [list(roll.values) for roll in made.rolls if start < roll.time < end]
        watcher.expected = tuple(map(len, true))
        return [r for shot in made.frames(start, end) if (r := watcher.feed(*shot))], true

    return run


THROWS = {
    "a bunch of dice moves like a shadow": ("card", 4005, 82, 83.8),
    "small dice stop just outside the hand": ("card", 4011, 109.5, 114.1),
    "a knuckle looked like a die that came later": ("card", 7001, 205.5, 216.5),
    "a die rolls over the place of one like it": ("game", 4002, 126.2, 132),
    "a die lands where one with another face lay": ("card", 7023, 165, 169.5),
    "the places of gathered dice look like a hand": ("card", 7002, 87.5, 92.2),
    "a die lands early, beside the hand": ("card", 4007, 27.2, 31.6),
    "a lone die stops just outside the hand": ("card", 7028, 0, 2.9),
    "a shaken cup with one die shows little of its rim": ("game", 7071, 0, 4.9),
    "fingers lie across a cup that is hardly shaken": ("game", 7095, 121, 125.1),
    "the faces are those of the dice that were gathered": ("card", 7098, 18.6, 22.8),
    "two dice that touch look like three": ("card", 7008, 43.6, 46.1),
    "a die's shadow has a die's size": ("card", 7024, 59.7, 61.1),
}


@pytest.mark.parametrize("part", THROWS.values(), ids=THROWS)
def test_a_throw_is_whole_and_sure(watch, part):
    reports, true = watch(*part)
    assert rolls(reports) == true != []
    assert all(report.thrown.sure for report in reports if report.thrown.dice)


CHANGES = {
    "an overlooked die leaves its place as the light dims": (
        ("handling", 6049, 0, 17),
        [("placed", 5), ("placed", 6)],
    ),
    "a hand at the edge, after a bump": (("handling", 6064, 29, 32.2), [("placed", 4)]),
    "a 5 is picked, and a die turned to 5": (
        ("card", 7039, 33.2, 37.6),
        [("moved", 5), ("turned", 5)],
    ),
    "a turned die keeps its outline": (("game", 7041, 63.6, 67), [("taken", 5), ("turned", 5)]),
    "a dull hand stops over bright dice": (("game", 7059, 21, 23.4), [("taken", 5), ("turned", 3)]),
    "an arm as dark as the table lines dice up": (
        ("game", 7094, 187.2, 193.3),
        [("moved", value) for value in (1, 2, 3, 5)],
    ),
    "a die makes room for one like it": (("card", 7023, 57.6, 61), [("moved", 6), ("moved", 6)]),
}


@pytest.mark.parametrize(("part", "expected"), CHANGES.values(), ids=CHANGES)
def test_each_change_is_seen_and_no_other(watch, part, expected):
    assert changes(watch(*part)[0]) == expected


def test_print_is_not_taken_for_a_pale_die_that_lay_on_it(watch):
    reports, _ = watch("card", 7006, 168, 176)
    assert [one.zone for one in reports[1].dice if one.zone] == ["job", "documents"]
    assert [one.zone for one in reports[-1].dice if one.zone] == []


def test_fingers_that_look_round_for_a_moment_are_no_cup(watch, monkeypatch):
    monkeypatch.setattr(cups, "roundness", lambda *_: 0.5)
    assert [change for change, _ in changes(watch("handling", 6029, 32.9, 34.5)[0])] == ["placed"]


HANDLING = {
    "a hand at the edge, during a bump": (6102, 45, 48.2),
    "dice are lined up after a bump": (6119, 0, 7.5),
    "the steadying catches up with a bump as a die is set down": (6261, 19.5, 21.9),
}


@pytest.mark.parametrize("part", HANDLING.values(), ids=HANDLING)
def test_handling_is_seen_but_is_no_throw(watch, part):
    reports, _ = watch("handling", *part)
    assert changes(reports)
    assert rolls(reports) == []


def test_dice_that_were_far_out_of_focus_at_the_start_are_no_throw(watch):
    reports, _ = watch("handling", 6361, 0, 1.6)
    assert (changes(reports), reports[-1].reading.values) == ([], [4, 5, 6])
