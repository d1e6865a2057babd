import pytest

from companion.core import record
from companion.core.errors import Illegal
from tests.conftest import IN_SECURITY


def play(*events, players="A, B, C", **headers):
    lines = [f"{key}: {value}" for key, value in headers.items()]
    text = "\n".join(["Game: In Security", f"Players: {players}", *lines, *events])
    return record.summary(record.parse(text).position)


def secrets(summary):
    return [player["secrets"] for player in summary["players"]]


def test_the_published_turns():
    summary = record.summary(record.parse(IN_SECURITY).position)
    assert secrets(summary) == [3, 3, 2]
    assert [player["access"] for player in summary["players"]] == [1, 2, 3]
    assert (summary["turn"], summary["pool"]) == ("Chloe", [2, 4, 5, 5])
    assert summary["legal"][:4] == ["hack", "job 4", "job 5", "documents 4"]
    assert len(summary["legal"]) == len(set(summary["legal"])) == 23


@pytest.mark.parametrize(
    ("rest", "rules", "identical", "different"),
    [
        ("2 3 4 6 6", "", 2, 4),
        ("2 3 4 4 6", "", 2, 4),
        ("2 2 5 5", "", 2, 2),
        ("2 2 5 5", "stash-twins", 4, 2),
        ("3", "", 1, 1),
        ("3", "stash-twins", 0, 1),
        ("", "", 0, 0),
    ],
)
def test_stash(rest, rules, identical, different):
    gains = [
        secrets(play(move, pool=f"1 {rest}", rules=rules))[0] - 1
        for move in ("stash identical", "stash different", "stash")
    ]
    assert gains == [identical, different, max(identical, different)]


@pytest.mark.parametrize(("players", "start"), [("A,B", 0), ("A,B,C,D,E", 3), ("A,B,C,D,E,F", 4)])
def test_the_start(players, start):
    summary = play(players=players)
    assert set(secrets(summary)) == {start}
    assert (summary["awaiting"], summary["legal"], summary["dice_wanted"]) == ("roll", [], 1)


def test_the_first_turn_is_an_ordinary_one():
    assert play("roll 3")["legal"] == ["hack", "documents 3", "password 3"]


def test_a_hack_fills_the_pool_to_six_at_most():
    assert play("hack", pool="1 1 1 1")["dice_wanted"] == 6
    assert play("hack", pool="none")["dice_wanted"] == 3


def test_job_pays_the_previous_player_and_must_remove_a_die():
    summary = play("job 5", pool="2 5 6")
    assert (secrets(summary), summary["pool"]) == ([2, 1, 2], [6])
    with pytest.raises(Illegal, match=r"line 4: A Two-Man Job must remove.*job 5, job 6"):
        play("job", pool="2 5 6")


@pytest.mark.parametrize(
    ("held", "access", "winners"),
    [
        ("5 0 13", "1 1 1", ["C"]),
        ("13 0 13", "3 1 2", ["A"]),
        ("13 0 13", "2 1 3", ["C"]),
        ("13 0 13", "2 1 2", ["A", "C"]),
    ],
)
def test_job_can_end_the_game(held, access, winners):
    summary = play("job", pool="2", secrets=held, access=access)
    assert (summary["winners"], summary["awaiting"], summary["legal"]) == (winners, None, [])


def test_nothing_follows_the_end():
    assert secrets(play("documents 3", pool="3", secrets="13 0 0", access="6 1 1"))[0] == 19
    with pytest.raises(Illegal, match="over"):
        play("documents 3", "lucky", pool="3", secrets="13 0 0")


def test_access_stops_at_six():
    assert play("password 4", pool="4", access="6 1 1")["players"][0]["access"] == 6


def test_deal():
    assert play("deal", pool="5", access="2 1 1")["players"][0] == {
        "name": "A",
        "secrets": 4,
        "access": 1,
    }
    assert play(pool="5")["legal"] == ["hack", "deal none", "encrypt"]


def test_encryption_turns_a_die_and_raises_the_cost_once():
    summary = play("encrypt 2>6", pool="2 5", secrets="1 5 5")
    assert (summary["pool"], secrets(summary)) == ([6], [2, 5, 5])
    assert secrets(play("encrypt", "hack", pool="2 5", secrets="1 5 5"))[1] == 3
    assert secrets(play("encrypt", "lucky", "hack", pool="5", secrets="1 1 5")) == [2, 2, 4]


def test_party():
    assert secrets(play("party B", pool="6", secrets="1 0 0")) == [2, 0, 0]
    assert secrets(play("party B", pool="6", secrets="1 0 0", rules="party-steals")) == [1, 0, 0]
    assert play("party C", pool="3 6")["legal"] == ["hack"]
    after_lucky = play("party B", "lucky", pool="3 6")
    assert (after_lucky["pool"], after_lucky["legal"][1]) == ([3], "documents 3")


def test_a_hack_after_a_party_may_pick():
    assert "documents 3" in play("hack", "roll 3 3 3", pool="none", effect="party")["legal"]


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("lucky", "Lucky only when"),
        ("party A", "one of the other players"),
        ("documents 3", "has no 3"),
        ("deal", "no level to trade"),
        ("encrypt 5>1", "No 5 remains"),
        ("encrypt 6>6", "another face"),
        ("roll 1 2", "only to open the game or after a Hack"),
    ],
)
def test_an_illegal_move_names_its_line_its_rule_and_what_is_legal(move, rule):
    with pytest.raises(Illegal, match=rf"line 4: .*{rule}.*Legal now: hack, deal none"):
        play(move, pool="5 6")
