"""Corrections of a game under way, and of its log."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.core import record
from companion.core.errors import GameError, Illegal
from companion.core.game import Roll
from companion.core.games import game_of
from companion.core.seating import people
from companion.in_security import corrections, moves
from companion.in_security.rules import Effect, InSecurity, Strength
from companion.storage.journal import Journal
from companion.storage.table import Table
from tests.companion.play import NAMES, random_event, random_in_security

START = "Game: In Security\nPlayers: Ada, Bo, Cy\nSecrets: 3 4 5\nComputers: Cy easy\nPool: 2 4 6\n"


def after(*lines):
    return record.parse(START + "\n".join(lines)).position


def table_of(*lines):
    read = record.parse(START + "\n".join(lines))
    return Table.begin(Journal(None), read.start, read.events)


def test_scores_the_pool_and_the_turn_are_set_however_they_are_typed():
    position = after("SET  Secrets bo 9", "set access: Ada 4", "set pool 5，1", "set turn：cy")
    assert position.players == (("Ada", 3, 4), ("Bo", 9, 1), ("Cy", 5, 1))
    assert (position.pool, position.player.name, position.awaiting) == ((1, 5), "Cy", "move")
    assert after("set secrets Bo 14").winners == (1,)


def test_corrections_may_come_while_a_roll_is_due():
    assert after("hack", "repair 2", "set secrets Ada 0").dice_wanted == 4
    given = after("party Bo", "hack", "set turn Ada")
    assert (given.awaiting, given.effect) == ("move", None)
    assert after("party Bo", "set turn Ada").effect is Effect.PARTY


def test_the_turn_and_the_computers_stay_with_their_players_as_people_come_and_go():
    position = after("documents 4", "join 1 Di", "leave Ada", "rename Cy, 小明")
    assert position.players == (("Di", 2, 1), ("Bo", 4, 1), ("小明", 5, 1))
    assert (position.player.name, position.computers) == ("Bo", ((2, Strength.EASY),))
    assert after("hack", "leave Ada").player.name == "Bo"
    assert after("seat Cy person", "seat Ada hard").computers == ((0, Strength.HARD),)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("set secrets Ada 15", "from 0 to 14"),
        ("set access Ada 7", "from 1 to 6"),
        ("set secrets Di 3", "Ada, Bo, Cy"),
        ("set secrets 3", "set secrets Ada 5"),
        ("rename Ada, bo", "used twice"),
        ("rename Ada,", "cannot be empty"),
        ("rename Ada Eve", "rename Ada, NAME"),
        ("seat Ada clever", "person, easy"),
        ("leave Ada\nleave Bo", "from 2 to 6"),
        ("join D\njoin E\njoin F\njoin G", "from 2 to 6"),
        ("join D\nleave D\n" * 30 + "join D", "At most 30"),
        ("join 5 Di", "from 1 to 4"),
        ("join Di, Ed", "comma"),
        ("set secrets Ada 14\nleave Bo", "over"),
    ],
)
def test_a_bad_correction_names_its_line_and_cause(lines, cause):
    with pytest.raises(GameError, match=f"line {6 + lines.count(chr(10))}: .*{cause}"):
        after(lines)


def test_results_follow_each_person_and_leave_out_whoever_left():
    table = table_of(
        "documents 4", "rename Ada, Eve", "join 1 Ada", "leave Bo", "set secrets Eve 14"
    )
    assert [(p.name, p.seats) for p in people(table.start, table.steps)] == [
        ("Eve", (0, 0, 0, 1, 1, 1)),
        ("Bo", (1, 1, 1, 2, None, None)),
        ("Cy", (2, 2, 2, 3, 2, 2)),
        ("Ada", (None, None, None, 0, 0, 0)),
    ]
    results = game_of(table.start).results(table.steps, table.position)
    assert [(r.name, r.outcome, r.actions) for r in results] == [
        ("Ada", "lost", ()),
        ("Eve", "won", (moves.Documents,)),
        ("Cy", "lost", ()),
    ]
    assert results[1].scores == (3, 4, 4, 4, 4, 14)


def test_the_winning_score_is_a_house_rule_that_needs_format_2():
    text = "Game: In Security\nGoal: 20\nPlayers: A, B\nSecrets: 18 15\nPool: 3 3 4\n"
    read = record.parse(text + "documents 3\npassword 3\ndocuments 4")
    assert (read.position.winners, record.summary(read.position)["goal"]) == ((0,), 20)
    assert [p.secrets for p in read.start.at_usual_goal().players] == [12, 9]
    written = record.write(read.start)
    assert "Format: 2" in written
    assert record.parse(written).start == read.start
    assert "Format: 1" in record.write(
        record.parse(text.replace("20", "14").replace("18 15", "1 1")).start
    )
    with pytest.raises(Illegal, match="line 2: The winning score must be from 5 to 30"):
        record.parse(text.replace("20", "4"))


def test_a_correction_in_the_log_is_undone_and_redone_whole_also_after_a_restart():
    table = table_of("hack", "roll 1 2 3 4 5 6", "documents 4", "join Di", "party Ada")
    played = list(table.steps)
    table.correct(1, Roll((1, 1, 1, 1, 1, 1)))
    corrected = list(table.steps)
    assert [str(step.event) for step in corrected] == ["hack", "roll 1 1 1 1 1 1", "join 4 Di"]
    table.play(moves.Stash(identical=True))
    table.undo()
    table = Table.resume(table.journal, table.id)
    assert (table.undo(), table.steps) == (None, played)
    table = Table.resume(table.journal, table.id)
    table.redo()
    assert table.steps == corrected
    table.redo()
    assert table.position.players[0].secrets == 7


def test_dropped_events_come_back_even_after_the_camera_has_revised_the_correction():
    table = table_of("hack", "roll 1 2 3 4 5 6", "documents 4")
    played = list(table.steps)
    table.correct(1, Roll((1, 1, 1, 1, 1, 1)))
    table.revise(0, [])
    table.undo()
    assert table.steps == played


def random_correction(rng, position):
    name, other = rng.choice(position.names), rng.choice([*NAMES, ": x", "3", "4 b"])
    return rng.choice(
        [
            corrections.SetSecrets(name, rng.randint(0, 13)),
            corrections.SetAccess(name, rng.randint(1, 6)),
            corrections.SetTurn(name),
            corrections.SetEffect(rng.choice([None, *Effect])),
            corrections.Rename(name, other),
            corrections.Seat(name, rng.choice([None, *Strength])),
            corrections.Leave(name),
            corrections.Join(rng.randint(1, 3), other),
            moves.Repair(tuple(sorted(rng.choices(range(1, 7), k=rng.randint(0, 6))))),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_random_corrections_are_saved_exported_and_undone_in_order(seed):
    rng = random.Random(seed)
    table, states = Table.begin(Journal(None), random_in_security(rng)), [[]]
    while table.position.awaiting and len(states) < 120:
        draw = rng.random()
        with suppress(Illegal):
            if draw < 0.05 and table.steps:
                at = rng.randrange(len(table.steps))
                table.correct(at, random_event(rng, table.steps[at].before))
            else:
                table.play((random_correction if draw < 0.4 else random_event)(rng, table.position))
            states.append(list(table.steps))
            assert record.parse(table.record()).position == table.position
    table = Table.resume(table.journal, table.id)
    for steps in states[-2::-1]:
        table.undo()
        assert table.steps == steps
    for steps in states[1:]:
        table.redo()
        assert table.steps == steps


@pytest.mark.parametrize("goal", [5, 9, 20, 30])
def test_at_any_goal_the_adviser_is_shown_what_each_move_gains(goal):
    for secrets in range(goal):
        before = InSecurity.start(
            ["A", "B"], secrets=[secrets] * 2, access=[6, 1], pool=(2, 4, 6), goal=goal
        )
        before = replace(before, effect=Effect.ENCRYPTION)
        for result in map(before.after, before.legal()):
            usual = result.at_usual_goal(before).players
            gained = usual[0].secrets - before.at_usual_goal().player.secrets
            assert gained == result.players[0].secrets - secrets
            assert result.winners or all(0 <= player.secrets < 14 for player in usual)
