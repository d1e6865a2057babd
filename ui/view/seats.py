"""Choosing what a device is at the table, freeing the seats that devices hold, and the GM's code."""

from collections.abc import Collection, Sequence

from companion.core.messages import msg, verbatim
from ui.commands.phones import FreeSeat, Join, ReplaceHostCode, ShowHostCode
from ui.view.blocks import Blocks, Button, Dialog, Grid, Text, aside, blocks, qr_code

THE_GM, HOST_CODE = msg("The GM"), msg("The GM's code")
KEEP_IT = msg("It opens your Systems, your notes and every run, so keep it from the players.")
CERTIFICATE = msg(
    "The browser will warn that the connection is not private, because the certificate was made "
    "here. Choose Advanced or Show Details, and go on to the page."
)


def role_choices(players: Sequence[str], taken: Collection[str], host: bool) -> Blocks:
    """Returns a button for each role. `taken` are the players whose seats other devices hold.

    Only a device that came by the `host`'s code may be the GM.
    """
    seats = tuple(
        Button(verbatim(name), None, msg("Taken"))
        if name.casefold() in taken
        else Button(verbatim(name), Join("player", name), msg("Plays only these turns."), "pink")
        for name in players
    )
    gm = Button(THE_GM, Join("host"), msg("The table, with the library and every run."), "warning")
    everything = msg("Plays for everyone, and starts games.")
    return blocks(
        gm if host else None,
        Button(msg("The table"), Join("table"), everything, solid=True),
        Grid(seats),
        Button(msg("Watch"), Join("watcher"), msg("Shows the game, and changes nothing."), "dim"),
    )


def held_seats(names: Sequence[str]) -> Blocks:
    """Returns a button that frees each seat that a device holds, and one that shows the GM's code."""
    buttons = blocks(
        Button(msg("Free the seat of {name}", name=name), FreeSeat(name), tone="danger")
        for name in names
    )
    code = Button(HOST_CODE, ShowHostCode(), KEEP_IT, "warning")
    return blocks(buttons or aside(msg("No phone has taken a player's seat.")), code)


def host_code(url: str) -> Dialog:
    shuts_out = msg("Every device that has it must scan the new one.")
    parts = blocks(
        Text(KEEP_IT, "strong", "warning"),
        qr_code(url),
        Text(verbatim(url), "aside", "action", "center"),
        aside(CERTIFICATE) if url.startswith("https") else None,
        Button(msg("Replace the GM's code"), ReplaceHostCode(), shuts_out, "danger"),
    )
    return Dialog(HOST_CODE, parts, lasting=True)
