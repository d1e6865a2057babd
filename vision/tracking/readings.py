"""Reads each die as soon as it rests, and adds up the evidence of the frames that show it."""

from collections.abc import Sequence
from dataclasses import replace

from vision.detect import Found, overlap
from vision.judge import SURE, Sighting, average, judge, sure_value
from vision.read import Reader
from vision.reading import FACES, Die, Reading
from vision.tilt import FEWEST
from vision.tracking.moments import Instant
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracks import Track, Visibility, start_track

MOST_COMPANY = 8  # dice that are shown to the reader together, to tell which way is up
PLAINLY_A_DIE = 0.88  # the least chance of being one that a plain detection has
NO_DIE = 0.02  # the chance below which a thing that the reader rejects is not worth judging


def _top(sighting: Sighting) -> tuple[int, float]:
    """Returns the index of the likeliest value, and its chance."""
    values = sighting.values[sighting.kind]
    return int(values.argmax()), float(values.max())


def _is_clear(sighting: Sighting, limits: Thresholds) -> bool:
    """Returns whether a reading would pass unasked, so that no more are needed."""
    (face, chance), kind = _top(sighting), sighting.kind
    is_read = chance >= sure_value(kind, FACES[kind][face]) and sighting.plain >= SURE[kind].flat
    return is_read and sighting.presence > limits.confident


def is_in_doubt(track: Track, limits: Thresholds) -> bool:
    """Returns whether a die lies in plain view, and has still not been read clearly."""
    in_view = track.view is Visibility.SEEN and track.gap > limits.touching
    return in_view and track.reading is not None and not _is_clear(track.reading, limits)


def _contradicts(sighting: Sighting, track: Track, limits: Thresholds) -> bool:
    """Returns whether a die shows another face than before: plainly, or after a hand was on it.

    One that was in doubt, and has lain untouched, is only being read better.
    """
    before = track.reading or sighting
    may_differ = track.touched or _is_clear(before, limits)
    trusted = (
        may_differ if _is_clear(sighting, limits) else track.touched and _is_clear(before, limits)
    )
    return trusted and _top(sighting)[0] != _top(before)[0]


def _is_due(track: Track, now: Instant, limits: Thresholds) -> bool:
    if track.view is not Visibility.SEEN or track.stale or not track.sightings:
        return track.resting and track.view in (Visibility.SEEN, Visibility.UNCLEAR)
    is_time = now.time - track.read_at > limits.between_readings
    return track.readings_due > 0 and is_time and track.gap > limits.touching


def _has_pips(sighting: Sighting, limits: Thresholds) -> bool:
    """Returns whether a thing plainly shows two or more pips, and is not firmly refused.

    Both networks can take dice in a row for dominoes, and those are not played at this table.
    """
    faces = sighting.values["d6"][1:] * sighting.familiar * (1 - sighting.numerals)
    return bool(faces.max() > limits.confident) and sighting.votes[1] > limits.refused


def examined(
    reader: Reader, now: Instant, found: Sequence[Found], second_looks: bool, limits: Thresholds
) -> list[Sighting]:
    """Returns a sighting of each candidate. What is plainly found is a die, and pips help."""
    sightings = reader.examine(now.frame, found, second_looks)
    return [
        replace(one, presence=max(one.presence, PLAINLY_A_DIE))
        if candidate.score > (limits.clear if _has_pips(one, limits) else limits.plain)
        else one
        for one, candidate in zip(sightings, found, strict=True)
    ]


def read(
    reader: Reader, tracks: Sequence[Track], history: Sequence[Instant], limits: Thresholds
) -> list[Track]:
    """Returns the tracks with one more sighting of each that needs one.

    A clear reading overrules a die's look: with another face it gets a new track, and with the
    same face it keeps its own.
    """
    now, result = history[-1], list(tracks)
    due = [one for one in tracks if _is_due(one, now, limits)]
    first = any(one.stale or not one.sightings for one in due)
    # The tilt of other dice says which way is up. That matters most to dice other than cubes, whose
    # side faces can pass for the top, so those of a throw are read again as more come to rest.
    others = [
        t
        for t in tracks
        if t.view is Visibility.SEEN and t.is_a_die(limits.likely) and t not in due
    ]
    not_cubes = [t for t in due + others if t.reading and t.reading.kind != "d6"]
    again = [t for t in others if first and t.is_new and t in not_cubes]
    due, others = due + again, [one for one in others if one not in again]
    in_company = due and (first or not_cubes)
    count = max(len(due), MOST_COMPANY if not_cubes else FEWEST) if in_company else len(due)
    found = [Found(one.box, one.score) for one in (due + others)[:count]]
    sightings = examined(reader, now, found, first, limits)
    for track, candidate, sighting in zip(due, found, sightings, strict=False):
        if track.stale or not track.sightings:
            track.sightings, track.stale, track.readings_due = [], False, limits.most_readings
        elif track.view is Visibility.UNCLEAR and not _is_clear(sighting, limits):
            continue
        elif _contradicts(sighting, track, limits):
            result[result.index(track)] = start_track(candidate, history, track)
            continue
        elif track.view is Visibility.UNCLEAR:
            track.look_again(now)
            track.sightings = [one for one in track.sightings if _is_clear(one, limits)]
        track.sightings, track.read_at = [*track.sightings, sighting][-limits.readings :], now.time
        track.reading = average(track.sightings)
        if track.is_nothing(limits) or _is_clear(track.reading, limits):
            track.readings_due = 0
        elif not track.is_new:
            track.readings_due -= 1
    return result


def judged(
    tracks: Sequence[Track], now: Instant, kind: str | None, due: int | None = None
) -> tuple[dict[Track, Die], list[Track]]:
    """Returns the die that each track is, and the tracks that may be dice. The rest are none."""
    tracks = [
        t for t in tracks if t.reading and (t.reading.presence > NO_DIE or t.reading.votes[1] > 0)
    ]
    sightings = [replace(one.reading, box=one.box) for one in tracks if one.reading]
    reading: Reading = judge(sightings, (now.frame.shape[1], now.frame.shape[0]), kind, due)
    boxes = [*(die.box for die in reading.dice), *reading.maybe]
    owners = [max(tracks, key=lambda one: overlap(one.box, box)) for box in boxes]
    return dict(zip(owners, reading.dice, strict=False)), owners[len(reading.dice) :]
