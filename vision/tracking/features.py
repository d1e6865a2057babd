"""What is known of how a die came to its place, as numbers from about 0 to 1 for the classifier.

Adding, removing or changing one needs a new fit: see `models.training.changes`.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import exp

import numpy as np

from vision.detect import grown
from vision.tracking.motion import under
from vision.tracking.tracks import Track

FREE = 0.5  # widths of a die, from its centre to the nearest cover, at which no hand holds it
FAR = 2.0  # the same, at which not even a finger that the cover network has missed holds it
UNTURNED = 0.85  # the likeness from which a die has only slid, or the camera has
TOGETHER = 1.5  # seconds within which the dice of one throw come to rest
SHARED = (
    "free length",
    "free tumbles",
    "far length",
    "under a cup",
    "just uncovered",
    "same value",
    "like that die",
)
"""The features whose mean over a die's companions is a feature of that die too."""

Features = dict[str, float]
Arrival = tuple[Track, Features]


def _share(value: float, most: float) -> float:
    return min(value, most) / most


def of_path(track: Track) -> Features:
    """Returns how it moved and changed its look, with and without a hand on it."""
    moves = [
        (float(np.hypot(*(b.centre - a.centre))) / track.side, min(a.gap, b.gap), b.likeness)
        for a, b in pairwise(track.path)
    ]
    free = [(length, likeness) for length, gap, likeness in moves if gap > FREE]
    held = [at for at, (_, gap, _) in enumerate(moves) if gap <= FREE]
    last_run = moves[held[-1] + 1 :] if held else moves
    unlike = [min(max(UNTURNED - likeness, 0), 0.4) for _, _, likeness in moves]
    free_unlike = [change for change, (_, gap, _) in zip(unlike, moves, strict=True) if gap > FREE]
    far = [(move[0], change) for move, change in zip(moves, unlike, strict=True) if move[1] > FAR]
    start, size = track.path[0].centre, track.history[-1].frame.shape[1::-1]
    from_edge = max(0.0, np.r_[start, size - start].min())
    return {
        "steps": _share(len(moves), 6),
        "free length": _share(sum(length for length, _ in free), 6),
        "free tumbles": _share(sum(free_unlike), 1.2),
        "far length": _share(sum(length for length, _ in far), 4),
        "far tumbles": _share(sum(change for _, change in far), 1.2),
        "travel": _share(track.distance(start), 4),
        "longest step": _share(max((length for length, _, _ in moves), default=0), 2.5),
        "first gap": _share(track.path[0].gap, 4),
        "gap at rest": _share(track.gap, 4),
        "tumbles": _share(sum(unlike), 1.6),
        "length": _share(sum(length for length, _, _ in moves), 6),
        "free slides": _share(sum(likeness > UNTURNED for _, likeness in free), 4),
        "held steps": _share(len(held), 4),
        "length since held": _share(sum(length for length, _, _ in last_run), 3),
        "steps since held": _share(len(last_run), 4),
        "last step": _share(moves[-1][0], 2) if moves else 0.0,
        "last likeness": track.path[-1].likeness,
        "widest gap": _share(max(step.gap for step in track.path), 4),
        "drifted in": exp(-from_edge / track.side) * (1 - _share(sum(free_unlike), 1.2)),
        "score": track.score,
    }


def of_place(track: Track) -> Features:
    """Returns what covered its place just before, and whether it could be seen there already."""
    bare, settled, *recent = track.history
    now, place = recent[-1], track.path[-1].centre
    covers, cell = now.covers, now.covers.cell(place)
    uncovered_for = now.time - covers.covered_at[cell]
    lately = exp(-uncovered_for / 1.5)
    around = covers.distances(place) < covers.radius + 1.5 * track.side
    longest_wait = np.diff([one.source_time for one in recent]).max(initial=0)
    beside_for = now.time - covers.covered_at[around].max()
    stirs = (under(m.changed & ~m.new_dice, now.frame, grown(track.box, 2)) for m in recent[-4:])
    features = {
        "faint cover": float(np.mean([one.covers.chance[around].max() for one in recent[-4:]])),
        "cover just beside": exp(-beside_for / 0.4),
        "cover long beside": _share(covers.seconds[around].max(), 1.0) * exp(-beside_for / 1.5),
        "stir around": _share(sum(one.sum() / max(one.size, 1) for one in stirs), 1.5),
        "just uncovered": exp(-uncovered_for / 0.2),
        "lately uncovered": lately,
        "long covered": _share(covers.seconds[cell], 1.5) * lately,
        "under a cup": _share(covers.cup_seconds[cell], 0.5) * lately,
        "share of cup": covers.cup_seconds[cell] / (covers.seconds[cell] + 0.05) * lately,
        "beside a cup": _share(covers.cup_seconds[around].max(), 0.5) * lately,
        "frames missed": _share(max(0.0, longest_wait - 0.15), 0.4),
        "seconds unseen": max(one.unseen for one in recent),
        "picture changed": _share(max(float(one.changed.mean()) for one in recent[-3:]), 0.3),
    }
    for back in range(4):
        earlier = recent[max(-len(recent), -1 - back)]
        features[f"gap {back} frames before"] = _share(earlier.covers.gap(place) / track.side, 4)
    # That a die was there a moment before says little if it was seen to roll there.
    unmoved = 1 - _share(len(track.path) - 1, 3)
    before = recent[0] if lately > 0.1 else recent[-2:][0]  # with no hand about, it may be drifting
    pictures = {
        "at the last report": ({bare, settled}, 1.0),
        "a moment before": ({before}, unmoved),
    }
    for name, (moments, weight) in pictures.items():
        matches = (track.found_in(earlier.frame) for earlier in moments)
        likeness, _, blurred = max(matches, key=lambda match: match.likeness)
        features |= {f"there {name}": likeness * weight, f"blurred there {name}": blurred * weight}
    return features


def of_arrival(track: Track) -> Features:
    """Returns all that is known of a die by itself, once it has come to rest."""
    features = of_path(track) | of_place(track)
    calm = 1 - _share(features["picture changed"], 0.6)  # so that it is not the camera that moves
    return features | {"far length in a calm picture": features["far length"] * calm}


def of_predecessor(track: Track, earlier: Track | None, same_value: bool) -> Features:
    """Returns how it compares with the die that it may be, which has left its own place."""
    match = earlier and earlier.look.found_in(track.look)
    return {
        "a die left": float(earlier is not None),
        "same value": float(same_value),
        "near that die": exp(-track.distance(earlier.centre)) if earlier else 0.0,
        "like that die": match.likeness if match else 0.0,
        "that die was touched": float(bool(earlier and earlier.touched)),
    }


def with_companions(arrivals: Sequence[Arrival], in_flight: int) -> list[Arrival]:
    """Returns each new die's features with the mean of those that came at about the same time.

    `in_flight` is how many new dice were seen at once.
    """
    rows = []
    for track, own in arrivals:
        delays = {other: abs(other.since - track.since) for other, _ in arrivals}
        others = [its for other, its in arrivals if other is not track and delays[other] < TOGETHER]
        counts = {
            "companions": _share(len(others), 4),
            "close companions": _share(sum(delay < 0.25 for delay in delays.values()) - 1, 3),
            "in flight": _share(in_flight, 4),
            "share in flight": _share(in_flight, len(arrivals)),
        }
        means = {
            f"companions: {name}": sum(its[name] for its in others or [own]) / max(len(others), 1)
            for name in SHARED
        }
        rows.append((track, own | counts | means))
    return rows
