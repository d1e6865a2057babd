"""Offers a finished game to the BG Stats app."""

from companion.core.messages import msg, verbatim
from ui.view.blocks import Button, Copy, Dialog, Link, aside, blocks, qr_code

TITLE = msg("Log it in BG Stats")
LONGEST_CODE = 2331  # characters that the largest QR code holds


def offer(link: str) -> Dialog:
    buttons = (
        Button(msg("Open in BG Stats"), Link(link), solid=True, grow=1),
        Button(msg("Copy the link"), Copy((verbatim(link),)), grow=1),
    )
    note = msg(
        "Scan the code with a phone that has BG Stats, or open the link on it. The link holds the "
        "names and scores, and goes to bgstatsapp.com. It is untested against that app."
    )
    code = qr_code(link) if len(link) <= LONGEST_CODE else None
    return Dialog(TITLE, blocks(code, aside(note)), buttons, lasting=True)
