import random

import icepool
import pytest

from companion.core import record
from companion.core.game import Roll
from companion.intrusion.advice import FIRST, GLANCE, RunOdds, against
from companion.intrusion.designer import design, likely_rolls
from companion.intrusion.library import parse_system
from companion.intrusion.odds.playouts import Playouts
from companion.intrusion.rules import Place, Throw
from companion.intrusion.system import Firewall, Kernel, System
from tests.companion.brute_force import true_chance
from tests.companion.play import random_event, random_intrusion
from tests.conftest import INTRUSION, STAT_BLOCK

SMALL = [
    System((Kernel(1, 2, 3, 1, 1, ((2, 9), (10, 1))),), (Firewall(2, 5),)),
    System((Kernel(2, 2, 3, 2, 0, ((1, 8),)),), (Firewall(2, 8), Firewall(2, 7))),
    System((Kernel(1, 1, 3), Kernel(1, 3, 3, 1, 1)), (Firewall(2, 7, 0), Firewall(1, 7, 1))),
]


@pytest.mark.parametrize("system", SMALL)
def test_small_systems_agree_with_brute_force(system):
    start = against(system, 3)
    for position in (start, start.apply(Throw((9,))), start.apply(Roll((2, 8, 9)))):
        advice = RunOdds().advise(position)
        assert advice.chance == (pytest.approx(true_chance(position), abs=1e-4), True, 0)
        for rated in advice.moves:
            assert rated.win == pytest.approx(true_chance(position.apply(rated.move)), abs=1e-4)


@pytest.mark.parametrize(("pool", "needed"), [(12, 3), (60, 11)])
def test_one_roll_at_one_firewall_agrees_with_icepool(pool, needed):
    position = against(System((Kernel(1, 99, 9),), (Firewall(needed, 4),)), pool)
    largest = icepool.d10.pool(pool).keep_outcomes(lambda face: face >= 4).largest_count()
    expected = float(largest.probability(">=", needed))
    assert RunOdds().chance(position) == (pytest.approx(expected, abs=1e-9), True, 0)


def test_the_reference_value_is_within_the_stated_margin():
    chance = RunOdds().chance(against(parse_system(STAT_BLOCK), 10), FIRST)
    assert not chance.exact
    assert abs(chance.win - 0.4704) < chance.margin < 0.05


def test_the_risk_of_a_last_chance_roll():
    advice = RunOdds().advise(record.parse(INTRUSION.rsplit("roll", 1)[0]).position)
    assert advice.lock_down == pytest.approx(0.9**12)
    assert advice.chance.win == pytest.approx(1 - 0.9**12)


def test_playouts_come_within_a_point_of_the_true_chance():
    position = against(parse_system(STAT_BLOCK), 10)
    (played,) = Playouts(position, 2 * FIRST).chances([position])
    assert played.win == pytest.approx(0.4704, abs=0.01)


@pytest.mark.parametrize("system", SMALL[1:])
def test_playouts_place_as_brute_force_does(system):
    for dice in [(1, 8, 8), (7, 9, 10), (7, 7, 9)]:
        position = against(system, 3).apply(Roll(dice))
        best = Playouts(position, GLANCE / 4).player.placements(20)[0]
        assert true_chance(position.apply(best)) == pytest.approx(true_chance(position), abs=0.002)


def test_a_large_system_gives_the_only_ten_to_the_firewall_that_is_about_to_lock():
    kernels = Kernel(1, 4, 2, 1), Kernel(6, 4, 1, 5)
    system = System(kernels, (Firewall(1, 10), *[Firewall(6, 2, 1)] * 5))
    position = against(system, 12).apply(Roll((1, 1, 1, 1, 1, 1, 4, 4, 5, 7, 8, 10)))
    advice = RunOdds().advise(position, GLANCE, also=Place(((1, (10,)),)))
    assert (0, (10,)) in advice.moves[0].move.dice
    assert (advice.chance.exact, advice.moves[-1].win) == (False, 0)


def test_every_suggested_placement_is_legal_as_it_is_spelled():
    for seed in range(12):
        rng, adviser = random.Random(seed), RunOdds()
        position = random_intrusion(rng)
        while position.awaiting:
            if position.awaiting == "move":
                moves = adviser.advise(position, 3e7).moves
                assert all(position.apply(record.read_event(position, str(m.move))) for m in moves)
                assert moves
            position = position.apply(random_event(rng, position))


def test_the_largest_system_gets_an_estimate():
    system = System(
        (Kernel(2, 9, 3, 3, 1),) * 12, tuple(Firewall(99, 1, n % 12) for n in range(36))
    )
    assert RunOdds().chance(against(system, 100), GLANCE)[:2] == (0, False)


@pytest.mark.parametrize(("pool", "wanted"), [(6, 0.8), (10, 0.35)])
def test_a_designed_system_is_valid_and_as_hard_as_wanted(pool, wanted):
    system, _ = design(pool, wanted, random.Random(pool))
    assert RunOdds().chance(against(system, pool), FIRST).win == pytest.approx(wanted, abs=0.05)
    assert 1 <= likely_rolls(system, pool)[0] <= likely_rolls(system, pool)[1]
