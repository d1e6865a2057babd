"""What the camera saw is kept while a question waits, and through undoing and correcting."""

import pytest

from companion.core import record
from companion.core.game import Roll
from tests.companion.tabletop import game, rolled


def unanswered(top):
    """Plays seven turns from a pool of 1 3 4, the first of which needs an answer."""
    top.take(3).take(1).gather().throw(2, 4, 5, 6).take(2, 5).take(4)
    return top.gather().throw(1, 1, 3, 6).take(1).take(3).take(6)


def test_the_turns_that_wait_are_counted_and_the_moment_is_named():
    top = game("1 3 4")
    began, three = top.time, top.find(3)
    assert (unanswered(top).state.waiting, top.state.moment) == (7, (began, {three}))
    assert top.tap("password 3").state.waiting == 4
    assert top.state.moment.time > began


def test_a_pick_that_only_the_next_throw_shows_is_pictured_before_its_die_was_taken():
    top = game("5")
    began, five = top.time, top.find(5)
    assert top.gather().throw(1, 6, 6).state.moment == (began, {five})


def test_turns_are_counted_past_more_questions_than_the_search_can_hold():
    top = game("3 3 3", "Secrets: 9 9 9")
    for _ in range(9):
        top.gather().throw(3, 3, 3, 4, 4, 4).take(3)
    assert top.state.waiting == 9


def test_turns_are_counted_past_a_throw_that_lacks_a_die():
    top = game("none").throw(3, 4, sure=False)
    thrown = top.time, set(top.dice)
    top.take(3).take(4).throw(1, 3, 4, 4).take(4)
    assert (top.state.waiting, top.state.moment) == (3, thrown)


@pytest.mark.parametrize("entered", ["by the camera", "before the camera started"])
@pytest.mark.parametrize("meanwhile", [False, True])
def test_undo_and_redo_keep_the_turns_that_wait(entered, meanwhile):
    if entered == "by the camera":
        top = rolled(1, 3, 4)
    else:
        top = game("none")
        top.follower.moves = False
        top.tap("hack").throw(1, 3, 4).follower.moves = True
    unanswered(top).undo()
    if meanwhile:
        top.drift(1).take(1)
    assert top.events == ["hack"]
    top.redo().tap("password 3", "documents 4", "password 3")
    assert top.events[-3:] == ["roll 1 1 3 6", "stash different", "password 3"]
    assert (len(top.events), top.choices) == (12, ["party Bo", "party Cy"])


def test_turning_down_a_false_throw_keeps_the_turns_after_it():
    top = game("none").place(2, 5, 5, at=(0, 9)).tap("hack").take(2).take(5, 5)
    top.throw(1, 3, 4).take(1)
    assert (top.events, top.state.blocked) == (["hack"], True)
    top.follower.dismiss()
    assert top.events == ["hack", "roll 1 3 4", "stash different"]


def corrected(top, at, line):
    """Returns the game that a correction in the Log would give."""
    table, top.table.explain = top.table, top.follower.explained_again
    outcome = table.outcome(at, record.read_event(table.steps[at].before, line))
    return [*top.events[:at], *map(str, outcome.events)]


def test_what_was_seen_is_explained_again_from_a_corrected_answer():
    top = game("2 3 4 5 6").take(2, 3)
    top.time -= 1
    top.gather().throw(1, 1, 3, 4, 5, 6).tap("job 3").take(3).tap("password 3")
    top.take(1).gather()
    top.add(4, change="thrown", sure=False)
    top.throw(1, 2, 2, 3, 3).tap(Roll((1, 2, 2, 3, 3, 5))).take(1)
    before = top.events
    assert corrected(top, 0, "hack") == before[1:]
    assert top.events == before


def test_an_answer_from_long_ago_can_be_corrected():
    top = game("3 3 6", "Secrets: 4 1 4").take(6).tap("party Cy")
    for size in (5, 6, 6, 6, 6, 6):
        top.gather().throw(*[1, 2, 2, 3, 3, 3][:size]).take(1)
    assert len(top.events) == 19
    assert corrected(top, 0, "party Bo") == ["party Bo", "lucky", *top.events[1:]]
