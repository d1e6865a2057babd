"""Dice formulas as Foundry VTT writes them, such as `2d20kh1+5`, `8d10cs>=6` and `3d6x`."""

import operator
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.core.errors import Illegal, Malformed
from companion.core.faces import PERCENTILE, SHAPES
from companion.core.messages import Message, msg
from companion.core.text import quoted, tidy

MOST_DICE = 100  # in one roll; a d100 is two
LONGEST_FORMULA = 100  # characters
LARGEST_NUMBER = 9999

_OPERATORS = {
    ">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq,
}  # fmt: skip
_COMPARED = r"(?: ?([<>] ?=|[<>=≥≤])? ?([0-9]+))?"
_SELECTIONS = {"k": "kh", "d": "dl"}  # what a bare letter is short for


class Comparison(NamedTuple):
    sign: str  # one of >=, <=, >, < and =
    number: int

    def holds(self, value: int) -> bool:
        return bool(_OPERATORS[self.sign](value, self.number))

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


class Selection(NamedTuple):
    """Which dice of a term count."""

    rule: str  # kh and kl keep the highest or lowest, and dh and dl drop them
    number: int

    def kept(self, count: int) -> slice:
        """Returns the part that counts, of so many dice in rising order."""
        some = min(self.number, count)
        cut = some if self.rule in ("kl", "dl") else count - some
        return slice(cut) if self.rule in ("kl", "dh") else slice(cut, count)


@dataclass(frozen=True)
class Term:
    """Some dice of one kind. They explode, then some are dropped, and the rest are added or counted."""

    count: int
    sides: int
    sign: int = 1
    explodes: Comparison | None = None
    selection: Selection | None = None
    successes: Comparison | None = None

    @property
    def shapes(self) -> tuple[int, ...]:
        """Returns the real dice that make one of its values."""
        return (PERCENTILE, 10) if self.sides == PERCENTILE else (self.sides,)

    def __str__(self) -> str:
        on_highest = self.explodes == ("=", self.sides)
        explodes = "x" if on_highest else f"x{self.explodes}" if self.explodes else ""
        selection = "".join(map(str, self.selection or ()))
        successes = f"cs{self.successes}" if self.successes else ""
        return f"{'+' if self.sign > 0 else '-'}{self.count}d{self.sides}{explodes}{selection}{successes}"


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]
    bonus: int = 0

    @property
    def shapes(self) -> tuple[int, ...]:
        """Returns the sides of each real die to throw, before any explodes."""
        return tuple(sides for term in self.terms for sides in term.shapes * term.count)

    @property
    def counts_successes(self) -> bool:
        return all(term.successes for term in self.terms)

    def with_first(self, term: Term) -> "Formula":
        """Returns the formula with another first term. Raises GameError if that makes no sense."""
        return parse(str(replace(self, terms=(term, *self.terms[1:]))))

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return "".join(map(str, self.terms)).removeprefix("+") + bonus


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def formula(self) -> Formula:
        self._take(r"/r(?:oll)?\b")  # as it is typed into a chat
        terms, bonus, sign = [], 0, self._take("[+-]?")
        while sign:
            factor = (-1) ** sign[0].count("-")
            if dice := self._take("([0-9]*) ?d ?([0-9]+|%)"):
                terms.append(self._term(dice, factor))
            elif number := self._take("[0-9]+"):
                bonus += factor * _number(number[0])
            else:
                raise self._not_understood()
            self._take(r"\[[^\[\]]*\]")  # a remark, as in 1d8[fire]
            sign = self._take("[+-]( ?[+-])?")  # a character sheet writes 1d20 + -1
        if self._at < len(self._text):
            raise self._not_understood()
        return Formula(tuple(terms), _number(str(bonus)))

    def _take(self, pattern: str) -> re.Match[str] | None:
        """Moves past the pattern and any space after it, if it comes next."""
        found = re.compile(pattern, re.IGNORECASE | re.ASCII).match(self._text, self._at)
        if found:
            self._at = found.end() + self._text.startswith(" ", found.end())
        return found

    def _not_understood(self) -> Malformed:
        rest = self._text[self._at :]
        if not rest:
            return Malformed(msg("The formula ends too soon. Write it like 2d6+3."))
        return Malformed(
            msg("{rest} is not understood, at character {n}.", rest=quoted(rest), n=self._at + 1)
        )

    def _term(self, dice: re.Match[str], sign: int) -> Term:
        sides = PERCENTILE if dice[2] == "%" else _number(dice[2])
        term = Term(_number(dice[1] or "1"), sides, sign)
        while True:
            if not (term.explodes or term.selection) and (found := self._take("[x!]" + _COMPARED)):
                term = replace(term, explodes=_explosion(found, sides))
            elif not term.successes and (found := self._take("c ?s" + _COMPARED)):
                term = replace(term, successes=_comparison(found, sides))
            elif not (term.selection or term.successes) and (
                found := self._take("([kd] ?[hl]|k|(?<! )d) ?([0-9]*)")  # 2d6 d4 lacks a plus
            ):
                rule = found[1].lower().replace(" ", "")
                selection = Selection(_SELECTIONS.get(rule, rule), _number(found[2] or "1"))
                term = replace(term, selection=selection)
            elif problem := _problem_with(term):
                where = quoted(self._text[dice.start() : self._at].strip())
                raise Illegal(msg("{where}: {problem}", where=where, problem=problem))
            else:
                return term


