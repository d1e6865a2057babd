"""What the tabs of History share: taking each other's place, and reading only what a device may."""

from companion.history.played import Played, played
from companion.storage.journal import Journal, Listing
from ui.control.access.roles import HOST
from ui.control.devices.device import Device
from ui.control.screens.base import Screen


class HistoryTab(Screen):
    def opened(self) -> "HistoryTab | None":
        """Takes the place of the tab that is showing. With none, returns itself to be opened."""
        showing, _ = self.device.stack.visible()[0]
        if not isinstance(showing, HistoryTab):
            return self
        self.device.swap(showing, self)
        return None


def public_games(device: Device) -> list[Listing]:
    return [*filter(device.controller.is_public, device.controller.journal.games())]


def visible_ids(device: Device) -> frozenset[str] | None:
    """Returns the ids of the saved games that a device may see, or None if it may see them all."""
    return None if device.role == HOST else frozenset(game.id for game in public_games(device))


def games_among(journal: Journal, ids: frozenset[str] | None) -> list[Played]:
    return [game for game in played(journal) if ids is None or game.listing.id in ids]
