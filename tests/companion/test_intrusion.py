import pytest

from companion.core import record
from companion.core.errors import GameError, Illegal
from companion.intrusion.library import Character, Library, parse_system, shipped_systems
from companion.intrusion.prepared import PreparedSystem
from companion.storage.journal import Journal
from tests.conftest import INTRUSION, STAT_BLOCK


def run(*events, cpu=9, memory=9, devices="", walls=((3, 1),), hackers="Acid 4", rules=""):
    lines = ["Game: Intrusion", f"Hackers: {hackers}", f"Rules: {rules}"]
    lines += [f"Kernel CPU: {cpu}", f"Kernel Memory: {memory}", f"Kernel Devices: {devices}"]
    for n, (encryption, authentication) in enumerate(walls, 1):
        lines += [
            f"Firewall #{n} Encryption: {encryption}",
            f"Firewall #{n} Authentication: {authentication}",
        ]
    return record.parse("\n".join([*lines, *events])).position


IDLE = ("roll 1 1 1 1", "pass")


def test_the_published_run():
    four_rounds = record.summary(record.parse(INTRUSION.rsplit("roll", 1)[0]).position)
    assert [wall["bypassed"] for wall in four_rounds["firewalls"]] == [True, True, False]
    assert (
        four_rounds["firewalls"][2].items()
        >= {"authentication": 10, "value": 10, "filled": 3}.items()
    )
    assert (four_rounds["rolls"], four_rounds["awaiting"], four_rounds["last_chance"]) == (
        4,
        "roll",
        True,
    )
    end = record.summary(record.parse(INTRUSION).position)
    assert (end["status"], end["rolls"], end["awaiting"]) == ("cracked", 5, None)


def test_cpu_8_responds_before_roll_9():
    assert [run(*IDLE * n, cpu=8).walls[0].authentication for n in (7, 8)] == [1, 2]


def test_motherboard_3_goes_4_7_10_and_then_locks_down():
    positions = [run(*IDLE * n, cpu=1, devices="Motherboard 3") for n in (1, 2, 3, 4)]
    assert [p.walls[0].authentication for p in positions] == [4, 7, 10, 13]
    assert [p.awaiting for p in positions] == ["roll", "roll", "roll", "backtrace"]


def test_a_video_card_diverts_part_of_the_response():
    assert run(*IDLE, cpu=1, devices="Motherboard 3, Video Card 1").walls[0][:2] == (4, 3)


def test_placed_threes_are_lost_at_authentication_4():
    assert run("roll 3 3 1 1", "place 1:3,3", cpu=1, devices="Motherboard 2").walls[0].filled == 2
    assert run("roll 3 3 1 1", "place 1:3,3", cpu=1, devices="Motherboard 3").walls[0] == (
        3,
        4,
        None,
        0,
    )


def test_a_cpu_of_zero_or_less_responds_once_before_the_first_roll():
    assert run(cpu=-5).walls[0].authentication == run(cpu=0).walls[0].authentication == 2
    assert run(cpu=0, walls=[(3, 10)]).status == "locked-down"


def test_a_swap_discards_and_counts_only_new_dice_against_memory():
    position = run("roll 3 3 1 1", "place 1:3,3", "roll 0 0 1 1", "place 1:10,0", memory=2)
    assert position.walls[0] == (3, 1, 10, 2)


def test_storage_converts_once_before_anything_is_checked():
    assert run("roll 8 3 1 1", "place 1:8,3", devices="Storage 8:3").walls[0][2:] == (3, 2)
    assert run("roll 8 3 1 1", "place 1:8", devices="Storage 8:3, Storage 3:5").walls[0].value == 3
    with pytest.raises(Illegal, match="Storage makes it 3"):
        run("roll 8 3 1 1", "place 1:8", devices="Storage 8:3", walls=[(3, 5)])


@pytest.mark.parametrize(
    ("place", "rule"),
    [
        ("1:5,6", "one number"),
        ("1:5,5,5", "2 free positions"),
        ("2:5", "takes 6 or more"),
        ("1:5,5 2:6,6", "Memory of Kernel 1 takes 3 dice"),
        ("1:6,6 2:6", "no 6 left"),
        ("3:5", "from 1 to 2"),
    ],
)
def test_illegal_placements_say_why(place, rule):
    with pytest.raises(Illegal, match=f"line 12: .*{rule}"):
        run(
            "roll 5 5 5 6 6",
            f"place {place}",
            memory=3,
            devices="Power Supply 2",
            walls=[(2, 1), (4, 6)],
            hackers="A 2, B 3",
        )


def test_a_last_chance_roll_commits_the_hacker():
    last = {"cpu": 1, "walls": [(3, 10)]}
    assert run("disconnect", **last).status == "disconnected"
    assert run("roll 1 1 1 1", "disconnect").status == "disconnected"
    assert (
        run("roll 1 1 1 1", "disconnect", rules="last-roll-free", **last).status == "disconnected"
    )
    for begun in ("roll 1 1 1 1", "throw 1"):
        with pytest.raises(Illegal, match="commits"):
            run(begun, "disconnect", **last)


