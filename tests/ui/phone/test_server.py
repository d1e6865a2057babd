"""The server's routes, over HTTP with no browser."""

import http.client
import json
import signal
import ssl
import subprocess
import sys
from urllib.parse import urlencode, urlsplit

import pytest

from benchmarks.served import served
from tests.conftest import ROOT, STAT_BLOCK
from tests.ui.phone.browser import until
from tests.ui.phone.conftest import events, on_table
from tests.ui.phone.table import found_in
from ui.phone import guard
from ui.phone.routes import PAGE
from vision import images

START = "Game: In Security\nPlayers: A, B, C\nPool: 3"
HACK = {"type": "Play", "move": "hack"}


class Client:
    """A device that has come by an address, and has chosen a role if it is given one."""

    def __init__(self, url, kind=None, name=""):
        self.url, self.device = urlsplit(url), ""
        self.device = json.load(self.ask("join", b""))["device"]
        if kind:
            assert self.send({"type": "ChooseRole", "kind": kind, "name": name})

    def ask(self, route, body=None, headers=None, **query):
        link = http.client.HTTPConnection(self.url.netloc, timeout=60)
        path = f"{self.url.path}{route}?{urlencode({'device': self.device, **query})}"
        link.request("GET" if body is None else "POST", path, body, headers or {})
        return link.getresponse()

    def messages(self):
        return (json.loads(line[5:]) for line in self.ask("events") if line.startswith(b"data: {"))

    def send(self, command):
        return json.load(self.ask("command", json.dumps({"command": command})))["done"]

    def upload(self, data, command="ReadPhoto", **more):
        return self.ask("upload", data, request=json.dumps({"command": {"type": command}}), **more)


def replace_code(server, host=False):
    on_table(server, lambda controller: controller.hosting.replace_code(host))


def test_every_route_needs_the_token_and_the_host_can_replace_it(serve):
    phone = Client((server := serve(START)).url, "table")
    files = ["", *(path.name for path in PAGE.iterdir()), "fonts/Play-Bold.ttf"]
    answers = [phone.ask(route) for route in files]
    assert {(a.status, a.headers["Referrer-Policy"]) for a in answers} == {(200, "no-referrer")}
    stream = phone.ask("events")
    assert stream.readline().startswith(b"data:")
    assert stream.headers["Cache-Control"] == "no-store"
    replace_code(server)
    stream.read()
    gets, posts = (
        (*files, "events", "photo/1", "file/1"),
        ("join", "command", "report", "upload", "frame"),
    )
    assert {phone.ask(route).status for route in gets} == {403}
    assert {phone.ask(route, "{}").status for route in posts} == {403}
    refusal = phone.ask("", headers={"Accept": "text/html", "Accept-Language": "zh-TW,en;q=0.5"})
    assert "連線碼" in refusal.read().decode()
    phone.url = urlsplit(server.url)
    assert phone.ask("events").status == 401


def test_a_device_is_known_only_behind_the_code_that_it_came_by(serve):
    server = serve(START)
    guest, gm = Client(server.url), Client(server.host_url)
    for guest.device in ("guess", gm.device):
        answers = [
            *map(guest.ask, ("events", "photo/1", "file/1")),
            guest.ask("command", json.dumps({"command": HACK})),
            guest.ask("report", "{}"),
            guest.ask("frame", b""),
            guest.upload(b""),
        ]
        assert {answer.status for answer in answers} == {401}


def test_a_photo_is_taken_only_from_who_may_roll_and_is_shown_only_where_it_is_in_view(
    serve, photo
):
    server = serve("Game: In Security\nPlayers: A, B, C\nPool: 1 1\nhack")
    undecided, picture = Client(server.url), images.jpeg(photo)
    for guest in (undecided, Client(server.url, "watcher"), Client(server.url, "player", "B")):
        assert json.load(guest.upload(picture)) == {"done": False}
    phone = Client(server.url, "player", "A")
    assert json.load(phone.upload(picture)) == {"done": True}
    until(lambda: events(server)[1:] == ["roll 1 3 4 6 6"])
    phone.send({"type": "ShowTable"})
    contents = found_in(next(phone.messages()), "content")
    route = "photo/" + next(one["id"] for one in contents if one["type"] == "Photo")
    assert images.load(phone.ask(route).read()).pixels.size
    assert undecided.ask(route).status == 404


def test_a_phone_that_never_reads_does_not_hold_up_the_others(serve):
    server = serve(START)
    asleep, phone = Client(server.url, "watcher").ask("events"), Client(server.url, "table")
    assert all(map(phone.send, (HACK, *[{"type": "Undo"}, {"type": "Redo"}] * 10)))
    assert len(server.sessions.streams) == 1
    asleep.close()


