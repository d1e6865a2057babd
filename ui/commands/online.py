"""Setting up the online table: a Discord webhook, and an overlay for OBS. They are the GM's alone."""

from dataclasses import field

from ui.commands import Command


class ShowOnlineTable(Command):
    pass


class SetWebhook(Command):
    """Sends rolls to this address from now on or, with none, stops sending."""

    address: str = field(default="", repr=False)


class SendGreeting(Command):
    """Sends a message to the webhook, to show that it works."""


class SendPictures(Command):
    on: bool


class SetOverlay(Command):
    """Switches the overlay on, at a new address, or off."""

    on: bool


class ShareOnline(Command):
    """Says whether a game that is the GM's own goes to the online table too."""

    game: str
    on: bool
