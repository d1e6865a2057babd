import sqlite3
from contextlib import closing

import pytest

from companion.core import record
from companion.core.errors import Illegal
from companion.storage.table import Table
from tests.conftest import IN_SECURITY, INTRUSION
from tests.ui.control.histories import SMALL_RUN, ask, hand_out, settled, won_by
from ui.commands.history import (
    ExportSavedGame,
    RematchSavedGame,
    SetDeleted,
    ShareGame,
    ShowReview,
    ShowSavedGames,
    ShowStatistics,
)
from ui.commands.play import Play
from ui.commands.settings import SetLanguage
from ui.control.access.roles import TABLE
from ui.stored.settings import JOURNAL

SCORES = "Edward 3, Bradley 3, Chloe 2"


def listed(screen):
    return sum(name.startswith("More for") for name in screen.buttons())


def test_a_record_is_imported_exported_deleted_and_brought_back(host):
    screen = ask(host, ShowSavedGames())
    screen.pick_file("Import a record", IN_SECURITY.encode())
    screen.tap("Back", "History", "More", "Export the record", "Copy as text")
    assert record.parse(screen.last_tap.text) == record.parse(IN_SECURITY)
    screen.tap("Save to a file")
    assert screen.files[0].data.decode() == host.controller.current.table.record()
    other = host.screen()
    other.tap("Back", "History")
    screen.tap("More", "Delete")
    assert (screen.shows("No games yet."), other.shows("No games yet.")) == (True, True)
    screen.tap("Undo")
    assert (screen.shows(SCORES), other.shows(SCORES)) == (True, True)
    screen.tap("Edward")
    assert screen.position == record.parse(IN_SECURITY).position


def test_a_review_statistics_and_a_rematch(host):
    host.begin(won_by("Ada", "Bo"))
    screen = ask(host, ShowSavedGames())
    screen.size = (360, 640)
    screen.tap("More", "Review")
    assert settled(host, screen).shows("Chance of winning")
    screen.tap("Back", "Statistics", "Players", "Games", "More", "Rematch")
    assert (screen.position.names, screen.game.table.steps) == (["Ada", "Bo"], [])
    assert len(screen.device.screens) == 2


def test_the_list_and_an_open_sheet_stay_open_and_fresh_while_others_play(host):
    game = host.begin("Game: In Security\nPlayers: Ada, Bo\nSecrets: 5 2\nPool: 3")
    listing, choosing = ask(host, ShowSavedGames()), ask(host, ShowSavedGames())
    choosing.tap("More")
    game.apply(Play("documents 3"))
    host.begin(IN_SECURITY)
    assert (listing.shows("Ada 6, Bo 2"), listing.shows(SCORES)) == (True, True)
    assert choosing.title == "Ada 6, Bo 2"


def test_paging_replays_nothing(host, monkeypatch):
    read = record.parse(INTRUSION)
    for number in range(11):
        game = record.parse(won_by(f"Ada{number}", "Bo"))
        Table.begin(host.controller.journal, game.start, game.events)
    Table.begin(host.controller.journal, read.start, read.events)
    monkeypatch.delattr(Table, "replay")
    screen = ask(host, ShowSavedGames())
    assert (listed(screen), screen.shows("System cracked")) == (10, True)
    screen.tap("Older")
    assert (listed(screen), "Older" in screen.buttons()) == (2, False)
    assert screen.shows("Ada0 14")
    screen.tap("Newer", "Back")
    assert screen.title == "Dice Companion"
    with pytest.raises(Illegal):
        screen.send(ShowSavedGames(-1))


def test_a_game_that_cannot_be_read_is_listed_and_can_be_deleted(host, tmp_path):
    read = record.parse(IN_SECURITY)
    Table.begin(host.controller.journal, read.start, read.events)
    with closing(sqlite3.connect(tmp_path / JOURNAL)) as db:
        db.executescript("UPDATE games SET start = 'x'; DELETE FROM digests")
    screen = ask(host, ShowSavedGames())
    assert screen.shows("This saved game is damaged. No automatic backup has it.")
    screen.tap("More", "Delete")
    assert screen.shows("No games yet.")


def test_the_table_sees_only_public_games_and_no_reward_that_was_not_won(host):
    private = hand_out(host, SMALL_RUN.replace("Safe", "Zanzibar"))
    private.apply(Play("disconnect"))
    public = host.begin(SMALL_RUN + "\ndisconnect").table.id
    table, gm = ask(host, ShowSavedGames(), role=TABLE), ask(host, ShowSavedGames())
    assert (table.shows("Safe"), table.shows("Zanzibar"), gm.shows("Zanzibar")) == (
        True,
        False,
        True,
    )
    for screen in (table, gm):
        screen.tap("Results as CSV")
        host.idle()
        screen.send(ExportSavedGame(public))
        screen.tap("Save to a file")
        screen.tap("Statistics")
        results, exported = (file.data.decode() for file in screen.files)
        secrets = (
            "Zanzibar" in results,
            "The codes" in exported,
            settled(host, screen).shows("Zanzibar"),
        )
        assert ("Safe" in results, secrets) == (True, (screen is gm,) * 3)
    for command in (ExportSavedGame, RematchSavedGame, ShareGame, ShowReview, SetDeleted):
        with pytest.raises(Illegal, match="Only the GM"):
            table.send(command(private.table.id))


def test_a_ready_made_system_keeps_its_chinese_name_in_the_list_and_the_statistics(host):
    host.begin(SMALL_RUN.replace("Safe", "Door Lock") + "\ndisconnect")
    for command in (ShowSavedGames(), ShowStatistics()):
        screen = ask(host, command)
        assert screen.shows("Door Lock")
        screen.send(SetLanguage("zh_TW"))
        assert not screen.shows("Door Lock")


def test_deleting_the_game_that_lies_behind_history_leaves_history_open(host):
    host.begin(won_by("Ada", "Bo"))
    (screen := host.screen()).send(ShowSavedGames())
    screen.tap("More", "Delete")
    assert (screen.shows("No games yet."), screen.game) == (True, None)
    screen.tap("Undo")
    assert screen.shows("Ada 14")
