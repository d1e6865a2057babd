import numpy as np

from companion.game import Source
from ui.control.observations import observation_of
from vision.reading import Die, Doubt
from vision.settled import Change, SettledDice, TrackedDie


def test_a_report_becomes_an_observation_in_widths_of_a_die():
    thrown = TrackedDie(4, Die("d6", 5, 0.6, (80, 0, 120, 40), Doubt.LIE, (5, 3)), Change.THROWN)
    taken = TrackedDie(2, Die("d6", 1, 1.0, (0, 0, 40, 40)), in_area=False, zone="stash")
    report = SettledDice(7.5, np.zeros((9, 9, 3), np.uint8), (thrown,), (taken,), ((0, 0, 9, 9),))
    seen = observation_of(report, Source.DEMO, card=True)
    assert (seen.time, seen.complete, seen.card, seen.source) == (7.5, False, True, Source.DEMO)
    (die,) = seen.thrown
    assert (die.id, die.value, die.sure, die.likeliest) == (4, 5, False, (5, 3))
    assert (die.place, seen.taken[0].zone) == ((2.5, 0.5), "stash")


def test_places_stay_put_when_the_dice_are_measured_a_little_larger():
    def observation(*sides):
        boxes = [(800 - side / 2, 0, 800 + side / 2, side) for side in sides]
        dice = tuple(TrackedDie(id, Die("d6", 1, 1.0, box)) for id, box in enumerate(boxes))
        return observation_of(SettledDice(0, np.zeros((9, 9, 3)), dice), Source.CAMERA, card=False)

    empty = observation().in_units_of(observation(40))
    assert observation(50).in_units_of(empty).dice[0].place[0] == 20
