"""In Security's board: what it asks, what it spares people, and what it shows."""

import random

import pytest

from companion.core import record
from companion.core.game import Source
from companion.core.seating import people
from companion.in_security import advice, choices
from companion.in_security.rules import InSecurity
from tests.ui.control.test_corrections import events
from tests.ui.gallery import scenes_of
from ui.commands.play import BeginMove, Correct, Play, SelectDice
from ui.control.access.roles import Role
from ui.view.blocks import Box, Dice, actions_in
from ui.view.drawing.checks import faults
from ui.view.drawing.scene import Lines, ShareNode
from ui.view.in_security import board, offers
from ui.view.play.colours import player_tones, seat_tones
from ui.view.play.state import Arrangement, PlayState
from ui.view.theme import COLOURS

START = "Game: In Security\nPlayers: Ada, Bo, Cy\n"


def pool(screen):
    return next(row for row in screen.shown(Dice) if row.role == "pool").dice


def play(screen, *taps):
    """Taps each name, each die of the pool, and for a list the key with that value."""
    for tap in taps:
        if isinstance(tap, str):
            screen.tap(tap)
        else:
            screen.tap_die(*(("keys", tap[0]) if isinstance(tap, list) else ("pool", tap)))


@pytest.mark.parametrize(
    ("headers", "taps", "move"),
    [
        ("Pool: 1 2 4 6", ["Private Stash"], "stash different"),
        ("Pool: 1 6 6 6", ["Private Stash"], "stash identical"),
        ("Pool: 1 3 4", ["Password Database"], "password 3"),
        ("Pool: 3 3 4 6", ["Classified Documents"], "documents 3"),
        ("Pool: 2 3 4", ["Two-Man Job"], "job 3"),
        ("Pool: 5 6\nAccess: 2 1 1", ["Back Door Deal"], "deal"),
        ("Pool: 2 5 6\nSecrets: 13 1 1", ["Encryption"], "encrypt"),
        ("Pool: 6\nSecrets: 1 0 0", ["Office Party"], "party Bo"),
        ("Pool: 5", [5], "encrypt"),
        ("Pool: 4\nAccess: 6 1 1", [4], "documents 4"),
        ("Pool: 4\nSecrets: 13 1 1", [4], "documents 4"),
        ("Pool: none\nSecrets: 0 1 1", ["Lucky"], "lucky"),
        ("Pool: 1 3 3 4", ["Password Database", 4], "password 4"),
        ("Pool: 1 3 3 4", [4, "Password Database"], "password 4"),
        ("Pool: 1 2 6", [2, 6], "job 6"),
        ("Pool: 2 5 5", ["Encryption", 2, [6]], "encrypt 2>6"),
        ("Pool: 2 5", [5, "Turn no die"], "encrypt"),
        ("Pool: 6", ["Office Party", "Cy"], "party Cy"),
        ("Pool: 6", [6, "Cy: 1 Secret"], "party Cy"),
        ("Pool: 1 6", ["Office Party", "Cancel", 1], "stash identical"),
        ("Pool: 1 2 4 6", ["Menu", "Other choices", "Identical dice"], "stash identical"),
    ],
)
def test_a_move_takes_a_further_tap_only_for_a_choice_that_matters(host, headers, taps, move):
    game = host.begin(START + headers)
    play(screen := host.screen(), *taps)
    assert (events(game), screen.title) == ([move], "In Security")


def reachable(position):
    """Returns the moves that some run of taps on the board, or in Other choices, plays."""
    others, seen = offers.other_choices(position), set()
    found, waiting = set(actions_in(others.action.blocks) if others else ()), [Arrangement()]
    while waiting:
        if (chosen := waiting.pop()) not in seen:
            seen.add(chosen)
            for action in actions_in(
                [board.board(PlayState(position, [], acting=True, arrangement=chosen))]
            ):
                if isinstance(action, SelectDice):
                    waiting.append(Arrangement(selected=action.value))
                elif isinstance(action, BeginMove):
                    waiting.append(Arrangement(begun=action.words))
                elif isinstance(action, Play):
                    found.add(action)
    return {action.move for action in found}


