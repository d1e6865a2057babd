"""Remembers dice at rest, and recognises them in a later reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.reading import Die
from vision.settled import Change
from vision.tracking.patches import Face, Spot

SAME_PLACE = 0.3  # sides of a die


@dataclass(frozen=True, eq=False)
class LyingDie:
    """A die at rest, with what it is recognised by."""

    die: Die
    spot: Spot
    face: Face
    id: int = 0  # 0 until it has been reported
    change: Change | None = None
    hidden_since: float | None = None  # while something covers its place
    under: Face | None = None  # its place as it looked before the die was seen there


def _is_softer(one: LyingDie, other: LyingDie) -> bool:
    return one.face.blur > 1.3 * other.face.blur


def _is_same(old: LyingDie, new: LyingDie) -> bool:
    """Returns whether a die has stayed. It may be misread, or shaded, or jolted, but hardly two."""
    away = old.spot.distance(new.spot)
    if away > SAME_PLACE:
        return False
    if old.die.value == new.die.value:
        return old.face.likeness(new.face, True) > (0.5 if away < 0.1 else 0.75)
    well_read = all(one.die.sure or one.die.confidence > 0.8 for one in (old, new))
    well_read &= not (_is_softer(old, new) or _is_softer(new, old))
    return old.face.likeness(new.face, True) > (0.97 if well_read else 0.88)


def _stayed(old: LyingDie, new: LyingDie) -> LyingDie:
    """Returns the die with the better of its two readings."""
    if old.die.sure:
        better = new.die.sure and (new.die.value == old.die.value or not _is_softer(new, old))
    else:
        better = new.die.sure or new.die.confidence > old.die.confidence
    if better:
        return replace(new, id=old.id, under=old.under)
    return replace(old, die=replace(old.die, box=new.die.box), spot=new.spot, hidden_since=None)


def as_moved(old: LyingDie, new: LyingDie) -> LyingDie:
    """Returns a moved die. A sure reading from before settles a doubt about the same value."""
    die = new.die
    if die.value != old.die.value:
        die = die if die.has_clear_value else replace(old.die, box=die.box, doubt=die.doubt)
    elif old.die.sure:
        die = replace(die, doubt=None, confidence=max(die.confidence, old.die.confidence))
    return replace(new, die=die, id=old.id, change=Change.MOVED)


class Pairing:
    """Pairs the dice that are seen with those that were known, starting with those that stayed."""

    def __init__(self, known: Sequence[LyingDie], seen: Sequence[LyingDie]) -> None:
        self.gone, self.new = list(known), list(seen)
        """The known dice and the seen ones that are not accounted for yet."""
        self.dice: list[LyingDie] = []
        self._stayed: list[tuple[LyingDie, LyingDie, LyingDie]] = []
        for old, new in self._pairs():
            if self._open(old, new) and _is_same(old, new):
                self._settle(old, new, stayed := _stayed(old, new))
                self._stayed.append((old, new, stayed))

    def _pairs(self) -> list[tuple[LyingDie, LyingDie]]:
        pairs = [(old, new) for old in self.gone for new in self.new]
        return sorted(pairs, key=lambda pair: pair[0].spot.distance(pair[1].spot))

    def _open(self, old: LyingDie, new: LyingDie) -> bool:
        return old in self.gone and new in self.new

    def _settle(self, old: LyingDie | None, new: LyingDie, result: LyingDie) -> None:
        self.gone = [one for one in self.gone if one is not old]
        self.new.remove(new)
        self.dice.append(result)

    def _put_back(self, taken: Sequence[LyingDie]) -> None:
        """Finds dice that lie just as some that seemed to be taken, and were perhaps only hidden."""
        for new in list(self.new):
            if any(old.die.value == new.die.value and _is_same(old, new) for old in taken):
                self._settle(None, new, replace(new, change=Change.PLACED))

    def keep(self, die: LyingDie, hidden_since: float | None) -> None:
        """Keeps a known die that the reader did not find."""
        self.gone.remove(die)
        self.dice.append(replace(die, hidden_since=hidden_since))
