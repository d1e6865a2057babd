"""Preparing a run: the library, the Hackers, the editor and its drafts, and the page to print."""

import re
from dataclasses import replace

import pytest

from calibration.card.layout import Paper
from companion.core.advice import Chance
from companion.core.errors import GameError, Illegal, Malformed
from companion.intrusion import designer
from companion.intrusion.library import Character, Library, parse_system, shipped_systems
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.system import Firewall, Hacker, Kernel, System
from tests.conftest import STAT_BLOCK
from tests.ui.control.test_nothing_lost import full_disk
from ui.commands.starting import ShowSetup, StartGame
from ui.commands.systems import RemoveFirewall, SetChartedPool, SetRating, SetStorage
from ui.control.screens.intrusion import designer as designing
from ui.control.screens.intrusion import editor, preparing
from ui.view.intrusion.preparing import paper

DOOR = shipped_systems()[0]
ACID = Character("Acid", (("Cunning", 4), ("Ghost", 3), ("Deck", 2)))


def designed(pool, chance, rng):
    """Stands in for the designer, with a System that is named after what it was asked for."""
    return System((Kernel(1, 3, 9),), (Firewall(2, 2),), f"{chance} for {pool}"), None


@pytest.fixture(autouse=True)
def quick_chances(monkeypatch):
    """Leaves out the slow working of chances. The tests of those undo this."""
    monkeypatch.setattr(preparing, "listed_chance", lambda *_: Chance(0.5))
    monkeypatch.setattr(editor, "difficulty", lambda *_: None)
    monkeypatch.setattr(designing, "design", designed)


def library(host, **device):
    screen = host.screen(**device)
    screen.send(ShowSetup("intrusion"))
    return screen


def paste(screen, text):
    screen.tap("Paste a stat block")
    screen.type("block", text)
    screen.tap("Use it")


def test_traits_and_the_situation_make_the_pool_of_one_run(host):
    Library(host.controller.journal).save_character(ACID)
    screen = library(host)
    screen.tap("Door Lock", "Acid", "Ghost 3", "Lower Dice for the situation")
    screen.type("hackers", "Agent 47 2")
    screen.tap("Lower How many d10s", "House rule", "Start the run")
    assert screen.position.hackers == (Hacker("Acid", 5), Hacker("Agent 47", 2))
    assert (screen.position.options, screen.game.owned) == ({"last-roll-free"}, 6)
    screen = library(host)
    screen.tap("Door Lock")
    assert screen.shows("Acid rolls 9 dice in this run")
    screen.tap("Cunning", "Ghost", "Deck")
    assert screen.shows("The pool of Acid must be from 1 to 100, not 0")


def test_a_hacker_is_made_edited_deleted_and_brought_back(host):
    screen, saved = library(host), Library(host.controller.journal)
    screen.tap("Door Lock", "New Hacker", "Add a trait", "Add a trait")
    screen.type("Trait 3", "Deck")
    with pytest.raises(Illegal, match="cannot be empty"):
        screen.tap("Save")
    screen.type("Name", "Acid")
    screen.do([one for one in screen.controls() if one.name == "Remove"][1].control.tap)
    screen.tap("Raise Dice", "Save")
    assert screen.shows("Acid rolls 12 dice in this run")
    screen.tap("Edit Acid", "Delete")
    assert saved.characters() == []
    screen.tap("Undo")
    assert saved.characters() == [Character("Acid", (("", 11), ("Deck", 1)))]


