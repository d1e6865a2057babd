"""The countdown and the search for a saving placement agree with playing the rules out."""

import random
from dataclasses import replace

from companion.core.game import Roll
from companion.intrusion.advice import _placements, against
from companion.intrusion.countdown import about_to_lock, countdown
from companion.intrusion.filling import can_crack, can_fill
from companion.intrusion.rules import Place, RunStatus
from companion.intrusion.system import Firewall, Kernel, System


def runs():
    rng = random.Random(3)
    for _ in range(150):
        kernels = tuple(
            Kernel(
                rng.randint(-1, 3), rng.randint(1, 4), 3, 3, rng.randint(0, 2), ((9, 8), (7, 10))
            )
            for _ in range(2)
        )
        walls = (Firewall(rng.randint(1, 2), rng.randint(4, 8), rng.randrange(2)) for _ in range(2))
        start = against(System(kernels, tuple(walls)), 4)
        if start.awaiting == "roll":
            yield start.apply(Roll(tuple(rng.randint(7, 10) for _ in range(4))))


def test_the_countdown_is_what_passing_every_round_leads_to():
    for run in runs():
        told, position, safe = countdown(run), run, run.rounds
        while position.status is RunStatus.RUNNING:
            assert countdown(position)._replace(roll=0) == told._replace(roll=0)
            fresh = [wall.authentication for wall in run.system.firewalls]
            safe += fresh == [wall.authentication for wall in position.walls]
            position = replace(position, dice=()).after(Place())
        assert (told.last_safe, told.last) == (safe, position.rounds)


def test_a_roll_is_said_to_crack_or_to_save_just_when_some_placement_does():
    found = set()
    for run in runs():
        ends = {run.after(place).status for place in _placements(run)}
        assert can_crack(run) == (RunStatus.CRACKED in ends)
        assert can_fill(run, about_to_lock(run)) == (ends != {RunStatus.LOCKED_DOWN})
        found.add((can_crack(run), can_fill(run, about_to_lock(run))))
    assert len(found) == 3
