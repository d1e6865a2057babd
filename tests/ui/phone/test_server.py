import http.client
import json

import pytest

from benchmarks.served import served
from ui.phone import guard, network
from ui.phone.routes import FILES

START = "Game: In Security\nPlayers: A, B, C\nPool: 3"


@pytest.fixture
def server(tmp_path):
    with served(tmp_path, START) as server:
        yield server


def ask(server, route, body=None, token=None, headers=None):
    link = http.client.HTTPConnection(server.address, server.port, timeout=30)
    data = json.dumps(body) if isinstance(body, dict) else body
    link.request(
        "GET" if body is None else "POST", f"/{token or server.token}/{route}", data, headers or {}
    )
    return link.getresponse()


def version(server):
    return json.load(ask(server, "state"))["version"]


def move(server, text, at):
    return ask(server, "act", {"version": at, "do": "move", "move": text})


def test_every_route_needs_the_token_and_the_host_can_replace_it(server):
    old, stream = server.token, ask(server, "events")
    server.replace_token()
    assert stream.read().count(b"data:") == 1
    assert {
        ask(server, route, token=old).status
        for route in (*FILES, "events", "state", "choices", "picture")
    } == {403}
    assert {
        ask(server, route, {}, old).status
        for route in ("act", "start", "arrange", "photo", "frame", "advice")
    } == {403}
    assert ask(server, "state").status == 200


def test_a_move_against_an_old_state_is_refused(server):
    before = version(server)
    assert [move(server, "hack", before).status for _ in range(2)] == [200, 409]


def test_a_phone_that_never_reads_does_not_hold_up_the_others(server):
    asleep = ask(server, "events")
    for name in ("move", *["undo", "redo"] * 150):
        assert (
            ask(server, "act", {"version": version(server), "do": name, "move": "hack"}).status
            == 200
        )
    assert server.phones == 1
    asleep.close()


@pytest.mark.parametrize(
    "body", ["{", "3", {"do": "dance"}, {"do": "add", "value": 9}, {"do": "move", "move": 3}]
)
def test_a_bad_request_gets_a_message(server, body):
    answer = ask(
        server, "act", body | {"version": version(server)} if isinstance(body, dict) else body
    )
    assert (answer.status, "no usable" in json.load(answer)["error"]) == (400, True)


def test_uploads_have_limits_on_size_pixels_and_rate(server):
    move(server, "hack", version(server))
    route = f"photo?version={version(server)}"
    assert ask(server, route, b"", headers={"Content-Length": guard.PHOTO.size + 1}).status == 413
    assert ask(server, route, b"P6 8000 8000 255 ").status == 413
    statuses = [ask(server, route, b"no picture").status for _ in range(guard.PHOTO.per_minute)]
    assert (statuses[0], statuses[-1]) == (400, 429)


def test_the_home_network_comes_before_a_vpn():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("utun3", "10.8.0.2"),
        ("docker0", "172.17.0.1"),
        ("en0", "192.168.1.9"),
    ]
    assert network.best_first(interfaces) == ["192.168.1.9", "10.8.0.2", "172.17.0.1", "127.0.0.1"]
