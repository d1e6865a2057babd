"""Preparing a run: the one set-up form, the editor's drafts, and the page to print."""

import re
from dataclasses import replace

import pytest

from calibration.card.layout import Paper
from companion.core.errors import Illegal, Malformed
from companion.core.messages import ENGLISH
from companion.intrusion.library import Character, Draft, parse_system, shipped_systems
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.system import Firewall, Hacker, Kernel, System
from tests.conftest import STAT_BLOCK
from ui.commands.starting import StartGame
from ui.control.setup import Setup
from ui.control.system_editor import SystemEditor, Work
from ui.phone import wire
from ui.view import forms
from ui.view.intrusion import paper

DOOR = shipped_systems()[0]
ACID = Character("Acid", (("Cunning", 4), ("Ghost", 3), ("Deck", 2)))


def shown(setup):
    view = setup.view()
    return str(wire.plain((view.fields, view.summary), ENGLISH))


def tap(setup, label):
    rows = [field for field in setup.view().fields if isinstance(field, forms.Buttons)]
    button = next(b for row in rows for b in row.buttons if str(b.label).startswith(label))
    setup.answer(dict(button.answers))


def start(host, setup):
    screen = host.screen()
    screen.viewer.send(StartGame("intrusion", setup.view().answers))
    return screen.position


@pytest.fixture
def setup(host):
    setup = Setup(host.controller, "intrusion")
    setup.later = lambda work, *given: None  # the chances are tested once, below
    return setup


def test_traits_and_the_situation_make_the_pool_of_one_run(host, setup):
    host.controller.library.save_character(ACID)
    setup.answer({"saved": "Acid", "hackers": "Agent 47 2"})
    setup.answer({"traits.Acid": "0:4,2:2", "situation.Acid": "-1"})
    assert start(host, setup).hackers == (Hacker("Acid", 5), Hacker("Agent 47", 2))
    assert start(host, Setup(host.controller, "intrusion")).hackers == (Hacker("Acid", 9),)
    setup.answer({"situation.Acid": "-6"})
    assert "The pool of Acid must be from 1 to 100, not 0" in shown(setup)


def test_a_hacker_is_made_edited_deleted_and_brought_back(host, setup):
    library = host.controller.library
    tap(setup, "New Hacker")
    assert not setup.view().can_start
    with pytest.raises(Illegal, match="cannot be empty"):
        tap(setup, "Save")
    setup.answer({"name": "Acid", "traits": "2", "trait.1": "Deck", "dice.1": "2"})
    tap(setup, "Save")
    assert "Acid rolls 12 dice in this run" in shown(setup)
    for label in ("Edit Acid", "Delete"):
        tap(setup, label)
    assert library.characters() == []
    tap(setup, "Acid is deleted")
    assert library.characters() == [Character("Acid", (("", 10), ("Deck", 2)))]


def test_the_list_is_searched_grouped_and_shows_the_chosen_hackers_chance(host):
    for name, campaign in [("Vault", "Neon"), ("Lift", "neon"), ("Safe", "Docks")]:
        prepared = PreparedSystem(
            replace(parse_system(STAT_BLOCK), name=name), f"{name} lies", campaign
        )
        host.controller.library.save_system(
            prepared if name == "Vault" else replace(prepared, system=replace(DOOR, name=name))
        )
    setup = Setup(host.controller, "intrusion")
    setup.answer({"search": "NEON", "hackers": "Acid 7, Burn 5"})
    tap(setup, "Vault")
    assert setup.view().pending
    host.idle()
    listed = re.findall(r"'(?:label|say)': '(\w+)'", shown(setup))
    assert listed[:3] == ["neon", "Lift", "Vault"]
    assert "Safe" not in listed
    chances = re.findall(r"(?:3 Firewalls,|\(12 dice\):) about (\d+)%", shown(setup))
    assert [abs(int(chance) - 72) <= 3 for chance in chances] == [True, True]
    assert "Notes: Vault lies" in setup.answers["system"]


