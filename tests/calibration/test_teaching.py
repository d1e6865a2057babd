from dataclasses import replace

import numpy as np
import pytest

from calibration.profiles import ProfileError, Profiles, examples_of
from calibration.teaching import teach
from models.training.render.pieces import random_mould, resting
from vision.crops import Look
from vision.judge import SURE_ABSENCE, SURE_PRESENCE
from vision.read import Reader
from vision.reading import ANY, Doubt


def taught_reader(film, relabel):
    reader, scene, examples = Reader(), film("d10", seed=4), []
    for throw in range(4):
        picture = scene.picture(scene.spread([2, 3, 4, 7]))
        dice = [
            (die.box, relabel.get(die.value, die.value)) for die in reader.read(picture, "d10").dice
        ]
        examples += examples_of(picture, "d10", dice, throw)
    reader.teacher = teach(reader, examples)
    return reader, scene


def test_a_face_that_the_models_misread_is_learned(film):
    reader, scene = taught_reader(film, {7: 1})  # as if these dice drew a 1 like a 7
    assert reader.read(scene.picture(scene.spread([2, 3, 7, 7])), "d10").values == [1, 1, 2, 3]


def test_faces_that_were_never_taught_still_read_right(film):
    reader, scene = taught_reader(film, {})
    assert reader.read(scene.picture(scene.spread([1, 3, 5, 8, 10])), "d10").values == [
        1,
        3,
        5,
        8,
        10,
    ]


def test_unknown_marks_are_learned(lettered):
    reader, examples, values = Reader(), [], [1, 4, 7]
    for throw in range(12):
        value = values[throw % 3]
        picture = lettered([value] * 2)
        dice = [(die.box, value) for die in reader.read(picture, "d10").dice]
        examples += examples_of(picture, "d10", dice, throw)
    picture = lettered(values)
    assert reader.read(picture, "d10").values != values
    reader.teacher = teach(reader, examples)
    reading = reader.read(picture, "d10")
    assert reading.values == values
    assert [die.doubt for die in reading.dice].count(Doubt.STYLE) <= 1
    progress = reader.teacher.progress["d10"]
    assert (progress.dice, progress.lacking) == (24, (2, 3, 5, 6, 8, 9, 10))
    assert progress.needed
    assert progress.helped


def test_teaching_dice_that_read_well_is_not_needed(film):
    reader, _ = taught_reader(film, {})
    assert not reader.teacher.progress["d10"].needed
    assert "d6" not in reader.teacher.progress


def test_a_profile_corrects_the_chances_that_it_was_fitted_on(film):
    scene = film()
    photo = scene.picture([scene.die(3)])
    reader, given = Reader(), []
    reader.teacher = lambda sighting: given.append(sighting) or sighting
    reader.look(photo)
    (fitted,) = reader.inspect([Look(photo, given[0].box)])
    assert np.log(given[0].values["d6"]) == pytest.approx(np.log(fitted.values["d6"]), abs=0.01)


def test_a_faint_candidate_is_judged_by_the_colours_of_the_taught_dice(film, photo):
    reader, scene = taught_reader(film, {})
    teacher, reader.teacher = reader.teacher, None
    own, stranger = (
        teacher(replace(reader.look(picture)[0], presence=0.6))
        for picture in (scene.picture([scene.die(5)]), photo)
    )
    assert 0.7 < own.presence < SURE_PRESENCE
    assert SURE_ABSENCE < stranger.presence < 0.5


def test_a_profile_of_one_throw_changes_no_value(film):
    reader, scene = Reader(), film("d10", seed=4)
    picture = scene.picture(scene.spread([2, 7]))
    slips = [(die.box, 9) for die in reader.read(picture, "d10").dice]
    reader.teacher = teach(reader, examples_of(picture, "d10", slips, 1))
    assert reader.read(picture, "d10").values == [2, 7]


def test_profiles_are_named_saved_and_deleted(tmp_path, photo):
    profiles = Profiles(tmp_path)
    profiles.create("../José's")
    profiles.add_throw("../JOSÉ'S", photo, "d6", [((10, 10, 60, 60), 3)])
    assert [(e.kind, e.value) for e in Profiles(tmp_path).open("../josé's")] == [("d6", 3)]
    assert profiles.names() == ["../José's"]
    profiles.delete("../José's")
    with pytest.raises(ProfileError):
        profiles.open("../José's")


@pytest.mark.parametrize(("kind", "shown", "meant"), [("d20", 20, 1), ("d100", 70, 0)])
def test_the_other_shapes_are_taught_and_stored_too(kind, shown, meant, film, tmp_path):
    reader, scene, profiles = Reader(), film(size=(480, 240), across=14), Profiles(tmp_path)
    mould, material = random_mould(np.random.default_rng(5), kind), scene.die(1).material

    def throw(turn):
        die = resting(mould, material, mould.values.index(shown), turn)
        return scene.picture([die.at(-3, 0), die.at(3, 0)])

    profiles.create("set")
    for turn in range(4):
        dice = [(die.box, meant) for die in reader.read(throw(turn), ANY).dice]
        profiles.add_throw("set", throw(turn), kind, dice)
    assert reader.read(throw(5), ANY).values == [shown] * 2
    reader.teacher = teach(reader, profiles.open("set"))
    assert reader.read(throw(5), ANY).values == [meant] * 2
