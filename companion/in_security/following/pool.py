"""Which real dice may be the pool, among score dice and the reserve."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.following.follower import Dice, SeenDie, values_of
from companion.in_security.following.costs import Costs
from companion.in_security.following.explanation import MOST_TAKEN, Context, Explanation, Status
from companion.in_security.following.handling import Handling, among, faces, gap, matching, without
from companion.in_security.rules import FULL_POOL


class Pool(NamedTuple):
    dice: Dice
    earlier: Dice  # those that left it earlier in this act, as they last lay
    lifted: Dice  # those that have just left it
    cost: float = 0.0

    @property
    def gone(self) -> Dice:
        return self.earlier + self.lifted

    def regaining(self, die: SeenDie, origin: SeenDie, cost: float) -> "Pool":
        """Returns the pool with a die in it again, which lay as `origin` before."""
        earlier, lifted = without(self.earlier, [origin]), without(self.lifted, [origin])
        others = (one for one in self.dice if one is not origin)
        return Pool((*others, die), earlier, lifted, self.cost + cost)


def undisturbed(old: Explanation, handling: Handling) -> Pool:
    """Returns the dice of the pool that lie as they did, with all the others as gone."""
    pool = list(old.pool)
    # A die that a person added to a roll is known once a die with its face is handled.
    for die in (*handling.left, *handling.came, *handling.boxed):
        stand_in = next((one for one in pool if one.id < 0 and one.value == die.value), None)
        if stand_in and without([die], pool):
            pool[pool.index(stand_in)] = die
    now = handling.untouched
    still = [replace(now[die.id], value=die.value) for die in pool if die.id in now]
    still += [die for die in pool if die.id < 0 and still]
    # The tracker may give the id of a die that is gone to another with its face.
    earlier = tuple(replace(die, id=-at) for at, die in enumerate(old.gone, FULL_POOL + 1))
    return Pool(tuple(still), handling.drifted(earlier), handling.drifted(without(pool, still)))


def pools_after(old: Explanation, context: Context) -> list[Pool]:
    """Returns each pool that the table may now have.

    Each die that has come to rest is a spare one, or one of the pool that left it or was never seen,
    turned or not.
    """
    start = undisturbed(old, context.handling)
    pools = [start]
    for die in context.handling.came:
        spare, origins = _origins(die, start, old, context)
        found = [pool._replace(cost=pool.cost + spare) for pool in pools]
        found += [
            pool.regaining(read, origin, cost)
            for pool in pools
            for read, origin, cost in origins
            if origin in pool.gone + pool.dice
        ]
        found.sort(key=lambda pool: pool.cost)
        unlike: dict[object, Pool] = {}
        for pool in found:
            if pool.cost < found[0].cost + context.costs.beam:
                unlike.setdefault(
                    (pool.dice, values_of(pool.earlier), values_of(pool.lifted)), pool
                )
        pools = list(unlike.values())
    pools += [found for pool in pools for found in _miscounted(pool, context)]
    whole = list(_reunited(start, old, context))
    parted = context.costs.misplaced * bool(whole)
    return whole + [pool._replace(cost=pool.cost + parted) for pool in pools]


def _miscounted(pool: Pool, context: Context) -> Iterator[Pool]:
    """Yields the pools that the table has if a doubtful die is really two dice, or none.

    One that seems to have left may lie unseen against it. It may itself have gone to a box. A new
    row is in doubt too if the tracker says that something may be one more die.
    """
    handling, costs = context.handling, context.costs
    doubtful = tuple(die for die in pool.dice if not die.sure)
    moved = among(pool.dice, handling.came)
    row_in_doubt = among(moved, doubtful) or (len(moved) > 1 and not handling.seen.complete)
    for origin in pool.lifted:
        if row_in_doubt or gap(origin, doubtful) < costs.touching:
            stand_in = replace(origin, id=min(0, *(die.id for die in pool.dice)) - 1)
            yield pool.regaining(stand_in, origin, costs.unread)
    unexplained = faces(handling.boxed) - faces(handling.left)
    for die in matching(doubtful, unexplained.elements()):
        rest, lifted = without(pool.dice, [die]), (*pool.lifted, die)
        yield Pool(rest, pool.earlier, lifted, pool.cost + costs.unreal)


def _reunited(start: Pool, old: Explanation, context: Context) -> Iterator[Pool]:
    """Yields the whole pool if it lies together again, after it was moved a few dice at a time.

    If its first dice seemed to be a pick, the rest must have joined them in a way that the next pick
    would not: there are more than two, or one has come back from a hand. One that is merely put back
    into a pool that lies still is left to `_origins`.
    """
    handling, beside = context.handling, context.costs.beside
    picked, known = old.status is Status.AGREES, handling.came + start.dice
    may_be_next_pick = picked and not handling.brought and len(handling.came) <= MOST_TAKEN
    if may_be_next_pick or not (start.earlier and handling.came):
        return
    values = values_of(start.dice + start.gone)
    spares = (die for die in handling.untouched.values() if _lay_by_during_pick(die, old))
    candidates = without(handling.seen.lying, spares)
    for group in groups_showing(values, candidates, handling.came, beside):
        has_joined = not picked or not start.dice or without(group, known)
        if has_joined and _is_one_cluster(group, beside) and not without(known, group):
            yield Pool(group, (), ())


def _is_one_cluster(dice: Dice, reach: float) -> bool:
    """Returns whether steps of less than `reach` lead from each of several dice to every other."""
    cluster = dice[:1]
    while near := tuple(die for die in without(dice, cluster) if gap(die, cluster) < reach):
        cluster += near
    return len(cluster) == len(dice) > 1


def _origins(
    die: SeenDie, start: Pool, old: Explanation, context: Context
) -> tuple[float, list[tuple[SeenDie, SeenDie, float]]]:
    """Returns the cost of a new die being spare, and the dice of the pool that it may be instead.

    Each of those comes as the new die with the value read, the die that left, and the cost.
    """
    handling, costs = context.handling, context.costs
    spare, origins = 0.0, []
    only_moved = die.value in faces(start.lifted) and len(handling.came) <= len(start.lifted)
    on_card = values_of(one for one in old.boxed if one.id in handling.untouched)
    in_hand = without(start.gone, matching(start.earlier, on_card))
    follows_spares = old.laid > 0 and die in handling.brought
    laying_ready = follows_spares or len(handling.came) > len(start.gone)
    for origin in start.lifted if only_moved else in_hand:
        distance, just_left = gap(die, [origin]), origin in start.lifted
        with_spares = not just_left and laying_ready
        for rank, value in enumerate(_readings(die, origin, context)):
            if value == origin.value:
                cost, otherwise = _costs_of_move(die, origin, with_spares, start, old, context)
            elif distance <= costs.same_place and not with_spares:
                cost, otherwise = 0.0, costs.coincidence
            elif distance <= costs.beside and just_left:
                cost, otherwise = costs.shifted, costs.spare_beside
            else:
                continue
            origins.append((replace(die, value=value), origin, cost + rank * costs.next_reading))
            spare = max(spare, otherwise)
    origins += [(die, one, costs.shifted) for one in start.dice if one.id < 0]
    if not die.sure and not (start.lifted and die.change):  # it may be what a picked die had hidden
        spare = min(spare, costs.unreal)
    has_come = die.change or die.thrown >= costs.possible
    if not (has_come or die.sure or die.id in handling.before):  # it lay there, overlooked
        origins = [one for one in origins if gap(die, [one[1]]) <= costs.same_place]
        spare *= bool(origins)
    as_spare = [one for one in without(handling.left, old.pool) if _is_same(die, one, costs)]
    elsewhere = gap(die, start.gone) > min(costs.beside, gap(die, as_spare))
    if as_spare and (elsewhere or (not start.lifted and _lay_by_during_pick(die, old))):
        return 0.0, []  # a spare die has been handled
    return spare, origins


def _is_same(die: SeenDie, was: SeenDie, costs: Costs) -> bool:
    """Returns whether two dice are one. A doubtful thing may get a new id without having moved."""
    return die.id == was.id or (not die.sure and gap(die, [was]) <= costs.same_spot)


def _lay_by_during_pick(die: SeenDie, old: Explanation) -> bool:
    """Returns whether a die lay untouched while the latest pick was made, and so is not its die."""
    handling = old.pick and old.line.steps[len(old.base.steps)].handling
    return bool(handling and die.id in handling.untouched and die.id in handling.before)


def _readings(die: SeenDie, origin: SeenDie, context: Context) -> Sequence[int | None]:
    """Returns the values that a die may show if it is `origin`. What a person corrected stands."""
    before = context.handling.before.get(origin.id)
    if before and before.value == die.value and die.id == origin.id:
        return [origin.value]
    if die.sure:
        return [die.value]
    return die.likeliest[: context.costs.readings] or range(1, 7)


def _costs_of_move(
    die: SeenDie,
    origin: SeenDie,
    with_spares: bool,
    start: Pool,
    old: Explanation,
    context: Context,
) -> tuple[float, float]:
    """Returns the costs of a die being the pool's `origin`, whose face it shows, and being spare."""
    costs, came, distance = context.costs, context.handling.came, gap(die, [origin])
    aside = distance > costs.same_place and (
        with_spares or _is_set_aside(die, origin, start, old, context)
    )
    lined_up = gap(die, start.dice + without(came, [die])) < costs.touching
    if aside is None:
        cost, otherwise = 0.0, 0.0
    elif aside:
        cost, otherwise = costs.misplaced, 0.0
    elif old.pool and distance > costs.put_back and not (lined_up or origin in start.lifted):
        cost, otherwise = costs.laid_instead, 0.0
    else:
        cost, otherwise = 0.0, costs.misplaced
    # A doubtful die that seems to have vanished from this spot may have been this one, misread.
    vanished = [one for one in start.lifted if one.sure and one.value not in faces(came)]
    return cost + costs.coincidence * (distance > costs.same_spot >= gap(die, vanished)), otherwise


