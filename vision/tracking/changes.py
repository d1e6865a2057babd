"""Compares the dice at rest with those last reported, and gives the chance of each change."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import exp
from typing import NamedTuple, Protocol

import numpy as np

from vision.detect import Box
from vision.reading import Die
from vision.settled import Change
from vision.tracking import features
from vision.tracking.features import Arrival, Features
from vision.tracking.motion import Floats
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracks import Track, Visibility

AS_BEFORE, MAY_BE_THROWN, UNPROVEN, ACCOUNTED_FOR = 0.1, 0.35, 0.75, 0.9
"""Chances of a throw that are reasoned and not fitted, since films have few such cases."""

PART_CUP = 0.35  # the feature "share of cup" below which a cover was rather a hand
CLEAR_OF_HAND = 0.5  # the feature "widest gap" from which no unseen finger can have held a die
ROLLED = 0.5  # the feature "free length" from which a die was more than nudged: three widths
ROCKED = 0.2  # the feature "length" within which a die has only rocked: about its own width
UNMOVED = 0.1  # and within which it has not moved at all, although its look may have changed


class Chances(NamedTuple):
    """Of how a die came to be where it is newly found. They add up to 1."""

    thrown: float
    handled: float
    unchanged: float  # it lay there before, and only the picture has changed


class Flight(NamedTuple):
    """How many dice were seen at once that were not where the last report had them."""

    new: int = 0  # rolling, or at rest
    rolled: int = 0  # rolling, or at rest after being seen to roll


class Classifier(Protocol):
    def chances(self, arrivals: Sequence[Arrival]) -> list[Chances]: ...


def class_chances(weights: Mapping[str, Floats], inputs: Floats) -> Floats:
    """Returns a row of Chances for each row of features.

    Some small networks say whether a die was thrown, and as many whether it was unchanged if not.
    """
    logits = np.tanh(inputs @ weights["w1"] + weights["b1"]) @ weights["w2"] + weights["b2"]
    thrown, unchanged = (1 / (1 + np.exp(-logits[..., 0]))).mean(axis=1)
    return np.c_[thrown, (1 - thrown) * (1 - unchanged), (1 - thrown) * unchanged]


class FittedClassifier:
    """Gives chances by the weights that `models.training.changes` writes."""

    def __init__(self, weights: bytes) -> None:
        self._weights = dict(np.load(io.BytesIO(weights)))

    def chances(self, arrivals: Sequence[Arrival]) -> list[Chances]:
        names = self._weights["features"].tolist()
        inputs = np.reshape([row[name] for _, row in arrivals for name in names], (-1, len(names)))
        return [Chances(*row) for row in class_chances(self._weights, inputs).tolist()]


@dataclass(frozen=True, eq=False)
class LyingDie:
    """A die at rest, with what has happened to it since the last report."""

    id: int  # 0 until it is first reported
    track: Track
    die: Die
    change: Change | None = None
    thrown: float = 0.0  # the chance that it was


@dataclass(frozen=True)
class News:
    """What a report would say if it were made now."""

    dice: Sequence[LyingDie] = ()
    taken: Sequence[LyingDie] = ()
    maybe: Sequence[Box] = ()  # new things that may be dice
    lost: bool = False  # whether more dice were seen in flight than have come to rest

    @property
    def thrown(self) -> list[LyingDie]:
        return [one for one in self.dice if one.change is Change.THROWN]

    @property
    def changed(self) -> list[LyingDie]:
        return [*(one for one in self.dice if one.change), *self.taken]


def as_begun_in_flight(news: News) -> News:
    """Returns the news of a throw that began before the first frame. Any die may be part of it."""
    return replace(news, dice=[replace(d, thrown=max(d.thrown, MAY_BE_THROWN)) for d in news.dice])


def _is_replaced(old: LyingDie, new: Mapping[Track, Die], limits: Thresholds) -> bool:
    """Returns whether a new die lies in a known one's place, or is its double after a bump."""
    near = [t for t in new if t.distance(old.track.centre) < limits.shifted_within]
    if any(track.distance(old.track.centre) < limits.same_place for track in near):
        return True
    twins = (track for track in near if new[track].value == old.die.value)
    alike = (old.track.look.found_in(twin.look).likeness > limits.shaken_look for twin in twins)
    return old.track.view is not Visibility.SEEN and any(alike)


def _was_there(row: Features, limits: Thresholds) -> bool:
    """Returns whether a thing looks as its place did at the last report, and no cup came between."""
    return row["there at the last report"] > limits.same_look and row["share of cup"] < PART_CUP


def _was_overlooked(track: Track, before: News, limits: Thresholds) -> bool:
    """Returns whether a thing could be seen at the last report, where that had no die."""
    arrival = track.arrival  # there is none once a report has passed it over
    was_there = _was_there(arrival, limits) if arrival else before.dice
    known = (one.track.centre for one in (*before.dice, *before.taken))
    return bool(was_there) and all(track.distance(place) > limits.same_place for place in known)


