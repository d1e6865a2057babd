"""Choosing what a device is at the table, and freeing the seats that devices hold."""

from collections.abc import Collection, Sequence

from companion.messages import msg, verbatim
from ui.commands import CloseTable, FreeSeat, Join
from ui.view.blocks import Blocks, Button, Grid, aside, blocks

TABLE_CLOSED = msg("The host lets no more devices be the table.")


def role_choices(players: Sequence[str], taken: Collection[str], table_open: bool) -> Blocks:
    """Returns a button for each role. `taken` are the players whose seats other devices hold."""
    seats = tuple(
        Button(verbatim(name), None, msg("Taken"))
        if name.casefold() in taken
        else Button(verbatim(name), Join("player", name), msg("Plays only these turns."), "pink")
        for name in players
    )
    everything = msg("Plays for everyone, and starts games.")
    return blocks(
        Button(msg("The table"), Join("table"), everything, solid=True)
        if table_open
        else Button(msg("The table"), None, TABLE_CLOSED),
        Grid(seats),
        Button(msg("Watch"), Join("watcher"), msg("Shows the game, and changes nothing."), "dim"),
    )


def held_seats(names: Sequence[str], table_closed: bool) -> Blocks:
    """Returns a button that frees each seat that a device holds, and one about the table's role."""
    buttons = blocks(
        Button(msg("Free the seat of {name}", name=name), FreeSeat(name), tone="red")
        for name in names
    )
    why = msg("A device that is the table sees your Systems, saved games and every run.")
    label = (
        msg("Let any device be the table")
        if table_closed
        else msg("Let no other device be the table")
    )
    switch = Button(label, CloseTable(not table_closed), why, "amber")
    return blocks(buttons or aside(msg("No phone has taken a player's seat.")), switch)
