import http.client
import json
import signal
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import pytest

from benchmarks.served import served
from tests.conftest import ROOT, STAT_BLOCK
from ui.phone import guard, network
from ui.phone.routes import PAGE
from vision import images

START = "Game: In Security\nPlayers: A, B, C\nPool: 3"
HACK = {"type": "Play", "move": "hack"}


@pytest.fixture
def server(serve):
    server = serve(START)
    server.device = join(server)
    return server


def ask(server, route, body=None, token=None, headers=None, device=None):
    link = http.client.HTTPConnection(server.address, server.port, timeout=60)
    data = json.dumps(body) if isinstance(body, dict) else body
    query = f"{'&' if '?' in route else '?'}device={server.device if device is None else device}"
    path = f"/{token or server.token}/{route}{query}"
    link.request("GET" if body is None else "POST", path, data, headers or {})
    return link.getresponse()


def as_host(server):
    """Returns a stand-in for the server, as a device that has come by the GM's code sees it."""
    token = server.sessions.devices.now.host_code
    gm = SimpleNamespace(address=server.address, port=server.port, token=token, url=server.host_url)
    gm.device = join(gm, None)
    return gm


def join(server, kind="table", name=""):
    device = json.load(ask(server, "join", b"", device=""))["device"]
    if kind:
        command = {"type": "Join", "kind": kind, "name": name}
        assert (
            ask(server, "command", {"command": command, "stamp": {}}, device=device).status == 200
        )
    return device


def stamp(server):
    view = json.load(ask(server, "state"))["view"]
    return view["stamp"] if view else {}


def send(server, command, at=None, device=None):
    return ask(server, "command", {"command": command, "stamp": at or stamp(server)}, device=device)


def test_every_route_needs_the_token_and_the_host_can_replace_it(server):
    files = ["", *(path.name for path in PAGE.iterdir()), "fonts/Play-Bold.ttf", "palette.css"]
    gets = [*files, "state", "review", "form/intrusion", "action-card.pdf"]
    answers = [ask(server, route) for route in gets]
    assert {(a.status, a.headers["Referrer-Policy"]) for a in answers} == {(200, "no-referrer")}
    old, stream = server.token, ask(server, "events")
    assert stream.readline().startswith(b"data:")
    server.sessions.call(server.replace_token).result()
    stream.read()
    assert stream.isclosed()
    assert {ask(server, r, token=old).status for r in (*gets, "events", "picture")} == {403}
    assert {ask(server, r, {}, old).status for r in ("join", "command", "photo", "frame")} == {403}
    assert ask(server, "state").status == 401


def test_every_route_checks_the_role_behind_its_code(server, photo):
    send(server, HACK)
    at, picture = stamp(server), images.jpeg(photo)
    commands = [
        {"type": "AddDie", "value": 1},
        {"type": "Undo"},
        {"type": "SetFollowing", "on": False},
        {"type": "ShowSavedGames"},
        {"type": "FreeSeat", "name": "B"},
        {"type": "StartGame", "game": "free-roll", "answers": {"dice": "d6"}},
    ]
    changes = [
        *(("command", {"command": command, "stamp": at}) for command in commands),
        (f"photo?{urlencode({'stamp': json.dumps(at)})}", picture),
        ("frame", picture),
        ("form/intrusion", None),
    ]
    looks = [(route, None) for route in ("picture", "picture/0", "review", "action-card.pdf")]
    undecided = join(server, None)
    for device, status, requests in (
        ("guess", 401, [*changes, *looks, ("state", None), ("events", None)]),
        (undecided, 400, changes + looks),
        (join(server, "watcher"), 400, changes),
        (join(server, "player", "B"), 400, changes),
    ):
        assert {ask(server, *request, device=device).status for request in requests} == {status}
    assert json.load(ask(server, "state", device=undecided))["view"] is None
    assert stamp(server) == at


def test_a_command_that_is_sent_again_is_done_once(server):
    send(server, HACK)
    request = {"command": {"type": "AddDie", "value": 1}, "stamp": stamp(server), "id": "a"}
    assert [ask(server, "command", request).status for _ in range(2)] == [200, 200]
    assert b"1 of 4 dice so far" in ask(server, "state").read()


