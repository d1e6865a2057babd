"""Looks back through the history to see how and when a die came to its place, or left it."""

from dataclasses import dataclass
from enum import Enum, auto

from vision.tracking.foreground import EDGE, Region
from vision.tracking.history import FLIGHT, LET_GO, NEARBY, TOUCHING, History
from vision.tracking.patches import Spot, shows

BLIND = 1.5  # seconds without a frame, in which a hand may have come and gone
WITHIN_REACH = 7.0  # sides within which a hand may have set down a die that was not seen to come


class Way(Enum):
    """How a die came to a spot, or left it."""

    TUMBLED = auto()  # it was seen moving, clear of any hand
    HANDLED = auto()  # a hand or a cup was on it
    UNSEEN = auto()  # from one frame to the next, with no hand near


@dataclass(frozen=True)
class Passage:
    way: Way
    time: float
    index: int  # of the first moment after it


class Replay(History):
    """A history that can date each die's arrival and departure."""

    def arrival(self, spot: Spot) -> Passage:
        """Returns how and when the die that lies at this spot came there."""
        lying = [shows(self.background, self.now, spot), *self.lying(spot)]
        # Where another die lay, a likeness before that one was seen to jump is not yet this die.
        jumps = self.jumps(spot) if any(spot.distance(old) < 0.3 for old in self._old) else []
        first = sum(moment.time < self._since for moment in self.moments)
        later = range(max([first, *jumps[1:]]), len(self.moments))
        comings = [i for i in later if lying[i + 1] and not lying[i]]
        comings = self._since_empty(spot, comings)
        # A likeness from before anything moved there is to the die that lay there earlier.
        stirred = [i for i, m in enumerate(self.moments) if spot.share(m.moved, 0.5)]
        comings = [i for i in comings if stirred and i >= stirred[0]] or comings
        # A die that rolls over the spot may look like this one for a single frame.
        lasting = (i for i in comings[:-1] if lying[i + 2] or self._covered(spot, [i + 1], 0.5))
        index = next(lasting, comings[-1]) if comings else None
        if index is None:  # too like the die that lay here before to see when it changed
            if not stirred:  # so it was not thrown, whatever else happened to it
                return Passage(Way.HANDLED, self.moments[0].time, 0)
            index = stirred[-1]
        while index > first and not self._moved_at(spot, index):
            index -= 1  # it was there already, in a light or a warp that made it look otherwise
        return Passage(self._way_in(spot, index), self.moments[index].time, index)

    def _moved_at(self, spot: Spot, index: int) -> bool:
        """Returns whether a spot moved, unless the steadying was just put right with a jump."""
        jump = abs(self.moments[index].shift - self.moments[index - 1].shift)
        return jump <= EDGE and spot.share(self.moments[index].moved, 0.5) > 0

    def _since_empty(self, spot: Spot, comings: list[int]) -> list[int]:
        """Returns those of these moments after which the spot did not show the bare table again."""

        def differs(index: int) -> float:
            return spot.share(self.moments[index].difference(self.background).solid, 0.35)

        if len(comings) > 1 and differs(-1) > 0.5:
            for index in range(comings[-1] - 1, comings[0], -1):
                if not self.lying(spot)[index] and differs(index) < 0.15:
                    return [later for later in comings if later > index]
        return comings

    def _way_in(self, spot: Spot, index: int) -> Way:
        last = self.span(index, LET_GO)
        blind = self.moments[index].time - self.moments[max(0, index - 1)].time > BLIND
        if blind:
            return Way.HANDLED
        if self._rolled_clear(spot, index):
            return Way.TUMBLED
        if self._covered(spot, last, TOUCHING):
            return Way.HANDLED
        if any(spot.share(self._shaded(i), TOUCHING) > 0.03 for i in last):
            seen = sum(
                any(
                    1 < spot.distance(t.spot) < 5 and self._is_astray(t)
                    for t in self.flying(i, [spot])
                )
                for i in self.span(index, FLIGHT)
            )
            clear = seen >= 2 and not self.hand_near(spot, index, NEARBY)
            return Way.TUMBLED if clear else Way.HANDLED
        steps = sum(spot.share(self.moments[i].moved, 2.5) > 0.003 for i in self.span(index, 0.3))
        near = self.hand_near(spot, index, NEARBY)
        if steps >= 2 and (not near or self._stirred_alone(spot, index)):
            return Way.TUMBLED
        return Way.HANDLED if self.hand_near(spot, index, WITHIN_REACH) else Way.UNSEEN

    def _rolled_clear(self, spot: Spot, index: int) -> bool:
        """Returns whether a die was nearly at its spot and clear of any hand, and still rolled on."""
        return (
            index > 0
            and self._is_jump(spot, index - 1)
            and spot.share(self.masks(index - 1)[0], 0.5) > 0.3
            and spot.share(self.moments[index].moved, 0.5) > 0.2
            and not self._covered(spot, [index], TOUCHING)
            and not spot.share(self._shaded(index), TOUCHING)
        )

    def _is_astray(self, thing: Region) -> bool:
        """Returns whether a thing is where no die lay before."""
        return all(spot.distance(thing.spot) > 0.7 for spot in self._old)

    def _stirred_alone(self, spot: Spot, index: int) -> bool:
        """Returns whether the die itself was moving just before it stopped, as well as a hand."""
        return any(
            spot.share(self.moments[i].moved, 0.5) > 0.03
            or any(spot.distance(thing.spot) < 4 for thing in self.flying(i, [spot]))
            for i in self.span(index, LET_GO)[:-1]
        )

    def departure(self, spot: Spot) -> Passage:
        """Returns how and when the die that lay at this spot left it."""
        lying = [i for i, m in enumerate(self.moments) if shows(m.picture, self.background, spot)]
        # Long after it has gone, another die that lands on the spot or rolls over it may look like it.
        for new in self._new:
            if spot.distance(new) < 0.5 and (came := self.arrival(new).index):
                lying = [i for i in lying if i < came]
        still = [i for i in lying if spot.share(self.moments[i].moved, 0.45) < 0.1]
        last = still[-1] if still else -1
        for later in lying:
            waited = self.moments[later].time - self.moments[max(0, last)].time
            if later == last + 1 or (later > last and waited < FLIGHT):
                last = later
        index = min(last + 1, len(self.moments) - 1)
        around = range(max(0, index - 1), min(index + 2, len(self.moments)))
        way = Way.HANDLED if self._covered(spot, around, TOUCHING) else Way.TUMBLED
        return Passage(way, self.moments[index].time, index)
