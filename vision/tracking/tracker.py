"""Follows frames, and reports what has happened to each die whenever the dice are at rest."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import dist, inf

from vision.crops import Pixels
from vision.read import Reader
from vision.reading import Die
from vision.settled import WHOLE, Area, SettledDice, TrackedDie
from vision.tracking import waiting
from vision.tracking.covers import foreground_of, reaches_in
from vision.tracking.foreground import EDGE, union
from vision.tracking.looks import MOST_LOOKS, Looks
from vision.tracking.observation import PATIENCE, Observation
from vision.tracking.pairing import LyingDie
from vision.tracking.patches import Spot
from vision.tracking.view import STILL, View, is_dark, lies_in

# Seconds of the source's own clock.
BUSY_STEP, IDLE_STEP = 0.045, 0.11  # between the frames that are examined
BETWEEN_CHECKS = 0.12  # for dice at rest, while something else is moving
BETWEEN_LOOKS = 0.06
WHILE_WAITING = 0.25  # between looks at a table on which nothing has changed


class DiceTracker:
    """Turns upright RGB frames into reports of thrown, placed, turned, moved and taken dice.

    It keeps the latest frames, so the caller must not draw on them or reuse their memory.
    """

    def __init__(self, reader: Reader, kind: str | None, area: Area = WHOLE) -> None:
        self.expected: tuple[int, ...] = ()
        """The sizes of throw that the game would accept now, or none if that is unknown."""
        self.extra_area: Area | None = None
        """Another part of the picture whose dice are tracked. A new one brings a report."""
        self.moving = False
        """Whether something has moved that has not come to rest yet."""
        self._area, self._looks, self._ids = area, Looks(reader, kind), count(1)
        self._view: View | None = None
        self._reports: deque[SettledDice] = deque()  # one is given out with each frame
        self._begin()

    def _begin(self) -> None:
        self._dice: list[LyingDie] = []
        self._first = self._report_due = True
        self._usual_blur = 0.0
        self._held: Observation | None = None  # a change whose report is waiting
        self._hand_was_in = False  # at the last check
        self._things: list[Spot] = []  # that lay still at the last check
        self._checked_at = self._looked_at = -inf
        self._looks.forget()

    def feed(self, frame: Pixels, time: float) -> SettledDice | None:
        """Takes the next frame, and returns a report if the dice have come to rest changed."""
        if not self._reports:
            self._examine(frame, time)
        return self._reports.popleft() if self._reports else None

    def finish(self) -> list[SettledDice]:
        """Returns the reports that were still waiting when the source ended."""
        if self._held and self._view:
            self._report(self._view, self._held)
        reports, self._reports = list(self._reports), deque()
        return reports

    def _examine(self, frame: Pixels, time: float) -> None:
        view = self._view
        if not view or frame.shape != view.shape or time < view.latest.time:
            if not is_dark(frame):
                self._begin()
                self._view, self.moving = View(frame, time, self._area), True
            return
        step = BUSY_STEP if time - view.stirred_at < 0.5 else IDLE_STEP
        if time - view.latest.time < step or is_dark(frame):
            return
        areas = [self._area, *([self.extra_area] if self.extra_area else [])]
        if areas != view.areas:
            view.watch(areas)
            self.moving, self._report_due, self._looked_at = True, True, -inf
            self._looks.forget()
        self.moving |= view.add(frame, time, idle=not self.moving)
        self.moving |= view.latest.shift > EDGE - 1  # an arm would no longer reach the edge
        if self.moving and self._is_time_to_look(view, time):
            self._looked_at = time
            now = self._looks.observe(view, self._dice, self.expected)
            if ready := self._conclude(view, now, time):
                self._report(view, ready)

    def _is_time_to_look(self, view: View, time: float) -> bool:
        """Returns whether the dice may be at rest, although a hand may still be moving."""
        since = time - self._looked_at
        if time - view.stirred_at >= STILL:
            fresh = self._looked_at < view.stirred_at + STILL or len(self._looks) < MOST_LOOKS
            return since >= (BETWEEN_LOOKS if fresh else WHILE_WAITING)
        if time - self._checked_at < BETWEEN_CHECKS:
            return False
        self._checked_at = time
        foreground = foreground_of(view, [])
        was_in, self._hand_was_in = self._hand_was_in, reaches_in(foreground, view)
        things = [
            thing.spot
            for thing in foreground.things
            if thing.area > 0.4 and not view.is_restless(thing.spot)
        ]
        if any(map(view.is_moving, things)):
            view.latest.has_loose_things = True
            return False
        fresh = any(all(new.distance(old) > 0.3 for old in self._things) for new in things)
        self._things = things
        if was_in and not self._hand_was_in and self._lacks_a_die(view):
            return True  # the next hand may come before the picture is still
        return fresh or since >= WHILE_WAITING * (2 if things or self._first else 4)

    def _lacks_a_die(self, view: View) -> bool:
        return any(one.face.likeness(view.shot.face_at(one.spot)) < 0.5 for one in self._dice)

    def _conclude(self, view: View, now: Observation, time: float) -> Observation | None:
        """Returns the observation that is to be reported, unless there is a reason to wait."""
        if self._held and now.has_gone_on_from(self._held):
            return self._held
        if now.in_motion:
            self._looks.forget()
            self._looked_at = -inf
            return None
        waited, still = time - self._looks.since, time - view.stirred_at
        if now.is_a_step and (now.thrown or not (self._held and self._held.thrown)):
            self._held = now
        if waiting.is_blurred(now, self._usual_blur) and waited < waiting.UNCLEAR:
            return None
        if waiting.is_unclear(now, self.expected, waited, len(self._looks)):
            return None
        if waiting.is_in_hand(now, self.expected, waited, still):
            return None
        return now

    def _report(self, view: View, now: Observation) -> None:
        """Makes an observation the known state, and reports it if it has any news."""
        dice = [one if one.id else replace(one, id=next(self._ids)) for one in now.dice]
        before = {one.id: one.die for one in self._dice}
        news = any(one.change or _differs(before.get(one.id), one.die) for one in dice)
        due, self._report_due = self._report_due, False
        if self._first:
            # What has changed since the first frame follows in a report of its own.
            lying = [one for one in dice if not one.change]
            self._reports.append(replace(self._settled(now, lying, []), maybe=(), first=True))
            self._first, due, news = False, False, bool(now.changed)
        if due or news or now.taken:
            self._reports += self._step_by_step(now, dice)
        self._usual_blur = now.blur or self._usual_blur
        self._dice = [replace(one, change=None) for one in dice]
        view.smallest = min((one.die.side for one in now.thrown), default=view.smallest)
        if now.changed or now.taken:
            view.vacated = now.taken
        self._accept(view, now)
        view.lying = [one.spot for one in self._dice]

    def _step_by_step(self, now: Observation, dice: list[LyingDie]) -> Iterator[SettledDice]:
        """Yields a report of each step in which the known dice became these."""
        numbered, lying = dict(zip(now.dice, dice, strict=True)), self._dice
        told: frozenset[LyingDie] = frozenset()
        for time, done in now.earlier_steps:
            fresh, told = done - told, done
            ids = {one.id for one in fresh}
            lying = [replace(one, change=None) for one in lying if one.id not in ids]
            lying += [numbered[one] for one in now.changed if one in fresh]
            taken = [one for one in now.taken if one in fresh]
            yield replace(self._settled(now, lying, taken), time=time, maybe=())
        lying = [replace(new, change=None) if one in told else new for one, new in numbered.items()]
        yield self._settled(now, lying, [one for one in now.taken if one not in told])

    def _accept(self, view: View, now: Observation) -> None:
        """Makes an observation's picture the background."""
        still, current = view.latest.time - view.stirred_at, now.moment is view.latest
        if current and still >= (PATIENCE if now.foreground.covers else STILL):
            view.start_afresh(now.foreground.covered)
            self._dice, view.vacated = (
                [replace(one, spot=view.shot.spot_of(now.shot.box_of(one.spot))) for one in dice]
                for dice in (self._dice, view.vacated)
            )
            self.moving = False
        elif now.changed or now.taken or now.has_still_cover:
            view.accept(now.moment, now.shot, except_for=now.unknown, forget=bool(now.changed))
        else:
            self._held = self._held if now.foreground.covers else None
            return
        # What was waited for in vain is a book or a tray, and must not hold up every throw.
        view.resting = now.arms.mask & ~union(now.hiding_arms, view.resting.shape)
        self._held = None
        self._looks.forget()
        if not current:
            self._looked_at = -inf

    def _settled(
        self, now: Observation, dice: list[LyingDie], taken: list[LyingDie]
    ) -> SettledDice:
        frame = now.shot.frame

        def tracked(one: LyingDie) -> TrackedDie:
            in_area = lies_in(one.die.box, self._area, frame, slack=0.15)
            return TrackedDie(one.id, one.die, one.change, in_area)

        lying, gone = (tuple(map(tracked, some)) for some in (dice, taken))
        arm = now.arm_that_took(taken)
        return SettledDice(now.shot.time, frame, lying, gone, now.doubtful_places, arm=arm)


def _differs(old: Die | None, new: Die) -> bool:
    """Returns whether a die is newly found, is read otherwise, or shows elsewhere in the picture."""
    if old is None or (old.value, old.sure) != (new.value, new.sure):
        return True
    return dist(old.centre, new.centre) > 0.3 * new.side
