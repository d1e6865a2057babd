import random
import re
from dataclasses import replace

import pytest

from companion.core.advice import Chance, Decided
from companion.core.errors import Illegal, Outdated
from companion.core.game import Step
from companion.history.review import review
from companion.in_security.game import GAME
from companion.in_security.rules import InSecurity, Strength
from tests.companion.play import random_event
from tests.ui.control.harness import Screen
from tests.ui.control.histories import BLUNDER, LOST_RUN, SMALL_RUN, ask, hand_out, section, settled
from ui.commands.history import ScrubReview, ShowPosition, ShowReview, TryFromHere
from ui.commands.play import Play, StopTrying, TryAgain, Undo
from ui.control.access.roles import TABLE, Role
from ui.control.connecting import connect
from ui.view.blocks import Chart, Dice
from ui.view.play.advice import figure, percent, whole_percents
from ui.view.play.colours import seat_tones


def reviewed(host, text, **device):
    host.begin(text)
    return ask(host, ShowReview(), **device)


def legend(screen):
    return [str(name) for name in screen.shown(Chart)[0].names]


def dice(screen):
    return [[die.value for die in row.dice] for row in screen.shown(Dice)]


def random_steps(players, goal, seed):
    rng, steps = random.Random(seed), []
    position = InSecurity.start("ABCDEF"[:players], goal=goal)
    while position.awaiting:
        event = random_event(rng, position)
        steps.append(Step(position, event, position := position.apply(event)))
    return steps


def test_only_a_decided_game_reads_as_certain():
    for exact in (True, False):
        read = [str(percent(Chance(win, exact))) for win in (0, 0.005, 0.99996, 1)]
        assert read == ["<1%", "<1%", ">99%", ">99%"]
    assert [figure(Chance(win), 1) for win in (0, 0.25, 0.9996)] == ["<0.1%", "25.0%", ">99.9%"]
    assert [str(percent(Decided(win))) for win in (0, 0.5, 1)] == ["0%", "50%", "100%"]


def test_beside_a_winning_move_the_others_are_still_estimates(host):
    game = host.begin(
        "Game: In Security\nPlayers: A, B, C\nSecrets: 13 0 0\nAccess: 6 1 1\nPool: 3 3 3"
    )
    moves = GAME.adviser().advise(game.table.position).moves
    assert [str(percent(move.chance)) == "100%" for move in moves] == [True, False, False]


def test_rounded_chances_add_up():
    assert whole_percents([0.334, 0.333, 0.333]) == [34, 33, 33]
    assert whole_percents([0.126, 0.127, 0.128, 0.619]) == [12, 13, 13, 62]
    assert whole_percents([0.476]) == [48]


@pytest.mark.parametrize("goal", [8, 14])
@pytest.mark.parametrize("players", [2, 3, 5])
def test_every_figure_of_a_review_agrees_with_its_chart(players, goal):
    found = review(GAME.adviser(), random_steps(players, goal, 0))
    totals = [*map(sum, zip(*found.chances, strict=True))]
    assert totals == pytest.approx([1] * len(totals), abs=1e-5)
    for step, who, change, moves in found.swings:
        before, after = found.chances[who][step : step + 2]
        best, played = (rated.win for rated in moves) if moves else (before, after)
        assert (played, change) == (after, after - best)
        assert before == best if players == 2 else before <= best
        assert not moves or played <= best


def test_the_largest_swing_is_a_turning_point_even_if_it_is_a_third_players():
    third_players = 0
    for seed in range(3):
        found = review(GAME.adviser(), random_steps(3, 14, seed))
        sizes = {
            s.step: max(abs(line[s.step + 1] - line[s.step]) for line in found.chances)
            for s in found.swings
        }
        assert [s.step for s in found.turning_points] == sorted(sorted(sizes, key=sizes.get)[-6:])
        third_players += sum(
            found.most_affected(s) != s.who for s in found.turning_points if s.moves
        )
    assert third_players


@pytest.mark.parametrize("goal", [8, 14])
def test_a_move_is_shown_with_the_chance_that_the_next_position_has(host, goal):
    steps = random_steps(3, goal, 1)[:10]
    host.controller.begin(steps[0].before, [step.event for step in steps])
    screen, moves = ask(host, ShowReview()), 0
    for at, step in enumerate(steps):
        screen.send(ShowPosition(at))
        if played := section(screen, "Played"):
            assert "about" not in played
            screen.tap("Next")
            moves += 1
            assert legend(screen)[step.before.turn].split()[1] == played.split(" | ")[1]
    assert moves > 4


def test_a_turning_point_leads_to_its_board_dice_and_moves(host):
    screen = reviewed(host, BLUNDER)
    screen.send(ShowPosition(0))
    mistake = next(name for name in screen.buttons() if "Mistake · Turn 1, Ada" in name)
    assert screen.shows("Ada rolled 3 3 5")
    screen.tap(mistake)
    assert [3, 3, 5] in dice(screen)
    assert "Password Database" in section(screen, "Played")
    assert re.match(r"Better \| 100% \| ", section(screen, "Better"))
    assert screen.shown(Chart)[0].tones == tuple(
        seat_tones(screen.position, screen.game.table.steps)
    )
    screen.tap("Next")
    assert screen.shows("Turn 2, Bo")
    screen.tap("Next")
    assert (screen.shows("The end"), legend(screen)) == (True, ["Ada 0%", "Bo 100%", "Cy 0%"])
    assert {"Try from here", "Next"}.isdisjoint(screen.buttons())