def test_the_list_is_searched_grouped_and_shows_the_chosen_hackers_chance(host, monkeypatch):
    save = Library(host.controller.journal).save_system
    save(PreparedSystem(replace(parse_system(STAT_BLOCK), name="Vault"), "a mole", "Neon"))
    for name, campaign in [("Lift", "neon"), ("Safe", "Docks")]:
        save(PreparedSystem(replace(DOOR, name=name), "", campaign))
    screen = library(host)
    screen.type("Search", "NEON")
    screen.tap("Chances for")
    screen.type("hackers", "Acid 7, Burn 5")
    screen.tap("Done")
    assert [t for t in screen.texts() if t in ("neon", "Lift", "Vault", "Safe")] == [
        "neon",
        "Lift",
        "Vault",
    ]
    monkeypatch.undo()
    screen.type("Search", "mole")
    assert screen.shows("Chances for: Acid, Burn (12 dice)")
    host.idle()
    (chance,) = re.findall(r"about (\d+)%", " ".join(screen.texts()))
    assert abs(int(chance) - 72) <= 3
    screen.tap("Vault")
    assert screen.scene
    host.idle()
    assert screen.shows(f"Acid, Burn (12 dice): about {chance}%")


def test_a_long_library_is_listed_thirty_at_a_time(host):
    for number in range(40):
        Library(host.controller.journal).save_system(
            PreparedSystem(replace(DOOR, name=f"Gate {number:02}"))
        )
    screen = library(host)
    assert not screen.shows("Gate 30")
    screen.tap("Show 16 more")
    assert screen.shows("Corporate Mainframe")


def test_a_pasted_block_brings_its_hackers_and_rules_and_is_saved_with_its_notes(host):
    Library(host.controller.journal).save_character(ACID)
    screen = library(host)
    screen.tap("Chances for", "Acid", "Done")
    pasted = f"Vault\nHackers: Burn 7\nRules: last-roll-free\n{STAT_BLOCK}Notes: a mole\n"
    paste(screen, f"{pasted}# Firewall #4 Encryption: 2")
    assert screen.shows("Understood: Vault, 1 Kernel, 3 Firewalls, Private notes")
    assert screen.field("notes").value == "a mole\n# Firewall #4 Encryption: 2"
    screen.tap("Save")
    screen.type("notes", "two moles")
    screen.tap("Save", "Run it", "Start the run")
    run = screen.position
    assert (run.hackers, run.options) == ((Hacker("Burn", 7),), {"last-roll-free"})
    assert Library(host.controller.journal).prepared() == [PreparedSystem(run.system, "two moles")]


def test_a_block_that_is_refused_or_left_stays_as_it_was_typed(host):
    screen, wrong = library(host), "Vault\n" + STAT_BLOCK.replace("tion: 8", "tion: 11")
    with pytest.raises(GameError):
        paste(screen, wrong)
    assert screen.shows("line 10: Authentication must be from 1 to 10")
    screen.tap("Back", "Paste a stat block")
    assert screen.field("block").value == wrong


@pytest.mark.parametrize(
    "line",
    [
        "\x1b[1;32m{}:\x1b[0m \x1b[33m{}\x1b[0m",
        "[color=#00ff00]{}:[/color] [color=red]{}[/color]",
        '<span style="color: #0f0">{}:</span> <font color="red">{}</font>',
    ],
)
def test_a_colour_coded_block_reads_as_a_plain_one(line):
    coloured = (line.format(*plain.split(": ")) for plain in STAT_BLOCK.strip().splitlines())
    assert parse_system("\n".join(["```ansi", *coloured, "```"])) == parse_system(STAT_BLOCK)


@pytest.mark.parametrize("typed", ["Acid 7 Burn 5", "Acid 2d6", "Acid7 Burn5"])
def test_hackers_who_are_not_clear_start_nothing_and_stay_typed(host, typed):
    screen = library(host)
    screen.tap("Door Lock")
    screen.type("hackers", typed)
    with pytest.raises(Malformed, match="is not clear"):
        screen.tap("Start the run")
    assert screen.field("hackers").value == typed
    with pytest.raises(Malformed, match="is not clear"):
        screen.send(StartGame("intrusion", {"system": f"Hackers: {typed}\n{STAT_BLOCK}"}))


