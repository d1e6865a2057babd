import cv2
import numpy as np
import pytest

from models.training.render.throws import RATE
from vision.settle import WHOLE, Settler


@pytest.fixture
def scene(film):
    scene = film(seed=1, size=(480, 270))
    scene.wait(0.3)
    return scene


@pytest.fixture
def rests(reader):
    def follow(frames, area=WHOLE):
        settler = Settler(reader, "d6", area)
        return [rest for n, frame in enumerate(frames) if (rest := settler.feed(frame, n / RATE))]

    return follow


def rolls(rests):
    return [rest.reading.values for rest in rests if rest.is_roll]


def thrown(scene, dice):
    scene.throw(dice)
    scene.wait(0.6)
    return dice


def test_a_roll_counts_once_and_only_at_rest(scene, rests):
    thrown(scene, scene.spread([2, 2, 5]))
    scene.wait(3)
    (roll,) = [rest for rest in rests(scene.frames) if rest.is_roll]
    assert (roll.reading.values, roll.reading.sure) == ([2, 2, 5], True)
    assert 0.85 <= roll.time <= 0.85 + 0.5


def test_dice_that_were_lying_there_are_seen_but_are_no_roll(film, rests):
    scene = film(size=(480, 270))
    scene.dice = scene.spread([1, 4])
    scene.wait(0.1)
    scene.handle(scene.dice)
    scene.wait(0.6)
    seen = rests([np.zeros_like(scene.frames[0])] * 3 + scene.frames)
    assert (seen[-1].reading.values, rolls(seen)) == ([1, 4], [])


@pytest.mark.parametrize("same_places", [False, True])
def test_a_reroll_with_the_same_numbers_counts(scene, rests, same_places):
    first = thrown(scene, scene.spread([3, 3, 6]))
    scene.handle([])
    thrown(scene, first if same_places else scene.spread([3, 3, 6]))
    assert rolls(rests(scene.frames)) == [[3, 3, 6]] * 2


def test_a_hand_that_covers_the_dice_and_leaves_them_is_no_roll(scene, rests):
    thrown(scene, [scene.die(2, 0.48, 0.5), scene.die(5, 0.52, 0.75)])
    scene.handle(scene.dice, linger=1.5)
    scene.wait(0.6)
    assert rolls(rests(scene.frames)) == [[2, 5]]


def test_nothing_is_entered_while_a_hand_hides_part_of_a_throw(scene, rests):
    scene.throw([scene.die(2, 0.52, 0.6), scene.die(5, 0.15, 0.3)])
    scene.handle(scene.dice, linger=3)
    scene.wait(0.6)
    assert rolls(rests(scene.frames)) == [[2, 5]]


def test_reserve_dice_set_beside_leftovers_are_no_roll(scene, rests):
    dice = scene.spread([1, 2, 4, 5, 6])
    thrown(scene, dice[:2])
    scene.handle(dice)
    scene.wait(0.6)
    seen = rests(scene.frames)
    assert rolls(seen) == [[1, 2]]
    assert (seen[-1].reading.values, seen[-1].thrown.values) == ([1, 2, 4, 5, 6], [4, 5, 6])


def test_picking_a_die_or_turning_one_enters_nothing(scene, rests):
    dice = thrown(scene, [scene.die(value, x) for value, x in ((2, 0.3), (3, 0.5), (5, 0.7))])
    for after in (dice[:2], [scene.die(6, 0.3), dice[1]]):
        scene.handle(after)
        scene.wait(0.6)
    seen = rests(scene.frames)
    assert (rolls(seen), seen[-1].reading.values) == ([[2, 3, 5]], [3, 6])


def test_shake_noise_and_changing_light_are_not_movement(scene, rests):
    thrown(scene, scene.spread([1, 4, 4]))
    scene.wait(3)
    rng, shaken = np.random.default_rng(0), []
    for n, frame in enumerate(scene.frames):
        matrix = cv2.getRotationMatrix2D((240, 135), np.sin(n / 3), 1.0)
        matrix[:, 2] += 9 * np.sin([n / 4, n / 5.5]) + rng.normal(0, 1.2, 2)
        moved = cv2.warpAffine(frame, matrix, (480, 270), borderMode=cv2.BORDER_REFLECT)
        lit = moved * (1 if n < 60 else 0.7) + rng.normal(0, 4, moved.shape)
        shaken.append(lit.clip(0, 255).astype(np.uint8))
    assert rolls(rests(shaken)) == [[1, 4, 4]]


def test_a_knocked_camera_is_no_roll(scene, rests):
    thrown(scene, scene.spread([1, 2, 6]))
    knocked = [np.roll(scene.frames[-1], 50, axis=1)] * 15
    assert rolls(rests(scene.frames + knocked)) == [[1, 2, 6]]


def test_dice_outside_the_rolling_area_are_ignored(film, rests):
    scene = film(size=(480, 270))
    scene.dice = [scene.die(1, 0.9, 0.3), scene.die(1, 0.9, 0.7)]
    scene.wait(0.3)
    thrown(scene, [scene.die(3, 0.3), scene.die(4, 0.55)])
    (roll,) = [rest for rest in rests(scene.frames, (0.1, 0, 0.75, 1)) if rest.is_roll]
    assert roll.reading.values == [3, 4]
    assert roll.reading.dice[0].centre[0] == pytest.approx(0.3 * 480, abs=10)


def test_the_networks_are_idle_while_nothing_moves(scene, reader, monkeypatch):
    thrown(scene, scene.spread([1, 2]))
    settler, looks = Settler(reader, "d6"), []
    for n, frame in enumerate(scene.frames):
        settler.feed(frame, n / RATE)
    monkeypatch.setattr(reader, "look", looks.append)
    assert not any(settler.feed(scene.frames[-1], 10 + n / RATE) for n in range(100))
    assert looks == []
