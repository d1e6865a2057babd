"""From the networks' chances to a Reading: what counts as a die, and when it is sure."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import exp, log
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vision.detect import Box, area, grown, offset, overlap, shared_area, side_of
from vision.reading import ANY, FACES, Die, Doubt, Reading, kinds_read


class Sureness(NamedTuple):
    """What it takes for a die of one shape to pass unasked."""

    value: float  # the chance of its value; higher if the networks have seen few such real dice
    flat: float  # the chance that it lies flat and in plain view
    side: int  # in pixels, below which its marks are too small
    six_or_nine: float = 0.0  # the chance of those values, if its faces do not show which way is up


SURE = {
    "d4": Sureness(0.97, 0.8, 40),
    "d6": Sureness(0.93, 0.7, 17),
    "d8": Sureness(0.97, 0.8, 26),
    "d10": Sureness(0.93, 0.8, 26),
    "d12": Sureness(0.97, 0.8, 34, six_or_nine=0.99),
    "d20": Sureness(0.97, 0.8, 42, six_or_nine=0.99),
    "d100": Sureness(0.97, 0.8, 32),
}
SURE_KIND = 0.75
SURE_OTHER = 0.97  # that a die is of none of the kinds asked for, so that it is left out unasked
LOOKS_THE_PART = 0.5  # the least chance of a kind, before the game's weight, that passes unasked
SURE_PRESENCE = 0.85
CERTAIN = 0.97
SURE_ABSENCE = 0.2
SURE_STYLE = 0.9
DOUBLING = 1.25, 1.5
"""Sizes, against the pip dice, from which a numeral 2 or 4 may be, and is, a doubling cube."""

ALIKE = 1.5  # the ratio of sizes within which a candidate fits in with the certain dice
ALONE = 0.3  # the factor on the odds of being a die in a picture that has no certain one
DIE_LIKE = 1.5  # the reader's vote from which a faint candidate against a die is still asked about
WEDGED = 0.08  # the presence from which it is too, whatever that vote
PLAINLY = 4.0  # the vote from which one of the size of the other dice is, wherever it lies
SAME_SIZE, DETECTED = 1.25, -0.2  # the same for the detector's vote, and a closer ratio of sizes
SAME_COLOUR, HALF_SEEN = 0.15, -0.5  # a lower vote will do for what also has a certain die's colour
HIDING = 1.4  # the ratio of sizes from which a die may hide another of its kind behind it
OBLIQUE = 0.1  # the rise of its top face from which the camera cannot see what is behind it
HEAPED = 0.15  # of the smaller of two boxes, which they share if one die stands before the other
BEHIND = 0.33  # of a die's side, from its middle to that of one which it may partly hide
DUE_WEIGHT = 8.0  # how many times likelier the number of dice that are due is than any other
GAME_WEIGHT = 4.0
"""How many times likelier the game's kind of die is taken to be than it looks."""


@dataclass(frozen=True, eq=False)
class Sighting:
    """One candidate, as the networks see it."""

    box: Box
    presence: float
    kinds: dict[str, float]  # given that it is a die: each kind of FACES, and "other"
    values: dict[str, NDArray[Any]]  # for each kind, the chance of each of its FACES
    plain: float  # that it lies flat and in plain view
    features: NDArray[Any]  # of the top face, as the network's last layer gets them
    rise: float = 0.0  # of the top face above the box's middle, in sides of the box
    votes: tuple[float, float] = (0.0, 0.0)  # the detector's and the reader's, as log odds
    familiar: float = 1.0  # that the top face shows pips or a numeral that its kind has
    palette: NDArray[Any] = field(default_factory=lambda: np.zeros(9))  # see crops.palettes
    numerals: float = 0.0  # given that it is a d6, that it has numerals and not pips

    @property
    def kind(self) -> str:
        """Returns the likeliest kind among those that have values."""
        return max(self.values, key=lambda kind: self.kinds[kind])


def average(group: Sequence[Sighting]) -> Sighting:
    """Returns the mean of views of one candidate."""
    first = group[0]
    if len(group) == 1:
        return first
    return Sighting(
        first.box,
        fmean(s.presence for s in group),
        {kind: fmean(s.kinds[kind] for s in group) for kind in first.kinds},
        {kind: np.mean([s.values[kind] for s in group], axis=0) for kind in first.values},
        fmean(s.plain for s in group),
        np.mean([s.features for s in group], axis=0),
        first.rise,
        (first.votes[0], fmean(s.votes[1] for s in group)),
        fmean(s.familiar for s in group),
        first.palette,
        fmean(s.numerals for s in group),
    )


