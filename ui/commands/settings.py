"""Changing the settings, and printing."""

from typing import Literal

from ui.commands import Command

OwnSwitch = Literal["sounds", "speak", "large_text", "reduce_motion"]


class ShowSettings(Command):
    rank = "anyone"


class SetLanguage(Command):
    code: str  # or nothing, to follow the system
    rank = "anyone"


class SetPreference(Command):
    """Changes how this device looks or sounds."""

    name: OwnSwitch
    on: bool
    rank = "anyone"


class SetFollowing(Command):
    """Switches between following every handling of the dice and reading only the rolls."""

    on: bool
    rank = "table"


class SetComputersRoll(Command):
    """Says whether computer players roll virtual dice. Otherwise someone rolls for them."""

    on: bool
    rank = "table"


class SetAdviceMode(Command):
    mode: str  # always, request or off


class SetKeepingPhotos(Command):
    """Says whether the photo of a roll that was corrected is kept."""

    on: bool


class ShowActionCard(Command):
    """Opens the preview of the card that dice are put on to choose an action."""

    rank = "table"


class SavePage(Command):
    """Saves the page that is being previewed as a PDF."""

    paper: str  # a4 or letter
    rank = "table"
