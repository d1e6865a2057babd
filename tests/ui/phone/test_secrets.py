"""The GM's code, and what reaches everyone who lacks it."""

import http.client
import json
import random
import ssl
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from companion.intrusion.library import Character
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.system import Firewall
from tests.companion.play import random_intrusion
from tests.ui.control.test_handouts import SYSTEM
from tests.ui.phone.test_handouts import phone_with
from tests.ui.phone.test_page import on_table
from tests.ui.phone.test_server import as_host, ask, send, stamp
from tests.ui.phone.test_server import join as register
from ui.phone import guard, wire


def marked(rng, name):
    """A random System that takes several rounds, and a block of it with secrets all around."""
    system = random_intrusion(rng).system
    kernels = tuple(replace(kernel, cpu=9, power_supply=5) for kernel in system.kernels)
    system = replace(
        system, kernels=kernels, firewalls=(*system.firewalls, Firewall(30, 1)), name=name
    )
    above = rng.choice(["", "Here is the SECRET one:\n", "Notes: the owner is\nthe SECRET\n"])
    below = rng.choice(
        ["Notes:\nName: SECRET", "Ask SECRET.", "GM only: SECRET", "# Notes\nSECRET"]
    )
    block = PreparedSystem(system).stat_block()
    return system, f"{above}{block}Reward:\nSECRET gold\n{below}\nCampaign: SECRET"


def commands_in(value):
    """Every command that a response offers."""
    if isinstance(value, dict):
        yield from [value] if value.get("type") in wire.COMMANDS else []
    for item in value.values() if isinstance(value, dict) else value:
        yield from commands_in(item) if isinstance(item, dict | list) else ()


@pytest.mark.parametrize("seed", range(3))
def test_no_response_to_anyone_but_the_host_holds_a_secret(serve, seed, monkeypatch):
    monkeypatch.setattr(guard.RateLimiter, "count", lambda *_: None)
    monkeypatch.setattr("ui.control.setup.Setup.later", lambda *_: None)
    monkeypatch.setattr("ui.control.play.advice.GameAdvice.request", lambda *_, **__: None)
    rng, server = random.Random(seed), serve()
    gm, controller = as_host(server), server.sessions.controller

    def begin(type, name, hackers):
        answers = {"system": marked(rng, name)[1], "hackers": hackers, "owned": "3"}
        answer = send(gm, {"type": type, "game": "intrusion", "answers": answers})
        assert answer.status == 200
        return json.load(answer)

    saved = PreparedSystem(marked(rng, "SECRET Vault")[0], "SECRET", "SECRET")
    on_table(server, lambda c: c.library.save_system(saved))
    on_table(server, lambda c: c.library.save_character(Character("SECRET", (("", 3),))))
    for _ in range(2):
        begin("HandOut", "SECRET Depot", "SECRET 3")
    closed, other = controller.handouts.now
    send(gm, {"type": "OpenSavedGame", "id": closed})
    send(gm, {"type": "Play", "move": "disconnect"})
    send(gm, {"type": "CloseRun", "id": closed})
    hacker = phone_with(server, begin("HandOut", "Own", "Zero 3"))
    begin("StartGame", "Shared", "Acid 3")
    hidden = ["SECRET", gm.token, gm.device, controller.handouts.now[other].code]
    shared, guests = controller.current.table.id, [hacker]
    for role in ((None,), ("watcher",), ("player", "Acid"), ("table",)):
        guests.append(guest := SimpleNamespace(**vars(gm) | {"token": server.token}))
        guest.device = register(guest, *role)
    sizes = [wall.encryption for wall in controller.current.table.position.walls]
    filling = [f"set firewall {n}:{','.join(['9'] * size)}" for n, size in enumerate(sizes, 1)]
    fields = {"game": "intrusion", "kind": "host", "term": "undo", "on": True, "name": ""}
    fields |= {"old": "X", "key": "", "move": "pass", "verb": "", "at": 0, "target": 0, "value": 3}
    for guest in guests:
        send(gm, {"type": "OpenSavedGame", "id": shared})
        sent = [
            {
                "type": name,
                **fields,
                "id": id,
                "answers": {"system": SYSTEM.format("X"), "repeats": id},
            }
            for name in rng.sample([*wire.COMMANDS], len(wire.COMMANDS))
            for id in rng.sample([closed, other], 1)
        ]
        corrections = [{"type": "Correct", "move": move} for move in filling]
        heard = []
        for command in corrections:
            heard += [send(guest, command).read(), ask(guest, "state").read()]
        heard += [send(guest, command).read() for command in sent]
        send(gm, {"type": "OpenSavedGame", "id": shared})
        for _ in range(20):
            heard.append(ask(guest, "state").read())
            offered = [c for answer in heard[-2:] for c in commands_in(json.loads(answer))]
            command = rng.choice([c for c in offered if c["type"] != "Join"] or [sent[0]])
            heard.append(send(guest, command, stamp(guest)).read())
        forms = [{"like": id, "secrets": "yes"} for id in (closed, other, shared)] + [
            {"all": "yes"}
        ]
        heard += [ask(guest, "form/intrusion", form).read() for form in forms]
        heard += [ask(guest, route).read() for route in ("record", "state", "form/in-security")]
        assert [secret for secret in hidden if secret.encode() in b"".join(heard)] == []
    assert b"SECRET" in ask(gm, "form/intrusion").read()


