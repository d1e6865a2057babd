"""Whatever is done on the table and the screen, a follower keeps its promises."""

import random

import pytest

from companion.core import record
from companion.core.game import Roll, Source
from companion.in_security.moves import Encrypt
from companion.storage.table import Table
from tests.companion.play import random_event
from tests.companion.tabletop import Tabletop

ZONES = [None] * 9 + ["card", "stash", "job", "documents", "encrypt", "deal", "party 2"]


def handle_at_random(rng, top):
    position = top.table.position
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        zone, ids, kind = rng.choice(ZONES), list(top.dice), rng.random()
        sure = rng.random() > 0.1
        value = rng.randint(1, 6) if sure or rng.random() < 0.8 else None
        where = {"zone": zone, "in_area": not zone and rng.random() > 0.05}
        if kind < 0.2:
            top.remove(*ids[rng.choice([0, 0, 1]) :])
            size = position.dice_wanted or position.hack_size
            top.add(*rng.choices(range(1, 7), k=size - 1), change="thrown")
            top.add(*[value] * rng.choice([1, 1, 1, 0, 2]), change="thrown", sure=sure, **where)
        elif kind < 0.35 or not ids:
            change, at = rng.choice(["placed", "placed", "thrown", None]), (0, rng.choice([0, 9]))
            top.add(value, change=change, sure=sure, at=at, **where)
        elif kind < 0.75:
            top.remove(rng.choice(ids))
        elif kind < 0.87:
            top.alter(rng.choice(ids), value=value, sure=sure, change=rng.choice(["turned", None]))
        else:
            top.alter(rng.choice(ids), change="moved", place=(rng.uniform(0, 9), 7), **where)
    top.look(complete=rng.random() > 0.05, first=rng.random() < 0.03)


def tap_at_random(rng, top):
    """Returns False if it only turned down a throw, so that any new events are the follower's."""
    state, table, kind = top.state, top.table, rng.random()
    if state.choices and kind < 0.7:
        top.tap(rng.choice(state.choices))
    elif state.repair and kind < 0.8:
        top.follower.repair()
    elif state.to_check and kind < 0.2:
        top.follower.dismiss()
        return False
    elif table.steps and kind > 0.9:
        top.undo(rng.randint(1, min(3, len(table.steps))))
    elif table.position.awaiting:
        event = random_event(rng, table.position)
        top.tap(
            Roll(event.dice, Source.VIRTUAL) if kind < 0.3 and isinstance(event, Roll) else event
        )
    return True


@pytest.mark.parametrize("seed", [0, 1, 47, 71])
def test_taps_stand_and_every_offer_is_legal(seed):
    rng, seats = random.Random(seed), "Computers: Cy easy" * (seed % 3 == 0)
    top, tapped = Tabletop.of(f"Players: Ada, Bo, Cy\n{seats}", card=seed % 2 == 0), []
    top.table.listeners.append(lambda: commits.append([step.event for step in top.table.steps]))
    for _ in range(80):
        commits, state = [], top.state
        if rng.random() < (0.7 if state.blocked or state.to_check else 0.15):
            played = tap_at_random(rng, top)
            tapped = commits[-1 if top.table.undone else 0] if commits and played else tapped
        else:
            top.follower.moves = rng.random() > 0.02
            handle_at_random(rng, top)
            assert len(commits) <= 1
        state, position = top.state, top.table.position
        events = [step.event for step in top.table.steps][: len(tapped)]
        assert all(old in (new, Encrypt()) for old, new in zip(tapped, events, strict=True))
        for event in (*state.choices, *filter(None, [state.repair])):
            position.apply(event)
        assert not state.to_check or position.dice_wanted
        assert not state.blocked or state.note
    top.follower.finish()
    assert Table.resume(top.table.journal, top.table.id).steps == top.table.steps
    assert record.parse(top.table.record()).position == top.table.position
