"""The `--roll` option, which gives each reading the result of a formula."""

from typing import TYPE_CHECKING, Any

import typer

from companion.core.errors import GameError
from companion.core.faces import Face, sides_of
from companion.core.messages import msg
from companion.free_roll.counting import count, why_no_result
from companion.free_roll.formula import parse
from ui.cli.options import Kind

if TYPE_CHECKING:
    from vision.reading import Reading


class AskedRoll:
    """The formula of `--roll`, if one is given. One that cannot be used is bad usage.

    `kind` is the dice to read. With a formula that is every shape, unless `--dice` names one.
    """

    def __init__(self, text: str | None, dice: Kind | None) -> None:
        try:
            self._formula = None if text is None else parse(text)
        except GameError as error:
            raise typer.BadParameter(str(error.message), param_hint="--roll") from None
        self.kind = dice or (Kind.ANY if self._formula else None)

    def summary(self, reading: "Reading") -> dict[str, Any]:
        """Returns the keys that a reading gains. Its dice are counted from left to right."""
        if self._formula is None:
            return {}
        dice = sorted(reading.dice, key=lambda die: die.centre)
        faces = [Face(sides_of(die.kind), die.value) for die in dice if die.value is not None]
        why = why_no_result(self._formula, faces)
        if not why and self.kind is Kind.ANY and len(faces) < len(dice):
            why = msg("I see a die of a shape that I do not know.")
        if why:
            return {"result": None, "why": str(why)}
        return {"result": count(self._formula, faces).result}

    def in_words(self, reading: "Reading") -> str:
        """Returns what follows a reading's dice on its line."""
        found = self.summary(reading)
        return (
            f": {found.get('why') or f'{self._formula} = ' + str(found['result'])}" if found else ""
        )
