import json
import random
import time
from urllib.parse import parse_qs, urlsplit

import cv2
import numpy as np
import pytest

from companion.core import record
from companion.core.errors import Illegal
from companion.history import group, mistakes
from companion.history import played as history
from companion.in_security.moves import Action
from companion.intrusion.rules import Status
from tests.conftest import IN_SECURITY, INTRUSION
from tests.ui.control.harness import parts
from ui.commands.history import (
    AddPlayer,
    FillGaps,
    RemovePlayer,
    RenamePlayer,
    ShareGame,
    ShowPlayers,
    ShowStatistics,
)
from ui.control.access.roles import HackerRole, Role
from ui.control.setup import Setup
from ui.view import blocks
from ui.view.history import statistics
from ui.view.in_security import setup
from ui.view.in_security.wording import TITLES
from ui.view.intrusion.wording import OUTCOMES


def won_by(winner, *others, more=""):
    scores = " ".join(["13", *["2"] * len(others)])
    names = ", ".join((winner, *others))
    return f"Game: In Security\nPlayers: {names}\nSecrets: {scores}\n{more}\nroll 3\ndocuments 3"


def ask(host, command):
    screen = host.screen()
    screen.do(command)
    return screen


def bars(screen, heading):
    """The first chart of bars below a heading."""
    shown = list(screen.dialog.blocks)
    at = next(i for i, b in enumerate(shown) if str(getattr(b, "say", "")).startswith(heading))
    chart = next(block for block in shown[at:] if isinstance(block, blocks.Bars))
    return [(str(bar.label), str(bar.figure)) for bar in chart.bars]


def texts(screen):
    return [str(text.say) for text in parts(screen.dialog.blocks) if isinstance(text, blocks.Text)]


@pytest.fixture
def evening(host, monkeypatch):
    """One game from last week, and four from tonight."""
    last_week = time.time() - 7 * 86400
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: last_week)
        host.begin(won_by("Bo", "Ada"))
    host.begin(won_by("Ada", "Bo"))
    host.begin(won_by("ada", "Bo", "Cy", more="Computers: Cy easy"))
    host.begin(won_by("Cy", "Bobby"))
    host.begin(INTRUSION)
    return host


def test_statistics_have_tonight_wins_rivals_and_length_with_computers_apart(evening):
    page = ask(evening, ShowStatistics(game="in-security"))
    assert bars(page, "Tonight: 3 games")[:2] == [("ada", "2 of 2"), ("Cy", "1 of 1")]
    assert {("Bo", "1 of 3"), ("Cy (computer)", "0 of 1")} < set(bars(page, "Wins"))
    assert "ada won 2 and Bo won 1, in 3 games together" in texts(page)
    assert "In Security: usually 1 turn. The shortest had 1, and the longest 1." in texts(page)
    assert "Systems" not in texts(page)
    page.tap("Everyone", "Bobby")
    assert bars(page, "Wins") == [("Bobby", "0 of 1")]
    assert [text for text in texts(page) if "together" in text] == [
        "Bobby won 0 and Cy won 1, in 1 game together"
    ]


def test_an_evening_runs_past_midnight_and_ends_with_a_long_gap():
    def at(hour):
        return history.Played(history.Listing("", "", hour * 3600, True), 0, 0, [], [], [], None)

    games = [at(25), at(23), at(19), at(11)]
    assert group.tonight(games, 26 * 3600) == games[:3]
    assert group.tonight(games, 33 * 3600) == []


def test_a_games_minutes_leave_out_its_breaks(host, monkeypatch):
    read, now = record.parse(IN_SECURITY), [1e9]
    monkeypatch.setattr("time.time", lambda: now[0])
    table = host.controller.begin(read.start).table
    for event, wait in zip(read.events, (5, 60, 9000, 30), strict=True):
        now[0] += wait
        table.play(event)
    assert history.played(host.controller.journal)[0].seconds == 90


def test_mistakes_are_charted_oldest_first_and_each_game_is_reviewed_once(host, monkeypatch):
    start = "Game: In Security\nPlayers: Ada, Bo\nSecrets: 13 13\nPool: 3 3\n"
    host.begin(start + "password 3\ndocuments 3")
    host.begin(start + "documents 3")
    journal, ada = host.controller.journal, group.Who("Ada")
    monkeypatch.setattr(mistakes, "BRIEF", -1)
    monkeypatch.setattr(mistakes, "PATIENT", 999)
    assert mistakes.over_time(journal, history.played(journal), [ada], patient=False) == ({}, 2)
    found = mistakes.over_time(journal, history.played(journal), [ada], patient=True)
    assert found.series["in-security"][ada] == pytest.approx([1, 0], abs=1e-3)
    monkeypatch.delattr(mistakes, "mistakes_by_name")
    ask(host, RenamePlayer("Ada", "Ida"))
    assert ("Ida", "50.0% a turn") in bars(ask(host, ShowStatistics()), "Mistakes")