def sure_value(kind: str, value: int) -> float:
    """Returns the chance from which a value is not asked about."""
    return max(SURE[kind].value, SURE[kind].six_or_nine * (value in (6, 9)))


def _die(sighting: Sighting, size: tuple[int, int], game: str | None) -> Die:
    weights, wanted = dict(sighting.kinds), kinds_read(game)
    if game and game != ANY:
        weights[game] *= GAME_WEIGHT
    if game == "d10":  # it has the same shape, and gets mixed in with them
        weights["d100"] *= GAME_WEIGHT / 3
    shape = max(weights, key=lambda kind: weights[kind])
    share = {kind: weight / sum(weights.values()) for kind, weight in weights.items()}
    left, top, right, bottom = sighting.box
    box = max(left, 0), max(top, 0), min(right, size[0]), min(bottom, size[1])
    nearest = max(wanted, key=lambda kind: weights[kind])
    odds = sighting.values[nearest]
    likeliest = tuple(FACES[nearest][index] for index in np.argsort(-odds))
    cut_off = area(box) < 0.85 * area(sighting.box)
    if shape not in wanted:
        other = 1 - sum(share[kind] for kind in wanted)
        doubt = Doubt.EDGE if cut_off else Doubt.KIND if other < SURE_OTHER else None
        if shape == "d100" and "d10" in wanted:
            doubt = Doubt.PERCENTILE
        known = shape if shape in FACES and sighting.kinds[shape] >= SURE_KIND else ""
        return Die("other", None, other * sighting.presence, box, doubt, likeliest, shape=known)
    doubts = {
        Doubt.PRESENCE: sighting.presence < SURE_PRESENCE,
        Doubt.EDGE: cut_off,
        Doubt.LIE: sighting.plain < SURE[shape].flat,
        Doubt.KIND: share[shape] < SURE_KIND or sighting.kinds[shape] < LOOKS_THE_PART,
        Doubt.SMALL: side_of(sighting.box) < SURE[shape].side,
        Doubt.STYLE: sighting.familiar < SURE_STYLE,
        Doubt.VALUE: odds.max() < sure_value(shape, likeliest[0]),
    }
    doubt = next((doubt for doubt, holds in doubts.items() if holds), None)
    confidence = float(odds.max() * sighting.familiar * share[shape] * sighting.presence)
    return Die(shape, likeliest[0], confidence, box, doubt, likeliest, sighting.rise)


def weighed(chance: float, factor: float) -> float:
    """Returns the chance after its odds are multiplied by a factor."""
    return chance * factor / (chance * factor + 1 - chance)


def _same_colour(one: Sighting, other: Sighting) -> bool:
    """Compares the middle colours of two palettes, which are those of the dice's bodies."""
    return bool(np.abs(one.palette - other.palette)[3:6].max() < SAME_COLOUR)


