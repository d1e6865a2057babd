import random

import pytest

from companion.core import record
from companion.in_security.rules import InSecurity
from tests.companion.play import random_event, random_in_security, random_intrusion


def check_in_security(before, after):
    assert all(player.secrets >= 0 and 1 <= player.access <= 6 for player in after.players)
    assert len(after.pool) <= 6
    assert bool(after.winners) == any(player.secrets >= 14 for player in after.players)
    assert bool(after.legal()) == (after.awaiting == "move")
    assert after.turn in (before.turn, before.following)
    assert [record.read_event(after, str(move)) for move in after.legal()] == after.legal()


def check_intrusion(before, after):
    for old, new in zip(before.walls, after.walls, strict=True):
        assert 0 <= new.filled <= new.encryption
        assert new == old if old.bypassed else new.authentication >= old.authentication
        assert new.value >= new.authentication if new.filled else new.value is None
    assert (after.status == "cracked") == all(wall.bypassed for wall in after.walls)
    assert (after.status == "locked-down") == any(wall.authentication > 10 for wall in after.walls)


@pytest.mark.parametrize("begin", [random_in_security, random_intrusion])
def test_random_games_end_keep_the_invariants_and_replay(begin):
    for seed in range(120):
        rng, events = random.Random(seed), []
        position = start = begin(rng)
        check = check_in_security if isinstance(start, InSecurity) else check_intrusion
        while position.awaiting:
            events.append(random_event(rng, position))
            before, position = position, position.apply(events[-1])
            check(before, position)
            assert len(events) < 2000
        replayed = record.parse(record.write(start, events))
        assert (replayed.start, replayed.events, replayed.position) == (
            start,
            tuple(events),
            position,
        )