@pytest.mark.parametrize("size", [(1280, 800), (800, 480), (360, 640)])
def test_a_finger_scrubs_the_chart_and_the_arrow_keys_step(host, size):
    screen = reviewed(host, BLUNDER)
    screen.size = size
    (drag,) = (n.control.drag for n in screen.nodes() if n.control and n.control.drag)
    for across, at in ((0.74, 3), (7, 4), (-1, 0), (float("nan"), 0), (0.3, 1)):
        screen.send(replace(drag, path=(0, 0, across, 0.5), lifted=False))
        assert screen.shown(Chart)[0].cursor == at
    screen.do(next(n.control.tap for n in screen.controls() if "right" in n.control.keys))
    assert (screen.shown(Chart)[0].cursor, isinstance(drag, ScrubReview)) == (2, True)


def test_a_review_follows_people_who_join_leave_and_are_renamed(host):
    events = "party Cy\nleave Ada\nrename Bo, Bea\nhack\nroll 1 2 3 4\njoin Di\ndocuments 3"
    screen = reviewed(host, f"Game: In Security\nPlayers: Ada, Bo, Cy\nPool: 5 6\n{events}")
    chart = screen.shown(Chart)[0]
    assert [name.split()[0] for name in legend(screen)] == ["Ada", "Bea", "Cy", "Di"]
    assert (chart.lines[0][2], chart.lines[3][0]) == (0, 0)
    screen.send(ShowPosition(99))
    assert (screen.shows("Turn 3"), legend(screen)[0]) == (True, "Ada –")
    assert "Di | 0 | 0" in section(screen, "In all")


def test_a_placement_and_the_better_one_are_each_shown_on_the_board(host):
    screen = reviewed(host, SMALL_RUN)
    screen.send(ShowPosition(1))
    assert screen.shows("Round 1")
    assert [row for row in dice(screen) if None in row] == [[6, None, None], [9, 9, None]]
    assert not screen.shows("Tap")
    before, played = (
        int(section(screen, text).split(" | ")[1][:-1]) for text in ("Better", "Played")
    )
    assert screen.shows(f"Acid {before}%")
    assert f"| −{before - played} |" in section(screen, "In all")


def test_a_game_without_choices_can_still_be_stepped_through(host):
    screen = reviewed(host, "Game: Free roll\nDice: d6\nroll 1 2\nroll 6")
    screen.tap("Next")
    assert (screen.shown(Chart)[0].lines, dice(screen)) == (((0, 3, 6),), [[1, 2]])
    assert "Try from here" not in screen.buttons()


def test_a_game_with_no_moves_says_so(host):
    assert reviewed(host, "Game: In Security\nPlayers: A, B").shows("Nothing has happened yet.")


def test_trying_from_a_position_touches_nothing_else(host):
    screen, other, journal = reviewed(host, BLUNDER), host.screen(), host.controller.journal
    game = screen.game
    saved = journal.games(), journal.load(game.table.id)
    screen.send(ShowPosition(2))
    screen.tap("Try from here")
    assert screen.position.computers == ((1, Strength.HARD), (2, Strength.HARD))
    assert screen.shows("Nothing is saved")
    screen.send(Play("password 3"))
    host.wait(3)
    assert screen.position.winners == (1,)
    assert "Rematch" not in screen.buttons()
    screen.send(TryAgain())
    screen.send(Play("documents 3"))
    assert screen.position.winners == (0,)
    assert (other.game, host.controller.current) == (game, game)
    screen.send(StopTrying())
    assert (screen.shown(Chart)[0].cursor, list(host.controller.games.values())) == (2, [game])
    assert (journal.games(), journal.load(game.table.id)) == saved


def test_a_player_tries_from_their_own_seat_and_a_watcher_from_none(host):
    watcher = reviewed(host, BLUNDER, role=Role("watcher"))
    id, player = watcher.game.table.id, ask(host, ShowReview(), role=Role("player", "cy"))
    assert "Try from here" not in watcher.buttons()
    with pytest.raises(Illegal):
        watcher.send(TryFromHere(id, 0))
    host.screen().send(Undo())
    for other, at in [("another", 0), (id, 5), (id, -1), (id, 4)]:
        with pytest.raises(Outdated):
            player.send(TryFromHere(other, at))
    player.send(TryFromHere(id, 0))
    assert [seat for seat, _ in player.position.computers] == [0, 1]


def test_neither_a_review_nor_a_trial_gives_a_runs_reward_away(host):
    screen = reviewed(host, LOST_RUN, role=TABLE)
    assert screen.game.table.start.system.reward == "The codes"
    for at in range(5):
        screen.send(ShowPosition(at))
        assert "The codes" not in repr(screen.scene)
    screen.send(TryFromHere(screen.game.table.id, 1))
    for move in ("place 1:9,9", "roll 1 2 9", "place 1:9"):
        screen.send(Play(move))
    assert screen.position.status == "cracked"
    assert "The codes" not in repr(screen.scene)


def test_a_hackers_review_is_advice_while_the_run_goes_on_and_is_theirs_and_the_gms_alone(host):
    controller, other = host.controller, host.begin(BLUNDER).table.id
    table = reviewed(host, SMALL_RUN, role=TABLE)
    id = hand_out(host, table.game).table.id
    assert table.title != "Review"
    hacker = Screen(connect(controller, "phone", "hacker", None, id))
    hacker.send(ShowReview())
    assert settled(host, hacker).shows("Turning points")
    assert "Try from here" not in hacker.buttons()
    controller.handouts.set_terms(id, advice=False)
    assert hacker.title != "Review"
    for screen, asked in ((hacker, ""), (hacker, id), (hacker, other), (table, id)):
        with pytest.raises(Illegal):
            screen.send(ShowReview(asked))
    hacker.send(Play("disconnect"))
    hacker.send(ShowReview())
    assert (hacker.title, ask(host, ShowReview(id)).title) == ("Review", "Review")
