import csv
import io
import sys

import pytest
from scipy.stats import chisquare

from companion.core import record
from companion.core.game import Roll, Source
from companion.history import played as history
from companion.in_security.moves import Documents, Hack
from companion.storage.journal import Entry, Journal, JournalError, backups
from companion.storage.table import Table
from tests.conftest import IN_SECURITY, INTRUSION

ODD = "%41" if sys.platform == "win32" else "%41?"  # special in a URI; Windows allows no "?"
WON = "Game: In Security\nPlayers: =SUM(A1), Bo\nSecrets: 13 2\nroll 3\ndocuments 3"


def saved(journal, text):
    read = record.parse(text)
    return Table.begin(journal, read.start, read.events)


def test_an_earlier_roll_is_corrected_and_what_still_holds_is_kept(tmp_path):
    table = saved(Journal(tmp_path / "journal"), IN_SECURITY)
    assert table.outcome(2, Roll((1, 1, 1, 1, 1))).dropped == table.steps[3:]
    table.correct(2, Roll((2, 4, 4, 5, 6)))
    assert Table.resume(table.journal, table.id).position.pool == (2, 4, 5, 6)


def test_results_never_hold_a_formula():
    journal = Journal(None)
    for text in (WON, IN_SECURITY, INTRUSION):
        saved(journal, text)
    rows = list(csv.DictReader(io.StringIO(history.results_csv(history.played(journal)))))
    assert [(row["name"], row["result"]) for row in rows] == [
        ("Acid", "cracked"),
        ("'=SUM(A1)", "won"),
        ("Bo", "lost"),
    ]


def test_statistics_count_wins_actions_systems_and_real_rolls_only():
    journal = Journal(None)
    for text in (WON, INTRUSION):
        saved(journal, text)
    Table.begin(journal, record.parse(WON).start, [Roll((6,), Source.VIRTUAL)])
    found = history.Statistics(history.played(journal))
    winner = found.players["=sum(a1)", False]
    assert (winner.wins, winner.actions) == (1, {"Documents": 1})
    assert found.systems == {"": {"cracked": 1}}
    assert (found.dice[6].counts, found.dice[6].p_value, found.dice[10].needed) == (
        [0, 0, 1, 0, 0, 0],
        None,
        40,
    )


@pytest.mark.parametrize("counts", [[10] * 6, [9, 14, 8, 11, 7, 31], [*range(8, 18)]])
def test_the_fairness_test_agrees_with_scipy(counts):
    assert history.Fairness(counts, len(counts)).p_value == pytest.approx(chisquare(counts).pvalue)


def restore(journal, path):
    with backups.opened(path) as (backup, _):
        return len(journal.add(backup))


def dice_counted(journal):
    return sum(history.Statistics(history.played(journal)).dice[6].counts)


def test_a_backup_is_merged_without_losing_either_side(tmp_path):
    journal, backup = Journal(tmp_path / "journal"), tmp_path / f"back up #1{ODD}"
    table = saved(journal, IN_SECURITY)
    journal.shelve("hacker", "Acid", "[]")
    journal.back_up(backup)
    with pytest.raises(JournalError, match="cannot be written"):
        journal.back_up(backup)
    table.undo()
    assert restore(journal, backup) == 0
    Table.resume(Journal(backup), table.id).play(Hack(), Roll((1, 2, 3, 4, 5, 6)))
    assert (restore(journal, backup), restore(journal, backup), len(journal.games())) == (1, 0, 2)
    assert dice_counted(journal) == 5 + 6  # the roll that both have counts once
    fresh = Journal(None)
    assert (restore(fresh, backup), fresh.shelf("hacker")) == (1, {"Acid": "[]"})
    (tmp_path / "text").write_text(IN_SECURITY)
    with pytest.raises(JournalError, match="not a backup"):
        restore(fresh, tmp_path / "text")


def test_a_game_that_went_further_in_a_backup_is_carried_on_and_not_kept_twice(tmp_path):
    here, there = Journal(None), Journal(None)
    table = saved(there, WON.removesuffix("documents 3"))
    there.back_up(tmp_path / "early")
    table.play(Documents(3))
    there.back_up(tmp_path / "late")
    assert [restore(here, tmp_path / name) for name in ("early", "late", "early")] == [1, 1, 0]
    assert history.played(here) == history.played(there)
    assert ([game.over for game in here.games()], dice_counted(here)) == ([True], 1)


def test_digests_are_made_once_for_a_journal_without_them_and_again_when_outdated(
    tmp_path, monkeypatch
):
    journal = Journal(tmp_path / "journal")
    table = saved(journal, WON)
    saved(journal, INTRUSION)
    expected = history.played(journal), list(history.summaries(journal))
    journal._db.execute("DROP TABLE digests")
    assert (history.played(journal), list(history.summaries(journal))) == expected
    with monkeypatch.context() as patch:
        patch.delattr(Table, "resume")
        assert history.played(journal) == expected[0]
    log = [*journal.load(table.id)[1], Entry("undo")]  # as a version without digests writes it
    journal.append(table.id, "in-security", "", table.version, log, over=False)
    assert history.played(journal)[0].results == []
