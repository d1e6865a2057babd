from dataclasses import replace
from types import SimpleNamespace

from tests.ui.gallery import situation
from ui.commands.phones import ShowHostCode, ShowPhones, ShowRoles
from ui.control.access.roles import Role
from ui.control.scheduling.signal import Signal
from ui.view.seats import Serving

NAMES = ["Ada", "Bartholomew the Younger", "Cy", "王小明", "Ed", "Wilhelmina"]
ROOT = "http://192.168.1.20:8737/"
SERVING = Serving(
    f"{ROOT}4kQm0vXr2LpZs8TnWb1yHg/",
    "https://192.168.1.20:8738/Jd7uEw3aYc9MfKo5Ri6NxA/",
    ROOT,
    "192.168.1.20",
    8737,
    ("192.168.1.20", "10.8.0.2", "172.17.0.1", "127.0.0.1"),
    0,
)


def pretend_to_serve(host, seats=(), **changes):
    """Gives the Controller a PhoneHost that opens no socket."""
    host.controller.hosting = SimpleNamespace(
        serving=replace(SERVING, **changes),
        changed=Signal(),
        held_seats=lambda: {f"phone of {name}": name for name in seats},
        may_be_host=lambda phone: phone == "gm",
    )
    host.controller.handouts.address = lambda: ROOT


def phones(host, seats=(), kind="app", as_camera=False, **changes):
    pretend_to_serve(host, seats, **changes)
    screen = host.screen(kind=kind)
    screen.send(ShowPhones(as_camera))
    return screen


@situation
def who_with_no_game(host):
    return host.screen(role=None)


@situation
def who_of_six(host):
    host.begin(f"Game: In Security\nPlayers: {', '.join(NAMES)}")
    pretend_to_serve(host, NAMES[2:4])
    return host.screen(role=None)


@situation
def who_under_any_name(host):
    host.begin("Game: Free roll")
    return host.screen(role=None)


@situation
def another_role(host):
    who_of_six(host)
    screen = host.screen(role=Role("player", "Ada"), name="gm")
    screen.send(ShowRoles())
    return screen


@situation
def waiting_for_phones(host):
    return phones(host)


@situation
def nobody_came(host):
    screen = phones(host, https_failed=True)
    host.wait(26)
    return screen


@situation
def a_phone_as_camera(host):
    return phones(host, NAMES, as_camera=True, phones=6, url=SERVING.url.replace("http", "https"))


@situation
def on_the_gms_phone(host):
    return phones(host, NAMES[:2], "phone", phones=3)


@situation
def the_gms_code(host):
    screen = phones(host)
    screen.send(ShowHostCode())
    return screen
