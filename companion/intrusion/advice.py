"""The Hacker's chance, the best placements for a roll, and the risk of rolling on."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.core.advice import Advice, Chance, Decided, Rated
from companion.core.errors import Illegal
from companion.core.game import Summary
from companion.core.messages import Message, dice_count, msg, verbatim
from companion.intrusion.odds.player import SimulatedHacker
from companion.intrusion.odds.playouts import Playouts
from companion.intrusion.odds.tables import Tables
from companion.intrusion.odds.track import standing
from companion.intrusion.rules import Intrusion, Place, RunStatus
from companion.intrusion.system import Hacker, System

# Effort is counted in table entries, not in seconds, so that an answer is the same on any machine.
GLANCE, FIRST, REFINED = 2.5e8, 1.2e9, 1.3e10
MOST_PLACEMENTS = 4000
SEARCHED = 400  # placements, where there are more than that
SHOWN = 5


@dataclass(frozen=True)
class RollAdvice(Advice):
    """The advice before a roll."""

    lock_down: float = 0  # the risk that this roll ends in one

    def summary(self) -> Summary:
        return {**super().summary(), "lock_down_next_roll": self.lock_down}


def against(system: System, pool: int) -> Intrusion:
    return Intrusion.start(system, [Hacker("Hacker", pool)])


def _placements(position: Intrusion) -> list[Place] | None:
    """Returns every legal placement, or None if there are too many."""
    places, walls = {Place(): None}, standing(position)
    for die in sorted(set(position.dice)):
        latest = list(places)
        for _ in range(position.dice.count(die)):
            tried, latest = dict.fromkeys(p.adding(w, [die]) for p in latest for w in walls), []
            for place in tried:
                with suppress(Illegal):
                    position.placed(place)
                    latest.append(place)
            places |= dict.fromkeys(latest)
            if len(places) > MOST_PLACEMENTS:
                return None
    return list(places)


def _varied(position: Intrusion, places: list[Place]) -> list[Place]:
    """Reorders placements so that the first few differ in how many dice each Firewall gets.

    Only the first few are played out, and they could otherwise all share one misjudged choice.
    """
    seen, new = set[tuple[int, int]](), []
    for place in places:
        counts = {(wall, len(dict(place.dice).get(wall, ()))) for wall in standing(position)}
        if not counts <= seen:
            new.append(place)
        seen |= counts
    return list(dict.fromkeys([*new, *places]))


def _candidates(
    position: Intrusion, odds: Tables | Playouts, work: float
) -> tuple[dict[Intrusion, Place], bool]:
    """Returns the placements to rate, keyed by the position after each, and whether none is left out."""
    if isinstance(odds, Playouts):
        every, places = None, _varied(position, odds.player.placements(SEARCHED // 4))
        most = SHOWN if work <= FIRST else 2 * SHOWN
    else:
        every, most = _placements(position), SEARCHED
        places = every or SimulatedHacker(position, SEARCHED).placements(SEARCHED)
    results: dict[Intrusion, Place] = {}
    for place in places:
        after = position.after(place)
        results[after] = min(results.get(after, place), place, key=_dice_placed)
        if len(results) == most and not every:
            break
    return results, every is not None


def _dice_placed(place: Place) -> int:
    return sum(len(dice) for _, dice in place.dice)


def _decided(position: Intrusion) -> Chance | None:
    over = position.status is not RunStatus.RUNNING
    return Decided(float(position.status is RunStatus.CRACKED)) if over else None


def _doings(position: Intrusion, place: Place, after: Intrusion) -> Iterator[Message]:
    planned = position.placed(place)
    for index, _ in place.dice:
        old, new, n = position.walls[index], planned[index], index + 1
        if new.bypassed:
            yield msg("bypasses Firewall {n}", n=n)
        elif not after.walls[index].filled:
            yield msg("loses its dice in Firewall {n} to the response", n=n)
        elif old.filled and old.value != new.value:
            yield msg("swaps Firewall {n} from {old}s to {new}s", n=n, old=old.value, new=new.value)
        else:
            yield msg(
                "leaves Firewall {n} short by {dice}",
                n=n,
                dice=dice_count(new.encryption - new.filled),
            )


def _why(position: Intrusion, place: Place, after: Intrusion) -> Message:
    if after.status is RunStatus.CRACKED:
        return msg("Cracks the System.")
    doings = (
        verbatim(tuple(_doings(position, place, after)))
        if place.dice
        else msg("keeps what is held")
    )
    if after.status is RunStatus.LOCKED_DOWN:
        return msg(
            "This {doings}, and ends in a Lock Down of Tier {tier}.",
            doings=doings,
            tier=after.tier_needed,
        )
    return msg("This {doings}.", doings=doings)


def _lock_down_risk(position: Intrusion, work: float) -> float:
    """Returns the risk that the coming roll ends in Lock Down.

    Every die is taken to go to the Firewalls that are about to lock the System.
    """
    if not position.last_chance:
        return 0.0
    later = position.after(Place()).walls
    walls = tuple(
        wall if then.authentication > 10 else wall._replace(filled=wall.encryption)
        for wall, then in zip(position.walls, later, strict=True)
    )
    return 1 - RunOdds().chance(replace(position, walls=walls), work).win


class RunOdds:
    """Keeps the tables of the run that it was last asked about, so that later rounds are quick."""

    def __init__(self) -> None:
        self._kept: tuple[tuple[System, int], Tables] | None = None

    def _odds(self, position: Intrusion, work: float) -> Tables | Playouts:
        run = position.system, position.pool
        if len(standing(position)) == 1:
            return Tables(position, work)
        if self._kept and self._kept[0] == run and self._kept[1].covers(position, work):
            return self._kept[1]
        tables = Tables(position, work)
        if not tables.affordable:
            return Playouts(position, work)
        self._kept = run, tables
        return tables

    def chance(self, position: Intrusion, work: float = REFINED) -> Chance:
        if position.awaiting == "move":
            return self.advise(position, work).chance
        return _decided(position) or self._odds(position, work).chances([position])[0]

    def advise(
        self, position: Intrusion, work: float = REFINED, also: Place | None = None
    ) -> Advice:
        """Returns the chance and the best few placements. `also` is rated too, and is put last."""
        if position.awaiting != "move":
            if position.awaiting != "roll":
                return Advice(self.chance(position, work))
            risk = _lock_down_risk(position, work / 8)
            return RollAdvice(self.chance(position, work), lock_down=risk)
        odds = self._odds(position, work)
        results, complete = _candidates(position, odds, work)
        if also:
            results[position.after(also)] = also
        going = [after for after in results if after.status is RunStatus.RUNNING]
        chances = dict(zip(going, odds.chances(going) if going else (), strict=True))
        chances |= {after: chance for after in results if (chance := _decided(after))}

        def rank(after: Intrusion) -> tuple[float, bool, int, int]:
            filled, locked = (
                sum(w.filled for w in after.walls),
                after.status is RunStatus.LOCKED_DOWN,
            )
            return -chances[after].win, locked, len(standing(after)), -filled

        shown = sorted(results, key=rank)[:SHOWN] + ([position.after(also)] if also else [])
        moves = tuple(Rated(results[p], chances[p], _why(position, results[p], p)) for p in shown)
        best = moves[0].chance
        if shown[0].status is RunStatus.CRACKED or (
            complete and all(c.exact for c in chances.values())
        ):
            return Advice(best, moves)
        margin = best.margin or max(chance.margin for chance in chances.values())
        return Advice(Chance(best.win, False, margin), moves)
