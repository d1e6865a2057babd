"""A die that a camera sees, with its shape, for games in which dice of several kinds count."""

from dataclasses import dataclass, field

from companion.following.follower import SeenDie


@dataclass(frozen=True)
class ShapedDie(SeenDie):
    sides: int = field(default=0, kw_only=True)  # 0 if its kind is not known


def shape_of(die: SeenDie) -> int:
    return die.sides if isinstance(die, ShapedDie) else 0
