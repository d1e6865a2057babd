import random

import numpy as np
import pytest

from companion.core import record
from companion.core.dice import every_roll
from companion.core.game import Roll
from companion.history.review import review as review_of
from companion.in_security import bots, opponents, packed
from companion.in_security.advice import PLAIN, advise, chances, computer_move
from companion.in_security.game import GAME
from companion.in_security.moves import Move
from companion.in_security.rules import OPTIONS, InSecurity, Strength
from companion.storage.journal import Journal
from companion.storage.table import Table
from models.training import games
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


@pytest.mark.parametrize("players", range(3, 7))
def test_the_packed_rules_and_their_steady_player_are_the_real_ones(players):
    options = frozenset(OPTIONS[: players % 3])
    for now in positions(InSecurity.start("ABCDEF"[:players], 0, options), players):
        results = {move: now.after(move) for move in now.legal()}
        if results and not any(after.winners for after in results.values()):
            moves, steady = packed.moves(packed.pack([now]), options), bots.steady(now)
            wanted = dict.fromkeys(map(tuple, packed.pack([*results.values()])), 0)
            for row in packed.pack([results[move] for move in steady]):
                wanted[tuple(row)] += 1 / len(steady)
            found = dict.fromkeys(map(tuple, moves.results), 0)
            for row, chance in zip(moves.results, moves.steady, strict=True):
                found[tuple(row)] += chance
            assert found == pytest.approx(wanted)


def played(players, strength, seed):
    """Yields each of the first seat's choices, with the steps before it."""
    rng, now, past = random.Random(seed), InSecurity.start("ABCDEF"[:players]), []
    while now.awaiting:
        if now.dice_wanted:
            event = random_event(rng, now)
        else:
            if now.turn == 0:
                yield now, past
            event = computer_move(now, strength if now.turn else Strength.HARD, rng, past)
        past = [*past, (now, event, now := now.apply(event))]


@pytest.mark.parametrize("players", [3, 6])
def test_the_benchmark_plays_the_advisers_own_choices(players):
    for now, past in played(players, Strength.STEADY, 1):
        theirs = [(a, b) for a, move, b in past if a.turn and isinstance(move, Move)]
        told = sum(opponents.evidence(packed.pack([a]), packed.pack([b]))[0] for a, b in theirs)
        best, state = advise(now, past).moves[0], packed.pack([now])
        assert games.rated(state, np.array([told]))[1].max() == pytest.approx(best.win, abs=1e-5)
        if not now.after(best.move).winners:
            chosen = games.adviser(state, np.array([told]), None)
            assert chosen.tolist() == packed.pack([now.after(best.move)]).tolist()


def test_it_counts_on_plain_opponents_only_after_seeing_them_play_so():
    *choices, (now, past) = played(5, Strength.STEADY, 0)
    assert (advise(now, past).note, advise(now).note) == (PLAIN, None)
    assert sum(advise(*seen).chance.win - advise(seen[0]).chance.win for seen in choices) > 0.05
    *_, (now, past) = played(5, Strength.HARD, 0)
    assert advise(now, past) == advise(now)


@pytest.mark.parametrize("players", range(2, 7))
def test_chances_side_by_side_add_up(players):
    game = list(positions(InSecurity.start("ABCDEF"[:players], goal=10 + players), 0))
    assert np.sum(GAME.adviser().chances(game), axis=0) == pytest.approx(1)


def test_a_hack_that_a_longer_game_can_afford_is_rated_from_no_secrets():
    now = position(goal=30, secrets="2 20", pool="none", effect="encryption")
    assert advise(now).chance.win < 0.5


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