def test_two_names_are_merged_after_a_question_and_parted_by_undo(evening):
    page = ask(evening, ShowPlayers("Bobby"))
    assert "Cy" not in page.buttons()  # they have played each other
    page.tap("Bo")
    assert ("Bo", "1 of 3") in bars(ask(evening, ShowStatistics(game="in-security")), "Wins")
    page.tap("Merge")
    assert ("Bo", "1 of 4") in bars(ask(evening, ShowStatistics(game="in-security")), "Wins")
    assert "Bobby" not in history.results_csv(history.played(evening.controller.journal))
    page.tap("Undo")
    assert "Bobby" in page.buttons()
    for command, why in [
        (RenamePlayer("Ada", "bo", merge=True), "two people"),
        (RenamePlayer("Ada", "A, B"), "comma"),
        (RenamePlayer("Nobody", "X"), "not on the roster"),
        (AddPlayer(" "), "empty"),
    ]:
        with pytest.raises(Illegal, match=why):
            ask(evening, command)


def test_a_rename_reaches_rematches_and_frees_the_old_name(host):
    table = host.begin(won_by("Ada", "Bo", "Player 3")).table
    for command in (RenamePlayer("Bo", "Bea"), AddPlayer("Di"), RemovePlayer("Ada")):
        ask(host, command)
    journal = host.controller.journal
    assert setup.roster(journal) == ("Bea", "Di")
    assert host.controller.rematch(table).table.start.names == ["Ada", "Bea", "Player 3"]
    host.begin(won_by("Bo", "Bea"))
    assert setup.roster(journal) == ("Ada", "Bea", "Bo", "Di")
    assert "Players: Ada, Bo," in table.record()


@pytest.mark.parametrize(
    "text", [won_by("Ada", "Bo", more="Computers: Bo hard\nRules: party-steals"), INTRUSION]
)
def test_a_rematchs_form_has_that_games_seats_and_rules(host, text):
    game = host.begin(text)
    host.begin(IN_SECURITY)
    form = Setup(host.controller, game.game.id)
    form.answer({"like": game.table.id})
    expected = game.game.rematch(game.table.position, random.Random(0))
    assert form.presenter.start(form.view().answers, random.Random(0)) == expected


def test_the_link_for_bg_stats_has_every_winner_and_is_what_its_code_says(host):
    host.begin(won_by("José & co", "小明", more="Computers: 小明 easy"))
    page = host.screen()
    page.tap("Log it in BG Stats")
    link = page.shown(blocks.Button)[0].action.url
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")
    play = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    keys = ("name", "winner", "startPlayer", "score", "rank")
    assert [tuple(player[key] for key in keys) for player in play["players"]] == [
        ("José & co", True, True, 14, 1),
        ("小明 (computer)", False, False, 2, 2),
    ]
    dark = np.array([[int(n) for n in row] for row in page.shown(blocks.QrCode)[0].rows], np.uint8)
    picture = np.kron(255 - 255 * dark, np.ones((6, 6), np.uint8))
    assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == link
    run = ask(host, ShareGame(host.begin(INTRUSION).table.id))
    assert "%22winner%22:true" in run.shown(blocks.Button)[0].action.url


def test_only_the_table_changes_the_roster_or_sees_other_games(host):
    other, table = host.begin(INTRUSION).table, host.begin(won_by("Ada", "Bo")).table
    asked = [ShareGame(table.id), ShareGame(other.id), ShowStatistics()]
    asked += [RenamePlayer("Ada", "X"), ShowPlayers(), FillGaps()]
    for role, allowed in ((Role("player", "Ada"), 1), (Role("watcher"), 1), (HackerRole(), 0)):
        assert [command for command in asked if role.allows(command, table)] == asked[:allowed]


def test_statistics_call_actions_and_endings_what_the_games_do():
    actions = {kind.__name__: say for kind, say in TITLES.items() if issubclass(kind, Action)}
    assert actions == statistics.ACTIONS
    assert {**statistics.ENDINGS, "running": OUTCOMES[Status.RUNNING]} == OUTCOMES
