from dataclasses import replace

from companion.core.advice import Chance
from companion.intrusion.library import Character, Library, SystemDraft, shipped_systems
from companion.intrusion.prepared import PreparedSystem, read_prepared
from tests.ui.gallery import situation
from tests.ui.gallery.intrusion import LAST_CHANCE, MAINFRAME, MISS, PAYROLL, TEAM, THREE_ROUNDS
from ui.commands.gm import HandOut, SetTerm, ShowRuns
from ui.commands.play import Play
from ui.commands.starting import ShowSetup
from ui.commands.systems import ChooseSystem, EditSystem, LineUpSystem

NOTES = (
    "The night guard owes Acid a favour. If the run locks down, he is the one who gets the call."
)
LIFT = "The Service Lift of the Orbital Embassy's East Wing"
ACID = Character("Acid", (("Cunning", 4), ("Paranoid", 3), ("Ghost of the Grid", 3), ("Deck", 2)))


def stocked(host):
    """The GM's library, on a device. Its chances are made up, since real ones take seconds."""
    library = Library(host.controller.journal)
    library.save_system(replace(read_prepared(PAYROLL)[0], notes=NOTES, campaign="Neon Rain"))
    long = replace(shipped_systems()[0], name=LIFT)
    library.save_system(PreparedSystem(long, campaign="Neon Rain"))
    library.keep_draft("1", SystemDraft(PreparedSystem(replace(shipped_systems()[3], name=""))))
    for character in (ACID, Character("Crash Override", (("", 9),))):
        library.save_character(character)
    screen = host.screen()
    screen.send(ShowSetup("intrusion"))
    listing = screen.device.screens[-1]
    listing.chance = lambda system: Chance(0.9 / len(system.firewalls), False, 0.03)
    screen.device.stack.redraw()
    return screen


def waited(host, screen):
    assert screen.scene
    host.idle()
    return screen


@situation
def library(host):
    return stocked(host)


@situation
def system_menu(host):
    screen = stocked(host)
    screen.tap("More for Arasaka")
    return screen


@situation
def designer(host):
    screen = stocked(host)
    screen.tap("Make me a System")
    return screen


@situation
def pasting(host):
    screen = stocked(host)
    screen.tap("Paste a stat block")
    screen.type("block", f"Hackers: Acid 12\n{PAYROLL}Notes: {NOTES}")
    return screen


@situation
def editor(host):
    screen = stocked(host)
    screen.send(EditSystem(LIFT, True))
    screen.tap("Add Storage")
    return waited(host, screen)


@situation
def run_setup(host):
    screen = stocked(host)
    screen.send(ChooseSystem("Arasaka Payroll", True))
    screen.tap("Acid", "Deck 2", "Show the notes")
    return waited(host, screen)


@situation
def hacker(host):
    screen = stocked(host)
    screen.tap("Chances for", "Acid", "Edit Acid")
    return screen


@situation
def no_runs(host):
    screen = host.screen()
    screen.send(ShowRuns())
    return screen


@situation
def code(host):
    host.controller.handouts.address = lambda: "http://192.168.100.200:8765/"
    screen = host.screen()
    screen.send(HandOut("intrusion", {"system": PAYROLL, "hackers": "Acid 12"}, NOTES))
    return screen


@situation
def runs(host):
    screen, handouts = stocked(host), host.controller.handouts
    handouts.address = lambda: "http://table/"
    for name in ("Bank Vault", "Street Camera"):
        screen.send(LineUpSystem(name, False))
    played = (
        (PAYROLL, "Acid 12", THREE_ROUNDS),
        (PAYROLL, "Burn 12", LAST_CHANCE + MISS),
        (MAINFRAME, TEAM, ""),
    )
    for system, hackers, moves in played:
        screen.send(HandOut("intrusion", {"system": system, "hackers": hackers}))
        for move in moves.splitlines():
            handouts.games[-1].apply(Play(move))
    screen.send(SetTerm(next(iter(handouts.now)), "paced", True))
    screen.tap("Done")
    screen.device.notices.dismiss()
    return screen
