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
from companion.history.roster import recent_players
from companion.in_security.moves import Action
from companion.intrusion.rules import RunStatus
from tests.conftest import IN_SECURITY, INTRUSION
from tests.ui.control.histories import ask, section, settled, won_by
from ui.commands.history import (
    AddPlayer,
    RemovePlayer,
    RenamePlayer,
    ShareGame,
    ShowPlayers,
    ShowSavedGames,
    ShowStatistics,
)
from ui.commands.starting import ShowSetup
from ui.commands.storage import FillGaps
from ui.control.access.roles import TABLE, HackerRole, Role
from ui.view import blocks
from ui.view.history import statistics
from ui.view.in_security.wording import TITLES


def wins(host):
    return section(ask(host, ShowStatistics(game="in-security")), "Wins")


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
    assert section(page, "Tonight").startswith("Tonight: 3 games | Wins | ada | 2 / 2 | Cy")
    assert "Bo | Favourite: Classified Documents | 3 | 1 | 33%" in section(page, "Wins")
    assert "Cy (computer) | 1 | 0 | 0%" in section(page, "Wins")
    assert "ada – Bo | 2 – 1 | 3" in section(page, "Head to head")
    assert "In Security | 1 turn | 1 – 1" in section(page, "Game length")
    assert not section(page, "Systems")
    page.tap("Everyone", "Bobby")
    assert section(settled(evening, page), "Wins").endswith("Win rate | Bobby | 1 | 0 | 0%")
    assert section(page, "Head to head").endswith("Games | Bobby – Cy | 0 – 1 | 1")
    page.tap("Bobby", "Everyone")
    assert "ada" in section(settled(evening, page), "Wins")


def test_two_who_never_won_when_they_met_are_not_compared(host):
    host.begin(won_by("Bo", "Ada", "Cy", more="Computers: Ada easy, Cy easy"))
    rivals = section(ask(host, ShowStatistics()), "Head to head")
    assert (rivals.count("1 – 0"), "0 – 0" in rivals) == (2, False)


def test_statistics_count_runs_and_dice_and_follow_a_game_that_ends_meanwhile(host):
    host.begin(INTRUSION)
    page = ask(host, ShowStatistics())
    assert section(page, "Systems").endswith("1 | 0 | 0")
    assert "d10 · 60 dice | Roll 40 more to tell" in section(page, "Are my dice fair?")
    host.begin(won_by("Ada", "Bo"))
    assert "Ada" in section(settled(host, page), "Wins")


def test_an_evening_runs_past_midnight_and_ends_with_a_long_gap():
    def at(hour):
        return history.Played(history.Listing("", "", hour * 3600, True), 0, 0, {}, [], [], None)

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
    assert section(ask(host, ShowStatistics()), "Mistakes").endswith("Ida | 50.0% | Bo | 0.0%")


def test_two_names_are_merged_after_a_question_and_parted_by_undo(evening):
    page = ask(evening, ShowPlayers())
    page.tap("Bobby")
    assert not any(name.startswith("Cy") for name in page.buttons())  # they have played each other
    page.tap("Bo")
    assert "| 3 | 1 | 33%" in wins(evening)
    page.tap("Merge")
    assert "| 4 | 1 | 25%" in wins(evening)
    assert "Bobby" not in history.results_csv(history.played(evening.controller.journal))
    assert settled(evening, page).title == "History"
    page.tap("Undo")
    assert settled(evening, page).shows("Bobby")
    for command, why in [
        (RenamePlayer("Ada", "bo", merge=True), "two people"),
        (RenamePlayer("Ada", "A, B"), "comma"),
        (RenamePlayer("Nobody", "X"), "not on the roster"),
        (AddPlayer(" "), "empty"),
    ]:
        with pytest.raises(Illegal, match=why):
            ask(evening, command)


