"""Whatever was acknowledged is still there, or is named as lost."""

import errno
import os
import random
import sqlite3
import time
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace

import pytest

from companion.core.errors import GameError
from companion.core.messages import verbatim
from companion.history import played as history
from companion.intrusion.library import Character, Library, shipped_systems
from companion.intrusion.prepared import PreparedSystem
from companion.storage.journal import Journal, JournalError, backups
from companion.storage.table import Table
from tests.companion.play import random_event, random_in_security, random_intrusion
from tests.conftest import IN_SECURITY, INTRUSION
from tests.ui.control.harness import Host
from tests.ui.control.histories import ask, hand_out
from ui.commands.history import ShowSavedGames
from ui.commands.play import ExportRecord, Play
from ui.commands.starting import OpenSavedGame
from ui.commands.storage import AskBeforeClosing, CloseApp
from ui.control.storage import report_of
from ui.stored.settings import JOURNAL

YEAR = 365 * 86400


def system(name, notes=""):
    return PreparedSystem(replace(shipped_systems()[0], name=name), notes)


def trouble(host):
    return " ".join(map(str, host.controller.storage.problems))


@contextmanager
def full_disk():
    """Makes every write of a game or of a small file fail."""

    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def journal_full(*_, **__):
        raise JournalError(verbatim("database or disk is full"))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("calibration.store.write_whole", no_room)
        patch.setattr(Journal, "append", journal_full)
        patch.setattr(Journal, "shelve", journal_full)
        yield


@contextmanager
def clock_ahead(folder):
    """Runs the clock a year ahead, and dates the files that are written meanwhile by it."""
    real, before = time.time, time.time_ns()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("time.time", lambda: real() + YEAR)
        yield
    for file in folder.rglob("*.sqlite3"):
        if file.stat().st_mtime_ns >= before - 10**8:
            os.utime(file, (real() + YEAR,) * 2)


def alter(folder, column, id):
    """Changes a game's stored text, and leaves the file well formed."""
    with closing(sqlite3.connect(folder / JOURNAL)) as db, db:
        if column == "start":
            db.execute(
                "UPDATE games SET start = replace(start, 'Game:', 'Gamf:') WHERE id = ?", (id,)
            )
        else:
            db.execute("UPDATE entries SET line = 'x' || line WHERE game = ? AND number = 0", (id,))


def test_on_a_full_disk_a_game_can_be_exported_and_a_run_handed_out_and_both_are_saved_later(
    open_host,
):
    host = open_host()
    game, screen = host.begin(IN_SECURITY), host.screen()
    with full_disk():
        screen.send(Play("hack"))
        assert screen.shows("not being saved")
        screen.send(ExportRecord(to_file=True))
        assert screen.files[0].data.endswith(b"hack\n")
        run = hand_out(host).table.id
        host.wait(4)
        assert "cannot be written" in screen.notice
        assert "handouts.json cannot be written" in trouble(host)
    host.wait_for_retry()
    assert (host.controller.storage.trouble, screen.notice, host.controller.stop()) == ((), "", [])
    controller = open_host().controller
    assert (controller.current.table.steps, [*controller.handouts.now]) == (game.table.steps, [run])


def test_before_closing_each_unsaved_game_can_be_exported(host):
    host.begin(IN_SECURITY)
    app = host.screen(kind="app")
    with full_disk():
        app.send(Play("hack"))
        app.send(AskBeforeClosing())
        app.tap(next(name for name in app.buttons() if "is not saved" in name), "Save to a file")
        assert app.files[0].data.endswith(b"hack\n")
        assert [str(button.label) for button in app.view.footer] == ["Close the app anyway"]
    host.wait_for_retry()
    assert (app.title, app.view.footer[0].action) == ("Everything is saved now", CloseApp())


def test_a_library_with_no_games_is_backed_up_and_its_loss_is_told(open_host, tmp_path):
    Library(open_host().controller.journal).save_system(saved := system("Vault", "A mole."))
    open_host().controller.stop()
    (tmp_path / JOURNAL).unlink()
    storage = (host := open_host()).controller.storage
    assert "was missing" in trouble(host)
    storage.fill_gaps()
    assert Library(host.controller.journal).prepared() == [saved]


def test_a_clock_that_was_ahead_stops_no_backup_and_reopens_no_wrong_game(open_host, tmp_path):
    with clock_ahead(tmp_path):
        (host := open_host()).begin(IN_SECURITY)
        host.begin(INTRUSION)
        host.idle()
        host.controller.stop()
    later = (host := open_host()).begin(IN_SECURITY).table.id
    (tmp_path / "table.json").unlink()
    (host := open_host()).idle()
    assert (
        host.controller.current.table.id
        == history.played(host.controller.journal)[0].listing.id
        == later
    )
    with closing(Journal(backups.automatic(tmp_path / JOURNAL)[0])) as newest:
        assert len(newest.games()) == 3


def test_a_restore_says_which_systems_it_added_and_skipped(host, tmp_path):
    other = Host(tmp_path / "other").controller
    for prepared in (system("Depot"), system("Lift"), system("vault", "Theirs.")):
        Library(other.journal).save_system(prepared)
    other.journal.back_up(tmp_path / "backup")
    other.stop()
    for prepared in (system("Lift"), system("Vault", "Ours.")):
        Library(host.controller.journal).save_system(prepared)
    assert [str(line) for line in host.controller.restore(tmp_path / "backup").news()][1:] == [
        "Systems. Added: 'Depot'.",
        "Systems. Here already: 'Lift'.",
        "Systems. Skipped, as a different one has the name here: 'vault'.",
    ]
    assert [one.notes for one in Library(host.controller.journal).prepared()] == ["", "", "Ours."]


