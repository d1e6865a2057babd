import csv
import io
import sys

import pytest
from scipy.stats import chisquare

from benchmarks.kills import events_lost
from companion import history, record
from companion.game import Roll, Source
from companion.in_security.moves import Documents
from companion.journal import Journal, JournalError
from companion.table import Table
from tests.conftest import IN_SECURITY, INTRUSION

ODD = "%41" if sys.platform == "win32" else "%41?"  # special in a URI; Windows allows no "?"
WON = "Game: In Security\nPlayers: =SUM(A1), Bo\nSecrets: 13 2\nroll 3\ndocuments 3"


def saved(journal, text):
    read = record.parse(text)
    return Table.begin(journal, read.start, read.events)


def test_no_acknowledged_event_is_lost_to_a_kill(tmp_path):
    assert events_lost(tmp_path / "journal", 5) == 0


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
    winner = found.players["=sum(a1)"]
    assert (winner.wins, winner.actions, winner.latest) == (1, {Documents: 1}, [13, 13, 14])
    assert found.systems == {"": {"cracked": 1}}
    assert (found.dice[6].counts, found.dice[6].p_value, found.dice[10].needed) == (
        [0, 0, 1, 0, 0, 0],
        None,
        40,
    )


@pytest.mark.parametrize("counts", [[10] * 6, [9, 14, 8, 11, 7, 31], [*range(8, 18)]])
def test_the_fairness_test_agrees_with_scipy(counts):
    assert history.Fairness(counts).p_value == pytest.approx(chisquare(counts).pvalue)


def test_a_backup_is_merged_without_losing_either_side(tmp_path):
    journal, backup = Journal(tmp_path / "journal"), tmp_path / f"back up #1{ODD}"
    table = saved(journal, IN_SECURITY)
    journal.shelve("hacker", "Acid", "[]")
    journal.back_up(backup)
    with pytest.raises(JournalError, match="cannot be written"):
        journal.back_up(backup)
    table.undo()
    assert journal.restore(backup) == 0
    Table.resume(Journal(backup), table.id).play(Documents(4))
    assert (journal.restore(backup), journal.restore(backup), len(journal.games())) == (1, 0, 2)
    fresh = Journal(None)
    assert (fresh.restore(backup), fresh.shelf("hacker")) == (1, {"Acid": "[]"})
    with pytest.raises(JournalError, match="not a backup"):
        fresh.restore(tmp_path)
