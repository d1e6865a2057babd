"""A follower goes on from whatever people correct, and never takes a correction back."""

import random
from contextlib import suppress

import pytest

from companion.core.errors import Illegal
from companion.core.game import Correction
from tests.companion.play import random_event
from tests.companion.tabletop import Tabletop, game
from tests.companion.test_corrections import random_correction
from tests.companion.test_following_anything import handle_at_random, tap_at_random


def test_a_pool_that_is_set_by_hand_is_the_one_that_is_followed():
    top = game("2 6", players="Ada, Bo")
    top.place(1).tap("repair 1 2 6").take(1)
    assert top.events == ["repair 1 2 6", "stash different"]


def corrections_of(table):
    return [step.event for step in table.steps if isinstance(step.event, Correction)]


@pytest.mark.parametrize("seed", range(3))
def test_corrections_stand_and_every_offer_is_legal(seed):
    rng, top = random.Random(seed), Tabletop.of("Players: Ada, Bo, Cy", card=seed % 2 == 0)
    for _ in range(60):
        draw, table = rng.random(), top.table
        if draw < 0.12:
            with suppress(Illegal):
                top.tap(random_correction(rng, table.position))
        elif draw < 0.17 and table.steps:
            at, table.explain = rng.randrange(len(table.steps)), top.follower.explained_again
            table.correct(at, random_event(rng, table.steps[at].before))
            top.follower.game_changed()
        elif draw < (0.7 if top.state.blocked or top.state.to_check else 0.3):
            with suppress(Illegal):  # undoing a correction in the Log can leave fewer steps
                tap_at_random(rng, top)
        else:
            made = corrections_of(table)
            handle_at_random(rng, top)
            assert corrections_of(table) == made
        for event in (*top.state.choices, *filter(None, [top.state.repair])):
            table.position.apply(event)
