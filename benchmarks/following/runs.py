"""Plays one film through the product's own code, and compares the result with the truth."""

import time as clock
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import degrees
from pathlib import Path

from benchmarks.following.game import FollowedGame
from benchmarks.following.player import Player, agreed, positions_of
from calibration.camera_setup import CameraSetup
from calibration.watcher import RollWatcher
from companion.core import record
from companion.core.game import Roll
from models.training.films.film import Film
from vision import camera
from vision.crops import Pixels
from vision.read import Reader
from vision.settled import WHOLE, SettledDice, TrackedDie
from vision.tracking.thresholds import Thresholds

Frames = Iterable[tuple[Pixels, float]]


@dataclass
class Result:
    """What happened in one film. `counts` has turns or rolls by their verdicts, and taps."""

    seconds: float = 0.0
    processor: float = 0.0  # seconds that the product took, without the filming
    counts: dict[str, int] = field(default_factory=dict)
    delays: list[float] = field(default_factory=list)  # from dice at rest in plain view to entry
    log: list[tuple[float, str]] = field(default_factory=list)

    @property
    def faults(self) -> list[tuple[float, str]]:
        """Returns the lines of the log that begin in capitals, which say what went wrong."""
        return [(time, text) for time, text in self.log if text[:3].isupper()]


def _describe(report: SettledDice) -> str:
    def one(tracked: TrackedDie) -> str:
        x, y = (round(at) for at in tracked.die.centre)
        value = f"{tracked.die.value}{'' if tracked.die.sure else '?'}"
        place = tracked.zone or ("" if tracked.in_area else "outside")
        chance = 0.02 < tracked.thrown < 0.98 and f"({tracked.thrown:.0%} thrown)"
        marks = (tracked.change, tracked.change and f"at {x},{y}", chance, place)
        return " ".join([f"#{tracked.id}={value}", *filter(None, marks)])

    taken = f"; taken {', '.join(f'#{d.id}={d.die.value}' for d in report.taken)}"
    taken += "" if report.arm is None else f" from {degrees(report.arm):.0f}°"
    maybe = f"; {len(report.maybe)} maybe"
    dice = ", ".join(map(one, report.dice))
    return f"  sees {dice}{taken * bool(report.taken)}{maybe * bool(report.maybe)}"


def _watcher(reader: Reader, film: Film, limits: Thresholds | None) -> RollWatcher:
    return RollWatcher(reader, film.scene.kind, CameraSetup(film.area or WHOLE), limits)


def follow(
    reader: Reader, film: Film, prompt: bool = False, limits: Thresholds | None = None
) -> Result:
    """Follows a film of a game, with a simulated player at the screen."""
    result, now = Result(film.seconds), 0.0
    result.log += [*film.notes, *((round(at, 2), f"truth: {event}") for at, event in film.events)]

    def log(text: str) -> None:
        result.log += [(round(now, 2), text)] if text.strip() else []

    game = FollowedGame(film.start, _watcher(reader, film, limits), film.owned)
    player = Player(film, game, prompt, log)
    for pixels, now in film.frames():
        before, began = list(game.table.steps), clock.process_time()
        report = game.feed(pixels, now)
        took = clock.process_time() - began
        result.processor += took
        if report:
            log(_describe(report))
            log(game.describe(before))
            for at in range(len(before), agreed(game.table, player.positions)):
                rolls = [roll for roll in film.rolls if roll.time == film.events[at].time]
                if rolls and isinstance(film.events[at].event, Roll):
                    result.delays.append(now + took - film.in_plain_view(rolls[0]))
        while player.look(now):
            log(game.describe(game.table.steps))
    game.end()
    while player.look(now, ended=True):
        game.finish()
    result.counts = dict(Counter(player.verdicts), taps=player.taps, choices=player.real_choices)
    result.log.sort(key=lambda line: line[0])
    return result


def _thrown(watcher: RollWatcher, frames: Frames, result: Result) -> Iterator[SettledDice]:
    """Yields the reports that `watch` prints as rolls."""
    for pixels, result.seconds in frames:
        began = clock.process_time()
        report = watcher.feed(pixels, result.seconds)
        result.processor += clock.process_time() - began
        if report:
            result.log.append((round(report.time, 2), _describe(report)))
            if report.thrown.dice:
                yield report
    yield from (report for report in watcher.finish() if report.thrown.dice)


def _values(report: SettledDice) -> tuple[int, ...]:
    return tuple(sorted(die.value or 0 for die in report.thrown.dice))


def watch(reader: Reader, film: Film, limits: Thresholds | None = None) -> Result:
    """Watches a film with no game. A late die may be a roll of its own, or part of its throw."""
    result, counts = Result(log=list(film.notes)), Counter[str]()
    open_rolls = list(film.rolls)
    for report in _thrown(_watcher(reader, film, limits), film.frames(), result):
        at_rest = [roll for roll in open_rolls if roll.time <= report.time + 0.2]
        own = at_rest[-2:] if at_rest and at_rest[-1].late else at_rest[-1:]
        true = tuple(sorted(value for roll in own for value in roll.values))
        open_rolls = [roll for roll in open_rolls if not any(roll is one for one in own)]
        if not report.thrown.sure:
            verdict = "asked" if own else "false, asked"
        else:
            verdict = "false" if not own else "right" if _values(report) == true else "wrong"
        counts[verdict] += 1
        if verdict == "right":
            result.delays.append(report.time - film.in_plain_view(own[-1]))
        else:
            result.log.append((report.time, f"{verdict.upper()}: {_values(report)} for {true}"))
    result.log += [(roll.time, f"MISSED: {roll.values} {roll.style}") for roll in open_rolls]
    result.counts = dict(counts, missed=len(open_rolls))
    result.log.sort(key=lambda line: line[0])
    return result


def follow_video(reader: Reader, video: Path) -> tuple[list[str], list[str], bool]:
    """Follows a video as `follow` does, and answers from the true record that lies beside it.

    Returns the events entered, the answers given, and whether the game went as the record has it.
    """
    true = record.read(video.with_suffix(".txt"))
    positions = positions_of(true.start, true.events)
    watcher = RollWatcher(reader, f"d{true.start.sides}", CameraSetup())
    game, answers = FollowedGame(true.start, watcher), []

    def answer() -> bool:
        at = len(game.table.steps)
        if asked := game.follower.state.blocked and agreed(game.table, positions) == at < len(
            true.events
        ):
            answers.append(str(true.events[at]))
            game.tap(0, [true.events[at]])
        return asked

    for pixels, now, _ in camera.frames(str(video)):
        game.feed(pixels, now)
        while answer():
            pass
    game.end()
    while answer():
        game.finish()
    entered = [str(step.event) for step in game.table.steps]
    return entered, answers, agreed(game.table, positions) == len(entered) == len(true.events)
