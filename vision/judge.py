"""From the networks' chances to a Reading: what counts as a die, and when it is sure."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.detect import Box, area, overlap, shared_area, side_of
from vision.reading import Die, Doubt, Reading

SURE_VALUE = 0.93
SURE_KIND = 0.75
LOOKS_THE_PART = (
    0.5  # the least chance of a kind, before the game's weight, that is not asked about
)
SURE_PRESENCE = 0.8
CERTAIN = 0.97
SURE_ABSENCE = 0.2
SURE_LIE = 0.6
SURE_STYLE = 0.8
ALIKE = 1.5  # the ratio of sizes within which a candidate fits in with the certain dice
GAME_WEIGHT = 12.0
"""How many times likelier the game's kind of die is taken to be than it looks."""

SMALLEST = {"d6": 17, "d10": 26}  # px; the reader is not trained on less


@dataclass(frozen=True, eq=False)
class Sighting:
    """One candidate, as the networks see it."""

    box: Box
    presence: float
    kinds: dict[str, float]  # given that it is a die: d6, d10, d100 and other
    values: dict[str, NDArray[Any]]  # for d6 and d10, the chance of each value from 1
    plain: float  # that it lies flat and in plain view
    features: NDArray[Any]  # of the top face, as the network's last layer gets them
    rise: float = 0.0  # of the top face above the box's middle, in sides of the box
    votes: tuple[float, float] = (0.0, 0.0)  # the detector's and the reader's, as log odds
    familiar: float = 1.0  # that the top face shows pips or a numeral
    palette: NDArray[Any] = field(default_factory=lambda: np.zeros(9))  # see crops.palette


def merge(looks: Sequence[Sequence[Sighting]]) -> list[Sighting]:
    """Averages several looks at dice that have not moved. A look that misses one votes against."""
    groups: list[list[Sighting]] = []
    for look in looks:
        for sighting in look:
            group = next((g for g in groups if overlap(g[0].box, sighting.box) > 0.5), None)
            if group is None:
                groups.append([sighting])
            else:
                group.append(sighting)
    return [average(group, len(group) / max(len(group), len(looks))) for group in groups]


def unmoved(earlier: Sequence[Sighting], later: Sequence[Sighting]) -> bool:
    """Whether two looks show the same dice in the same places."""
    old, new = ([s for s in distinct(look) if s.presence >= 0.5] for look in (earlier, later))

    def alike(a: Sighting, b: Sighting) -> bool:
        kind = max(a.values, key=lambda name: a.kinds[name])
        return overlap(a.box, b.box) > 0.75 and a.values[kind].argmax() == b.values[kind].argmax()

    return len(old) == len(new) and all(any(alike(a, b) for b in new) for a in old)


def average(group: Sequence[Sighting], seen: float = 1.0) -> Sighting:
    first = group[0]
    return Sighting(
        first.box,
        float(np.mean([s.presence for s in group])) * seen,
        {kind: float(np.mean([s.kinds[kind] for s in group])) for kind in first.kinds},
        {kind: np.mean([s.values[kind] for s in group], axis=0) for kind in first.values},
        float(np.mean([s.plain for s in group])),
        np.mean([s.features for s in group], axis=0),
        first.rise,
        (first.votes[0], float(np.mean([s.votes[1] for s in group]))),
        float(np.mean([s.familiar for s in group])),
        first.palette,
    )


def _die(sighting: Sighting, size: tuple[int, int], game: str | None) -> Die:
    weights = dict(sighting.kinds)
    if game:
        weights[game] *= GAME_WEIGHT
    if game == "d10":  # it has the same shape, and gets mixed in with them
        weights["d100"] *= GAME_WEIGHT / 3
    shape = max(weights, key=lambda kind: weights[kind])
    wanted = [game] if game else list(sighting.values)
    share = {kind: weight / sum(weights.values()) for kind, weight in weights.items()}
    left, top, right, bottom = sighting.box
    box = max(left, 0), max(top, 0), min(right, size[0]), min(bottom, size[1])
    odds = sighting.values[shape if shape in wanted else wanted[-1]]
    likeliest = tuple(int(index) + 1 for index in np.argsort(-odds))
    cut_off = area(box) < 0.85 * area(sighting.box)
    if shape not in wanted:
        other = 1 - sum(share[kind] for kind in wanted)
        doubt = Doubt.EDGE if cut_off else Doubt.KIND if other < SURE_KIND else None
        if shape == "d100" and game != "d6":
            doubt = Doubt.PERCENTILE
        return Die("other", None, other * sighting.presence, box, doubt, likeliest)
    doubts = {
        Doubt.PRESENCE: sighting.presence < SURE_PRESENCE,
        Doubt.EDGE: cut_off,
        Doubt.LIE: sighting.plain < SURE_LIE,
        Doubt.KIND: share[shape] < SURE_KIND or sighting.kinds[shape] < LOOKS_THE_PART,
        Doubt.SMALL: side_of(sighting.box) < SMALLEST[shape],
        Doubt.STYLE: sighting.familiar < SURE_STYLE,
        Doubt.VALUE: odds.max() < SURE_VALUE,
    }
    doubt = next((doubt for doubt, holds in doubts.items() if holds), None)
    confidence = float(odds.max() * sighting.familiar * share[shape] * sighting.presence)
    return Die(shape, likeliest[0], confidence, box, doubt, likeliest, sighting.rise)


def weighed(chance: float, factor: float) -> float:
    """The chance after its odds are multiplied by a factor."""
    return chance * factor / (chance * factor + 1 - chance)


def _in_company(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Dice on one table are of a size, so a far smaller or larger thing is less likely to be one."""
    sides = [side_of(sighting.box) for sighting in sightings if sighting.presence > CERTAIN]
    if not sides:
        return list(sightings)
    revised = []
    for sighting in sightings:
        ratio = abs(np.log(side_of(sighting.box) / np.median(sides)))
        weight = np.exp(-6 * max(0.0, ratio - np.log(ALIKE)))
        revised.append(replace(sighting, presence=float(weighed(sighting.presence, weight))))
    return revised


def _apart(ranked: Sequence[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for sighting in ranked:
        box = sighting.box
        if all(shared_area(box, k.box) < 0.72 * min(area(box), area(k.box)) for k in kept):
            kept.append(sighting)
    return kept


def _is_part(part: Box, whole: Box) -> bool:
    return area(part) < 0.12 * area(whole) and shared_area(part, whole) > 0.9 * area(part)


def distinct(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Without the unlikely ones, the pips of a large die, a tray of dice, and second boxes around one die."""
    likely = [sighting for sighting in sightings if sighting.presence > SURE_ABSENCE]
    parts = {s: [part for part in likely if _is_part(part.box, s.box)] for s in likely}
    trays = [s for s in likely if sum(part.presence > CERTAIN for part in parts[s]) > 1]
    dice = [s for s in likely if s.presence > SURE_PRESENCE and s not in trays]
    whole = [s for s in likely if s not in trays and not any(s in parts[die] for die in dice)]
    kept = _in_company(_apart(sorted(whole, key=lambda s: -s.presence)))
    return sorted((s for s in kept if s.presence > SURE_ABSENCE), key=lambda s: s.box[0] + s.box[2])


def judge(sightings: Sequence[Sighting], size: tuple[int, int], game: str | None) -> Reading:
    """Dice come from left to right. `size` is the picture's width and height."""
    kept = distinct(sightings)
    dice = tuple(_die(sighting, size, game) for sighting in kept if sighting.presence >= 0.5)
    return Reading(dice, tuple(sighting.box for sighting in kept if sighting.presence < 0.5))
