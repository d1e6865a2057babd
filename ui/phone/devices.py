"""What lets phones rejoin after a restart: the codes, each device's role, and the certificate."""

import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from calibration.store import Stored, parser_of
from ui.control.access.roles import HOST, Role
from ui.phone import network

FORMAT = 2  # format 1 has no code for the host, and had a switch that closed the table
MOST_DEVICES = 64  # that are remembered; the oldest that holds no seat gives way
MOST_ALIKE = 8  # devices that are remembered for one run, and for the host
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
    code: str = field(default_factory=new_code)  # the players'
    host_code: str = field(default_factory=new_code)  # the GM's
    roles: dict[str, Role | None] = field(default_factory=dict)  # by each device's own code
    runs: dict[str, str] = field(default_factory=dict)  # each Hacker's game, by the device's code
    hosts: list[str] = field(default_factory=list)  # the devices that came by the GM's code
    retired_codes: list[str] = field(default_factory=list)  # the GM's, which a player may have seen
    address: str = ""
    port: int = 0
    host_port: int = 0  # of the GM's own HTTPS address, while the players' has no HTTPS
    https: bool = False
    serving: bool = False  # whether the app was serving phones when it last closed
    certificate: Certificate | None = None


class Devices:
    """Keeps `phones.json`. If that cannot be written, all of it holds until the program ends."""

    def __init__(self, folder: Path) -> None:
        self.file = Stored(folder / "phones.json", FORMAT, parser_of(Access), Access())

    @property
    def now(self) -> Access:
        return self.file.value

    def change(self, **changes: Any) -> None:
        changed = replace(self.now, **changes)
        with suppress(OSError):
            self.file.save(changed, asdict(changed))

    def register(self) -> str:
        """Returns the code of a new device, which has yet to choose its role."""
        roles, code = dict(self.now.roles), new_code()
        guests = {old: role for old, role in roles.items() if old not in self.now.hosts}
        unseated = [old for old, role in guests.items() if not role or role.kind != "player"]
        for old in (unseated or [*guests])[: max(0, len(guests) + 1 - MOST_DEVICES)]:
            del roles[old]
        self.change(roles=roles | {code: None})
        return code

    def register_host(self) -> str:
        """Returns the code of a new device of the GM's."""
        code, gone = new_code(), self.now.hosts[: 1 - MOST_ALIKE]
        roles = {old: role for old, role in self.now.roles.items() if old not in gone}
        self.change(roles=roles | {code: HOST}, hosts=[*self.now.hosts[len(gone) :], code])
        return code

    def replace_code(self, host: bool) -> None:
        """Changes the players' code or the host's, and forgets every device that came by it."""
        roles = {d: role for d, role in self.now.roles.items() if (d in self.now.hosts) != host}
        if host:
            self.change(host_code=new_code(), roles=roles, hosts=[], retired_codes=[])
        else:
            self.change(code=new_code(), roles=roles)

    def retire_host_code(self) -> None:
        retired = [*self.now.retired_codes, self.now.host_code]
        self.change(host_code=new_code(), retired_codes=retired)

    def register_hacker(self, game: str) -> str:
        """Returns the code of a new device that has been handed this game."""
        runs, code = dict(self.now.runs), new_code()
        for old in [old for old, held in runs.items() if held == game][: 1 - MOST_ALIKE]:
            del runs[old]
        self.change(runs=runs | {code: game})
        return code

    def set_role(self, code: str, role: Role | None) -> None:
        self.change(roles=self.now.roles | {code: role})

    def note_address(self, address: str, port: int, https: bool) -> None:
        """Remembers where phones are served. A browser takes another address for another site.

        So when it changes, every phone comes back as a new device, and the seats are freed for that.
        """
        now, seats = self.now, self.seats()
        if network.is_loopback(address):  # no phone can have come by it
            address = now.address
        elif now.address and (address, port, https) != (now.address, now.port, now.https):
            self.change(roles={code: r for code, r in now.roles.items() if code not in seats})
        self.change(address=address, port=port, https=https)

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