def test_every_legal_move_is_reachable_and_those_called_alike_have_the_same_exact_chance():
    rng = random.Random(0)
    for _ in range(20):
        dice = tuple(rng.choices([1, 2, 3, 3, 4, 4, 5, 6], k=rng.randint(1, 6)))
        position = InSecurity.start(
            ["A", "B"], secrets=[rng.randrange(14), 8], access=[2, 1], pool=dice
        )
        assert reachable(position) == set(map(str, position.legal()))
        chances = dict(advice.ranked(position))
        for kind in {type(move) for move in chances}:
            own = [move for move in chances if isinstance(move, kind)]
            if choices.all_alike(position, own):
                assert [chances[m] for m in own] == pytest.approx([chances[own[0]]] * len(own))


def test_no_action_moves_and_nothing_scrolls_from_turn_to_turn(host):
    names = "Maximiliana Featherstonehaugh, Bo, 王小明, Di, Eve, Flo"
    game = host.begin(f"Game: In Security\nPlayers: {names}\nComputers: Di easy\nPool: 2 5 6")
    screen, camera = host.screen(), host.camera(game)
    script = [
        lambda: screen.send(BeginMove("encrypt 2")),
        lambda: screen.send(Play("encrypt 2>4")),
        lambda: screen.send(Play("hack")),
        lambda: camera.start().throw(1, 3, 3, 5, 6, doubtful=[0]),
        lambda: (screen.send(Play("roll 1 3 3 5 6")), screen.send(Play("party Flo"))),
        lambda: screen.send(Correct("set turn Di")),
        lambda: screen.send(Correct("leave Eve")),
    ]

    def places():
        for scene in scenes_of(screen):
            assert faults(scene.root, may_scroll=False) == [], (screen.size, scene.language)
            tiles = (one for one in scene.root.placed() if one[0].key.startswith("action "))
            yield [(node.key, round(x), round(y), node.width, node.height) for node, x, y in tiles]

    first = list(places())
    assert {len(tiles) for tiles in first} == {8}
    for step in script:
        step()
        assert list(places()) == first


def test_the_mat_gives_each_effect_in_short_and_a_dimmed_action_says_why(host):
    host.begin(START + "Secrets: 5 1 13\nAccess: 3 1 1\nPool: 2 3 5")
    screen = host.screen()
    assert screen.buttons()[-6:] == [
        "Hack · −1 · roll 6",
        "Two-Man Job · Cy wins",
        "Classified Documents · +3 Secrets",
        "Password Database · Access 4",
        "Back Door Deal · +3 · Access 2",
        "Encryption · +1 · next Hack 2",
    ]
    screen.tap("Office Party")
    assert screen.shows("There is no 6 in the pool.")
    waiting = host.screen(role=Role("player", "Bo"))
    waiting.tap("Encryption")
    assert (waiting.shows("It is Ada’s turn."), events(screen.game)) == (True, [])


def test_dice_land_the_taken_one_goes_to_its_player_and_a_secret_passes(host):
    host.begin(START + "Pool: none\nhack\nroll 1 2 6")
    screen = host.screen()
    before = pool(screen)
    play(screen, 6, "Cy")
    assert all(die.enter and die.leave.origin == "seat 0" for die in before)
    assert [die.key for die in pool(screen)] == [die.key for die in before[:2]]
    passing = [box for box in screen.shown(Box) if box.key.startswith("passing")]
    assert [(str(box.blocks[0].say), box.enter.origin) for box in passing] == [
        ("+1", "seat 2"),
        ("−1", "seat 2"),
    ]
    assert screen.shows("Ada took a 6: Office Party, +1, Cy −1")
    assert screen.shows("no Scavenging this turn Put 6 in the reserve.")
    assert screen.device.notices.announcement.sound == "loss"


