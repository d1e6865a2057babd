"""Decides what has happened to each die, from the dice before, the dice now and the replay."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from vision.reading import Die, Doubt
from vision.settled import Change
from vision.tracking.cups import RADII, middle_of, under_cup
from vision.tracking.history import FLIGHT, NEARBY
from vision.tracking.pairing import LyingDie, Pairing, as_moved
from vision.tracking.replay import WITHIN_REACH, Passage, Replay, Way

# Distances, in sides of a die.
TURNING = 2.5  # how far from its place a turned die may be set down
SLIDING = 4.0  # how far a knocked die may slide


def _may_match(old: Die, new: Die) -> bool:
    """Returns whether two readings that differ could be of one face."""
    pairs = (old, new), (new, old)
    return any(not a.has_clear_value and b.value in a.likeliest[:2] for a, b in pairs)


_MATCHES: tuple[Callable[[Die, Die], bool], ...] = (lambda a, b: a.value == b.value, _may_match)


def _other_faces(new: Sequence[LyingDie], old: Sequence[LyingDie]) -> int:
    """Returns how many of the new dice show a value that no old one accounts for."""
    now, before = [one.die for one in new], [one.die for one in old]
    for fits in _MATCHES:
        for die in list(now):
            if same := next((other for other in before if fits(other, die)), None):
                now.remove(die)
                before.remove(same)
    return len(now)


def _with_one_hand(arrivals: dict[LyingDie, Passage]) -> dict[LyingDie, Passage]:
    """Returns the arrivals, with those unseen put down to a hand that handled a die just then."""
    handled = [came.time for came in arrivals.values() if came.way is Way.HANDLED]
    return {
        new: replace(came, way=Way.HANDLED)
        if any(abs(came.time - t) < FLIGHT for t in handled)
        else came
        for new, came in arrivals.items()
    }


class Changes(Pairing):
    """Explains the dice that have not stayed, in order of the surest evidence."""

    def explain(self, replay: Replay, vacated: Sequence[LyingDie] = ()) -> None:
        """Gives every remaining die its change. What is left in `gone` has been taken.

        `vacated` are the dice that the last report gave as taken.
        """
        overlooked = self._overlooked(replay)
        self.new = [new for new in self.new if new not in overlooked]
        self._shifted_together()
        arrivals = {new: replay.arrival(new.spot) for new in self.new}
        if not any(came.way is Way.TUMBLED for came in arrivals.values()):
            arrivals = _with_one_hand(arrivals)
        self._slid(replay, arrivals)
        self._turned_in_place(replay)
        by_hand = self._tidied(replay, arrivals) or self._pushed(replay, arrivals, vacated)
        for new in [] if by_hand else self._thrown(replay, arrivals):
            self._settle(None, new, replace(new, change=Change.THROWN))
        self._put_back(vacated)
        self._handled()
        self._exchanged(replay)
        thrown = any(one.change is Change.THROWN for one in self.dice)
        solid = replay.moments[-1].difference(replay.background).solid
        for new in overlooked:
            # On a bold print a die changes little.
            if thrown and (new.spot.share(solid, 0.35) > 0.25 or len(replay.jumps(new.spot)) > 2):
                self.dice.append(replace(new, change=Change.THROWN))
            elif new.die.doubt is not Doubt.PRESENCE:
                self.dice.append(new)

    def _overlooked(self, replay: Replay) -> list[LyingDie]:
        """Returns the dice that seem to have lain there all along: blurred, missed or outside."""
        return [
            new
            for new in self.new
            if all(new.spot.distance(old.spot) > 0.7 for old in self.gone)
            and replay.always_lay(new.spot)
        ]

    def _shifted_together(self) -> None:
        """Finds dice that kept their faces, turns and pattern: the tray or the camera was pushed."""
        alike = [
            (old, new, np.subtract(new.spot[:2], old.spot[:2]) / old.spot.side)
            for old, new in self._pairs()
            if old.die.value == new.die.value and old.face.likeness(new.face) > 0.8
        ]
        for *_, shift in alike:
            group = [(old, new) for old, new, way in alike if np.hypot(*(way - shift)) < 0.3]
            if len(group) >= max(2, 0.7 * len(self.new)):
                for old, new in group:
                    if self._open(old, new):
                        self._settle(old, new, as_moved(old, new))
                return

    @property
    def _from_outside(self) -> bool:
        """Returns whether more dice have come than gone, so that some were not on the table."""
        return len(self.new) > len(self.gone)

    def _slid(self, replay: Replay, arrivals: dict[LyingDie, Passage]) -> None:
        """Finds dice that moved free of a hand and kept their face: flicked, or knocked by another."""
        free = [new for new in self.new if arrivals[new].way is not Way.HANDLED]
        if _other_faces(free, self.gone) and not self._from_outside:
            return  # a popper or a gathered throw, in which some land on the same face by chance
        for old, new in self._pairs():
            if self._open(old, new) and new in free and old.die.value == new.die.value:
                left, came = replay.departure(old.spot), arrivals[new]
                away, seconds = old.spot.distance(new.spot), came.time - left.time
                if left.way is Way.HANDLED:
                    slid = seconds < 0.3
                elif came.way is Way.UNSEEN:
                    slid = away < 1 or (seconds < 0.15 and old.face.likeness(new.face) > 0.9)
                else:  # a die that is shaken takes long to get nowhere
                    direct = seconds < 0.4 + 0.2 * away
                    slid = direct and (away < SLIDING or not self._from_outside)
                if slid:
                    self._settle(old, new, as_moved(old, new))

    def _turned_in_place(self, replay: Replay) -> None:
        """Finds a lone die that a hand has tipped over, even if it fell the last bit by itself."""
        if len(self.new) == len(self.gone) == 1 and self.dice:
            (old,), (new,) = self.gone, self.new
            in_place = old.spot.distance(new.spot) < 0.4 and _other_faces([new], [old])
            if in_place and replay.departure(old.spot).way is Way.HANDLED:
                self._settle(old, new, replace(new, id=old.id, change=Change.TURNED))

    def _tidied(self, replay: Replay, arrivals: dict[LyingDie, Passage]) -> bool:
        """Returns whether the same faces lie elsewhere, and a hand stayed by them until they did."""
        free = [new for new in self.new if arrivals[new].way is not Way.HANDLED]
        if not free or len(self.new) != len(self.gone) or _other_faces(self.new, self.gone):
            return False
        seconds = arrivals[free[0]].time - replay.departure(self.gone[0].spot).time
        if len(self.new) == 1 and seconds > FLIGHT:
            return False  # one throw in six gives the same face
        if sum(arrivals[new].way is Way.TUMBLED for new in free) > 1:
            came = [arrivals[new].time for new in self.new]
            gathered = max(replay.departure(old.spot).time for old in self.gone)
            if gathered + FLIGHT < min(came) and max(came) - min(came) < FLIGHT:
                return False  # and now and then a whole throw gives the same faces
        reach = NEARBY if len(self.new) < 3 else 2 * WITHIN_REACH
        return all(replay.hand_near(new.spot, arrivals[new].index, reach) for new in free)

    def _pushed(
        self, replay: Replay, arrivals: dict[LyingDie, Passage], vacated: Sequence[LyingDie]
    ) -> bool:
        """Returns whether the one die that came free was pushed by the hand that is next to it.

        It was if that hand has moved others too, or if such a die has only just gone from nearby.
        """
        free = [new for new in self.new if arrivals[new].way is not Way.HANDLED]
        if len(free) != 1 or not replay.hand_near(free[0].spot, arrivals[free[0]].index, NEARBY):
            return False
        if held := [new for new in self.new if new not in free]:
            return len(held) == len(self.gone) > 1 and not _other_faces(held, self.gone)
        nearby = [old for old in vacated if old.spot.distance(free[0].spot) < SLIDING]
        return not _other_faces(free, nearby)

    def _thrown(self, replay: Replay, arrivals: dict[LyingDie, Passage]) -> list[LyingDie]:
        """Returns the dice that came free of a hand or from a cup, and those that came with them."""
        free = [new for new in self.new if arrivals[new].way is not Way.HANDLED]
        held = [new for new in self.new if new not in free]
        if free:
            stopped = min(arrivals[new].time for new in free)
            since = stopped - FLIGHT if self._from_outside else stopped
            moved = [
                o.die.value for o in self.gone if held and replay.departure(o.spot).time > since
            ]
            joined = [
                new
                for new in held
                if new.die.value not in moved
                and (
                    arrivals[new].time > stopped - FLIGHT
                    or (self._from_outside and replay.flying(arrivals[new].index, [new.spot]))
                    or replay.moved_freely([new.spot], arrivals[new].index)
                )
            ]

            def was_thrown(old: LyingDie, new: LyingDie) -> bool:
                beside = any(new.spot.distance(one.spot) < NEARBY for one in free)
                if beside and not self._from_outside and len(replay.jumps(new.spot)) >= 2:
                    return True  # in a popper it may land exactly as it lay
                if old.spot.distance(new.spot) < 0.08 and old.face.likeness(new.face, True) > 0.85:
                    return False
                jumped = not self._from_outside and old.face.likeness(new.face) < 0.9
                return (jumped and replay.was_astir(new.spot)) or replay.was_bare(new.spot)

            return free + joined + self._landed_alike(was_thrown)
        if not held:
            return []
        first = min(arrivals[new].index for new in held)
        slid = sum(one.change is Change.MOVED for one in self.dice)
        places = [new.spot for new in held]
        flight = _other_faces(held, self.gone) and replay.flight(places, first, slid)
        if flight and all(replay.departure(old.spot).index <= flight for old in self.gone):
            return held  # each stopped by a hand or under a sleeve

        def shown_with(one: LyingDie) -> list[LyingDie]:
            return [new for new in held if 0 <= arrivals[new].time - arrivals[one].time < 0.5]

        # A part of the cup may have looked like one of the dice, so most of them set the time.
        earliest = max(held, key=lambda one: len(shown_with(one)))
        shown = shown_with(earliest)
        if from_cup := self._from_cup(replay, shown, arrivals[earliest].index):
            return from_cup
        # A hand sets dice down one after another, and brings no new face when it pushes several.
        spots, last = [new.spot for new in shown], max(arrivals[new].index for new in shown)
        if (
            len(shown) > 2
            and _other_faces(shown, self.gone) > 1
            and replay.moved_freely(spots, last)
        ):
            fallen = {new: replace(arrivals[new], way=Way.TUMBLED) for new in shown}
            return self._thrown(replay, arrivals | fallen)
        return []

    def _from_cup(self, replay: Replay, shown: list[LyingDie], index: int) -> list[LyingDie]:
        """Returns the dice that a cup has thrown, if these came from under one."""
        spots = [new.spot for new in shown]
        if not under_cup(replay, spots, index, _other_faces(shown, self.gone)):
            return []
        inside = [old.spot for old in self.gone if old.spot.distance(middle_of(spots)) < RADII[1]]
        middle = middle_of([*spots, *inside])
        reach = max(middle.distance(spot) for spot in spots) + 0.5

        def was_inside(old: LyingDie, new: LyingDie) -> bool:
            jolted = old.face.likeness(new.face) < 0.97
            return len(inside) >= len(spots) and middle.distance(new.spot) < reach + jolted

        others = [n for n in self.new if n not in shown and middle.distance(n.spot) < reach + 1]
        return shown + others + self._landed_alike(was_inside)

    def _landed_alike(self, was_thrown: Callable[[LyingDie, LyingDie], bool]) -> list[LyingDie]:
        """Returns the dice of a throw that seemed to have stayed, having landed as one lay before."""
        found = [(old, new, kept) for old, new, kept in self._stayed if was_thrown(old, new)]
        for old, new, kept in found:
            self.dice.remove(kept)
            self.gone.append(old)
            self.new.append(new)
        return [new for _, new, _ in found]

    def _exchanged(self, replay: Replay) -> None:
        """Finds a die that seemed to stay, but made room for a moved one with the same face."""
        moved = {one.die.value for one in self.dice if one.change is Change.MOVED}
        for old, new, kept in self._stayed:
            if kept in self.dice and new.die.value in moved and replay.was_bare(new.spot):
                self.dice[self.dice.index(kept)] = as_moved(old, new)

    def _handled(self) -> None:
        """Explains the rest with as few changes as will do."""
        for old, new in self._pairs():
            # A die is seldom moved into the very place of one that is taken.
            others = [one for one in self.new if one is not new]
            if (
                self._open(old, new)
                and old.spot.distance(new.spot) < 0.6
                and new.die.has_clear_value
                and old.die.has_clear_value
                and old.die.value != new.die.value
                and (
                    not others
                    or _other_faces(self.new, self.gone) > _other_faces(others, self.gone)
                )
            ):
                self._settle(old, new, replace(new, id=old.id, change=Change.TURNED))
        # Of two dice with one face, the one by which a new face lies was turned and the other moved.
        fresh = [new for new in self.new if _other_faces([new], self.gone)]
        turned = [o for o in self.gone if any(o.spot.distance(n.spot) < TURNING for n in fresh)]
        for fits in _MATCHES:
            for old, new in sorted(self._pairs(), key=lambda pair: pair[0] in turned):
                if self._open(old, new) and fits(old.die, new.die):
                    self._settle(old, new, as_moved(old, new))
        for old, new in self._pairs():
            if self._open(old, new) and old.spot.distance(new.spot) < TURNING:
                self._settle(old, new, replace(new, id=old.id, change=Change.TURNED))
        for new in list(self.new):
            hidden = (one for one in self.dice if one.hidden_since is not None)
            if source := next((one for one in hidden if one.die.value == new.die.value), None):
                self.dice.remove(source)  # the hand is over the place that it took the die from
                self._settle(None, new, as_moved(source, new))
            else:
                self._settle(None, new, replace(new, change=Change.PLACED))
