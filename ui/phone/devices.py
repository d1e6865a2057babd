"""What lets phones rejoin after a restart: the codes, each device's role, and the certificate."""

import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from calibration.store import Stored, parser_of
from ui.control.roles import Role
from ui.phone import network

FORMAT = 1
MOST_DEVICES = 64  # that are remembered; the oldest that holds no seat gives way
MOST_HACKERS = 8  # devices that are remembered for one run
RENEWAL = 30 * 86_400  # seconds before its end at which a certificate is replaced


def new_code() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Certificate:
    address: str
    expires: float
    pem: str


@dataclass(frozen=True)
class Access:
    code: str = field(default_factory=new_code)  # the one in the QR code
    roles: dict[str, Role | None] = field(default_factory=dict)  # by each device's own code
    runs: dict[str, str] = field(default_factory=dict)  # each Hacker's game, by the device's code
    table_closed: bool = False  # whether no more devices may join as the table
    address: str = ""
    port: int = 0
    https: bool = False
    serving: bool = False  # whether the app was serving phones when it last closed
    certificate: Certificate | None = None


class Devices:
    """Keeps `phones.json`. If that cannot be written, all of it holds until the program ends."""

    def __init__(self, folder: Path) -> None:
        self._file = Stored(folder / "phones.json", FORMAT, parser_of(Access), Access())

    @property
    def now(self) -> Access:
        return self._file.value

    def change(self, **changes: Any) -> None:
        changed = replace(self.now, **changes)
        with suppress(OSError):
            self._file.save(changed, asdict(changed), private=True)

    def register(self) -> str:
        """Returns the code of a new device, which has yet to choose its role."""
        roles, code = dict(self.now.roles), new_code()
        unseated = [old for old, role in roles.items() if not role or role.kind != "player"]
        for old in (unseated or [*roles])[: max(0, len(roles) + 1 - MOST_DEVICES)]:
            del roles[old]
        self.change(roles=roles | {code: None})
        return code

    def register_hacker(self, game: str) -> str:
        """Returns the code of a new device that has been handed this game."""
        runs, code = dict(self.now.runs), new_code()
        for old in [old for old, held in runs.items() if held == game][: 1 - MOST_HACKERS]:
            del runs[old]
        self.change(runs=runs | {code: game})
        return code

    def set_role(self, code: str, role: Role | None) -> None:
        self.change(roles=self.now.roles | {code: role})

    def seats(self) -> dict[str, str]:
        """Returns the name of each player whose seat is held, by the code of the device."""
        return {code: r.name for code, r in self.now.roles.items() if r and r.kind == "player"}

    def certificate(self, address: str) -> str:
        """Returns the key and certificate for an address, made anew only when they must be."""
        kept = self.now.certificate
        if not kept or kept.address != address or kept.expires < time.time() + RENEWAL:
            pem, expires = network.make_certificate(address)
            self.change(certificate=(kept := Certificate(address, expires, pem)))
        return kept.pem