def test_backtrace_needs_a_tier_for_each_standing_firewall():
    walls = [(1, 1), (3, 10), (3, 2)]
    position = run(
        "roll 1 1 1 1", "place 1:1", "backtrace 1", cpu=1, devices="Power Supply 3", walls=walls
    )
    assert (position.tier_needed, position.tier_rolled, position.awaiting) == (2, 1, None)


def test_throws_gather_into_one_roll():
    assert run("throw 1 2", "throw 3").dice_wanted == 1
    assert run("throw 4 2", "throw 3 1") == run("roll 1 2 3 4")
    with pytest.raises(Illegal, match="needs 2 dice, not 3"):
        run("throw 1 2", "throw 3 4 5")


TWO_KERNELS = """Game: Intrusion
Hackers: Agent 47 4
Kernel #1 CPU: 9
Kernel #1 Memory: 1
Kernel #2 CPU: 1
Kernel #2 Memory: 2
Firewall #1 Encryption: 3
Firewall #1 Authentication: 1
Firewall #2 Encryption: 3
Firewall #2 Authentication: 1
Firewall #2 Kernel: 1
roll 5 5 5 5
"""


def test_memory_and_responses_belong_to_each_kernel():
    position = record.parse(TWO_KERNELS + "place 1:5,5 2:5").position
    assert position.walls == ((3, 2, 5, 2), (3, 1, 5, 1))
    assert position.hackers == (("Agent 47", 4),)
    with pytest.raises(Illegal, match="Memory of Kernel 1"):
        record.parse(TWO_KERNELS + "place 2:5,5")


@pytest.mark.parametrize(
    ("system", "problem"),
    [
        ({"walls": [(1, 1), (1, 1)]}, "line 9: The Power Supply of Kernel 1 allows 1 Firewall"),
        ({"devices": "Video Card 1"}, "line 6: A Video Card .* below its Motherboard"),
        ({"walls": [(1, 11)]}, "line 8: Authentication must be from 1 to 10"),
        ({"walls": [(1, 0)]}, "line 8: Authentication must be from 1 to 10"),
        ({"walls": [(100, 1)]}, "line 7: Encryption must be from 1 to 99"),
        ({"memory": 0}, "line 5: Memory must be"),
        ({"devices": "Storage 8:3, Storage 8:4"}, "line 6: Each Storage"),
        ({"devices": "Modem 2"}, "line 6: 'modem 2' is not understood"),
        ({"hackers": "A 60, B 41"}, "line 2: The pool of dice must be from 1 to 100"),
        ({"walls": [(1, 1)] * 37, "devices": "Power Supply 99"}, "from 1 to 36"),
        ({"walls": []}, "Firewall 1 is missing"),
    ],
)
def test_impossible_systems_are_refused_with_rule_and_line(system, problem):
    with pytest.raises(GameError, match=problem):
        run(**system)


@pytest.mark.parametrize(
    "title", ["Vault", "Pass Office: floor 2", "**Kernel Panic**", "System: Vault"]
)
def test_a_stat_block_may_have_a_title(title):
    titled = parse_system(f"{title}\n\n{STAT_BLOCK}")
    assert titled.name == title.strip("*").removeprefix("System: ")
    assert titled.firewalls == parse_system(STAT_BLOCK).firewalls


def test_a_stat_block_from_a_chat():
    chat = "".join(f"- **{line.replace(':', ':**', 1)}" for line in STAT_BLOCK.splitlines(True))
    assert parse_system(f"```\n{chat}```") == parse_system(STAT_BLOCK)


def test_a_misspelt_header_is_not_taken_for_a_title():
    with pytest.raises(GameError, match="line 1"):
        parse_system("Rulez: last-roll-free\n" + STAT_BLOCK)


def test_the_library():
    library, vault = (
        Library(Journal(None)),
        parse_system("Vault'); DROP TABLE shelf\n" + STAT_BLOCK),
    )
    library.save_system(PreparedSystem(vault))
    with pytest.raises(Illegal, match="saved already"):
        library.save_system(PreparedSystem(vault))
    library.save_system(PreparedSystem(library.renamed_if_taken(vault)))
    library.delete_system(vault.name)
    assert [system.name for system in library.systems()] == [f"{vault.name} 2"]
    library.save_character(Character("Acid", (("Cunning", 4), ("Gear", 2))))
    library.save_character(Character("Burn", (("Cunning", 4), ("Gear", 3))), replacing="Acid")
    assert [character.hacker for character in library.characters()] == [("Burn", 7)]
    assert len({system.name for system in shipped_systems()}) == 6
