"""What the screens need of whatever serves phones. `ui.phone.hosting` provides it."""

from typing import Protocol

from ui.control.access.roles import Role
from ui.control.scheduling.signal import Signal
from ui.view.seats import Serving


class PhoneHost(Protocol):
    """A phone is known by its device's `name`."""

    changed: Signal[[]]  # the server, the phones that are connected, or the seats

    @property
    def serving(self) -> Serving | None:
        """Returns how phones are being served, or None if they are not."""

    def switch_on(self, address: str = "", https: bool | None = None) -> None:
        """Serves phones, now and after each restart. What is not given stays as it was."""

    def switch_off(self) -> None: ...

    def replace_code(self, host: bool = False) -> None:
        """Changes the players' code or the GM's, and forgets every phone that came by it."""

    def retire_host_code(self) -> None:
        """Changes the GM's code. The old one still serves the phones that came by it, but no others."""

    def held_seats(self) -> dict[str, str]:
        """Returns the player whose seat each phone holds."""

    def may_be_host(self, phone: str) -> bool:
        """Says whether a phone came by the GM's code."""

    def set_role(self, phone: str, role: Role | None) -> None:
        """Gives a phone its role, and remembers it. With None, the phone is asked again."""
