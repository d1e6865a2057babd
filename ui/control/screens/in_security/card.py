"""Prints the action card."""

from companion.core.messages import msg
from ui.commands.settings import ShowActionCard
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.screens.printing import PrintSheet


@handles(ShowActionCard)
def show_action_card(device: Device, _: ShowActionCard) -> PrintSheet:
    from ui.view.in_security.card import card_page  # needs Pillow, which a browser does not have

    note = msg("Black and white will do, and so will a page that is shrunk to fit.")
    return PrintSheet(device, msg("Action card"), "action-card", card_page, note)
