from companion.intrusion.library import shipped_systems
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.system import Firewall, Kernel, System
from tests.ui.gallery import situation
from ui.commands.play import Arrange, AskAdvice, Play, SelectDice
from ui.commands.starting import StartGuidedGame
from ui.control.access.roles import Role

PAYROLL = """System: Arasaka Payroll
Kernel CPU: 4
Kernel Memory: 4
Kernel Devices: Motherboard 2, Power Supply 3
Firewall #1 Name: Gateway
Firewall #1 Encryption: 5
Firewall #1 Authentication: 1
Firewall #2 Name: Black ICE
Firewall #2 Encryption: 7
Firewall #2 Authentication: 3
Firewall #3 Name: Vault
Firewall #3 Encryption: 4
Firewall #3 Authentication: 8
Reward: The payroll of the whole Night City branch, and a key to the lift.
"""
THREE_ROUNDS = """roll 5 5 5 5 1 2 3 4 6 7 8 9
place 1:5,5,5,5
roll 5 3 3 3 1 2 4 4 6 7 8 9
place 1:5 2:3,3,3
roll 3 3 10 10 1 2 4 4 6 7 8 9
place 2:3,3 3:10,10
"""
FOURTH = "roll 1 1 2 3 3 4 5 7 7 9 9 9\n"
LAST_CHANCE = f"{THREE_ROUNDS}{FOURTH}place 2:3,3\n"
MISS = "roll 1 1 2 3 3 4 5 7 7 9 9 9\npass\n"
WINNING = "roll 1 1 2 3 3 4 5 7 7 9 10 10\n"
MAINFRAME = PreparedSystem(shipped_systems()[-1]).stat_block()
LARGEST = PreparedSystem(
    System(
        (Kernel(99, 99, 99, 3, 98),) * 12,
        tuple(Firewall(99, 1, at // 3) for at in range(36)),
        "W" * 120,
    )
).stat_block()
TEAM = "Acid Burn the Second 12, Crash Override 9, Lord Nikon 9"


def run(host, moves="", system=PAYROLL, hackers="Acid 12", owned=30, **device):
    host.controller.change_settings(d10_owned=owned)
    host.begin(f"Hackers: {hackers}\n{system}\n{moves}")
    return host.screen(**device)


def roll(count):
    return "roll " + " ".join(str(1 + at * at % 13 % 10) for at in range(count)) + "\n"


@situation
def first_roll(host):
    return run(host, owned=0)


@situation
def placing(host):
    screen = run(host, THREE_ROUNDS + FOURTH)
    screen.send(SelectDice(3))
    return screen


@situation
def second_throw(host):
    screen = run(host, f"{THREE_ROUNDS}throw 1 3 3 7 10\n", owned=5)
    screen.tap_die("keys", 4)
    return screen


@situation
def last_chance_with_advice(host):
    screen = run(host, LAST_CHANCE)
    screen.send(AskAdvice())
    host.idle()
    return screen


@situation
def winning_roll(host):
    return run(host, LAST_CHANCE + WINNING)


@situation
def five_firewalls_and_a_team(host):
    screen = run(host, roll(30), MAINFRAME, TEAM)
    screen.send(Arrange("place 1:4,4,4 4:10,10"))
    return screen


@situation
def five_firewalls_rolling(host):
    screen = run(host, "", MAINFRAME, TEAM)
    for value in (4, 10, 7):
        screen.tap_die("keys", value)
    return screen


@situation
def largest(host):
    return run(host, roll(100), LARGEST, "Acid 100")


@situation
def watched(host):
    return run(host, THREE_ROUNDS + FOURTH, role=Role("watcher"))


@situation
def watched_five_firewalls(host):
    return run(host, "", MAINFRAME, TEAM, role=Role("watcher"))


@situation
def cracked(host):
    return run(host, f"{LAST_CHANCE}{WINNING}place 3:10,10")


@situation
def lock_down(host):
    return run(host, LAST_CHANCE + MISS)


@situation
def team_traced(host):
    locked = MAINFRAME.replace("CPU: 5", "CPU: 0").replace("Authentication: 7", "Authentication: 9")
    return run(host, "backtrace Lord Nikon 5\nbacktrace 2", locked, TEAM)


@situation
def lesson(host):
    screen = host.screen()
    screen.send(StartGuidedGame("intrusion"))
    return screen


@situation
def last_lesson(host):
    screen = lesson(host)
    screen.send(Play("disconnect"))
    return screen