def test_a_pasted_block_brings_its_hackers_and_rules_and_is_saved_with_its_notes(host, setup):
    host.controller.library.save_character(ACID)
    setup.answer({"saved": "Acid"})
    pasted = f"Vault\nHackers: Burn 7\nRules: last-roll-free\n{STAT_BLOCK}Notes: a mole\n"
    setup.answer({"system": f"{pasted}# Firewall #4 Encryption: 2"})
    assert "Understood: Vault, 1 Kernel, 3 Firewalls, Private notes" in shown(setup)
    assert setup.answers["notes"] == "a mole\n# Firewall #4 Encryption: 2"
    tap(setup, "Save this System")
    setup.answer({"system": pasted.replace("a mole", "two moles")})
    tap(setup, "Save this System")
    tap(setup, "Delete")
    assert "Delete Vault, with its notes?" in shown(setup)
    assert len(host.controller.library.systems()) == 1
    tap(setup, "Yes, delete it")
    assert host.controller.library.systems() == []
    tap(setup, "Save this System")
    run = start(host, setup)
    assert (run.hackers, run.options) == ((Hacker("Burn", 7),), {"last-roll-free"})
    assert host.controller.library.prepared() == [PreparedSystem(run.system, "two moles")]


@pytest.mark.parametrize("typed", ["Acid 7 Burn 5", "Acid 2d6", "Acid7 Burn5"])
def test_hackers_who_are_not_clear_start_nothing(host, typed):
    for answers in (
        {"system": STAT_BLOCK, "hackers": typed},
        {"system": f"Hackers: {typed}\n{STAT_BLOCK}"},
    ):
        with pytest.raises(Malformed, match="is not clear"):
            host.screen().viewer.send(StartGame("intrusion", answers))


def test_the_form_makes_a_system_for_its_pool(host):
    setup = Setup(host.controller, "intrusion")
    setup.answer({"pool": "3", "search": "nothing"})
    tap(setup, "Fair")
    host.idle()
    setup.answer({})
    setup.view()
    host.idle()
    assert abs(int(re.search(r"\(3 dice\): \D*(\d+)%", shown(setup))[1]) - 65) <= 4
    assert start(host, setup).pool == 3


def test_unsaved_work_is_kept_as_a_draft_until_it_is_saved(host):
    library, saved = host.controller.library, PreparedSystem(replace(DOOR, name="Gate"))
    library.save_system(saved)
    SystemEditor(host.controller, Work(Draft(saved, "Gate"), saved)).close()
    assert library.drafts() == {}
    editor = SystemEditor(host.controller, Work(Draft(saved, "Gate"), saved))
    editor.edit(replace(saved.system, name="Postern"), notes="rusty")
    host.wait(3)
    ((key, draft),) = library.drafts().items()
    assert library.prepared() == [saved]
    SystemEditor(host.controller, Work(draft, None, key)).save()
    assert (library.prepared(), library.drafts()) == ([editor.prepared], {})


def test_the_printed_page_has_a_slot_for_every_die_and_a_track_for_cpu():
    kernel, first, *_ = paper.strips(shipped_systems()[-1])
    assert [box.later for box in kernel.boxes] == [False] * 5 + [True] * 5
    assert [box.label for box in first.boxes] == [""] * 7 + ["6", "7", "8", "9"]
    assert str(first.ratings).startswith("Authentication 2 > 4 > 6 > 8 > 10, Encryption 7 > 8")
    pdf = paper.system_pdf(replace(DOOR, reward="a key"), Paper.A4, "zh_TW")
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1
    assert re.search(rb"/MediaBox \[ 0 0 595\.\d+ 841\.\d+", pdf)


@pytest.mark.parametrize("size", Paper)
def test_the_largest_system_fits_one_page(size):
    kernels = (Kernel(99, 99, 99, 3, 98),) * 12
    largest = System(kernels, tuple(Firewall(99, 1, at // 3) for at in range(36)))
    layout, strips = paper.lay_out(largest, size)
    assert sum(len(strip.boxes) for strip in strips if not strip.kernel) == 36 * 99
    assert layout.slot > 2


def test_a_rematch_with_changes_does_not_name_a_saved_hacker_twice(host):
    host.controller.library.save_character(ACID)
    run = host.begin(f"Hackers: Acid 5\n{STAT_BLOCK}").table.start
    setup = Setup(host.controller, "intrusion")
    setup.answer(setup.presenter.answers_for(run))
    assert setup.presenter.start(setup.answers, host.controller.rng) == run
