"""This machine's addresses, and a certificate made on the spot."""

import datetime
import ipaddress
import re
from collections.abc import Iterable
from pathlib import Path

import ifaddr

_VIRTUAL = re.compile(
    r"tun|tap|wg|vpn|ppp|docker|br-|veth|virbr|vbox|vmnet|virtual|tailscale|^zt|wsl", re.I
)


def best_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Of pairs of a name and an address: home networks, other private ones, VPNs, and loopback last."""

    def rank(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, text = interface
        address = ipaddress.ip_address(text)
        far = address.is_loopback, address.is_link_local, bool(_VIRTUAL.search(name))
        return *far, not address.is_private, not text.startswith("192.168.")

    return list(dict.fromkeys(address for _, address in sorted(interfaces, key=rank)))


def addresses() -> list[str]:
    found = [
        (a.nice_name, ip.ip)
        for a in ifaddr.get_adapters()
        for ip in a.ips
        if isinstance(ip.ip, str)
    ]
    return best_first([*found, ("lo", "127.0.0.1")])


def write_certificate(address: str, path: Path) -> None:
    """A new key and a self-signed certificate for the address, in one PEM file."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Dice Companion")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=1))
        .not_valid_after(now + datetime.timedelta(days=30))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))]), False
        )
        .add_extension(x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(secret + certificate.public_bytes(pem))