def test_a_move_against_an_old_state_is_refused(server):
    before = stamp(server)
    assert [send(server, HACK, before).status for _ in range(2)] == [200, 409]


def test_a_phone_that_never_reads_does_not_hold_up_the_others(server):
    asleep = ask(server, "events")
    for command in (HACK, *[{"type": "Undo"}, {"type": "Redo"}] * 100):
        assert send(server, command).status == 200
    assert server.phones == 1
    asleep.close()


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("{", "did not understand"),
        ("3", "did not understand"),
        ({"type": "Dance"}, "did not understand"),
        ({"type": "Play", "move": 3}, "did not understand"),
        ({"type": "AddDie", "value": 9}, "must be from 1 to 6"),
        ({"type": "StartGame", "game": "chess", "answers": {}}, "'chess' is not understood"),
    ],
)
def test_a_bad_request_gets_a_message(server, body, said):
    send(server, HACK)
    answer = send(server, body) if isinstance(body, dict) else ask(server, "command", body)
    assert (answer.status, said in json.load(answer)["error"]) == (400, True)


def test_uploads_have_limits_on_size_pixels_and_rate(server):
    send(server, HACK)
    route = f"photo?{urlencode({'stamp': json.dumps(stamp(server))})}"
    assert ask(server, route, b"", headers={"Content-Length": guard.PHOTO.size + 1}).status == 413
    assert "64 megapixels" in json.load(ask(server, route, b"P6 9000 9000 255 "))["error"]
    statuses = [ask(server, route, b"no picture").status for _ in range(guard.PHOTO.per_minute)]
    assert (statuses[0], statuses[-1]) == (400, 429)


def test_the_serve_command_reopens_the_game_and_plays_the_computers_seat(tmp_path, request):
    # Tests that run in the background would otherwise start a server that ignores Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    with served(tmp_path, START + "\nComputers: B easy"):
        pass
    command = ["serve", "--json", "--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path]
    with subprocess.Popen(
        [sys.executable, "-m", "ui", *command], cwd=ROOT, stdout=subprocess.PIPE
    ) as process:
        try:
            url = urlsplit(json.loads(process.stdout.readline())["url"])
            server = SimpleNamespace(address=url.hostname, port=url.port, token=url.path.strip("/"))
            server.device = join(server)
            assert send(server, {"type": "Play", "move": "documents 3"}).status == 200
            prompts = (
                json.loads(line[5:])["view"]["prompt"]
                for line in ask(server, "events")
                if line.startswith(b"data: {")
            )
            assert "C: Your move" in prompts
        finally:
            process.terminate() if sys.platform == "win32" else process.send_signal(signal.SIGINT)
    assert process.returncode == (sys.platform == "win32")


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's file size")
def test_serve_prints_the_moves_that_a_full_disk_kept_it_from_saving_and_fails(tmp_path):
    import resource

    with served(tmp_path, START):
        pass
    command = ["serve", "--json", "--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "ui", *command], cwd=ROOT, **pipes) as process:
        try:
            url = urlsplit(json.loads(process.stdout.readline())["host_url"])
            gm = SimpleNamespace(address=url.hostname, port=url.port, token=url.path.strip("/"))
            gm.device = join(gm, None)
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, 0))
            assert send(gm, HACK).status == 200
            answers = {"system": STAT_BLOCK, "hackers": "Acid 1"}
            assert (
                send(gm, {"type": "HandOut", "game": "intrusion", "answers": answers}).status == 200
            )
        finally:
            process.terminate()
        said = process.stderr.read().decode()
    assert (process.returncode, "\nhack\n" in said, "Hackers: Acid 1" in said) == (1, True, True)


def test_the_home_network_comes_before_a_vpn():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("utun3", "10.8.0.2"),
        ("docker0", "172.17.0.1"),
        ("en0", "192.168.1.9"),
    ]
    assert network.best_first(interfaces) == ["192.168.1.9", "10.8.0.2", "172.17.0.1", "127.0.0.1"]
