import numpy as np
from ui.app.blocks import TapCard
from ui.app.dice import TapDie
from ui.app.fitting import rows_of
from ui.app.widgets import Card, Field, Stepper

from companion.core import record
from companion.intrusion.library import parse_system, shipped_systems
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.rules import Place
from tests.conftest import INTRUSION, STAT_BLOCK
from tests.ui.driver import Window
from vision import images


def place(app, die, wall):
    app.touch(next(d for d in app.widgets(TapDie) if d.value == die and d.badge.startswith("×")))
    app.touch(
        [card for card in app.screen.ids.board.walk(restrict=True) if isinstance(card, Card)][wall]
    )


def value_at(scene, dice, box):
    """What a person sees on the die in that box."""
    middle = np.reshape(box, (2, 2)).mean(axis=0)
    die = min(dice, key=lambda die: np.abs(scene.camera.project(die.position) - middle).max())
    return die.mould.values[die.top]


def test_the_published_run_from_a_pasted_stat_block_with_rendered_rolls(
    open_app, film, tmp_path, monkeypatch
):
    app, scene, copied = open_app(), film("d10", seed=6, size=(960, 540)), []
    monkeypatch.setattr(app.app.files, "copy", copied.append)
    app.tap("Intrusion")
    app.tap("Paste a stat block")
    app.type(0, "Vault\n" + STAT_BLOCK.replace("Authentication: 8", "Authentication: 11"))
    app.tap("Use it")
    assert app.shows("line 10: Authentication must be from 1 to 10")
    app.type(0, "Vault\n" + STAT_BLOCK)
    for text in ("Use it", "Run it", "New Hacker", "Add a trait"):
        app.tap(text)
    for field, text in enumerate(["Acid", "Cunning", "Gear"]):
        app.type(field, text)
    for row in (0, 1, 1, 1):
        app.tap("+", row)
    for text in ("Save", *["−"] * 3, "Start the run", *["−"] * 7, "That many"):
        app.tap(text)
    published, asked = record.parse(INTRUSION), 0
    for event in published.events:
        if isinstance(event, Place):
            for wall, dice in event.dice:
                place(app, dice[0], wall)
            app.tap("Confirm")
            continue
        assert app.shows("Last chance") == (app.position.rounds == 4)
        for throw in (event.dice[:5], event.dice[5:10], event.dice[10:]):
            assert app.shows(f"Throw {len(throw)} dice")
            dice = scene.spread(throw)
            (tmp_path / "throw.jpg").write_bytes(images.jpeg(scene.picture(dice)))
            Window.dispatch("on_drop_file", bytes(tmp_path / "throw.jpg"), 0, 0)
            app.until(lambda: not app.controller.photo_worker.busy)
            while draft := app.game.entry.draft:
                asked += 1
                app.tap("Other value")
                app.tap_die(value_at(scene, dice, draft.slots[draft.doubtful[0]].box))
        assert app.position.dice == event.dice
    assert asked <= 12  # of 60 ornate dice
    assert app.position.walls == published.position.walls
    app.tap("Copy the report")
    assert copied[0].splitlines()[:4] == [
        "Vault: System cracked",
        "Hackers: Acid (12 dice)",
        "Rolls taken (combat turns): 5",
        "Firewalls bypassed: 1, 2, 3",
    ]


SMALL = """Hackers: Acid 3
Kernel CPU: 1
Kernel Memory: 2
Kernel Devices: Motherboard 5, Storage 9:3
Firewall Encryption: 3
Firewall Authentication: 2
roll 1 3 9
"""


def test_a_round_is_explained_rearranged_and_ends_in_a_backtrace(open_app):
    app = open_app(size=(360, 640))
    app.begin(SMALL)
    place(app, 1, 0)
    assert app.shows("takes 2 or more, not 1")
    app.tap_die(9, 0)
    assert app.shows("Storage turns 9 into 3")
    app.touch(app.widgets(TapCard)[0])
    place(app, 3, 0)
    assert app.shows("Memory 0 of 2 left")
    assert app.shows("Authentication rises to 7, loses 2 dice showing 3")
    app.touch(app.widgets(TapCard)[0])
    assert app.shows("Memory 1 of 2 left")
    app.tap("Confirm")
    assert app.shows("Last chance")
    assert app.shows("Firewall 1 lost 1 die showing 3.")
    assert "Disconnect" in app.buttons()
    for key in "111":
        app.press(ord(key))
    assert app.shows("This means LOCK DOWN")
    assert "Disconnect" not in app.buttons()
    app.tap("Place nothing: This means Lock Down")
    assert "Record it" not in app.buttons()
    for text in ("−", "Record it"):
        app.tap(text)
    assert app.shows("Tier 0 rolled: identified and located")


def test_a_system_is_built_saved_duplicated_and_deleted(open_app):
    app = open_app()
    for text in ("Intrusion", "Build one", "Add a Firewall", "Add Storage"):
        app.tap(text)
    app.tap("−", 3)
    assert app.shows("allows 1 Firewall, not 2")
    assert "Run it" not in app.buttons()
    app.tap("+", 3)
    app.type(0, "Mine")
    for text in ("Save", "Back", "More", "Duplicate", "More", "Delete"):
        app.tap(text)
    block = "Mine 2\nKernel CPU: 3\nKernel Memory: 4\n"
    block += "Kernel Devices: Motherboard 2, Power Supply 2, Storage 10:1\n"
    block += "Firewall 1 Encryption: 6\nFirewall 1 Authentication: 3\n"
    block += "Firewall 2 Encryption: 4\nFirewall 2 Authentication: 2\n"
    assert open_app().controller.library.systems() == [parse_system(block)]


def test_a_made_system_keeps_its_pool_and_back_keeps_the_work(open_app):
    app = open_app(size=(400, 600))
    for text in ("Intrusion", "Make me a System"):
        app.tap(text)
    app.widgets(Stepper)[0].value = 3
    app.tap("Easy")
    app.until(lambda: app.screen.system.name)
    assert app.shows("Dice needed to bypass it")
    app.type(1, "Core")
    for at, text in zip((-3, -2, -1), ("A key", "A mole", "Neon"), strict=True):
        app.type(at, text)
    made = app.screen.editor.prepared
    app.tap("Run it")
    assert app.shows("Hacker (3 dice)")
    assert not app.shows("A mole")
    for text in ("Back", "Back", made.system.name, "Save", "Back"):
        app.tap(text)
    assert app.controller.library.prepared() == [made]
    assert (made.system.kernels[0].name, made.system.reward, made.notes) == (
        "Core",
        "A key",
        "A mole",
    )
    app.widgets(Field)[0].text = "mole"
    app.until(lambda: not app.shows("Door Lock"))
    assert app.shows("Neon")
    assert not app.shows("Not saved yet")


def test_firewalls_grow_and_all_five_of_the_mainframe_fit_a_tablet(open_app):
    app, sides = open_app(size=(600, 960)), []
    door, mainframe = (PreparedSystem(shipped_systems()[at]).stat_block() for at in (0, -1))
    for text in (door, mainframe, f"{mainframe}roll 5 9"):
        app.begin(f"Hackers: Acid 2\n{text}")
        app.settle(8)
        board = app.screen.ids.board
        assert board.height <= board.parent.parent.height
        sides.append(rows_of(board)[0].children[0].width)
    assert sides[0] > 2 * sides[1] >= 56