def test_a_computers_turn_plays_out_in_the_pool_and_is_told_with_its_roll(host):
    host.begin(START + "Computers: Ada easy\nPool: none\nhack\nroll 1 2 6")
    screen = host.screen()
    assert [(die.value, die.action) for die in pool(screen)] == [(1, None), (2, None), (6, None)]
    assert screen.shows("Ada’s turn")
    host.wait(5)
    assert screen.shows("1 2 6 · Ada took a 1: Private Stash, +2")
    assert screen.shows("Set the dice on the table to 2 6")


def test_advice_marks_the_best_action_and_ranks_every_move(host):
    host.begin("Game: In Security\nPlayers: A, B\nSecrets: 11 9\nAccess: 3 1\nPool: 3 6")
    screen = host.screen()
    assert not screen.shows("Best:")
    screen.tap("Advice")
    host.idle()
    marked = [name for name in screen.buttons() if "(advised)" in name]
    assert marked == ["Classified Documents · Wins the game (advised)"]
    screen.tap("Best: Classified Documents with the 3 (100%)")
    assert len(screen.buttons()) == 1 + len(screen.position.legal())
    screen.tap("Classified Documents with the 3 (100%)")
    assert screen.position.winners == (0,)


def test_computers_roll_for_themselves_and_wait_after_an_undo(host):
    game = host.begin(START + "Computers: Ada easy, Bo steady, Cy hard")
    screen = host.screen()
    host.wait(12)
    screen.tap("Undo")
    played = events(game)
    host.wait(12)
    assert (events(game), game.table.steps[0].event.source) == (played, Source.VIRTUAL)
    screen.tap("Let the computer play on")
    assert len(events(game)) == len(played) + 1
    assert record.parse(game.table.record()).position == screen.position


def test_a_player_keeps_their_colour_through_joins_leaves_and_renames(host):
    table = host.begin(START + "Pool: 1\nleave Ada\njoin 1 Di\nrename Bo, Bob\njoin 4 Ada").table
    seated = dict(zip(table.position.names, seat_tones(table.position, table.steps), strict=True))
    assert seated == {"Di": "mint", "Bob": "warning", "Cy": "violet", "Ada": "pink"}
    (screen := host.screen()).send(Play("stash identical"))
    screen.tap("Menu", "Log")
    lines = (node.content.lines for node in screen.nodes() if isinstance(node.content, Lines))
    assert {s.colour for text in lines for s in text[0] if s.text == "Bob"} == {COLOURS["warning"]}


def test_a_seventh_player_gets_the_colour_of_one_who_has_left(host):
    table = host.begin("Game: In Security\nPlayers: A, B, C, D, E, F\nleave C\njoin 1 G").table
    tones = player_tones(people(table.start, table.steps))
    assert (tones[6], len(set(tones))) == (tones[2], 6)


def test_the_win_is_a_promotion_with_standings_and_a_picture_to_share(host):
    host.begin(START + "Secrets: 13 4 9\nPool: 3")
    play(screen := host.screen(), 3)
    assert screen.device.notices.announcement.sound == "win"
    screen.tap("Share")
    picture = screen.last_tap
    assert isinstance(picture, ShareNode)
    assert "Ada is promoted 14 Secrets on turn 1 Ada 14 Cy 9 Bo 4" in picture.node.name
    assert faults(picture.node) == []
    screen.tap("Undo")
    assert screen.position.awaiting == "move"


def test_a_watcher_on_its_side_is_a_scoreboard_with_large_figures(host):
    host.begin("Game: In Security\nPlayers: A, B, C, D, E, F\nSecrets: 7 8 9 10 11 12\nPool: 3")
    screen = host.screen(role=Role("watcher"))
    sizes = {n.content.text: n.content.size for n in screen.nodes() if isinstance(n.content, Lines)}
    assert min(sizes[text] for text in ("A", "F", "7", "12", "A’s turn")) > screen.size[1] / 16
    assert screen.buttons() == ["Back", "Menu"]
