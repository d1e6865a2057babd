"""What some dice come to, by a formula or simply added up."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.faces import PERCENTILE, Face
from companion.core.messages import Message, msg, verbatim
from companion.free_roll.formula import MOST_DICE, Formula, Term


@dataclass(frozen=True)
class Count:
    """What some dice come to. The sets hold the places of dice among those that were counted."""

    total: int
    missing: tuple[int, ...] = ()  # the sides of each die that is still to be thrown
    extra: frozenset[int] = frozenset()  # the dice that the formula does not ask for
    dropped: frozenset[int] = frozenset()
    successes: frozenset[int] = frozenset()
    exploded: frozenset[int] = frozenset()
    subtracted: frozenset[int] = frozenset()

    @property
    def result(self) -> int | None:
        """Returns the total, if the dice are just those that were asked for."""
        return None if self.missing or self.extra else self.total


class _Value(NamedTuple):
    """One number that a term has rolled, and the places of its dice. A d100 has two."""

    number: int
    places: tuple[int, ...]


def _percent(tens: int, units: int) -> int:
    """Returns what a percentile die and a d10 show together. The d10's 10 is printed 0."""
    return tens + units % 10 or 100


def sum_of(faces: Sequence[Face]) -> int:
    """Adds dice up. Each percentile die is read together with a d10, while there is one."""
    tens, units = ([f.value for f in faces if f.sides == sides] for sides in (PERCENTILE, 10))
    pairs = zip(tens, units, strict=False)
    return sum(face.value for face in faces) + sum(_percent(a, b) - a - b for a, b in pairs)


def count(formula: Formula | None, faces: Sequence[Face]) -> Count:
    """Returns what the dice come to. Terms take the dice of their kind in the order given.

    If that leaves dice over, they may be those of explosions, lying among the others in any order.
    """
    if formula is None:
        return Count(sum_of(faces))
    in_order = _count(formula, faces, range(len(faces)), range(len(formula.terms)))
    if not in_order.extra:
        return in_order

    def explodes(at: int) -> bool:
        rules = (term.explodes for term in formula.terms if term.sides == faces[at].sides)
        return any(rule and rule.holds(faces[at].value) for rule in rules)

    places = sorted(range(len(faces)), key=lambda at: not explodes(at))
    terms = sorted(range(len(formula.terms)), key=lambda n: not formula.terms[n].explodes)
    exploding_first = _count(formula, faces, places, terms)
    return in_order if exploding_first.extra else exploding_first


def _count(
    formula: Formula, faces: Sequence[Face], places: Iterable[int], terms: Iterable[int]
) -> Count:
    """Counts the dice. They are handed out in the order of `places`, to the terms in that of `terms`."""
    unused = defaultdict[int, deque[int]](deque)
    for at in places:
        unused[faces[at].sides].append(at)
    due = [n for n in terms for _ in range(formula.terms[n].count)]
    values: list[list[_Value]] = [[] for _ in formula.terms]
    missing, exploded, room = list[int](), set[int](), MOST_DICE - len(formula.shapes)
    for n in due:  # an explosion makes it longer
        term = formula.terms[n]
        missing += [sides for sides in term.shapes if not unused[sides]]
        taken = tuple(unused[sides].popleft() for sides in term.shapes if unused[sides])
        if len(taken) == len(term.shapes):
            shown = [faces[at].value for at in taken]
            values[n].append(value := _Value(_percent(*shown) if shown[1:] else shown[0], taken))
            if term.explodes and term.explodes.holds(value.number) and room >= len(taken):
                due.append(n)
                exploded.update(taken)
                room -= len(taken)
    total, dropped, successes, subtracted = formula.bonus, set[int](), set[int](), set[int]()
    for term, own in zip(formula.terms, values, strict=True):
        kept = own if missing else _kept(term, own)
        hits = [value for value in kept if term.successes and term.successes.holds(value.number)]
        total += term.sign * (len(hits) if term.successes else sum(one.number for one in kept))
        dropped |= _places(own) - _places(kept)
        successes |= _places(hits)
        subtracted |= _places(kept if term.sign < 0 else ())
    extra = {at for left in unused.values() for at in left}
    marked = map(frozenset, (extra, dropped, successes, exploded, subtracted))
    return Count(total, tuple(missing), *marked)


def _kept(term: Term, values: list[_Value]) -> list[_Value]:
    return sorted(values)[term.selection.kept(len(values))] if term.selection else values


def _places(values: Iterable[_Value]) -> set[int]:
    return {at for value in values for at in value.places}


def dice_named(shapes: Iterable[int]) -> Message:
    """Returns dice as a player asks for them, such as `2d6 + 1d20`."""
    counts = Counter(shapes)
    return verbatim(
        " + ".join(f"{n}d{'%' if sides == PERCENTILE else sides}" for sides, n in counts.items())
    )


def wrong_dice(faces: Sequence[Face], wanted: Iterable[int]) -> Message:
    seen = dice_named(sorted(face.sides for face in faces)) if faces else msg("no dice")
    return msg("I see {seen}, but the roll needs {wanted}.", seen=seen, wanted=dice_named(wanted))


def why_no_result(formula: Formula, faces: Sequence[Face]) -> Message | None:
    """Returns how the dice differ from those that the formula asks for, or None if they do not."""
    counted = count(formula, faces)
    if counted.exploded and counted.missing and not counted.extra:
        return msg(
            "A die explodes, so the roll needs {dice} more.", dice=dice_named(counted.missing)
        )
    return wrong_dice(faces, formula.shapes) if counted.result is None else None
