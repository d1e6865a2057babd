"""Offers a finished game to the BG Stats app."""

from companion.core.messages import msg, verbatim
from ui.view.blocks import Button, Copy, Dialog, Grid, Link, aside, blocks, qr_code

TITLE = msg("Log it in BG Stats")
LONGEST_CODE = 2331  # characters that the largest QR code holds


def offer(link: str) -> Dialog:
    buttons = (
        Button(msg("Open in BG Stats"), Link(link), solid=True),
        Button(msg("Copy the link"), Copy((verbatim(link),))),
    )
    note = msg(
        "Scan the code with a phone that has BG Stats, or open the link on it. The link holds the "
        "names and scores, and goes to bgstatsapp.com. It is untested against that app."
    )
    code = qr_code(link) if len(link) <= LONGEST_CODE else None
    return Dialog(TITLE, blocks(code, Grid(buttons), aside(note)))