def _among_dice(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Returns the candidates with their presence revised by the certain dice around them.

    Dice on one table are of a size, so a far smaller or larger thing is less likely to be one. But
    the detector easily misses a die against a larger one or on a busy surface, and the reader
    network one with faint marks. So a candidate that either takes for one of them is asked about.
    """
    certain = [sighting for sighting in sightings if sighting.presence > CERTAIN]
    if not certain:
        return [replace(s, presence=weighed(s.presence, ALONE)) for s in sightings]
    usual, revised = median(side_of(die.box) for die in certain), []
    for sighting in sightings:
        ratio = abs(log(side_of(sighting.box) / usual))
        presence = weighed(sighting.presence, exp(-6 * max(0.0, ratio - log(ALIKE))))
        against = any(overlap(grown(sighting.box, 0.1), die.box) for die in certain)
        die_like = (
            sighting.votes[0] > 0 or sighting.votes[1] > DIE_LIKE or sighting.presence > WEDGED
        )
        against = against and die_like and ratio < log(2 * ALIKE)
        is_kin = sighting.votes[0] > HALF_SEEN and any(_same_colour(sighting, d) for d in certain)
        detected = (sighting.votes[0] > DETECTED or is_kin) and ratio < log(SAME_SIZE)
        if against or detected or (sighting.votes[1] > PLAINLY and ratio < log(ALIKE)):
            presence = max(presence, 1.5 * SURE_ABSENCE)
        revised.append(replace(sighting, presence=presence))
    return revised


def _without_doubling_cubes(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Returns the candidates with doubt on the kind of a numeral 2 or 4 among pip dice.

    That is if it is outsize, or the only numeral cube: its box may be that of its face alone.
    """
    cubes = [s for s in sightings if s.presence > SURE_PRESENCE and s.kinds["d6"] > 0.5]
    pips, revised = [side_of(s.box) for s in cubes if s.numerals < 0.5], list(sightings)
    for at, sighting in enumerate(sightings):
        if pips and sighting.numerals > 0.5 and sighting.values["d6"].argmax() + 1 in (2, 4):
            outsize = int(np.digitize(side_of(sighting.box) / median(pips), DOUBLING))
            kept = (1.0, 0.4, 0.005)[max(outsize, len(cubes) - len(pips) <= 1)]
            d6, other = sighting.kinds["d6"], sighting.kinds["other"]
            kinds = sighting.kinds | {"d6": d6 * kept, "other": other + d6 * (1 - kept)}
            revised[at] = replace(sighting, kinds=kinds)
    return revised


def _is_second_box(box: Box, kept: Box) -> bool:
    """Returns whether a box is of the same die. A small one in a corner may be of a die behind it."""
    is_within = shared_area(box, kept) >= 0.72 * min(area(box), area(kept))
    return is_within and offset(box, kept) < BEHIND


def _apart(ranked: Sequence[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for sighting in ranked:
        if not any(_is_second_box(sighting.box, other.box) for other in kept):
            kept.append(sighting)
    return kept


def _is_part(part: Box, whole: Box) -> bool:
    return area(part) < 0.12 * area(whole) and shared_area(part, whole) > 0.9 * area(part)


def distinct(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Drops unlikely candidates, the pips of a large die, a tray of dice, and second boxes."""
    likely = [s for s in _among_dice(sightings) if s.presence > SURE_ABSENCE]
    parts = {s: [part for part in likely if _is_part(part.box, s.box)] for s in likely}
    trays = [s for s in likely if sum(part.presence > CERTAIN for part in parts[s]) > 1]
    dice = [s for s in likely if s.presence > SURE_PRESENCE and s not in trays]
    whole = [s for s in likely if s not in trays and not any(s in parts[die] for die in dice)]
    kept = _apart(sorted(whole, key=lambda s: -s.presence))
    return sorted(kept, key=lambda s: s.box[0] + s.box[2])


def _counted(sightings: Sequence[Sighting], due: int) -> list[Sighting]:
    """Returns the candidates with their presence revised by the number of dice that are due.

    It only firms up a count that already agrees, so it never adds or removes a die.
    """
    chances = [sighting.presence for sighting in sightings]
    if sum(chance >= 0.5 for chance in chances) != due:
        return list(sightings)
    revised = []
    for at, sighting in enumerate(sightings):
        others = np.ones(1)  # the chance of each number of dice among the other candidates, from 0
        for chance in chances[:at] + chances[at + 1 :]:
            others = np.convolve(others, (1 - chance, chance))
        if_die, if_not = 1 + (DUE_WEIGHT - 1) * np.pad(others, 1)[due : due + 2]
        firmer = max if sighting.presence >= 0.5 else min
        presence = firmer(sighting.presence, weighed(sighting.presence, float(if_die / if_not)))
        revised.append(replace(sighting, presence=presence))
    return [sighting for sighting in revised if sighting.presence > SURE_ABSENCE]


def hiding_places(dice: Sequence[Die]) -> tuple[Box, ...]:
    """Returns where a small die may lie unseen: behind a large one, in a heap of unequal dice."""
    places = []
    for die in dice:
        others = [other for other in dice if other is not die]
        is_large = any(one.kind == die.kind and die.side > HIDING * one.side for one in others)
        in_heap = any(
            shared_area(die.box, one.box) > HEAPED * min(area(die.box), area(one.box))
            for one in others
        )
        if is_large and in_heap and die.rise > OBLIQUE:
            left, top, right, _ = die.box
            places.append((left, max(0.0, top - die.side / 4), right, top + die.side / 4))
    return tuple(places)


def judge(
    sightings: Sequence[Sighting], size: tuple[int, int], game: str | None, due: int | None = None
) -> Reading:
    """Returns the dice from left to right.

    `size` is the picture's width and height, and `due` how many dice should be in it, if known.
    """
    kept = distinct(sightings) if due is None else _counted(distinct(sightings), due)
    kept = _without_doubling_cubes(kept)
    dice = tuple(_die(sighting, size, game) for sighting in kept if sighting.presence >= 0.5)
    return Reading(dice, tuple(sighting.box for sighting in kept if sighting.presence < 0.5))
