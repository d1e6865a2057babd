"""The online table, against a server of our own on loopback that answers as Discord documents."""

import email
import http.server
import json
import socket
import threading

import pytest

from companion.core import record
from companion.core.errors import Illegal, Malformed
from tests.conftest import INTRUSION, STAT_BLOCK
from tests.ui.control.test_free_roll import MixedCamera
from ui.commands.free_roll import CallRoll, FixDie, RollAs
from ui.commands.online import SetWebhook, ShareOnline, ShowOnlineTable
from ui.commands.play import Play, Redo, Undo
from ui.control.access.roles import TABLE
from ui.control.online.discord import checked_address, escaped
from ui.stored.backups import back_up
from vision import images

FREE_ROLL = "Game: Free roll\nDice: any"
TOKEN = "s3cret-t0ken"


@pytest.fixture(autouse=True)
def connections(monkeypatch):
    """Lists every address that is looked up, and lets none but this machine be reached."""
    made, look_up = [], socket.getaddrinfo

    def only_loopback(host, *more, **options):
        made.append(host)
        assert host == "127.0.0.1"
        return look_up(host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    yield made
    assert set(made) <= {"127.0.0.1"}


class Webhook(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body, kind = (
            self.rfile.read(int(self.headers["Content-Length"])),
            self.headers["Content-Type"],
        )
        picture = None
        if kind.startswith("multipart"):
            parts = email.message_from_bytes(
                f"Content-Type: {kind}\r\n\r\n".encode() + body
            ).get_payload()
            named = {
                p.get_param("name", header="content-disposition"): p.get_payload(decode=True)
                for p in parts
            }
            body, picture = named["payload_json"], images.load(named["files[0]"]).pixels
        self.server.posts.append({**json.loads(body), "picture": picture, "path": self.path})
        status, headers, answer = (
            self.server.answers.pop(0) if self.server.answers else (200, {}, {})
        )
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def discord(host):
    with http.server.HTTPServer(("127.0.0.1", 0), Webhook) as server:
        server.posts, server.answers = [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        gm = host.screen()
        gm.send(ShowOnlineTable())
        gm.type(
            "Webhook URL",
            f" http://127.0.0.1:{server.server_port}/api/webhooks/1/{TOKEN}\n",
            enter=True,
        )
        server.gm = gm
        yield server
        server.shutdown()


def sent(host, discord, seconds=0.5):
    for _ in range(round(seconds * 10)):
        host.idle()
        host.wait(0.1)
    return [post["content"].replace("\\", "") for post in discord.posts]


def test_nothing_is_sent_until_it_is_set_up(host, connections, tmp_path):
    host.camera(host.begin("Game: Free roll")).start().throw(3, 4)
    host.idle()
    assert (connections, host.controller.online.is_on) == ([], False)
    assert not (tmp_path / "online.json").exists()


def test_a_roll_is_posted_once_with_its_dice_and_pings_nobody(host, discord):
    screen = host.screen(game := host.begin(FREE_ROLL))
    screen.send(RollAs("@everyone **<@1>**"))
    screen.send(CallRoll("2d6x", "[a](http://b)"))
    camera = MixedCamera(host, game, True).start()
    camera.roll("d6=6 d6=2")
    game.apply(Play("roll d8=1, by Bo"))
    camera.roll("d6=3", keep=2)
    assert sent(host, discord)[1:] == [
        "@everyone **<@1>** · [a](http://b) · 2d6x: 2 3 6 = 11 (camera)"
    ]
    _, post = discord.posts
    assert post["content"].startswith(r"\@everyone \*\*\<\@1>\*\* · \[a\](http\://b)")
    assert (post["allowed_mentions"], post["picture"].shape) == ({"parse": []}, (96, 3 * 96, 3))
    assert post["path"].endswith(f"{TOKEN}?wait=true")
    assert discord.gm.shows("Rolls are reaching Discord.")
    discord.gm.tap("Send a picture as proof")
    camera.roll("d4=1")
    assert (len(sent(host, discord)), discord.posts[2]["picture"]) == (3, None)


def test_it_says_what_was_typed_virtual_corrected_or_taken_back(host, discord):
    screen = host.screen(host.begin(FREE_ROLL + "\nroll d4=4"))
    for command in (Play("roll d20=11"), FixDie(0, 0, 4, 2), Undo(2), Redo()):
        screen.send(command)
    screen.tap("Check", "Roll for me")
    *lines, virtual = sent(host, discord, 1)
    assert lines == [
        "1d20: 11 = 11 (typed)",
        "Corrected: 1d4: 2 = 2 (typed). It was: 1d4: 4 = 4 (typed)",
        "Corrected: 1d4: 4 = 4 (typed). It was: 1d4: 2 = 2 (typed)",
        "Taken back: 1d20: 11 = 11 (typed)",
        "Put back: 1d20: 11 = 11 (typed)",
    ]
    assert virtual.endswith("(virtual)")


def test_the_other_games_send_their_rolls_and_result_and_a_demo_nothing(host, discord):
    game = host.begin("Game: In Security\nPlayers: Ada, Bo\nSecrets: 13 2\nPool: none\nhack")
    for move in ("roll 3 3 3", "set secrets Ada 14"):
        game.apply(Play(move))
    guided = host.controller.guided("in-security", host.controller.language)
    for move in ("hack", "roll 2 2 2"):
        guided.apply(Play(move))
    roll, ending = sent(host, discord)
    assert ("3 3 3" in roll, "Ada" in ending, "Bo" in ending) == (True, True, True)


def test_a_hackers_run_is_sent_only_once_the_gm_shares_it_and_never_its_reward(host, discord):
    host.controller.table_state.keep_for_gm("an earlier run")
    start = record.parse(f"Hackers: Acid 12\n{STAT_BLOCK}Reward: The code is 4711").start
    game = host.controller.begin(start, like="an earlier run")
    discord.gm.device.stack.redraw()
    first, *moves = [line for line in INTRUSION.splitlines() if line.startswith(("roll", "place"))]
    game.apply(Play(first))
    assert (sent(host, discord), host.controller.online.on_air) == ([], None)
    discord.gm.tap("Intrusion: Acid")
    for move in moves:
        game.apply(Play(move))
    lines = sent(host, discord, 1)
    assert (len(lines), "4711" in str(lines)) == (sum("roll" in move for move in moves) + 1, False)
    assert lines[0].startswith("Acid · ")
    discord.gm.send(ShareOnline(game.table.id, False))
    assert host.controller.online.on_air is None


def test_it_waits_as_long_as_discord_asks_and_keeps_the_order(host, discord):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}
    discord.answers += [(429, {"Retry-After": "9"}, {"retry_after": 2.5}), (200, spent, {})]
    game = host.begin(FREE_ROLL)
    for value in (1, 2):
        game.apply(Play(f"roll d4={value}"))
    assert [len(sent(host, discord, seconds)) for seconds in (2, 1.5, 1)] == [1, 2, 3]
    assert [post["content"][5] for post in discord.posts] == ["1", "1", "2"]


def test_a_failure_is_shown_to_the_gm_and_play_goes_on(host, discord):
    elsewhere = {"Location": f"http://127.0.0.1:{discord.server_port}/elsewhere"}
    discord.answers += [(503, {}, {}), (307, elsewhere, {})]
    gm, players = host.screen(game := host.begin(FREE_ROLL)), host.screen(role=TABLE)
    game.apply(Play("roll d4=1"))
    sent(host, discord)
    game.apply(Play("roll d4=2"))
    assert (gm.shows("Discord cannot be reached"), players.shows("Discord")) == (True, False)
    assert len(sent(host, discord, 3)) == 3
    assert gm.shows("1 message did not reach Discord.")
    assert not any("elsewhere" in post["path"] for post in discord.posts)


def test_a_message_that_discord_refuses_is_given_up_with_discords_reason(host, discord):
    discord.answers.append((400, {}, {"message": "Unknown Channel", "code": 10003}))
    discord.gm.tap("Send a test message")
    assert (len(sent(host, discord, 3)), discord.gm.shows("says: Unknown Channel")) == (1, True)


@pytest.mark.parametrize("status", [401, 404])
def test_a_deleted_webhook_is_not_tried_again_even_after_a_restart(
    open_host, host, discord, status
):
    discord.answers.append((status, {}, {}))
    game = host.begin(FREE_ROLL)
    for value in (1, 2):
        game.apply(Play(f"roll d4={value}"))
    sent(host, discord)
    gm = (host := open_host()).screen()
    gm.send(Play("roll d4=3"))
    assert (len(sent(host, discord)), gm.shows("no longer accepts the webhook")) == (1, True)


def test_the_address_is_in_no_scene_and_no_backup_and_is_the_gms_to_set(host, discord, tmp_path):
    host.begin(FREE_ROLL)
    table = host.screen(role=TABLE)
    for command in (ShowOnlineTable(), SetWebhook(""), ShareOnline("a", True)):
        with pytest.raises(Illegal, match="Only the GM"):
            table.send(command)
    back_up(host.controller.journal, tmp_path, tmp_path / "backup")
    holders = [
        f.name for f in tmp_path.rglob("*") if f.is_file() and TOKEN.encode() in f.read_bytes()
    ]
    assert holders == ["online.json"]
    assert TOKEN not in repr([discord.gm.scene, table.scene, host.controller.online.now])


def test_only_a_webhooks_address_is_taken():
    """These are only checked as text. Nothing is sent."""
    good = f"https://discord.com/api/webhooks/12/{TOKEN}"
    assert checked_address(f"<{good}?thread_id=7&wait=false>") == f"{good}?wait=true&thread_id=7"
    for bad in (
        good.replace("https", "http"),
        good.replace(".com", ".com.invalid"),
        f"{good} x",
        TOKEN,
    ):
        with pytest.raises(Malformed, match="not a webhook's address") as refusal:
            checked_address(bad)
        assert TOKEN not in str(refusal.value)


def test_no_message_is_longer_than_discord_takes():
    assert [len(escaped(c * 5000).encode("utf-16-le")) <= 4000 for c in "*🎲"] == [True, True]
