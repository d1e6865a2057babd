"""Offers the action card as the PDFs that the build has made, since a browser cannot draw them."""

from calibration.card.layout import Paper
from companion.core.messages import msg
from ui import language
from ui.commands.settings import ShowActionCard
from ui.control.devices.device import Device
from ui.view.blocks import Button, Dialog, Link, aside


def card_path(paper: Paper, code: str) -> str:
    """Returns where on the site the card is, for a paper and a language."""
    return f"cards/action-card-{paper.value}-{code}.pdf"


def offer_cards(device: Device, _: ShowActionCard) -> Dialog:
    code = language.code(device.preferences.language)
    notes = (
        msg("Black and white will do, and so will a page that is shrunk to fit."),
        msg("Opening it needs a network."),
    )
    papers = (
        Button(
            msg("Open for {paper}", paper=paper.name.title()),
            Link(card_path(paper, code)),
            solid=True,
            grow=1,
        )
        for paper in Paper
    )
    return Dialog(msg("Action card"), tuple(map(aside, notes)), tuple(papers), lasting=True)