@pytest.mark.parametrize("column", ["start", "line"])
def test_a_game_whose_text_is_damaged_names_the_backup_that_has_it(open_host, tmp_path, column):
    table = (host := open_host()).begin(INTRUSION).table
    host.controller.stop()
    (good,) = backups.automatic(tmp_path / JOURNAL)
    alter(tmp_path, column, table.id)
    (host := open_host()).idle()
    listed = ask(host, ShowSavedGames())
    assert not listed.device.perform(OpenSavedGame(table.id))
    for said in (host.notices[0], trouble(host), listed.notice):
        assert good.name in said
    assert (host.controller.restore(good).games, host.controller.storage.trouble) == (
        {table.id},
        (),
    )
    assert host.controller.open(table.id).table.steps == table.steps


def garble(folder, kind, name):
    with closing(sqlite3.connect(folder / JOURNAL)) as db, db:
        query = "UPDATE shelf SET body = replace(replace(body, 'CPU', 'CQU'), ']', '}')"
        db.execute(f"{query} WHERE kind = ? AND name = ?", (kind, name))


@pytest.mark.parametrize(("kind", "name"), [("system", "Vault"), ("hacker", "Acid")])
@pytest.mark.parametrize("by_restore", [True, False], ids=["restore", "fill the gaps"])
def test_a_damaged_system_or_hacker_names_the_backup_that_has_it(
    open_host, tmp_path, kind, name, by_restore
):
    def saved():
        return [
            *Library(host.controller.journal).prepared(),
            *Library(host.controller.journal).characters(),
        ]

    library = Library((host := open_host()).controller.journal)
    library.save_system(system("Lift"))
    library.save_system(system("Vault", "Ours."))
    library.save_character(Character("Acid", (("", 7),)))
    whole = saved()
    host.idle()
    host.controller.stop()
    (good,) = backups.automatic(tmp_path / JOURNAL)
    garble(tmp_path, kind, name)
    (host := open_host()).idle()
    storage = host.controller.storage
    assert list(map(str, storage.problems)) == [f"'{name}' is damaged. The backup {good} has it."]
    assert len(saved()) == 2
    if by_restore:
        assert host.controller.restore(good).things[kind].added == [name]
    else:
        assert f"'{name}'" in str(storage.fill_gaps()[1])
    host.idle()
    assert (saved(), storage.trouble) == (whole, ())


def test_a_damaged_system_with_no_backup_is_named_until_that_is_dismissed(open_host, tmp_path):
    with closing(Journal(tmp_path / JOURNAL)) as journal:
        journal.shelve("system", "Vault", system("Vault").stat_block())
    garble(tmp_path, "system", "Vault")
    (host := open_host()).idle()
    assert list(map(str, host.controller.storage.problems)) == ["'Vault' could not be read."]
    host.controller.storage.dismiss_damage()
    (host := open_host()).idle()
    assert host.controller.storage.trouble == ()
    assert "CQU" in host.controller.journal.shelf("garbled system")["Vault"]


def test_two_servers_on_one_folder_keep_each_others_hand_outs(open_host, tmp_path):
    one = open_host()
    closed = hand_out(one).table.id
    other = Host(tmp_path)
    kept = {hand_out(host).table.id for host in (one, other, one)}
    one.controller.handouts.take_back(closed)
    kept.add(hand_out(other).table.id)
    other.controller.stop()
    assert open_host().controller.handouts.now.keys() == kept


FAULTS = ["full disk", "clock", "missing", "emptied", "zeroed page", "start", "line", "handouts"]


@pytest.mark.parametrize("seed", range(2 * len(FAULTS)))
def test_after_any_one_fault_all_that_was_acknowledged_is_there_or_is_named(
    open_host, tmp_path, seed
):
    rng, fault, host = random.Random(seed), FAULTS[seed % len(FAULTS)], open_host()
    tables, systems, runs = [], [], []

    def use():
        library = Library(host.controller.journal)
        with suppress(JournalError):  # a refusal acknowledges nothing
            library.save_system(prepared := system(f"Vault {len(systems)}", f"Note {rng.random()}"))
            systems.append(prepared)
        runs.append(hand_out(host).table.id)
        for begin in rng.sample([random_in_security, random_intrusion], 2):
            table = host.controller.begin(begin(rng)).table
            tables.append(table)
            while table.position.awaiting and (not table.steps or rng.random() > 0.1):
                table.play(random_event(rng, table.position))

    use()
    during = {"full disk": full_disk(), "clock": clock_ahead(tmp_path)}.get(fault, nullcontext())
    with during:
        use()
        said = report_of(host.controller.stop())
    path = tmp_path / JOURNAL
    data = path.read_bytes()
    page = rng.randrange(len(data) // 4096) * 4096
    match fault:
        case "missing":
            path.unlink()
        case "emptied":
            path.write_bytes(b"")
        case "zeroed page":
            path.write_bytes(data[:page] + bytes(4096) + data[page + 4096 :])
        case "start" | "line":
            alter(tmp_path, fault, rng.choice([table for table in tables if table.steps]).id)
        case "handouts":
            (tmp_path / "handouts.json").write_text("{")
    controller = (host := open_host()).controller
    host.until(lambda: not controller.report_worker.busy)
    said += f"{controller.storage_notice} {trouble(host)} {host.notices}"
    if "Fill the gaps" in str(controller.storage.trouble):
        controller.storage.fill_gaps()

    def is_there(table):
        try:
            return Table.resume(controller.journal, table.id).steps == table.steps
        except GameError:
            return False

    for table in tables:
        assert is_there(table) or (fault == "full disk" and table.record() in said)
    assert Library(controller.journal).prepared() == systems
    assert [*controller.handouts.now] == runs or "handouts.json" in said
