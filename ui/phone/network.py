"""This machine's addresses, the server's socket and event loop, and a self-signed certificate."""

import asyncio
import datetime
import ipaddress
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import ifaddr

CERTIFICATE_DAYS = 390  # Safari refuses one that lasts much longer

# Matched in an adapter's name: "wlan0" on Linux, "en0" on macOS, and the product's on Windows.
_VIRTUAL = re.compile(
    r"tun|tap|wg|vpn|ppp|docker|br-|^veth|virbr|vbox|vmnet|virtual|tailscale|^zt|wsl|loopback",
    re.I,
)
_WIRELESS = re.compile(r"^(wl|swlan|ap\d|softap)|wi-?fi|wireless|wlan|802\.11", re.I)
_WIRED = re.compile(r"^(eth|en[\dopsx]|end\d)|ethernet|gbe|gigabit|realtek", re.I)


def best_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Sorts pairs of an adapter's name and address by how surely a phone can reach the address.

    Tunnels, bridges and mobile data go by too many names to list, so it is real Wi-Fi and Ethernet
    that are recognised, and put ahead of everything else.
    """

    def rank(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, text = interface
        address = ipaddress.ip_address(text)
        wireless = bool(_WIRELESS.search(name))
        return (
            address.is_loopback,
            address.is_link_local,
            bool(_VIRTUAL.search(name)),
            not (wireless or _WIRED.search(name)),
            not address.is_private,
            not wireless,
            not text.startswith("192.168."),
        )

    return list(dict.fromkeys(address for _, address in sorted(interfaces, key=rank)))


def addresses() -> list[str]:
    """Returns this machine's IPv4 addresses, with the best for phones first."""
    found = [
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return best_first([*found, ("lo", "127.0.0.1")])


def address_for_phones(listening_on: str) -> str:
    """Returns the address to show for a socket. One on 0.0.0.0 listens on all, so it is the best."""
    return addresses()[0] if ipaddress.ip_address(listening_on).is_unspecified else listening_on


def is_loopback(address: str) -> bool:
    """Says whether traffic to an address stays on this machine."""
    return ipaddress.ip_address(address).is_loopback


def reachable(some: Iterable[str]) -> list[str]:
    """Returns those of the addresses that belong to a network, and not to this machine alone."""
    parsed = map(ipaddress.ip_address, some)
    return [str(one) for one in parsed if not (one.is_loopback or one.is_link_local)]


class Listener(socket.socket):
    """A listening socket that can end every connection that it has accepted.

    Uvicorn stops without ending some: an HTTPS connection whose idle browser does not answer the
    notice of closing, one that is still in its handshake, and one that came at the last moment. A
    phone would send its next request into such a connection, and wait.
    """

    def __init__(self, address: str, port: int) -> None:
        super().__init__(fileno=socket.create_server((address, port)).detach())
        self._accepted = WeakSet[socket.socket]()

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted.add(connection)
        return connection, address

    async def hang_up(self) -> None:
        """Ends the connections, and waits a moment for the event loop to close their sockets."""
        for connection in self._accepted:
            with suppress(OSError):  # it has ended already
                connection.shutdown(socket.SHUT_RDWR)
        for _ in range(20):
            if any(connection.fileno() != -1 for connection in self._accepted):
                await asyncio.sleep(0.01)


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Returns a loop that outlives a failed accept.

    Windows' default loop closes the listening socket after one (CPython issue 93821).
    """
    loop = asyncio.SelectorEventLoop()
    loop.set_exception_handler(_report_unless_dropped)
    return loop


def _report_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Logs an error, unless it is a connection that failed, which a phone simply makes again."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)


def make_certificate(address: str) -> tuple[str, float]:
    """Returns a new key and a self-signed certificate for the address as PEM, and when it ends."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Dice Companion")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=1))
        .not_valid_after(now + datetime.timedelta(days=CERTIFICATE_DAYS))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))]), False
        )
        .add_extension(x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (
        secret + certificate.public_bytes(pem)
    ).decode(), certificate.not_valid_after_utc.timestamp()
