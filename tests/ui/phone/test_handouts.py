"""A GM's phone hands runs to Hackers' phones."""

import json
import re
from types import SimpleNamespace

from benchmarks.served import served
from companion.intrusion.library import parse_system
from companion.intrusion.prepared import PreparedSystem
from tests.ui.control.test_handouts import SYSTEM
from tests.ui.phone.test_server import as_host, ask, send
from tests.ui.phone.test_server import join as register
from ui.phone import wire

SECRETS = ("Zanzibar", "Depot", "Burn", "A trap", "Gold")


def hand_out(server, name, hackers):
    answers = {"system": SYSTEM.format(name), "hackers": hackers, "owned": "3"}
    command = {"type": "HandOut", "game": "intrusion", "answers": answers}
    return phone_with(server, json.load(send(as_host(server), command)))


def phone_with(server, dialog):
    """Returns a stand-in for the server, as a phone that has scanned a run's code sees it."""
    url = dialog["dialog"]["blocks"][1]["say"]
    phone = SimpleNamespace(address=server.address, port=server.port, token=url.split("/")[-2])
    phone.device = register(phone, None)
    return phone


def test_a_hackers_code_opens_that_run_and_no_response_holds_anything_else(serve):
    server = serve("Game: In Security\nPlayers: Zanzibar, B")
    server.device, controller = register(server), server.sessions.controller
    saved = PreparedSystem(parse_system(SYSTEM.format("Zanzibar")))
    server.sessions.call(lambda: controller.library.save_system(saved)).result()
    hand_out(server, "Depot", "Burn 3")
    secret_lines = "Vault\nNotes: A trap\nReward: Gold"
    acid, other = hand_out(server, secret_lines, "Acid 3"), next(iter(controller.handouts.now))
    fields = {"id": other, "game": "intrusion", "answers": {}, "kind": "table", "term": "undo"}
    fields |= {"on": True, "closed": True, "name": "B", "move": "", "verb": "", "at": 0}
    answers = [send(acid, {"type": name, **fields}).read() for name in wire.COMMANDS]
    answers += [ask(acid, route).read() for route in ("state", "form/intrusion", "review")]
    assert b"Acid against Vault" in answers[-3]
    hidden = (*SECRETS, other, server.token, controller.handouts.now[other].code)
    assert [secret for secret in hidden if secret.encode() in b"".join(answers)] == []
    for role in ("watcher", "player"):
        state = ask(server, "state", device=register(server, role, "B")).read()
        assert not re.search(b"Depot|Vault", state)


def test_a_hacker_without_advice_gets_no_review_until_the_run_is_over(serve):
    server = serve()
    server.device = register(server)
    acid = hand_out(server, "Vault", "Acid 3")
    (id,) = server.sessions.controller.handouts.now
    send(as_host(server), {"type": "SetTerm", "id": id, "term": "advice", "on": False})
    send(acid, {"type": "Play", "move": "roll 1 2 3"})
    assert ask(acid, "review").status == 400
    send(acid, {"type": "Play", "move": "disconnect"})
    assert ask(acid, "review").status == 200


def test_a_run_outlives_a_restart_and_a_new_table_code_until_it_is_closed(tmp_path):
    with served(tmp_path) as server:
        server.device = register(server)
        acid = hand_out(server, "Vault", "Acid 3")
    with served(tmp_path) as server:
        acid.port = server.port
        server.sessions.call(server.replace_token).result()
        assert send(acid, {"type": "Play", "move": "roll 1 2 3"}).status == 200
        stream, server.device = ask(acid, "events"), register(server)
        (id,) = server.sessions.controller.handouts.now
        send(as_host(server), {"type": "CloseRun", "id": id})
        stream.read()
        assert ask(acid, "state").status == 403
        assert ask(acid, "state", token=server.token).status == 401


def test_the_gm_hands_out_paces_and_hears_the_end_from_a_phone(serve, join):
    gm = join(serve(), "GM").tap("GM's screen", "Hand out a System")
    gm.page.fill("[name=hackers]", "Acid 3")
    gm.page.fill("[name=system]", SYSTEM.format("Vault"))
    gm.page.fill("[name=owned]", "3")
    gm.tap("Hand to a phone", "One roll a combat turn", "Undo")
    acid = join(SimpleNamespace(url=re.search(r"http\S+", gm.text)[0]), None)
    gm.tap("Close")
    for value, wall in ((5, "Firewall 1"), (6, "Firewall 2")):
        acid.settle().type(value, value, 1)
        acid.tap(acid.die("groups", value), wall, "Confirm")
        if value == 5:
            acid.shows("Wait for the next combat turn")
            assert acid.find("Undo").is_disabled()
            gm.shows("Firewalls bypassed: 1 of 2")
            gm.settle().tap("Next combat turn")
    gm.shows("A run has ended. Intrusion: Acid against Vault: System cracked")
    gm.page.click("#notice")
    gm.settle().tap("Open").shows("Copy the report")