def test_only_so_many_phones_follow_a_game_and_none_can_shut_the_gm_out(serve, monkeypatch):
    monkeypatch.setattr(guard.RateLimiter, "count", lambda *_: None)
    monkeypatch.setattr(guard, "MOST_PHONES", 1)
    gm = Client((server := serve()).host_url)
    *_, first, second = (Client(server.url) for _ in range(70))
    streams = [phone.ask("events") for phone in (first, first, second, gm)]
    assert [stream.status for stream in streams] == [200, 200, 429, 200]
    replace_code(server)
    assert gm.send({"type": "ShowPhones"})
    replace_code(server, host=True)
    assert gm.ask("events").status == 403


def test_the_address_on_a_phone_that_was_handed_over_lets_nobody_else_in(serve):
    server = serve(f"Hackers: Acid 3\n{STAT_BLOCK}")
    lent, other = Client(server.host_url), Client(server.host_url)
    assert lent.send({"type": "LendDevice", "name": "2468"})
    assert lent.ask("join", b"").status == 403
    assert other.send({"type": "ShowPhones"})
    assert lent.send({"type": "TakeDeviceBack", "name": "2468"})
    assert lent.ask("join", b"").status == 403
    assert Client(server.host_url).send({"type": "ShowPhones"})


def test_a_bad_request_gets_a_message(serve):
    phone = Client(serve(START).url, "table")
    for answer in (phone.ask("command", "{"), phone.ask("report", "3"), phone.upload(b"", "Undo")):
        assert (answer.status, "did not understand" in json.load(answer)["error"]) == (400, True)


def test_uploads_have_limits_on_size_pixels_and_rate(serve):
    phone = Client(serve(START + "\nhack").url, "table")
    huge = phone.upload(b"", headers={"Content-Length": 25_000_001})
    assert (huge.status, json.load(huge)["error"]) == (
        413,
        "That is too large. The limit is 25 MB.",
    )
    assert phone.ask("command", iter([bytes(guard.ACTION.size + 1)])).status == 413
    phone.upload(b"P6 9000 9000 255 ")
    assert any("64 " in text for message in phone.messages() for text in found_in(message, "text"))
    phone.send({"type": "SetFilming", "on": True})
    assert "2 megapixels" in json.load(phone.ask("frame", b"P6 2000 2000 255 "))["error"]
    statuses = [phone.upload(b"no picture").status for _ in range(guard.UPLOAD.per_minute)]
    assert (statuses[0], statuses[-1]) == (200, 429)


def test_off_loopback_the_hosts_code_works_only_over_https(serve, monkeypatch):
    monkeypatch.setattr("ui.phone.network.is_loopback", lambda address: False)
    phone, host = Client((server := serve()).url), urlsplit(server.host_url)
    assert (phone.url.scheme, host.scheme, phone.ask("").status) == ("http", "https", 200)
    phone.url = phone.url._replace(path=host.path)
    assert phone.ask("", headers={"X-Forwarded-Proto": "https"}).status == 403
    pem = server.sessions.devices.now.certificate.pem
    trusting = ssl.create_default_context(cadata=pem[pem.index("-----BEGIN CERTIFICATE") :])
    trusting.verify_flags &= ~ssl.VERIFY_X509_STRICT
    link = http.client.HTTPSConnection(host.hostname, host.port, context=trusting)
    link.request("GET", host.path)
    assert link.getresponse().status == 200


def serving(folder, **pipes):
    command = ["serve", "--json", "--host", "127.0.0.1", "--port", "0", "--data-dir", folder]
    return subprocess.Popen(
        [sys.executable, "-m", "ui", *command], cwd=ROOT, stdout=subprocess.PIPE, **pipes
    )


def test_the_serve_command_reopens_the_game_and_plays_the_computers_seat(tmp_path, request):
    # Tests that run in the background would otherwise start a server that ignores Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    with served(tmp_path, START + "\nComputers: B easy"):
        pass
    with serving(tmp_path) as process:
        try:
            printed = json.loads(process.stdout.readline())
            assert printed.keys() == {"url", "host_url"}
            third = Client(printed["url"], "player", "C")
            assert Client(printed["url"], "table").send({"type": "Play", "move": "documents 3"})
            assert any(message["scene"].get("your_turn") for message in third.messages())
        finally:
            process.terminate() if sys.platform == "win32" else process.send_signal(signal.SIGINT)
    assert process.returncode == (sys.platform == "win32")


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's file size")
def test_serve_prints_the_moves_that_a_full_disk_kept_it_from_saving_and_fails(tmp_path):
    import resource

    with served(tmp_path, START):
        pass
    with serving(tmp_path, stderr=subprocess.PIPE) as process:
        try:
            gm = Client(json.loads(process.stdout.readline())["host_url"])
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, 0))
            assert gm.send(HACK)
            answers = {"system": STAT_BLOCK, "hackers": "Acid 1"}
            assert gm.send({"type": "HandOut", "game": "intrusion", "answers": answers})
        finally:
            process.terminate()
        said = process.stderr.read().decode()
    assert (process.returncode, "\nhack\n" in said, "Hackers: Acid 1" in said) == (1, True, True)
