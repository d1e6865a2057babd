"""What reaches every phone that lacks the GM's code, whatever it sends."""

import random
import re
from dataclasses import MISSING, fields, replace
from unittest.mock import Mock

import pytest

from companion.core import record
from companion.core.errors import Malformed
from companion.intrusion.library import Character, Library
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.system import Firewall
from tests.companion.play import random_intrusion
from tests.conftest import STAT_BLOCK
from tests.ui.phone.table import found_in
from ui.commands import BY_NAME
from ui.commands.gm import HandOver, LendDevice, TakeDeviceBack
from ui.commands.history import ShowReview
from ui.commands.phones import ChooseRole
from ui.commands.play import Correct, Play
from ui.control.access.roles import HOST
from ui.control.screens import lending
from ui.phone import wire
from ui.phone.guard import Refusal

RUN = f"Hackers: Acid 3\n{STAT_BLOCK}"
FILLERS = {int: 1, bool: True, str: "", dict[str, str]: {}}


def hard_system(rng, name):
    """A random System that takes several rounds."""
    system = random_intrusion(rng).system
    kernels = tuple(replace(kernel, cpu=9, power_supply=5) for kernel in system.kernels)
    firewalls = (*system.firewalls, Firewall(30, 1))
    return replace(system, kernels=kernels, firewalls=firewalls, name=name)


def start_of(rng, name, hackers):
    block = PreparedSystem(hard_system(rng, name)).stat_block()
    return record.parse(f"Hackers: {hackers}\n{block}Reward: SECRET gold\n").start


def every_command(rng, ids):
    """Yields each command that there is, aimed at one of these games wherever it can name one."""
    for name in rng.sample([*BY_NAME], len(BY_NAME)):
        id = rng.choice(ids)
        aimed = {"id": id, "like": id, "game": rng.choice([id, "intrusion"]), "kind": "host"}
        aimed |= {
            "answers": {"system": STAT_BLOCK, "hackers": "X 3", "repeats": id},
            "to_file": True,
        }
        needed = (f for f in fields(BY_NAME[name]) if f.default is MISSING)
        yield {f.name: FILLERS.get(f.type, "") for f in needed} | aimed | {"type": name}


def tried(phone, command):
    """Sends anything at all, and returns what the phone is shown and offered afterwards."""
    try:
        request = wire.read_request(wire.to_json({"command": command}))
    except Malformed:
        return ""
    done = phone.session.send(request)
    if phone.device.role.outranked(request.command):
        assert not done
        return ""
    if not done:
        return phone.notice
    message = phone.message
    files = (phone.session.take_file(file["id"]).data for file in message["files"])
    return "".join([*found_in(message, "text"), phone.heard[-1], *map(repr, files)])


@pytest.mark.parametrize("role", [(None,), ("player", "Acid"), ("table",), "run"], ids=str)
def test_nothing_that_is_sent_to_anyone_but_the_gm_holds_a_secret(table, role, monkeypatch):
    monkeypatch.setattr("ui.control.play.advice.GameAdvice.request", lambda *_, **__: None)
    rng, controller = random.Random(str(role)), table.controller
    Library(controller.journal).save_system(
        PreparedSystem(hard_system(rng, "SECRET Vault"), "SECRET", "SECRET")
    )
    Library(controller.journal).save_character(Character("SECRET", (("", 3),)))
    closed, other = (controller.hand_out(start_of(rng, "SECRET", "SECRET 3"), 3) for _ in range(2))
    closed.apply(Play("disconnect"))
    controller.handouts.take_back(closed.table.id)
    own = controller.hand_out(start_of(rng, "Own", "Phreak 3"), 3)
    shared, gm = controller.begin(start_of(rng, "Shared", "Acid 3")), table.phone("host")
    gm.disconnect()
    phone = table.phone(run=own.table.id) if role == "run" else table.phone(*role)
    codes = table.hosting.devices.now
    hidden = ["SECRET", codes.host_code, gm.code, controller.handouts.now[other.table.id].code]
    hidden += [codes.code, "Shared"] if role == "run" else ["Phreak"]
    heard = []
    for n, wall in enumerate((phone.game or shared).table.position.walls, 1):
        filling = Correct(f"set firewall {n}:{','.join(['9'] * wall.encryption)}")
        heard.append(tried(phone, filling))
    for command in every_command(rng, [closed.table.id, other.table.id]):
        before = [*phone.device.screens]
        heard.append(tried(phone, command))
        if phone.device.screens != before:
            table.host.idle()
            for _ in range(3):
                taps = [
                    tap for tap in found_in(phone.message, "tap") if tap["type"] != "ChooseRole"
                ]
                heard += [tried(phone, rng.choice(taps))] if taps else []
            controller.open(shared.table.id)
            phone.device.start_over()
    leak = re.search(f"(?:{'|'.join(hidden)}).{{0,99}}", "".join(heard))
    assert leak is None, leak.string[leak.start() - 200 : leak.end()]
    assert phone.device.role != HOST
    assert "SECRET" in wire.to_json(table.host.screen(other).scene)


