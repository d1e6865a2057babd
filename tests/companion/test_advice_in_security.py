import random

import numpy as np
import pytest

from companion import record
from companion.dice import every_roll
from companion.game import Roll
from companion.in_security import bots, estimate
from companion.in_security.advice import advise, chances
from companion.in_security.game import GAME
from companion.in_security.rules import InSecurity, Phase
from companion.journal import Journal
from companion.review import review as review_of
from companion.table import Table
from models.training import packed_rules
from tests.companion.play import random_event, random_in_security


def position(players="A, B", **headers):
    lines = "".join(f"\n{key}: {value}" for key, value in headers.items())
    return record.parse(f"Game: In Security\nPlayers: {players}{lines}").position


def positions(start, seed):
    rng = random.Random(seed)
    while start.awaiting:
        yield start
        start = start.apply(random_event(rng, start))


def test_the_reference_value():
    assert advise(position()).chance == (pytest.approx(0.55594, abs=1e-5), True, 0)


@pytest.mark.parametrize("rules", ["", "party-steals", "stash-twins", "party-steals, stash-twins"])
def test_the_two_player_tables_agree_with_the_real_rules(rules):
    """Each chance is the best over the legal moves, or the mean over all rolls: Bellman's equations."""
    rolls = [
        Roll(tuple(np.repeat(range(1, 7), row).tolist()))
        for row in every_roll(3, np.full(6, 1 / 6))[0]
    ]
    for now in (p for seed in range(2) for p in positions(position(rules=rules), seed)):
        (stated,) = chances([now], now.turn)
        if now.awaiting == "move":
            assert stated == pytest.approx(advise(now).moves[0].win, abs=1e-5)
        elif now.dice_wanted == 3:
            after = chances([now.apply(roll) for roll in rolls], now.turn)
            assert stated == pytest.approx(every_roll(3, np.full(6, 1 / 6))[1] @ after, abs=1e-4)


def test_a_shared_win_counts_a_half():
    moves = {str(m.move): m.win for m in advise(position(secrets="13 13", pool="2")).moves}
    assert moves["job"] == 0.5


def test_advice_ranks_every_legal_move_and_says_when_it_is_an_estimate():
    for seed in range(4):
        for now in positions(random_in_security(random.Random(seed)), seed):
            advice = advise(now)
            wins = [move.win for move in advice.moves]
            assert {move.move for move in advice.moves} == set(now.legal())
            assert wins == sorted(wins, reverse=True)
            assert advice.chance.exact == (len(now.players) == 2) or advice.chance.win == 1


def test_it_keeps_the_winning_die_from_the_next_player_and_says_so():
    best = advise(position("A, B, C", secrets="9 11 2", access="2 3 1", pool="2 4")).moves[0]
    assert str(best.move) in ("documents 4", "job 4", "password 4")
    assert "B" in str(best.why)
    told = {
        str(m.move): str(m.why)
        for m in advise(position(secrets="9 11", access="2 3", pool="1 4")).moves
    }
    assert told["documents 4"] == "Reaches 11 Secrets, and leaves no 3/4 for B on 11."
    assert told["stash different"] == "Reaches 10 Secrets, but lets B win from the pool."


def test_the_baseline_players():
    now = position("A, B, C", pool="3 6")
    assert {str(move) for move in bots.greedy(now)} == {"documents 3", "party B", "party C"}
    assert [str(move) for move in bots.steady(now)] == ["password 3"]
    assert [str(move) for move in bots.steady(position("A, B, C", pool="1"))] == ["hack"]


def test_the_compiled_rules_of_self_play_are_the_real_ones():
    out = np.zeros((packed_rules.MOST_MOVES, estimate.WIDTH + 2), np.int64)
    for players in range(3, 7):
        for now in positions(InSecurity.start("ABCDEF"[:players]), players):
            if now.awaiting == "move":
                state = np.array(estimate.pack(now))
                if now.phase is Phase.PICKING:
                    state[[estimate.EFFECT, estimate.HACKING]] = 0, len(now.pool)
                rows = out[: packed_rules.moves.py_func(state, out), : estimate.WIDTH].tolist()
                assert len(rows) == len(now.legal())
                for after in map(now.after, now.legal()):
                    assert after.winners or estimate.pack(after) in rows


def test_a_review_tells_luck_from_mistakes():
    read = record.parse(
        "Game: In Security\nPlayers: A, B\nSecrets: 12 12\nAccess: 3 3\nPool: none\n"
        "hack\nroll 3 3 5\npassword 3\ndocuments 3"
    )
    review = review_of(GAME.adviser(), Table.begin(Journal(None), read.start, read.events).steps)
    assert [seat[-1] for seat in review.chances] == [0, 1]
    assert [(swing.step, swing.moves is None) for swing in review.turning_points] == [
        (1, True),
        (2, False),
    ]
    assert review.mistakes(1) == 0
