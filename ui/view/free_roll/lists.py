"""The sheets that list the people who roll, and the named rolls."""

from collections.abc import Mapping, Sequence

from companion.core.messages import joined, msg, verbatim
from companion.free_roll.named import NamedRoll
from ui.commands import Answer
from ui.commands.free_roll import CallRoll, DeleteNamedRoll, EditNamedRoll, RollAs, UseTypedRoll
from ui.view.blocks import (
    Box,
    Button,
    Dialog,
    Field,
    Grid,
    Text,
    aside,
    blocks,
    column,
    row,
    switch,
)

NOTATION = msg(
    "2d6+3 adds up. 2d20kh keeps the highest, and 4d6dl drops the lowest. "
    "8d10cs>=6 counts successes, and 3d6x explodes."
)


def rollers(names: Sequence[str], chosen: str, at: int | None) -> Dialog:
    def button(name: str) -> Box:
        lit = name.casefold() == chosen.casefold()
        words = Text(verbatim(name) if name else msg("No name"), "strong", lines=1, may_cut=True)
        look = {"fill": "control"} | ({"tint": "action", "edge": "action"} if lit else {})
        return row(
            words, justify="center", padding=8, action=RollAs(name, at), selected=lit, **look
        )

    new = Field("roller", msg("Someone else"), command=RollAs(at=at), submit=msg("OK"))
    title = msg("Who rolls?") if at is None else msg("Whose roll?")
    return Dialog(title, (Grid(tuple(map(button, [*names, ""])), 120, 3), new))


def _saved(roll: NamedRoll) -> Box:
    words = column(
        Text(verbatim(roll.name), "strong", lines=1, may_cut=True),
        Text(joined(str(roll.formula), roll.owner), "aside", "dim", lines=1, may_cut=True),
        gap=0, padding=(12, 4), grow=1, fill="panel", action=CallRoll(str(roll.formula), roll.name),
    )  # fmt: skip
    edit = msg("Change {name}", name=roll.name)
    return row(
        words, Button(edit, EditNamedRoll(roll.key), icon="pencil-simple", quiet=True), gap=2
    )


def named_rolls(
    saved: Sequence[NamedRoll], answers: Mapping[str, str], editing: str, owner: str
) -> Dialog:
    """Returns the fields of a roll over the saved ones. `editing` is the key of one that is being changed.

    With an `owner`, there is a choice between saving it for them and for everyone.
    """
    own = bool(answers.get("own"))
    only = msg("Only for {name}", name=owner)
    parts = blocks(
        Field(
            "formula", msg("Dice"), hint=verbatim("2d20kh1+5"), command=UseTypedRoll(bool(editing))
        ),
        aside(NOTATION),
        Field(
            "name", msg("Name, to save it"), hint=msg("Stealth"), command=UseTypedRoll(save=True)
        ),
        switch(only, own, Answer("own", "" if own else "yes")) if owner else None,
        row(
            Button(msg("Delete"), DeleteNamedRoll(editing), tone="danger", grow=1)
            if editing
            else None,
            Button(msg("Save"), UseTypedRoll(save=True), solid=bool(editing), grow=1),
            None if editing else Button(msg("Roll it"), UseTypedRoll(), solid=True, grow=1),
        ),
        column(map(_saved, saved), gap=4) if saved and not editing else None,
    )
    return Dialog(msg("Change the roll") if editing else msg("Other roll"), parts)