def test_a_system_is_built_saved_duplicated_exported_deleted_and_opened_again(host):
    screen, saved = library(host), Library(host.controller.journal)
    screen.tap("Build one", "Add a Firewall", "Add Storage", "Lower Power Supply")
    assert (screen.shows("allows 1 Firewall, not 2"), "Run it" in screen.buttons()) == (True, False)
    screen.tap("Raise Power Supply")
    screen.type("Name", "Mine")
    screen.tap("Save", "Back", "More for Mine", "Duplicate", "More for Mine", "Delete")
    block = "Mine 2\nKernel CPU: 3\nKernel Memory: 4\n"
    block += "Kernel Devices: Motherboard 2, Power Supply 2, Storage 10:1\n"
    block += "Firewall 1 Encryption: 6\nFirewall 1 Authentication: 3\n"
    block += "Firewall 2 Encryption: 4\nFirewall 2 Authentication: 2\n"
    assert saved.systems() == [parse_system(block)]
    screen.tap("Undo", "More for Mine 2", "Export")
    assert [system.name for system in saved.systems()] == ["Mine", "Mine 2"]
    screen.pick_file("Open a file", screen.files[0].data.decode().encode("utf-16"))
    assert (screen.files[0].name, screen.title) == ("Mine 2.txt", "Mine 2")


def test_a_parts_name_goes_with_it_and_a_stale_tap_changes_nothing(host):
    screen = library(host)
    screen.tap("Build one", "Add a Firewall")
    screen.type("Name of Firewall 1", "Moat")
    screen.type("Name of Firewall 2", "Keep")
    screen.tap("Remove Firewall 1")
    for command in (
        RemoveFirewall(1), SetRating("encryption", -1, 3), SetRating("name", 0, 3),
        SetRating("memory", 0, 100), SetStorage(0, 0, 1, 2), SetChartedPool(0),
    ):  # fmt: skip
        with pytest.raises(GameError):
            screen.send(command)
    assert screen.field("Name of Firewall 1").value == "Keep"


def test_a_made_system_keeps_its_pool_and_going_back_keeps_the_work(host, monkeypatch):
    screen = library(host)
    screen.tap("Make me a System")
    screen.send(SetChartedPool(3))
    screen.tap("Fair")
    screen.send(SetChartedPool(2))  # it cancels nothing
    monkeypatch.setattr(editor, "difficulty", designer.difficulty)
    host.idle()
    assert screen.shows("Dice needed to bypass it")
    host.idle()
    assert screen.title == "0.65 for 3"
    assert screen.shows("25% to crack it")  # a pair above 1 among three dice: 9 * 28 / 1000
    assert {"1 die", "3 dice", "7 dice"} <= set(screen.texts())
    for field, text in {
        "kernel 0": "Core",
        "reward": "A key",
        "notes": "A mole",
        "campaign": "Neon",
    }.items():
        screen.type(field, text)
    name = screen.title
    screen.tap("Run it")
    assert (screen.shows("Hacker (3 dice)"), screen.shows("A mole")) == (True, False)
    screen.tap("Show the notes")
    assert screen.shows("A mole")
    screen.tap("Back", "Back", name, "Save", "Back")
    (made,) = Library(host.controller.journal).prepared()
    assert (made.system.kernels[0].name, made.system.reward, made.notes) == (
        "Core",
        "A key",
        "A mole",
    )
    assert (screen.shows("Neon"), screen.shows("Not saved yet")) == (True, False)


def test_a_design_sets_earlier_work_aside_and_can_be_undone(host):
    screen, drafts = library(host), Library(host.controller.journal).drafts
    paste(screen, f"Vault\n{STAT_BLOCK}Notes: a mole")
    screen.send(SetChartedPool(3))
    screen.tap("Make me a System", "Easy")
    host.idle()
    assert (screen.title != "Vault", [d.prepared.notes for d in drafts().values()]) == (
        True,
        ["a mole"],
    )
    screen.tap("Undo", "Back")
    assert [draft.prepared.notes for draft in drafts().values()] == ["a mole"]
    screen.tap("Discard")
    assert drafts() == {}
    screen.tap("Undo")
    assert screen.shows("Not saved yet")


