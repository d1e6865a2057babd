"""Remembers the last report, and makes the next one when the table is ready."""

from cmath import phase
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from math import dist

import numpy as np

from vision.judge import hiding_places
from vision.settled import Area, SettledDice, TrackedDie
from vision.tracking import waiting
from vision.tracking.changes import Classifier, Flight, LyingDie, News, as_begun_in_flight, compare
from vision.tracking.detection import are_one_die
from vision.tracking.moments import Instant
from vision.tracking.motion import Mask, changed, under
from vision.tracking.readings import judged
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracks import Track, Visibility

OVER_THE_LINE = 0.15  # of a die's width, by which its centre may lie outside the rolling area
FRESH = 2.0  # seconds after which the picture of an untouched table is taken anew


def _goes_on(track: Track, tracks: Sequence[Track], had_ended: bool, limits: Thresholds) -> bool:
    """Returns whether a die that had stopped has a new track within the same throw.

    If that `had_ended`, a die that was plainly seen is being thrown anew.
    """
    clear = (one for one in tracks if one.score > limits.clear and len(one.path) > 1)
    successors = (one.path[-2] is track.path[-1] for one in clear)
    return any(successors) and not (had_ended and track.is_a_die(limits.confident))


class Reporter:
    """Takes the tracks after each moment, and gives a report when there is news and no more to come."""

    def __init__(
        self, kind: str | None, area: Area, classifier: Classifier, limits: Thresholds
    ) -> None:
        self._kind, self._area, self._classifier, self._limits = kind, area, classifier, limits
        self._ids = count(1)
        self.busy = False
        """Whether something has happened to the dice since the last report."""

    def begin(self, now: Instant) -> None:
        """Forgets all dice. The next report is a first one."""
        self.settled = self._now = now
        """A moment at which the table was as last reported."""
        self.bare = now
        """The latest such moment with no cover, which shows what a hand hid at the last report."""
        self._last: News | None = None
        self._tracks: Sequence[Track] = ()
        self._resting: set[Track] = set()
        self._hidden: set[Track] = set()
        self._once_hidden: set[Track] = set()  # since the last report
        self._vanished: list[Track] = []  # the latest moving dice to have gone out of sight
        self._snatched: list[Track] = []  # dice that a hand took before they could be reported
        self._hands: dict[Track, Mask] = {}  # the cover that has been on each, while it is in view
        self._in_flight: list[Flight] = []  # of each moment since the last report that had new dice
        self._stirred_at = now.time  # when a die last came, went, or was first hidden
        self._began = now.time
        self._rolled_at = now.time  # when one was last seen rolling
        self._searched = self._due = self.busy = True

    def ask_for_report(self) -> None:
        """Has the table searched and reported, even if nothing has happened on it."""
        self._due, self.busy, self._searched = True, True, False

    def note_idle(self, now: Instant) -> None:
        """Takes a moment at which the dice are as last reported."""
        if now.time - self.bare.time > FRESH and not now.covers.mask.any():
            self.settled = self.bare = now

    def consider(
        self,
        tracks: Sequence[Track],
        now: Instant,
        expected: Sequence[int],
        search: Callable[[Mask], bool],
    ) -> list[SettledDice]:
        """Returns the reports that are due now, which is seldom any.

        `expected` has the sizes of throw that the game would accept. `search` looks over some
        pixels of a thumbnail with care, and returns whether it changed any track.
        """
        limits = self._limits
        rolling = waiting.rolling(waiting.worth_waiting_for(tracks, limits), limits)
        had_ended = now.time - self._rolled_at > limits.throw_ended
        self._rolled_at = now.time if rolling else self._rolled_at
        lifted = [
            one
            for one in self._take_in(tracks, now)
            if not _goes_on(one, tracks, had_ended, limits)
        ]
        if any(one.is_new for one in lifted) and (had_ended or not rolling):
            news = self._news([one for one in (*tracks, *lifted) if one not in rolling], expected)
            lain = max(now.time - one.since for one in lifted)  # one held in a hand is soon gone
            was_at_rest = lain > limits.throw_ended or any(one.die.sure for one in news.thrown)
            if was_at_rest and any(one.track in lifted for one in news.thrown):
                return self._publish(news)  # play goes on, so the throw is given as it lay
        lay_free = (one for one in lifted if one.is_new and one.path[-1].gap > limits.touching)
        self._snatched += [
            one for one in lay_free if one.touched and one.is_a_die(limits.confident)
        ]
        if not self.busy:
            self.note_idle(now)
            return []
        quiet = now.time - self._stirred_at
        if rolling and quiet < limits.for_rolling:
            return []
        if not any(one.arrival for one in tracks) and self._hand_may_go_on(quiet):
            return []
        news = self._news(tracks, expected)
        is_whole = len(news.thrown) in expected and not news.maybe
        is_read = is_whole and all(one.die.sure for one in news.thrown)
        if self._should_wait(news, is_whole, is_read, quiet):
            return []
        if not (is_read or self._searched):
            self._searched = True
            if search(self._worth_a_search(news)):
                return []
        return self._publish(news)

    def finish(self) -> list[SettledDice]:
        """Returns the reports that are waiting, however unready the table is.

        It is too soon to say that a die was taken if no hand came near it: a bump may have blurred it.
        """
        if not self.busy:
            return []
        news = self._news(self._tracks, ())
        lost_from_sight = any(not one.track.touched for one in news.taken)
        return [] if lost_from_sight and not news.thrown else self._publish(news)

    def _worth_a_search(self, news: News) -> Mask:
        """Returns where a die may have been overlooked: wherever the table is not as it was."""
        now = self._now
        places = changed(self.settled.contrast, now.contrast, self._limits.faint_change) | self._due
        for one in news.taken:
            under(places, now.frame, one.track.box)[:] = True
        return places & now.watched

    def _take_in(self, tracks: Sequence[Track], now: Instant) -> list[Track]:
        """Notes what is going on, and returns the resting dice that have just left their places."""
        limits, resting = self._limits, {one for one in tracks if one.is_a_die(self._limits.faint)}
        gone = [one for one in self._tracks if one in self._resting - resting]
        hidden = {one for one in resting if one.view is Visibility.HIDDEN}
        if (resting, hidden) != (self._resting, self._hidden):
            self._searched, self.busy = False, True
        # The outline of a resting hand flickers, and so do the faint things that are seen in it.
        stirred = (resting ^ self._resting) | (hidden - self._once_hidden)
        if any(one.is_a_die(limits.likely) for one in stirred):
            self._stirred_at = now.time
        self._once_hidden |= hidden
        out_of_sight = (
            one for one in self._tracks if one not in tracks or one.view is Visibility.HIDDEN
        )
        self._vanished = [*self._vanished[-1:], *(one for one in out_of_sight if not one.resting)]
        self._tracks, self._now, self._resting, self._hidden = tracks, now, resting, hidden
        self._hands = waiting.hands_on_dice(self._hands, now.covers, tracks, limits)
        if (flight := waiting.count_new(tracks, limits)).new:
            self._in_flight.append(flight)
        self.busy |= bool(flight.new or self._hands or any(one.readings_due for one in resting))
        return gone

    def _news(self, tracks: Sequence[Track], expected: Sequence[int]) -> News:
        now, limits, last = self._now, self._limits, self._last or News()
        # The second most, since one moment alone may have a false die.
        flight = Flight(*np.sort([Flight(), Flight(), *self._in_flight], axis=0)[-2].tolist())
        dice, maybe = judged(tracks, now, self._kind)
        news = compare(last, tracks, dice, flight, self._classifier, limits)
        if len(news.thrown) in expected and (maybe or not all(d.sure for d in dice.values())):
            dice, maybe = judged(tracks, now, self._kind, due=len(dice))
            news = compare(last, tracks, dice, flight, self._classifier, limits)
        earlier = {self.bare, self.settled}
        doubts = [t for t in maybe if t.is_new and not waiting.lay_there(t, earlier, limits)]
        doubts += waiting.rolling(tracks, limits)
        lost = flight.new > sum(track.is_new for track in dice) and len(news.thrown) not in expected
        doubts += self._vanished[-1:] * lost
        if news.thrown and len(news.thrown) != max(expected, default=0):
            began = min(one.track.path[0].time for one in news.thrown)
            doubts += [
                one
                for one in self._snatched
                if one.since >= began and not any(are_one_die(one.box, t.box) for t in dice)
            ]
        heaped = [] if len(news.thrown) in expected else [one.die for one in news.thrown]
        boxes = [*(one.box for one in doubts), *hiding_places(heaped)]
        return replace(news, maybe=boxes, lost=lost)

    def _should_wait(self, news: News, is_whole: bool, is_read: bool, quiet: float) -> bool:
        now, limits = self._now, self._limits
        awaited = waiting.worth_waiting_for(self._tracks, limits)
        unsettled = waiting.unsettled(awaited, news.lost, limits)
        if unsettled and not is_whole and quiet < limits.for_settling:
            return True
        if not is_read and waiting.reading_may_improve(news, self._tracks, now.time, limits):
            return True
        if not news.thrown:
            return self._hand_may_go_on(quiet)
        return not is_whole and waiting.throw_may_grow(news, now.covers, limits)

    def _hand_may_go_on(self, quiet: float) -> bool:
        """Returns whether to wait for a hand. Once dice have left, only one that was on them counts."""
        reported = (one.track for one in (self._last or News()).dice)
        left = [one for one in reported if one in self._hands and one not in self._tracks]
        in_view = any(self._hands[one].any() for one in left or self._hands)
        return in_view and waiting.hand_may_go_on(self._tracks, quiet, self._limits)

    def _publish(self, news: News) -> list[SettledDice]:
        """Makes the news the last report, and returns it unless it says nothing new."""
        dice = [one if one.id else replace(one, id=next(self._ids)) for one in news.dice]
        news, last, reports = replace(news, dice=dice), self._last, []
        if last is None:  # what has changed since the first frame follows in a report of its own
            last = News([one for one in dice if not one.change])
            if any(one.track.path[0].time < self._began + self._limits.lost for one in news.thrown):
                news = as_begun_in_flight(news)
            reports.append(replace(self._report(last), first=True))
        elif self._due or self._shows_otherwise(last, news):
            reports.append(self._report(news))
        if news.changed and (not reports or reports[0].first):
            reports.append(self._report(news))
        self._last = replace(news, taken=news.taken if news.changed else last.taken)
        for track in (*self._tracks, *(one.track for one in dice)):
            if track.resting:
                track.settle()
        self.settled, self._hands = self._now, {}
        self._in_flight, self._snatched, self._once_hidden = [], [], set()
        self.bare = self.bare if self._now.covers.mask.any() else self._now
        self._due = self.busy = False
        return reports

    def _shows_otherwise(self, last: News, news: News) -> bool:
        """Returns whether a die is newly found, is read otherwise, or has stopped elsewhere."""
        before = {one.id: one.die for one in last.dice}

        def differs(one: LyingDie) -> bool:
            old, new = before.get(one.id), one.die
            if old is None or (old.value, old.sure) != (new.value, new.sure):
                return True
            return dist(old.centre, new.centre) > self._limits.same_place * new.side

        return any(map(differs, news.dice))

    def _report(self, news: News) -> SettledDice:
        frame, (left, top, right, bottom) = self._now.frame, self._area

        def tracked(one: LyingDie) -> TrackedDie:
            (x, y), slack = one.die.centre, OVER_THE_LINE * one.die.side
            across = left * frame.shape[1] - slack < x < right * frame.shape[1] + slack
            down = top * frame.shape[0] - slack < y < bottom * frame.shape[0] + slack
            certainty = max(one.thrown, 1 - one.thrown)
            return TrackedDie(one.id, one.die, one.change, across and down, None, certainty)

        taken = tuple(tracked(replace(one, change=None, thrown=0.0)) for one in news.taken)
        arm = sum(one.track.arm for one in news.taken)
        return SettledDice(
            self._now.source_time,
            frame,
            tuple(map(tracked, news.dice)),
            taken,
            tuple(news.maybe),
            arm=phase(arm) if arm else None,
        )
