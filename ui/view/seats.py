"""Choosing what a device is at the table, and freeing the seats that devices hold."""

from collections.abc import Collection, Sequence

from companion.messages import msg, verbatim
from ui.commands import FreeSeat, Join
from ui.view.blocks import Blocks, Button, Grid, aside, blocks


def role_choices(players: Sequence[str], taken: Collection[str]) -> Blocks:
    """Returns a button for each role. `taken` are the players whose seats other devices hold."""
    seats = tuple(
        Button(verbatim(name), None, msg("Taken"))
        if name.casefold() in taken
        else Button(verbatim(name), Join("player", name), msg("Plays only these turns."), "pink")
        for name in players
    )
    return blocks(
        Button(
            msg("The table"),
            Join("table"),
            msg("Plays for everyone, and starts games."),
            solid=True,
        ),
        Grid(seats),
        Button(msg("Watch"), Join("watcher"), msg("Shows the game, and changes nothing."), "dim"),
    )


def held_seats(names: Sequence[str]) -> Blocks:
    """Returns a button for each seat that a device holds, which frees it."""
    buttons = blocks(
        Button(msg("Free the seat of {name}", name=name), FreeSeat(name), tone="red")
        for name in names
    )
    return buttons or (aside(msg("No phone has taken a player's seat.")),)