def _is_set_aside(
    die: SeenDie, origin: SeenDie, start: Pool, old: Explanation, context: Context
) -> bool | None:
    """Returns whether a die that is moved within the rolling area is picked, or None if unclear.

    It is if it now lies apart from the rest of the pool, wherever that has been moved to.
    """
    seen, came, costs = context.handling.seen, context.handling.came, context.costs
    moved_along = matching(without(came, [die]), values_of(start.lifted))
    if origin in start.earlier and (old.pool or len(came) == 1):
        return gap(die, start.dice + start.gone + moved_along) > costs.apart
    few = len(came) <= MOST_TAKEN
    owed = faces(old.pool)[die.value] > old.position.pool.count(die.value)
    if few and owed and old.status is Status.BEHIND:
        return True
    if few and not start.dice:  # other dice beside the last ones may be the reserve, or keep score
        others = () if seen.card else without(seen.lying, (die, *moved_along))
        return None if gap(die, others) < costs.beside < gap(die, [origin]) else False
    rest = start.dice if few else start.dice + without(came, [die])
    # Dice that seem untouched may have been pushed along too, so measure from where they lay.
    lay = {one.id: one for one in old.pool}
    kin = start.dice if few else without(start.dice + start.gone, [origin])
    was = gap(replace(lay.get(origin.id, origin), side=die.side), (lay.get(d.id, d) for d in kin))
    return bool(rest) and gap(die, rest) >= max(costs.apart, was + costs.further)


def groups_showing(values: Sequence[int], dice: Dice, near: Dice, reach: float) -> Iterator[Dice]:
    """Yields the likeliest choices of dice that show these values. There may be none.

    Dice within `reach` of one that is `near` come first, and then dice that lie together.
    """

    def unlikeliness(group: Dice) -> tuple[int, float]:
        elsewhere = sum(gap(die, near) > reach for die in group)
        return elsewhere, sum(gap(one, [other]) for one in group for other in group)

    orders = [sorted(dice, key=lambda die: gap(die, [one])) for one in dice]
    orders.append(sorted(dice, key=lambda die: gap(die, near)))
    found = {frozenset(group): group for group in (matching(order, values) for order in orders)}
    whole = [group for group in found.values() if len(group) == len(values)]
    best = min(map(unlikeliness, whole), default=None)
    return (group for group in whole if unlikeliness(group) == best)
