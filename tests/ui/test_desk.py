import numpy as np
import pytest

from companion import record
from companion.game import Source
from companion.in_security.moves import Hack
from companion.journal import Journal
from companion.table import Table
from tests.conftest import STAT_BLOCK
from ui.view.desk import Desk
from vision.reading import Die, Doubt, Reading
from vision.settle import Rest


def rest(*values, still=0, doubtful=()):
    """The first `still` dice have not moved."""
    dice = [
        Die(
            "d6",
            value,
            0.9,
            (at * 20, 0, at * 20 + 18, 18),
            Doubt.VALUE if at in doubtful else None,
        )
        for at, value in enumerate(values)
    ]
    return Rest(
        0,
        np.zeros((20, 300, 3), np.uint8),
        Reading(tuple(dice)),
        tuple(at >= still for at in range(len(dice))),
    )


def desk_for(text, owned=0):
    return Desk(Table.begin(Journal(None), record.parse(text).start), owned)


@pytest.fixture
def desk():
    return desk_for("Game: In Security\nPlayers: A, B, C\nPool: 2 2")


@pytest.fixture
def hacked(desk):
    desk.table.play(Hack())
    return desk


def last_roll(desk):
    event = desk.table.steps[-1].event
    return event.dice, event.source


def test_a_sure_roll_of_the_right_size_needs_no_tap_and_undo_opens_it(hacked):
    hacked.see(rest(1, 2, 3, 4, 5))
    assert last_roll(hacked) == ((1, 2, 3, 4, 5), Source.CAMERA)
    hacked.undo()
    assert hacked.draft.close_up(0) is not None
    hacked.correct(0, 6)
    hacked.enter()
    assert last_roll(hacked) == ((2, 3, 4, 5, 6), Source.CORRECTED)


def test_a_wrong_count_is_said_and_can_be_mended(hacked):
    hacked.see(rest(1, 2, 3, 4))
    assert str(hacked.draft.problem(hacked.wanted)) == "I see 4 dice, expected 5."
    hacked.enter()
    assert hacked.wanted == 5
    hacked.add(6)
    hacked.enter()
    assert last_roll(hacked) == ((1, 2, 3, 4, 6), Source.CORRECTED)


def test_only_doubtful_dice_are_asked_about(hacked):
    hacked.see(rest(1, 2, 3, 4, 5, doubtful=(1, 3)))
    assert hacked.draft.doubtful == [1, 3]
    hacked.correct(1, 2)
    assert hacked.wanted == 5
    hacked.correct(3, 4)
    assert last_roll(hacked) == ((1, 2, 3, 4, 5), Source.CAMERA)


def test_reserve_dice_beside_leftovers_are_not_entered(hacked):
    hacked.see(rest(2, 2, 3, 4, 5, still=2))
    assert hacked.wanted == 5
    assert "Not every die has moved" in str(hacked.draft.problem(5))


def test_dice_rolled_before_the_hack_are_offered_with_one_tap(desk):
    desk.see(rest(1, 1, 3, 4, 5))
    assert desk.table.steps == []
    desk.table.play(Hack())
    assert desk.wanted == 5
    desk.enter()
    assert desk.table.position.pool == (1, 1, 3, 4, 5)


def test_leftovers_are_not_offered(desk):
    desk.see(rest(2, 2, still=2))
    desk.table.play(Hack())
    assert desk.draft is None


def test_the_camera_does_not_wipe_what_is_being_typed(hacked):
    hacked.add(6)
    hacked.see(rest(1))
    for _ in range(4):
        hacked.add(6)
    assert last_roll(hacked) == ((6,) * 5, Source.TYPED)


def test_a_large_pool_is_gathered_over_throws_without_counting_a_die_twice():
    desk = desk_for("Hackers: Acid 12\n" + STAT_BLOCK, owned=5)
    asked = []
    for throw in (rest(1, 2, 3, 4, 5), rest(6, 7, 8, 9, 10), rest(6, 7, 8, 1, 1, still=3)):
        asked.append(desk.wanted)
        desk.see(throw)
    assert asked == [5, 5, 2]
    assert desk.table.position.dice == (1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10)
    desk.undo()
    assert (desk.wanted, desk.draft.values) == (2, (1, 1))
