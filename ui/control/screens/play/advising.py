"""Decides when one device is shown a game's advice."""

from companion.core.errors import Illegal
from companion.core.messages import msg
from ui.control.access.roles import HackerRole, Role
from ui.control.controller import Controller
from ui.control.play.open_game import OpenGame


class Advising:
    """Remembers whether a device has asked for advice in the present position."""

    def __init__(self, controller: Controller, game: OpenGame) -> None:
        self._controller, self._game = controller, game
        self._asked_at: int | None = None  # the version of the game

    def offered(self, role: Role) -> bool:
        """Says whether this game ever gives advice to a device with this role."""
        usual = self._controller.settings.now.advice != "off" and role.kind != "watcher"
        allowed = role.terms.advice if isinstance(role, HackerRole) else usual
        return allowed and self._game.advice.exists

    def allowed(self, role: Role) -> bool:
        """Says whether the device may have advice now. A seated player's is theirs alone."""
        game, position = self._game, self._game.table.position
        if not (self.offered(role) and game.advice.available) or game.computers.acting:
            return False
        seated = self._controller.seated if game is self._controller.current else ()
        elsewhere = any(other.has_turn(position) for other in seated)
        return role.has_turn(position) or (role.runs_table and not elsewhere)

    def wanted(self, role: Role) -> bool:
        always = self._controller.settings.now.advice == "always"
        return (always or self._asked_at == self._game.table.version) and self.allowed(role)

    def ask(self, role: Role) -> None:
        if not self.allowed(role):
            raise Illegal(msg("Advice is switched off at this table."))
        self._asked_at = self._game.table.version
        self._game.advice.request()
