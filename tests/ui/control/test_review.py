import re

import pytest

from companion.core.advice import Chance, Decided
from companion.core.errors import Illegal, Outdated
from companion.in_security.rules import Strength
from tests.ui.control.harness import parts
from ui.commands.history import TryFromHere
from ui.commands.play import Play
from ui.control.access.roles import Role
from ui.view import blocks
from ui.view.play.advice import figure, percent, whole_percents

BLUNDER = """Game: In Security
Players: Ada, Bo, Cy
Secrets: 12 12 2
Access: 3 3 1
Pool: none
hack
roll 3 3 5
password 3
documents 3"""
SMALL_RUN = """Game: Intrusion
Hackers: Acid 3
System: Safe
Kernel CPU: 2
Kernel Memory: 3
Kernel Devices: Motherboard 9
Firewall #1 Encryption: 3
Firewall #1 Authentication: 5
Reward: The codes
roll 6 9 9
place 1:6
roll 1 2 9
pass"""


def reviewed(host, game):
    views = []
    host.controller.review(game.table, views.append)
    host.idle()
    return views[0]


def said(shown):
    return " | ".join(str(part.say) for part in parts(shown) if isinstance(part, blocks.Text))


def dice(shown):
    rows = (part for part in parts(shown) if isinstance(part, blocks.Dice))
    return [[die.value for die in row.dice] for row in rows]


def test_only_a_decided_game_reads_as_certain():
    for exact in (True, False):
        read = [str(percent(Chance(win, exact))) for win in (0, 0.005, 0.99996, 1)]
        assert read == ["<1%", "<1%", ">99%", ">99%"]
    assert [figure(Chance(win), 1) for win in (0, 0.25, 0.9996)] == ["<0.1%", "25.0%", ">99.9%"]
    assert [str(percent(Decided(win))) for win in (0, 0.5, 1)] == ["0%", "50%", "100%"]


def test_beside_a_winning_move_the_others_are_still_estimates(host):
    host.begin("Game: In Security\nPlayers: A, B, C\nSecrets: 13 0 0\nAccess: 6 1 1\nPool: 3 3 3")
    screen = host.screen()
    screen.tap("Advice")
    host.idle()
    screen.tap("Best:")
    assert ["100%" in label for label in screen.buttons()] == [True, False, False]


def test_rounded_chances_add_up():
    assert whole_percents([0.334, 0.333, 0.333]) == [34, 33, 33]
    assert whole_percents([0.126, 0.127, 0.128, 0.619]) == [12, 13, 13, 62]
    assert whole_percents([0.476]) == [48]


def test_a_turning_point_leads_to_its_board_dice_and_moves(host):
    view = reviewed(host, host.begin(BLUNDER))
    luck, mistake = view.turning_points
    assert (luck.at, mistake.at) == (2, 2)
    assert str(mistake.label).startswith("Turn 1, Ada: mistake")
    moment = view.moments[2]
    assert dice(moment.blocks) == [[3, 3, 5]]
    assert [p.points for p in parts(moment.blocks) if isinstance(p, blocks.Score)] == [11, 12, 2]
    assert re.search("Played, -\\d+ points: Password.*Better: .*100%", said(moment.blocks))
    assert not any(getattr(part, "action", None) for part in parts(moment.blocks))
    assert [str(m.title) for m in view.moments[3:]] == ["Turn 2, Bo", "The end"]
    assert "Ada 0%, Bo 100%, Cy 0%" in said(view.moments[-1].blocks)
    assert view.moments[-1].trial.action is None


def test_a_review_follows_people_who_join_leave_and_are_renamed(host):
    events = "party Cy\nleave Ada\nrename Bo, Bea\nhack\nroll 1 2 3 4\njoin Di\ndocuments 3"
    game = host.begin(f"Game: In Security\nPlayers: Ada, Bo, Cy\nPool: 5 6\n{events}")
    view = reviewed(host, game)
    assert [str(name) for name in view.chart.names] == ["Ada", "Bea", "Cy", "Di"]
    assert (view.chart.lines[0][2], view.chart.lines[3][0]) == (0, 0)
    assert str(view.moments[-1].title).startswith("Turn 3")
    assert "Di: luck +0 points, mistakes +0" in said(view.summary)


def test_a_placement_and_the_better_one_are_each_shown_on_the_board(host):
    view = reviewed(host, host.begin(SMALL_RUN))
    moment = view.moments[next(p.at for p in view.turning_points if "mistake" in str(p.label))]
    assert str(moment.title) == "Round 1"
    assert dice(moment.blocks) == [[6, 9, 9], [6, 0, 0], [9, 9, 0]]
    assert "Tap" not in said(moment.blocks)


def test_a_game_without_choices_can_still_be_stepped_through(host):
    view = reviewed(host, host.begin("Game: Free roll\nDice: d6\nroll 1 2\nroll 6"))
    assert (view.chart, view.moments[1].trial, dice(view.moments[1].blocks)) == (
        None,
        None,
        [[1, 2]],
    )


def test_trying_from_a_position_touches_nothing_else(host):
    game = host.begin(BLUNDER)
    screen, other, journal = host.screen(), host.screen(), host.controller.journal
    saved = journal.games(), journal.load(game.table.id)
    screen.do(reviewed(host, game).moments[2].trial.action)
    assert screen.position.computers == ((1, Strength.HARD), (2, Strength.HARD))
    assert screen.shows("Nothing here is saved")
    screen.do(Play("password 3"))
    host.wait(3)
    assert screen.position.winners == (1,)
    assert "Rematch" not in screen.buttons()
    screen.tap("Try again")
    screen.do(Play("documents 3"))
    assert screen.position.winners == (0,)
    assert (other.viewer.game, host.controller.current) == (game, game)
    screen.tap("Stop trying")
    assert (screen.viewer.game, list(host.controller.games.values())) == (game, [game])
    assert (journal.games(), journal.load(game.table.id)) == saved


def test_a_player_tries_from_their_own_seat_and_a_watcher_from_none(host):
    game, screen = host.begin(BLUNDER), host.screen()
    screen.viewer.set_role(Role("watcher"))
    with pytest.raises(Illegal):
        screen.do(TryFromHere(game.table.id, 0))
    screen.viewer.set_role(Role("player", "cy"))
    for id, at in [("another", 0), (game.table.id, 5), (game.table.id, -1)]:
        with pytest.raises(Outdated):
            screen.do(TryFromHere(id, at))
    screen.do(TryFromHere(game.table.id, 0))
    assert [seat for seat, _ in screen.position.computers] == [0, 1]
    screen.tap("Stop trying")
    assert screen.viewer.game is game


def test_trying_a_run_does_not_give_its_reward_away(host):
    game, screen = host.begin(SMALL_RUN), host.screen()
    assert game.table.start.system.reward == "The codes"
    screen.do(TryFromHere(game.table.id, 1))
    for move in ("place 1:9,9", "roll 1 2 9", "place 1:9"):
        screen.do(Play(move))
    assert screen.shows("System cracked")
    assert not screen.shows("The codes")