def _predecessors(
    new: Mapping[Track, Die], left: Sequence[LyingDie], limits: Thresholds
) -> dict[Track, LyingDie]:
    """Returns the die that each new one would be if it was not thrown, best pairs first."""
    # Unless a die has also been taken, the same faces elsewhere are the same dice.
    turning = 0.3 if sum(bool(one.id) for one in left) > len(new) else limits.turned_within

    def cost(track: Track, old: LyingDie) -> float:
        distance = track.distance(old.track.centre)
        if new[track].value == old.die.value:
            return min(distance / 2, limits.turned_within) if old.id or distance < 1 else np.inf
        return turning + 1.5 * distance if old.id and distance < limits.turned_within else np.inf

    pairs: dict[Track, LyingDie] = {}
    for track, old in sorted(product(new, left), key=lambda pair: cost(*pair)):
        if track not in pairs and old not in pairs.values() and cost(track, old) < np.inf:
            pairs[track] = old
    return pairs


def _lay_within(row: Features, distance: float) -> bool:
    """Returns whether the die that a new one may be lay within so many widths of it."""
    return row["near that die"] > exp(-distance)


def _lies_as_before(row: Features, limits: Thresholds) -> bool:
    """Returns whether a die lies just as one did there, or close by after a bump or a last rock.

    A throw seldom does that. A cup may, if it is hardly shaken.
    """
    has_rocked = 0 < row["length"] < ROCKED
    is_alike = bool(row["same value"]) and (row["like that die"] > limits.shaken_look or has_rocked)
    has_stayed = _lay_within(row, limits.same_place)  # though the camera may sway
    likeness = max(row["there at the last report"], row["like that die"] * has_stayed)
    in_place = likeness > limits.same_look and row["share of cup"] < PART_CUP
    is_near = _lay_within(row, limits.shifted_within)
    return is_near and is_alike and (in_place or not row["that die was touched"])


def _may_be_an_old_die(row: Features, limits: Thresholds) -> bool:
    """Returns whether a die that seems new may have been on the table, with no throw since.

    Untouched, it may have finished its roll or come into focus. Under a hand, it may have been slid,
    which keeps its face, or turned, which keeps its place. Among other new dice that takes its
    exact look, since some die of a throw often has the face or the place of one that was taken.
    """
    is_near = _lay_within(row, limits.shifted_within)
    if _was_there(row, limits) or (row["far tumbles"] > 0 and row["length"] < UNMOVED):
        return True
    if not row["that die was touched"]:
        return is_near
    if row["companions"]:
        return bool(row["same value"]) and row["like that die"] > limits.exact_look
    return bool(row["same value"]) or is_near


def _proves_a_throw(row: Features, limits: Thresholds) -> bool:
    """Returns whether only a throw explains how a die came: from a cup, or newly and by itself.

    It came by itself if it was seen to roll clear of any hand. Several that appear between two
    frames did too.
    """
    appeared = row["companions"] > 0 and row["seconds unseen"] <= limits.longest_step
    rolled = row["free length"] > ROCKED or row["far tumbles"] > 0
    by_itself = row["widest gap"] >= CLEAR_OF_HAND and (rolled or appeared)
    return row["share of cup"] >= PART_CUP or (by_itself and not _may_be_an_old_die(row, limits))


def _as_one_throw(
    arrivals: Sequence[Arrival], own: Sequence[Chances], flew: int, limits: Thresholds
) -> list[Chances]:
    """Returns each new die's chances as the others revise them. `flew` dice were seen rolling.

    Dice that come together were mostly thrown together. A die beside a throw is never surely no part
    of it if it is new or has rolled far, and is part of it if that many were seen rolling.
    That never makes a throw surer than its surest die, and none is sure unless some die proves it.
    """
    rows, times = [row for _, row in arrivals], np.array([track.since for track, _ in arrivals])
    as_before = np.array([_lies_as_before(row, limits) for row in rows], bool)
    came = np.array([row["there at the last report"] < limits.same_look for row in rows], bool)
    came &= ~as_before
    thrown = np.clip([one.thrown for one in own], 1e-6, 1 - 1e-6)
    log_odds = np.log(thrown / (1 - thrown))
    together = (abs(times - times[:, None]) < features.TOGETHER) & came
    np.fill_diagonal(together, False)
    others = together @ log_odds.clip(-4, 4) / (together.sum(axis=1) + 1)
    revised = 1 / (1 + np.exp(-log_odds - limits.company * others))
    revised = np.minimum(revised, np.where(as_before, AS_BEFORE, 1))
    if not any(_proves_a_throw(row, limits) for row in rows):
        revised = np.minimum(revised, UNPROVEN)
    if (revised > 0.5).any():
        fresh = came & np.array([not row["same value"] for row in rows], bool)
        fresh |= np.array([row["free length"] > ROLLED for row in rows], bool)
        all_flew = flew >= (fresh | (revised > 0.5)).sum()
        least = min(ACCOUNTED_FOR, revised.max()) if all_flew else MAY_BE_THROWN
        revised = np.maximum(revised, fresh * least)
    return [
        Chances(new, *(chance * (1 - new) / (1 - old) for chance in chances[1:]))
        for chances, old, new in zip(own, thrown.tolist(), revised.tolist(), strict=True)
    ]