def test_unsaved_work_is_kept_as_a_draft_until_it_is_saved(host):
    saved, gate = Library(host.controller.journal), PreparedSystem(replace(DOOR, name="Gate"))
    saved.save_system(gate)
    screen = library(host)
    screen.tap("More for Gate", "Edit", "Back")
    assert saved.drafts() == {}
    screen.tap("More for Gate", "Edit")
    screen.type("Name", "Postern")
    host.wait(3)
    assert (len(saved.drafts()), saved.prepared()) == (1, [gate])
    other = library(host)
    other.tap("More for Gate", "Edit", "Save")
    assert ([system.name for system in saved.systems()], saved.drafts()) == (["Postern"], {})


def test_a_rematch_with_changes_does_not_name_a_saved_hacker_twice(host):
    Library(host.controller.journal).save_character(ACID)
    table, screen = host.begin(f"Hackers: Acid 5\n{STAT_BLOCK}disconnect").table, host.screen()
    screen.send(ShowSetup("intrusion", table.id))
    screen.tap("Start the run")
    assert screen.position == table.start


def test_a_browser_by_itself_offers_neither_phones_nor_printing(host):
    screen = library(host, kind="browser")
    screen.tap("More for Door Lock")
    assert "Print it" not in screen.buttons()
    screen.tap("Line up", "Door Lock")
    assert "Hand to a phone" not in screen.buttons()


def test_the_printed_page_has_a_slot_for_every_die_and_a_track_for_cpu(host):
    kernel, first, *_ = paper.strips(shipped_systems()[-1])
    assert [box.later for box in kernel.boxes] == [False] * 5 + [True] * 5
    assert [box.label for box in first.boxes] == [""] * 7 + ["6", "7", "8", "9"]
    assert str(first.ratings).startswith("Authentication 2 > 4 > 6 > 8 > 10, Encryption 7 > 8")
    screen = library(host)
    screen.tap("More for Door Lock", "Print it", "Save for A4")
    host.idle()
    ((name, pdf),) = screen.files
    assert (name, len(re.findall(rb"/Type /Page\b", pdf))) == ("Door Lock.pdf", 1)
    assert re.search(rb"/MediaBox \[ 0 0 595\.\d+ 841\.\d+", pdf)


@pytest.mark.parametrize("size", Paper)
def test_every_ready_made_system_fills_its_page(size):
    for system in shipped_systems():
        inked = (paper.draw_system(system, size, "zh_TW", 4) < 250).any(axis=(1, 2))
        blank = max(map(len, "".join(" #"[int(line)] for line in inked).split("#")))
        assert blank < 4 * 20  # millimetres


@pytest.mark.parametrize("size", Paper)
def test_the_largest_system_fits_one_page(size):
    kernels = (Kernel(99, 99, 99, 3, 98),) * 12
    largest = System(kernels, tuple(Firewall(99, 1, at // 3) for at in range(36)))
    layout, strips = paper.lay_out(largest, size)
    assert sum(len(strip.boxes) for strip in strips if not strip.kernel) == 36 * 99
    assert layout.slot > 1.9


def test_a_damaged_draft_does_not_keep_the_library_shut(host):
    for key, body in enumerate(["{", "[1]", '["{}", null]', "7"]):
        host.controller.journal.shelve("draft", str(key), body)
    assert library(host).shows("Door Lock")


def test_the_library_follows_what_the_gms_other_device_saves(host):
    tablet, laptop = library(host), library(host)
    assert not tablet.shows("Door Lock 2")
    laptop.tap("More for Door Lock", "Duplicate")
    host.wait(0.1)
    assert tablet.shows("Door Lock 2")


def test_work_that_is_left_on_a_full_disk_can_be_exported_and_is_kept_once_there_is_room(host):
    screen = library(host)
    with full_disk():
        paste(screen, f"Vault\n{STAT_BLOCK}Notes: a mole")
        screen.tap("Lower Power Supply", "Back")
        host.wait(4)
        ((what, text),) = host.controller.storage.losses()
    assert ("disk is full" in screen.notice, str(what)) == (True, "Vault is not saved.")
    assert "a mole" in text
    host.wait_for_retry()
    assert (screen.shows("Not saved yet"), host.controller.storage.losses()) == (True, [])
