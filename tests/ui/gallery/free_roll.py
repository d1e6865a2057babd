from dataclasses import replace

from companion.free_roll import named
from companion.free_roll.formula import parse
from tests.ui.control.harness import Camera
from tests.ui.gallery import situation
from ui.commands.free_roll import CallRoll, KeepDie, RollAs, ShowDie, ShowRoll
from ui.control.access.roles import Role
from vision.reading import Doubt

START = "Game: Free roll\nDice: any\n"
EVENING = (
    START
    + """
roll d100=30 d10=7, for 1d100, by Bo
roll d8=5 d6=2 d6=6, for 1d8+2d6+3, as Sneak attack, by Ada
roll d10=1 d10=6 d10=8 d10=10 d10=10, for 5d10cs>=6, as Bite, by Cy
roll d20=17 d20=3, for 2d20kh1+5, as Stealth, by Ada
"""
)
LONG = "Bartholomew Featherstonehaugh-Cholmondeley the Third of Wye"
ROLLS = {
    "Stealth": "2d20kh1+5",
    "Bite": "8d10cs>=6",
    "Sneak attack": "1d8+2d6+3",
    "Fireball": "8d6",
}


def _evening(host, more="", **device):
    host.begin(EVENING + more)
    for name, formula in ROLLS.items():
        named.save(host.controller.journal, named.NamedRoll(name, parse(formula)))
    return _with_odds(host, host.screen(**device))


def _with_odds(host, screen, *commands):
    for command in commands:
        screen.send(command)
    screen.texts()
    host.idle()
    return screen


@situation
def empty(host):
    host.begin(START)
    return host.screen()


@situation
def result(host):
    return _evening(host)


@situation
def pool(host):
    dice = " ".join(f"d10={value}" for value in (1, 6, 8, 10, 10, 3, 5, 7))
    return _evening(host, f"roll {dice}, for 8d10cs>=6, as Bite, by Cy", role=Role("player", "Cy"))


@situation
def hundred_dice(host):
    return _evening(host, f"roll {'d12=11 d4=3 ' * 50}, as {LONG}, by {LONG}")


@situation
def television(host):
    return _evening(host, role=Role("watcher"))


@situation
def called(host):
    return _with_odds(host, _evening(host), RollAs("Ada"), CallRoll("2d20kh1+5", "Stealth"))


@situation
def called_pool(host):
    return _with_odds(host, _evening(host), CallRoll("8d10cs>=6", "Bite"))


@situation
def called_in_large_text(host):
    (screen := _evening(host)).device.change_preferences(large_text=True)
    return _with_odds(host, screen, CallRoll("3d6x"))


@situation
def exploding(host):
    return _evening(host, "roll d6=6 d6=2 d6=6, for 3d6x, by Bo")


@situation
def keeping(host):
    screen = _evening(host, "roll d6=3 d6=5 d6=3 d6=1 d6=3, by Bo")
    screen.tap("Keep dice")
    return _with_odds(host, screen, KeepDie(4, 0), KeepDie(4, 2))


@situation
def doubtful(host):
    screen = _evening(host)
    camera = Camera(host, screen.game, True).start()
    camera.kind = "d20"
    camera.throw(17, 4, 9, doubtful=(1,))
    return screen


def _sheet(*taps):
    def make(host):
        screen = called(host)
        for tap in taps:
            screen.tap(tap) if isinstance(tap, str) else screen.send(tap)
        return screen

    return make


for name, taps in {
    "keypad": ["Tap in"],
    "virtual": ["Cancel", "Roll for me", "d20", "d6"],
    "odds": ["The chance of each result"],
    "feed": ["All rolls so far"],
    "one_roll": [ShowRoll(1)],
    "one_die": [ShowDie(0, 0)],
    "named_rolls": ["Other roll"],
    "rollers": ["Ada"],
}.items():
    (make := _sheet(*taps)).__name__ = name
    situation(make)


@situation
def another_waits(host):
    screen = _evening(host)
    host.screen(role=Role("player", LONG)).send(CallRoll("1d8+2d6+1d100"))
    screen.send(CallRoll("1d6"))
    screen.tap("Roll for me")
    screen.game.undo_note = screen.game.presenter.name
    return screen


@situation
def maybe_a_die(host):
    screen = doubtful(host)
    draft = screen.game.entry.draft
    slots = tuple(replace(slot, doubt=Doubt.PRESENCE) for slot in draft.slots * 7)
    screen.game.entry.show(replace(draft, slots=slots))
    screen.game.undo_note = screen.game.presenter.name
    return screen