def test_a_hacker_without_advice_gets_no_review_until_the_run_is_over(table):
    id = table.controller.hand_out(record.parse(RUN).start, 3).table.id
    table.controller.handouts.set_terms(id, advice=False)
    acid = table.phone(run=id)
    for move, reviewed in (("roll 1 2 3", False), ("disconnect", True)):
        acid.send(Play(move))
        acid.request(ShowReview())
        assert acid.message["scene"]["title"].startswith("Review") == reviewed


def test_a_run_outlives_a_restart_and_a_new_table_code_until_it_is_closed(table):
    id = table.controller.hand_out(record.parse(RUN).start, 3).table.id
    acid = table.phone(run=id)
    table.restart()
    table.hosting.replace_code()
    assert (acid.connect().request(ChooseRole("table")), acid.request(Play("roll 1 2 3"))) == (
        False,
        True,
    )
    table.controller.handouts.take_back(id)
    assert acid.ended
    with pytest.raises(Refusal):
        acid.connect()


def test_handing_the_tables_run_to_a_phone_keeps_its_code_on_the_gms_screen(table):
    id = table.host.begin(RUN).table.id
    gm, watcher = table.phone("host"), table.phone("watcher")
    assert gm.request(HandOver())
    table.phone(run=id).send(Play("roll 1 2 3"))
    table.host.begin("Game: In Security\nPlayers: A, B\nComputers: A easy")
    table.host.wait(3)
    code = table.controller.handouts.now[id].code
    assert (gm.shows(code), code in "".join(watcher.heard)) == (True, False)


def test_guessing_a_pin_gets_slower_and_a_restart_does_not_help(table, monkeypatch):
    table.host.begin(f"{RUN}Reward: Gold")
    monkeypatch.setattr(lending, "time", clock := Mock(time=lambda: 1000))
    (tablet := table.phone("host")).send(LendDevice("2468"))
    for guess in range(lending.FREE_TRIES):
        tablet.request(TakeDeviceBack(f"111{guess}"))
    table.restart()
    assert not tablet.connect().request(TakeDeviceBack("2468"))
    assert tablet.shows("Try again in 1 minute.")
    clock.time = lambda: 1061
    assert not tablet.request(TakeDeviceBack("0000"))
    assert not tablet.request(TakeDeviceBack("2468"))
    assert tablet.shows("Try again in 2 minutes.")
    clock.time = lambda: 1182
    assert tablet.request(TakeDeviceBack("2468"))


def test_a_gms_tablet_that_is_handed_over_shows_one_run_until_the_pin(table):
    table.host.begin(f"{RUN}Reward: Gold")
    (tablet := table.phone("host")).send(LendDevice("2468"))
    table.restart()
    tablet.connect().tap("Menu")
    assert not {"Back", "Phones", "Who is this device?"} & {*tablet.buttons()}
    refused = ChooseRole("host"), TakeDeviceBack("1111")
    assert [*map(tablet.request, (*refused, TakeDeviceBack("2468")))] == [False, False, True]
    assert tablet.device.role == HOST
