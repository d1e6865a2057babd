"""What In Security's panel asks, and what it spares people."""

import random
from dataclasses import replace

import pytest

from companion.in_security import advice, choices
from companion.in_security.rules import InSecurity
from tests.ui.control.harness import parts
from ui.commands.play import Play
from ui.view import blocks
from ui.view.in_security import offers

START = "Game: In Security\nPlayers: Ada, Bo, Cy\n"


@pytest.mark.parametrize(
    ("headers", "tap", "move"),
    [
        ("Pool: 1 2 4 6", "Private Stash", "stash different"),
        ("Pool: 1 6 6 6", "Private Stash", "stash identical"),
        ("Pool: 1 3 4", "Password Database", "password 3"),
        ("Pool: 3 3 4 6", "Classified Documents", "documents 3"),
        ("Pool: 2 3 4", "Two-Man Job", "job 3"),
        ("Pool: 5 6\nAccess: 2 1 1", "Back Door Deal", "deal"),
        ("Pool: 2 5 6\nSecrets: 13 1 1", "Encryption", "encrypt"),
        ("Pool: 6\nSecrets: 1 0 0", "Office Party", "party Bo"),
        ("Pool: 5", 5, "encrypt"),
        ("Pool: 4\nAccess: 6 1 1", 4, "documents 4"),
        ("Pool: 4\nSecrets: 13 1 1", 4, "documents 4"),
    ],
)
def test_a_choice_that_makes_no_difference_or_is_plainly_worse_costs_no_tap(
    host, headers, tap, move
):
    game = host.begin(START + headers)
    screen = host.screen(game)
    screen.tap(tap) if isinstance(tap, str) else screen.tap_die("pool", tap)
    assert [str(step.event) for step in game.table.steps] == [move]


def test_a_3_or_a_4_is_asked_for_only_when_it_matters_and_was_not_itself_tapped(host):
    screen = host.screen(host.begin(START + "Pool: 1 3 3 4"))
    (button,) = (b for b in screen.shown(blocks.Button) if str(b.label) == "Password Database")
    assert dict(zip(button.faces, button.face_actions, strict=True))[4] == Play("password 4")
    screen.do(button.action)
    assert screen.buttons() == ["Take the 3", "Take the 4"]


def reachable(shown):
    for part in parts(shown):
        action = getattr(part, "action", None)
        if isinstance(action, blocks.Dialog):
            yield from reachable(action.blocks)
        elif isinstance(action, Play):
            yield action.move


def test_every_legal_move_is_reachable_and_those_called_alike_have_the_same_exact_chance():
    rng = random.Random(0)
    for _ in range(40):
        pool = tuple(rng.choices([1, 2, 3, 3, 4, 4, 5, 6], k=rng.randint(1, 6)))
        position = InSecurity.start(["A", "B"], secrets=[rng.randrange(14), 8], pool=pool)
        position = replace(
            position, players=(position.player._replace(access=2), position.players[1])
        )
        shown = (*offers.offers(position, position.legal()), offers.other_moves(position))
        assert set(reachable(shown)) == set(map(str, position.legal()))
        chances = dict(advice.ranked(position))
        for kind in {type(move) for move in chances}:
            own = [move for move in chances if isinstance(move, kind)]
            if choices.all_alike(position, own):
                assert [chances[m] for m in own] == pytest.approx([chances[own[0]]] * len(own))


def test_an_office_party_asks_beside_the_scores_which_can_be_tapped(host):
    screen = host.screen(host.begin(START + "Pool: 6"))
    screen.tap("Office Party")
    assert (screen.dialog, screen.buttons()) == (None, ["Bo", "Cy", "Cancel"])
    screen.do(screen.shown(blocks.Score)[2].action)
    assert [player.secrets for player in screen.position.players] == [2, 1, 0]


def test_a_computers_roll_and_move_are_drawn_and_stay_through_the_next_turn(host):
    screen = host.screen(host.begin(START + "Computers: Ada easy\nPool: none\nhack\nroll 1 2 6"))
    assert [(row.size, len(row.dice)) for row in screen.shown(blocks.Dice)] == [("large", 3)]
    assert "Private Stash" in [str(button.label) for button in screen.shown(blocks.Button)]
    host.wait(5)
    lit = [(die.value, die.tone) for die in screen.shown(blocks.Dice)[0].dice]
    assert lit == [(1, "amber"), (2, "dim"), (6, "dim")]
    assert (
        str(screen.shown(blocks.Text)[1].say) == "Ada: Private Stash: Different values (+2 Secrets)"
    )