def _was_handled(track: Track, die: Die, old: LyingDie, leeway: float) -> bool:
    """Returns whether a die plainly does not lie as it did.

    The hand may have gone unseen if the die is further from its place than the `leeway` of a bump.
    """
    turned = die.sure and die.value != old.die.value and (old.die.sure or old.track.touched)
    return turned or track.distance(old.track.centre) > (1 if old.track.touched else leeway)


def _arrived(
    track: Track, die: Die, old: LyingDie | None, chances: Chances, leeway: float
) -> LyingDie:
    new = LyingDie(0, track, die, Change.PLACED, chances.thrown)
    if chances.thrown > 0.5:
        return replace(new, change=Change.THROWN)
    handled = old and _was_handled(track, die, old, leeway)
    if chances.unchanged > chances.handled and (old is None or old.id) and not handled:
        keeps_reading = old and old.die.sure and not die.sure
        die = replace(old.die, box=die.box) if old and keeps_reading else die
        return replace(new, id=old.id if old else 0, die=die, change=None)
    if old and old.id:
        turned = die.value != old.die.value
        return replace(new, id=old.id, change=Change.TURNED if turned else Change.MOVED)
    return new


def _stayed(
    known: Sequence[LyingDie], dice: Mapping[Track, Die], limits: Thresholds
) -> Iterator[LyingDie]:
    """Yields the dice that have kept their tracks. A hand may have slid one along slowly."""
    shifts = [one.track.centre - one.die.centre for one in known if not one.track.touched]
    sway = np.median(shifts, axis=0) if shifts else 0
    for old in known:
        track, die = old.track, dice.get(old.track)
        if die is None or (old.die.sure and not die.sure):
            die = replace(old.die, box=track.box)
        moved = track.touched and track.distance(np.add(old.die.centre, sway)) > limits.same_place
        yield LyingDie(old.id, track, die, Change.MOVED if moved else None)


def compare(
    before: News,
    tracks: Sequence[Track],
    dice: Mapping[Track, Die],
    flight: Flight,
    classifier: Classifier,
    limits: Thresholds,
) -> News:
    """Returns what has happened since the report `before`. `dice` has the tracks that are dice."""
    known = {one.track for one in before.dice}
    new = {
        t: die
        for t, die in dice.items()
        if t not in known and (t.arrival or t.view is Visibility.SEEN)
    }
    overlooked = [track for track in new if _was_overlooked(track, before, limits)]
    new = {t: die for t, die in new.items() if t not in overlooked or t.is_a_die(limits.confident)}
    in_view = [track for track in dice if track.view is Visibility.SEEN]
    unseen = (one for one in before.dice if one.track not in in_view)
    left = [one for one in unseen if one.track not in tracks or _is_replaced(one, new, limits)]
    stayed = list(_stayed([one for one in before.dice if one not in left], dice, limits))
    # A die that was given as taken may only have been under a hand that went unnoticed.
    may_be = [*left, *(replace(one, id=0) for one in before.taken)]
    olds = _predecessors({t: new[t] for t in new if t not in overlooked}, may_be, limits)
    arrivals = []
    for track, die in new.items():
        if track.arrival:
            old = olds.get(track)
            same = old is not None and old.die.value == die.value
            pair = features.of_predecessor(track, old.track if old else None, same)
            arrivals.append((track, track.arrival | pair))
    arrivals = features.with_companions(arrivals, flight.new)
    revised = _as_one_throw(arrivals, classifier.chances(arrivals), flight.rolled, limits)
    chances, came = dict(zip((track for track, _ in arrivals), revised, strict=True)), []
    leeway = limits.strayed if any(one.track in in_view for one in stayed) else limits.reach
    for track, die in new.items():
        own = chances.get(track, Chances(0.0, 0.0, 1.0))
        after_blackout = track.arrival and track.arrival["seconds unseen"] > limits.blackout
        if after_blackout and own.thrown > MAY_BE_THROWN:
            own = Chances(MAY_BE_THROWN, 1 - MAY_BE_THROWN, 0.0)
        came.append(_arrived(track, die, olds.get(track), own, leeway))
    ids = {one.id for one in came}
    lying = sorted(stayed + came, key=lambda one: one.die.centre[0])
    return News(lying, [one for one in left if one.id not in ids])
