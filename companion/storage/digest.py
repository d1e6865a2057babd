"""Computes a game's digest: the summary that the journal stores so that lists need not replay it."""

import json
from collections import Counter
from collections.abc import Sequence

from companion.core.faces import Face, values_on
from companion.core.game import Position, Roll, Step
from companion.core.games import game_of
from companion.core.headers import UNREAL
from companion.storage.journal.digests import Digest


def real_dice(steps: Sequence[Step], sides: int) -> dict[int, list[int]]:
    """Returns how often each face came up on real dice, by their sides. It has at least one kind."""
    rolls = (step.event for step in steps if isinstance(step.event, Roll))
    counts = Counter(f for roll in rolls if roll.source not in UNREAL for f in roll.faces(sides))
    kinds = sorted({face.sides for face in counts} or {sides or 6})
    return {kind: [counts[Face(kind, value)] for value in values_on(kind)] for kind in kinds}


def digest(steps: Sequence[Step], end: Position, version: int) -> Digest:
    """Returns a game's digest. Its tally lists the dice counts, the people's names and the results.

    Each result has the fields of `companion.history.played.Standing`, in that order.
    """
    game = game_of(end)
    people = list(game.players(end))
    standings = [
        (
            *(r.name, r.outcome, r.share, r.secrets, r.access, r.system, r.rolls),
            " ".join(action.__name__ for action in r.actions),
            r.name not in people,
        )
        for r in (() if end.awaiting else game.results(steps, end))
    ]
    tally = json.dumps([list(real_dice(steps, end.sides).items()), people, standings])
    return Digest(version, json.dumps(game.notation.summary(end)), tally)
