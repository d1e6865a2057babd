"""The chance of each result of a formula, from icepool."""

import math
from functools import lru_cache
from typing import Any

from companion.free_roll.formula import Formula, Term

MOST_FACES = 1000  # on all of the dice that are added up, as on 50d20
MOST_SELECTED = 20  # dice in a term that keeps or drops some
DEEPEST = 10  # explosions in a row that are followed
NEGLIGIBLE = 1e-4  # the most that the chance of a longer run of them may be


def _depth(term: Term) -> int:
    """Returns how many explosions in a row must be followed for one of a term's dice."""
    hits = sum(map(term.explodes.holds, range(1, term.sides + 1))) if term.explodes else 0
    return math.ceil(math.log(NEGLIGIBLE) / math.log(hits / term.sides)) - 1 if hits else 0


def has_odds(formula: Formula) -> bool:
    """Says whether a formula is small enough for its odds to be worked out in a moment."""
    faces = 0
    for term in formula.terms:
        if _depth(term) > DEEPEST or (
            term.selection and (term.explodes or term.count > MOST_SELECTED)
        ):
            return False
        added = term.selection or not term.successes
        faces += term.count * (term.sides if added else 1) * (1 + _depth(term) // 2)
    return faces <= MOST_FACES


def _die_of(term: Term) -> Any:
    import icepool  # type: ignore[import-untyped]  # takes a while to import

    def worth(value: int) -> int:
        return int(term.successes.holds(value)) if term.successes else value

    die: Any = icepool.d(term.sides)
    if term.selection:
        kept = die.pool(term.count)[term.selection.kept(term.count)]
        return kept.sum(worth)
    one = die.map(worth)
    for _ in range(_depth(term)):
        one = die.map(
            lambda value, rest=one: (
                worth(value) + (rest if term.explodes and term.explodes.holds(value) else 0)
            ),
            star=False,
        )
    return term.count @ one


@lru_cache(64)
def odds(formula: Formula) -> dict[int, float]:
    """Returns the chance of each result in rising order, or nothing for a formula without `has_odds`."""
    if not has_odds(formula):
        return {}
    whole: Any = sum((_die_of(term) * term.sign for term in formula.terms), formula.bonus)
    return {int(result): ways / whole.denominator() for result, ways in whole.items()}