def test_the_players_code_gives_none_of_the_gms_rights_and_cannot_shut_the_gm_out(
    serve, monkeypatch
):
    monkeypatch.setattr(guard.RateLimiter, "count", lambda *_: None)
    server = serve()
    server.device, gm = register(server), as_host(server)
    for name in ("ShowSeats", "ShowHostCode", "ReplaceHostCode", "NextCombatTurn", "FillGaps"):
        assert "Only the GM" in json.load(send(server, {"type": name}))["error"]
    assert send(server, {"type": "Join", "kind": "host"}).status == 400
    assert ask(server, "state", device=gm.device).status == 401
    for _ in range(70):
        register(server, None)
    server.sessions.call(server.replace_token).result()
    assert server.host_url.encode() in send(gm, {"type": "ShowHostCode"}).read()
    assert send(gm, {"type": "ReplaceHostCode"}).status == 200
    assert ask(gm, "state").status == 403


def test_off_loopback_the_hosts_code_works_only_over_https(serve, monkeypatch):
    monkeypatch.setattr("ui.phone.network.is_loopback", lambda address: False)
    server = serve()
    host, server.device = urlsplit(server.host_url), register(server)
    assert (urlsplit(server.url).scheme, host.scheme) == ("http", "https")
    plain = ask(server, "", token=host.path.strip("/"), headers={"X-Forwarded-Proto": "https"})
    assert (plain.status, ask(server, "state").status) == (403, 200)
    pem = server.sessions.devices.now.certificate.pem
    trusting = ssl.create_default_context(cadata=pem[pem.index("-----BEGIN CERTIFICATE") :])
    trusting.verify_flags &= ~ssl.VERIFY_X509_STRICT
    link = http.client.HTTPSConnection(host.hostname, host.port, context=trusting)
    link.request("GET", host.path)
    assert link.getresponse().status == 200


def test_a_gms_tablet_that_is_handed_over_shows_one_run_until_the_pin(serve, join):
    tablet = join(serve(f"Hackers: Acid 3\n{SYSTEM.format('Vault')}Reward: Gold"), "GM")
    tablet.tap("Hand over this device").top.get_by_label("PIN").fill("2468")
    tablet.tap("Lock it").page.reload()
    assert "New game" not in tablet.settle().text
    kept_from = {"Saved games", "Seats", "GM's screen", "Who is this device?"}
    assert not kept_from & {*tablet.tap("Menu").text.split("\n")}
    tablet.tap("Give the device back").top.get_by_label("PIN").fill("2468")
    tablet.tap("Unlock").shows("New game")
