"""The Controller with no threads: each job is copied to a helper, which here is this same Python."""

import pickle
import random
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from companion.core.games import game_named
from companion.storage.journal import Journal, backups
from companion.storage.journal.database import Damaged
from tests.conftest import INTRUSION, ROOT
from tests.ui.control.harness import Host
from ui.browser.helpers import BrowserClock
from ui.browser.jobs import copied, outcome_of
from ui.commands.history import ShowReview, ShowStatistics
from ui.commands.play import AskAdvice, ReadPhoto
from ui.control.controller import Controller
from vision import images

pytestmark = pytest.mark.filterwarnings(
    "error",  # such as that of work that cannot be copied
    "default::ResourceWarning",  # the garbage of any earlier test may be collected here
)


class Browser(Host):
    def __init__(self, folder):
        self.now, self.notices, self.sent = 0.0, [], []
        self.clock = BrowserClock(lambda *job: self.sent.append(job), print)
        self.clock._now = lambda: self.now
        self.controller = Controller(folder, self.clock, rng=random.Random(0))
        self.controller.notices.connect(lambda notice: self.notices.append(str(notice)))
        self.controller.start()

    def idle(self):
        while any(worker.busy for worker in self.controller.workers):
            while self.sent:
                reads, job = self.sent.pop(0)
                self.clock.helpers[reads].ended(outcome_of(job))
            self.wait(0.1)


@pytest.fixture
def host(tmp_path):
    host = Browser(tmp_path)
    yield host
    host.controller.stop()


def test_a_slow_job_holds_up_neither_a_tap_nor_a_photo(host, photo):
    advised = host.screen(host.begin(INTRUSION.partition("place")[0]), kind="browser")
    advised.send(AskAdvice())
    reading = host.screen(game := host.begin("Game: Free roll"), kind="browser")
    reading.send(ReadPhoto(data=images.jpeg(photo)))
    assert [reads for reads, _ in host.sent] == [False, True]
    host.clock.helpers[True].ended(outcome_of(host.sent.pop()[1]))
    host.wait(0.1)
    assert [sorted(step.event.dice) for step in game.table.steps] == [[1, 3, 4, 6, 6]]


def test_what_a_study_stores_in_its_copy_reaches_the_journal(host):
    host.begin((ROOT / "ui/demo/in-security.txt").read_text())
    path = host.controller.journal.path
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM digests")
    screen = host.screen(kind="browser")
    for command in (ShowReview(), ShowStatistics(patient=True)):
        screen.send(command)
        assert screen.scene
        host.idle()
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT mistakes IS NOT NULL FROM digests").fetchall() == [(1,)]
    assert screen.shows("Ada")
    assert len(backups.automatic(path)) == 1


def test_an_error_comes_back_as_it_was_raised(host):
    def damaged():
        raise Damaged

    host.controller.report_worker.submit(damaged, print)
    host.idle()
    assert host.notices == ["The saved games are damaged."]


def test_the_jobs_behind_one_that_crashed_its_helper_are_done(host):
    results = []
    for number in (1, 2):
        host.controller.report_worker.submit(partial(int, number), results.append)
    host.sent.pop()
    host.clock.helpers[False].failed("out of memory")
    host.idle()
    assert (results, host.notices) == ([2], ["A part of the app could not be run: out of memory"])


def test_work_that_cannot_be_copied_is_done_beside_the_controller(host):
    results = []
    with closing(Journal(None)) as journal:
        with pytest.warns(UserWarning, match="cannot be copied"):
            host.controller.report_worker.submit(journal.is_empty, results.append)
        host.idle()
    assert results == [True]


def test_an_adviser_keeps_what_it_has_worked_out_in_its_helper():
    one, other = (game_named("intrusion").adviser() for _ in range(2))
    twins = [pickle.loads(copied(adviser)) for adviser in (one, other, one)]
    assert twins[0] is twins[2] is not twins[1]
