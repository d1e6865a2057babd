import asyncio
import socket
import ssl

import pytest

from benchmarks.served import served
from ui.phone import network

REAL = [
    *("wlan0", "wlp3s0", "en0", "eth0", "enp2s0", "enx00e04c680001"),
    *("Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Family Controller"),
]
OUT_OF_REACH = [
    *("nordlynx", "proton0", "CloudflareWARP", "bridge100", "rmnet_data0", "ccmni1", "utun4"),
    *("docker0", "lxdbr0", "a-tunnel-of-tomorrow", "WireGuard Tunnel", "ZeroTier One"),
    *("Hyper-V Virtual Ethernet Adapter", "VirtualBox Host-Only Ethernet Adapter"),
]


@pytest.mark.parametrize("other", OUT_OF_REACH)
def test_a_real_network_outranks_whatever_else_has_an_address(other):
    for real in REAL:
        for address in ("10.0.0.7", "130.89.1.7"):
            assert network.best_first([(other, "192.168.64.1"), (real, address)])[0] == address


def test_an_adapter_with_no_network_is_passed_over():
    assert network.best_first([("eth0", "169.254.3.4"), ("br0", "10.0.0.7")])[0] == "10.0.0.7"


def test_listening_on_every_address_shows_the_best_one(monkeypatch):
    monkeypatch.setattr(network, "addresses", lambda: ["10.0.0.7", "127.0.0.1"])
    assert network.address_for_phones("0.0.0.0") == "10.0.0.7"
    assert network.address_for_phones("127.0.0.1") == "127.0.0.1"


def test_the_loop_is_never_windows_default_and_is_quiet_about_a_failed_accept(caplog):
    loop = network.new_event_loop()
    for error in (OSError("not connected"), ValueError("a fault of ours")):
        loop.call_exception_handler({"message": str(error), "exception": error})
    loop.close()
    assert isinstance(loop, asyncio.SelectorEventLoop)
    assert [r.message for r in caplog.records if r.levelname == "ERROR"] == ["a fault of ours"]


def test_the_server_runs_on_that_loop_and_never_shows_0_0_0_0(tmp_path, monkeypatch):
    class Everywhere(network.Listener):
        """Listens on loopback, and says that it listens on every address."""

        def getsockname(self):
            return "0.0.0.0", super().getsockname()[1]

    monkeypatch.setattr(network, "Listener", Everywhere)
    monkeypatch.setattr(network, "addresses", lambda: ["10.0.0.7"])
    monkeypatch.setattr(asyncio, "new_event_loop", lambda: pytest.fail("the default loop"))
    with served(tmp_path, "Game: In Security\nPlayers: A, B") as server:
        assert server.url.startswith(f"http://10.0.0.7:{server.port}/")


@pytest.mark.parametrize("handshake", [True, False], ids=["idle", "before its handshake"])
def test_a_stopped_server_has_ended_each_https_connection(tmp_path, handshake):
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    with served(tmp_path, "Game: Free roll", https=True) as server:
        first, second = (socket.create_connection(("127.0.0.1", server.port), 60) for _ in "12")
        second = trusting.wrap_socket(second)  # so the first has been accepted too
        phone, other = (second, first) if handshake else (first, second)
        other.close()
    with socket.socket(fileno=phone.detach()) as connection:
        connection.settimeout(10)
        received = list(iter(lambda: connection.recv(4096), b""))  # times out if it is left open
    assert bool(received) == handshake


def test_the_home_network_comes_before_a_vpn():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("utun3", "10.8.0.2"),
        ("docker0", "172.17.0.1"),
        ("en0", "192.168.1.9"),
    ]
    assert network.best_first(interfaces) == ["192.168.1.9", "10.8.0.2", "172.17.0.1", "127.0.0.1"]