def test_a_name_is_typed_and_a_refusal_stands_beside_it_while_others_play(host):
    host.begin(won_by("Di", "Bo"))
    page = ask(host, ShowPlayers())
    page.tap("Di")
    page.type("Name", "Bo", enter=True)
    host.begin(IN_SECURITY)
    assert (settled(host, page).shows("two people"), page.field("Name").value) == (True, "Bo")
    page.type("Name", "Dee", enter=True)
    assert settled(host, page).shows("Di is now Dee.")
    page.tap("Dee", "Statistics")
    assert "Dee" in section(settled(host, page), "Wins")


def test_a_rename_reaches_rematches_and_frees_the_old_name(host):
    table = host.begin(won_by("Ada", "Bo", "Player 3")).table
    for command in (RenamePlayer("Bo", "Bea"), AddPlayer("Di"), RemovePlayer("Ada")):
        ask(host, command)
    journal = host.controller.journal
    assert {*recent_players(journal, "in-security")} == {"Bea", "Di", "Player 3"}
    assert host.controller.rematch(table).table.start.names == ["Ada", "Bea", "Player 3"]
    host.begin(won_by("Bo", "Bea"))
    assert {*recent_players(journal, "in-security")} == {"Ada", "Bea", "Bo", "Di", "Player 3"}
    assert "Players: Ada, Bo," in table.record()


@pytest.mark.parametrize(
    "text", [won_by("Ada", "Bo", more="Computers: Bo hard\nRules: party-steals"), INTRUSION]
)
def test_a_rematchs_form_has_that_games_seats_and_rules(host, text):
    game = host.begin(text)
    host.begin(IN_SECURITY)
    screen = ask(host, ShowSetup(game.game.id, game.table.id))
    screen.tap("Start")
    first = random.Random(0)
    assert game.game.rematch(screen.position, first) == game.game.rematch(
        game.table.position, random.Random(0)
    )
    assert screen.game is not game


def test_the_link_for_bg_stats_has_every_winner_and_is_what_its_code_says(host):
    host.begin(won_by("José & co", "小明", more="Computers: 小明 easy"))
    page = ask(host, ShowSavedGames())
    page.tap("More", "Log it in BG Stats")
    link = page.shown(blocks.Button)[0].action.url
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")
    play = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    keys = ("name", "winner", "startPlayer", "score", "rank")
    assert [tuple(player[key] for key in keys) for player in play["players"]] == [
        ("José & co", True, True, 14, 1),
        ("小明 (computer)", False, False, 2, 2),
    ]
    (code,) = page.shown(blocks.Drawing)
    dark = np.zeros(code.size, np.uint8)
    for (left, top), (right, bottom) in (shape.points for shape in code.shapes[1:]):
        dark[top:bottom, left:right] = 1
    picture = np.kron(255 - 255 * dark, np.ones((6, 6), np.uint8))
    assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == link
    run = ask(host, ShareGame(host.begin(INTRUSION).table.id))
    assert "%22winner%22:true" in run.shown(blocks.Button)[0].action.url


def test_only_the_gm_changes_the_roster_and_only_the_table_sees_other_games(host):
    other, table = host.begin(INTRUSION).table, host.begin(won_by("Ada", "Bo")).table
    asked = [ShareGame(table.id), ShareGame(other.id), ShowStatistics(), ShowSavedGames()]
    asked += [RenamePlayer("Ada", "X"), ShowPlayers(), FillGaps()]
    roles = {TABLE: 4, Role("player", "Ada"): 1, Role("watcher"): 1, HackerRole(): 0}
    for role, allowed in roles.items():
        device = host.screen(role=role).device
        assert [command for command in asked if device.perform(command)] == asked[:allowed]


def test_statistics_call_actions_and_endings_what_the_games_do():
    actions = {kind.__name__: say for kind, say in TITLES.items() if issubclass(kind, Action)}
    assert actions == statistics.ACTIONS
    assert {*statistics.ENDINGS, "running"} == {*RunStatus}
