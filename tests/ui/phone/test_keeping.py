"""The page keeps what was laid out, chosen and typed."""

from pathlib import Path

from playwright.sync_api import expect

from benchmarks.served import served
from tests.conftest import IN_SECURITY, STAT_BLOCK
from tests.ui.control.test_as_chosen import RUN
from tests.ui.control.test_nothing_lost import full_disk
from tests.ui.phone.conftest import events
from tests.ui.phone.test_page import on_table


def test_confirm_tapped_while_the_server_is_stopped_plays_the_placement(tmp_path, join):
    with served(tmp_path, f"{RUN}roll 1 2 5 5") as server:
        phone = join(server)
        phone.tap(phone.die("groups", 5), "Firewall 1")
    phone.touch(phone.spot("Confirm"))
    phone.shows("Trying again")
    with served(tmp_path, port=None) as server:
        while len(events(server)) == 1:
            phone.wait(500)
        assert events(server)[1] == "place 1:5,5"


def test_who_starts_stays_with_the_person_when_rows_move(serve, join):
    server = serve(IN_SECURITY)
    phone = join(server).tap("New game", "In Security")
    first = phone.top.get_by_label("Who starts?")
    first.select_option(label="Chloe")
    phone.tap(phone.top.get_by_label("Up", exact=True).last, phone.top.get_by_label("Remove").first)
    expect(first.locator("option:checked")).to_have_text("Chloe")
    phone.tap("Start")
    assert on_table(server, lambda c: c.current.table.start.player.name) == "Chloe"


def test_an_unsaved_block_outlives_a_reload_and_a_run(serve, join):
    phone, block = join(serve(), timed=False).tap("Intrusion"), f"Vault\n{STAT_BLOCK}Notes: a mole"
    phone.page.fill("[name=system]", block)
    phone.page.reload()
    phone.settle().tap("Intrusion")
    expect(phone.page.locator("[name=notes]")).to_have_value("a mole")
    phone.tap("Start", "New game", "Intrusion", "Bring back")
    expect(phone.page.locator("[name=system]")).to_have_value(block)


def test_on_a_full_disk_the_page_exports_the_game_and_hands_out_a_run(serve, join):
    phone = join(serve(IN_SECURITY), "GM")
    with full_disk():
        phone.tap("Hack").shows("Not saved")
        phone.tap("Export the record")
        with phone.page.expect_download() as saved:
            phone.tap("Save to a file")
        assert Path(saved.value.path()).read_text().endswith("hack\n")
        phone.tap("Close", "New game", "Intrusion", "Hand to a phone")
        phone.shows("a restart would end it")