def _number(digits: str) -> int:
    if abs(int(digits)) > LARGEST_NUMBER:
        raise Illegal(msg("A number in a formula is at most {n}.", n=LARGEST_NUMBER))
    return int(digits)


def _comparison(found: re.Match[str], sides: int) -> Comparison:
    """Returns what follows `x` or `cs`. With nothing there, it is the highest face."""
    sign = (found[1] or "=").replace(" ", "").replace("≥", ">=").replace("≤", "<=")
    return Comparison(sign, _number(found[2]) if found[2] else sides)


def _explosion(found: re.Match[str], sides: int) -> Comparison:
    """Returns the faces that explode. It refuses `3d6x10`, which people write to multiply."""
    explodes = _comparison(found, sides)
    if not found[1] and explodes.number != sides:
        why = msg("x does not multiply. To explode on {n}, write x={n}.", n=explodes.number)
        raise Illegal(msg("{where}: {problem}", where=quoted(found[0]), problem=why))
    return explodes


def _problem_with(term: Term) -> Message | None:
    if term.sides not in SHAPES:
        return msg("the dice are d4, d6, d8, d10, d12, d20 and d100.")
    if not term.count:
        return msg("that is no dice at all.")
    if term.explodes and all(map(term.explodes.holds, range(1, term.sides + 1))):
        return msg("every face would explode, for ever.")
    if term.selection and not range(term.count)[term.selection.kept(term.count)]:
        return msg("no die would be left to count.")
    return None


def parse(text: str) -> Formula:
    """Reads a formula in any letter case and spacing. Raises GameError, saying what is wrong where."""
    if len(text) > 10 * LONGEST_FORMULA or len(text := tidy(text)) > LONGEST_FORMULA:
        raise Illegal(msg("A formula has at most {n} characters.", n=LONGEST_FORMULA))
    formula = _Parser(text).formula()
    if not formula.terms:
        raise Malformed(msg("The formula has no dice. Write it like 2d6+3."))
    if len(formula.shapes) > MOST_DICE:
        raise Illegal(msg("A roll has at most {n} dice.", n=MOST_DICE))
    if len(str(formula)) > LONGEST_FORMULA:  # it is stored as it is written out
        raise Illegal(msg("A formula has at most {n} characters.", n=LONGEST_FORMULA))
    return formula
