"""A stat block gives the same System however a GM's chat, Markdown or word processor has kept it."""

import re
from dataclasses import replace

import pytest

from companion.core import record
from companion.core.errors import Malformed
from companion.intrusion.library import parse_system
from companion.intrusion.prepared import PreparedSystem, read_prepared

RATINGS = [
    ("Kernel", "CPU", "-1"),
    ("Kernel", "Memory", "4"),
    ("Kernel", "Devices", "Motherboard 2, Power Supply 2, Storage 9:4"),
    ("Firewall #1", "Encryption", "5"),
    ("Firewall #1", "Authentication", "1"),
    ("Firewall #2", "Encryption", "7"),
    ("Firewall #2", "Authentication", "3"),
]


def each(line):
    return "\n".join(line.format(n=n, p=p, f=f, v=v) for n, (p, f, v) in enumerate(RATINGS, 1))


BLOCK = each("{p} {f}: {v}")
VAULT = parse_system(f"Vault\n{BLOCK}")
LINES = [
    *(
        f"{mark} {{p}} {{f}}: {{v}}"
        for mark in ("-", "*", "+", "•", "●\t", "o", "\uf0b7", "> -", "###")
    ),
    *(f"{mark}{{p}} {{f}}: {{v}}" for mark in ("{n}. ", "{n}) ", "    ", "> > ", "[9:41 PM] GM: ")),
    *(f"{{p}} {{f}}{sign}{{v}}" for sign in ("\t", " ", " = ", " – ", " | ", "：")),
    *(f"{{p}} {{f}}: {mark}{{v}}{mark}" for mark in ("**", "_", "`", "||")),
    "**{p} {f}:** {v}",
    "__{p} {f}__: {v}  ",
    "<b>{p} {f}:</b> {v}<br>",
    "{p} - {f}: {v}\\",
    *(f"{mark} {{p}} {{f}}: {{v}}" for mark in ("- [x]", "iv.", "1.{n}", ":fire:", "21:41 <gm>")),
    "12/25/26, 9:41 PM - GM: {p} {f}: {v}",
    "[b]{p} {f}:[/b]&nbsp;{v}.",
    "<li>{p} {f} ..... {v}</li>",
    "{p} {f}\n{v}",
]
GROUPED = """{h}Kernel
{b}CPU: -1
{b}Memory: 4
{b}Devices: Motherboard 2, Power Supply 2, Storage 9:4
{h}Firewall 1
{b}Encryption: 5
{b}Authentication: 1
{h}Firewall #2:
{b}Encryption: 7
{b}Authentication: 3"""
BLOCKS = [
    *map(each, LINES),
    BLOCK.replace("#", "\\#"),
    BLOCK.replace("#", "No. ").replace("9:4", "9→4").replace("board 2", "board (2)"),
    BLOCK.replace("\n", "\v"),
    BLOCK.replace("\nFirewall #1 E", "\nGM — Today at 9:42 PM\nFirewalls:\nFirewall #1 E")
    + " (edited)",
    "Stat\tValue\n" + each("{p} {f}\t{v}"),
    BLOCK.split("Firewall")[0] + "Firewall\tEncryption\tAuthentication\n1\t5\t1\n2\t7\t3",
    BLOCK.split("Firewall")[0]
    + "| | Encryption | Authentication |\n| Firewall 1 | 5 | 1 |\n|2|7|3|",
    f"```yaml\n{BLOCK}\n```",
    f"| Stat | Value |\n|:--|--:|\n{each('| {p} {f} | {v} |')}",
    GROUPED.format(h="", b="  "),
    GROUPED.format(h="### ", b="- "),
    GROUPED.format(h="", b="").replace("Devices: ", "Devices:\n").replace(", ", "\n"),
    GROUPED.format(h="", b="").replace("Devices: ", "").replace(" 2, ", ": 2\n"),
    "Kernel: CPU -1, Memory 4, Devices: Motherboard 2, Power Supply 2, Storage 9:4\n"
    "Firewall 1: Encryption 5, Authentication 1\nFirewall 2 - Encryption: 7 / Authentication: 3",
    BLOCK.split("Firewall")[0]
    + "| Firewall | Encryption | Authentication |\n|-|-|-|\n| 1 | 5 | 1 |\n| 2 | 7 | 3 |",
]


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_markup_makes_no_difference(block):
    assert parse_system(f"Vault\n{block}") == VAULT
    assert parse_system(block) == replace(VAULT, name="")


@pytest.mark.parametrize(
    "above",
    [
        "## Vault",
        "> Vault",
        "Vault\n=====",
        "GM — Yesterday at 21:41\nVault",
        "Sam  9:41 PM\n**Vault**",
        "GM — 03/04/2026 21:41\n```\nVault",
        "## Tonight\nVault",
        "GM\n9:41 PM\nVault",
        "GM  21:41\nVault",
        "[12/25 9:41 PM] Game Master\nVault",
        "On Friday, GM <gm@example.com> wrote:\n> Vault",
        "``` yaml\nName: Vault",
        "# A comment\nVault",
    ],
)
def test_the_name_is_the_title_and_nothing_around_it(above):
    assert parse_system(f"{above}\n{BLOCK}") == VAULT


@pytest.mark.parametrize(
    "name",
    ["Memory Lane", "Memory 3000", "Firewall 9", "Storage 9", "1. Noon 12:00", "Memory Encryption"],
)
def test_a_title_may_sound_like_a_rating(name):
    assert parse_system(f"{name}\n{BLOCK}") == replace(VAULT, name=name)


def test_a_saved_name_keeps_its_marks():
    named = replace(VAULT, name="**Kernel CPU** | 9:41 PM")
    assert parse_system(PreparedSystem(named).stat_block()) == named


def test_comments_stay_comments():
    text = f"Game: Intrusion\n## Notes\n{BLOCK}\n# Firewall #3 Encryption: 2\n## Firewall 2\n## The end"
    assert record.parse(text).start.system == replace(VAULT, name="")


@pytest.mark.parametrize(
    "line",
    ["Firewall 3 Encrypton 2", "Video Card 1", "~~Kernel CPU 3~~", "### Firewall #3 Encrypton: 2"],
)
def test_no_line_that_looks_like_a_rating_is_dropped_in_silence(line):
    for text in (f"Vault\n{line}\n{BLOCK}", f"{BLOCK}\n{line}"):
        with pytest.raises(Malformed, match=re.compile(r"line \d+: ")):
            parse_system(text)


def test_a_title_in_the_same_list_as_the_ratings_loses_its_mark():
    assert parse_system("• Vault\n" + each("• {p} {f}: {v}")) == VAULT


def test_parts_are_named_in_their_headings_or_by_a_line():
    text = GROUPED.format(h="### ", b="- ").replace("Firewall 1", "Firewall 1 (Black ICE)")
    system = parse_system(text.replace("- Memory", "- Name: Core\n- Memory"))
    assert system.ratings() == VAULT.ratings()
    assert [part.name for part in (*system.kernels, *system.firewalls)] == ["Core", "Black ICE", ""]


def test_a_title_may_begin_like_a_correction():
    assert record.parse(f"Game: Intrusion\nSet Piece\n{BLOCK}").start.system.name == "Set Piece"


def test_a_block_of_very_many_lines_is_refused():
    with pytest.raises(Malformed, match="line 2001: A stat block has at most"):
        record.parse(f"{BLOCK}\n" + "x\n" * 3000)


PRIVATE = [
    "Notes: the owner is\nthe mole\n{block}",
    "Notes: Someone sells the keys.\nThe mole does it on Friday.\nVault\n{block}",
    "The owner of this place is\nthe mole\n{block}",
    "Here's the one with the mole:\nVault\n{block}",
    "Vault\nthe mole works here\n{block}",
    "Vault (GM only: the mole runs it)\n{block}",
    "Vault - the mole runs it\n{block}",
    "Vault (the mole runs it)\n{block}",
    "System: Vault. Notes: the mole\n{block}",
    *(
        f"Vault\n{{block}}\n{below}"
        for below in (
            "Reward:\n500\nNotes (GM only): the mole forged them",
            "Reward:\n500\n\nGM only: the mole marked them",
            "Reward:\n500\n\n# Notes\nThe mole forged them.",
            "Reward:\n500\nthe mole forged them",
            "## Reward\n500\n## Twist\nThe mole",
            "Reward: 500 (GM: the mole forged them)",
            "Reward: 500 ||the mole forged them||",
            "**Reward:** 500\nThe mole forged them.",
            "Notes:\nSomeone sells the keys.\nName: the mole",
            "Someone sells the keys.\nName: the mole",
            "\nName: the mole",
            "Notes:\nSystem: the mole's\nHackers: beware of the mole",
            "Someone sells the keys.\nSystem: the mole's",
            "Notes:\nReward: the mole gets half",
            "Reward: 500 - GM only - the mole",
            "Memory is what the mole sells.",
            "The mole leaves at 9:30 pm",
        )
    ),
    "Vault\n" + GROUPED.format(h="", b="").replace("Firewall 1", "Firewall 1: the mole built it"),
]


@pytest.mark.parametrize("text", PRIVATE)
def test_text_that_is_not_plainly_public_goes_to_the_notes(text):
    text = text.replace("{block}", BLOCK)
    prepared = read_prepared(text)[0]
    named = replace(VAULT, name="Vault" * ("Vault" in text), reward="500" * ("500" in text))
    assert (prepared.system, "mole" in prepared.notes) == (named, True)
    assert record.parse(f"Hackers: Acid 2\n{text}\nroll 1 2").start.system == named
    assert read_prepared(prepared.stat_block(), exact=True)[0] == prepared


def test_a_lead_in_and_a_closing_line_are_no_title_and_no_error():
    text = f"Here is the system for tonight\n{BLOCK}\nGood luck!"
    prepared = read_prepared(text)[0]
    assert prepared.system == record.parse(text).start.system == replace(VAULT, name="")
    assert prepared.notes == "Here is the system for tonight\n\nGood luck!"


def test_a_reward_may_be_a_list():
    text = f"{BLOCK}\nReward:\n- 500 credits\n- A key\n- Twist: it is forged"
    assert parse_system(text).reward == "- 500 credits\n- A key"


@pytest.mark.parametrize("line", ["rol 1 2", "pas", "roll one two", "Hakers: Burn 3", "Storage"])
def test_a_mistyped_line_of_a_record_does_not_pass_for_a_note(line):
    with pytest.raises(Malformed, match="line 9: "):
        record.parse(f"Hackers: Acid 2\n{BLOCK}\n{line}")


@pytest.mark.parametrize("line", ["Storage - 1:10", "Storage: 1:10", "Devices - Storage - 1:10"])
def test_storage_is_never_taken_for_a_time_of_day(line):
    text = f"Kernel\nCPU - 2\nMemory - 3\n{line}\nFirewall 1\nEncryption - 3\nAuthentication - 2"
    assert parse_system(text).kernels[0].storage == ((1, 10),)


@pytest.mark.parametrize(
    ("typed", "hackers"),
    [
        *((one, [("Acid", 8)]) for one in ("Acid 8d10", "Acid 8 D10", "Acid (8 dice)", "Acid: 8")),
        *((one, [("Acid", 9)]) for one in ("Acid 7+2", "Acid 7 + 2", "Acid 10-1", "Acid - 9")),
        *(
            (f"Acid 7{joint}Burn 5", [("Acid", 7), ("Burn", 5)])
            for joint in (" and ", ", and ", "; ", " & ", " + ", "d10 and ")
        ),
        (
            "Agent 47 2, R2 D2 3, Bonnie and Clyde 4",
            [("Agent 47", 2), ("R2 D2", 3), ("Bonnie and Clyde", 4)],
        ),
    ],
)
def test_hackers_are_read_as_people_write_them(typed, hackers):
    assert list(record.parse(f"Hackers: {typed}\n{BLOCK}").start.hackers) == hackers


@pytest.mark.parametrize("typed", ["Acid 2d6", "Acid d10", "Acid 7x2", "Acid 7.5", "Acid 7 Burn 5"])
def test_a_pool_that_is_not_clear_is_refused(typed):
    with pytest.raises(Malformed, match=r"line 1: .* is not clear"):
        record.parse(f"Hackers: {typed}\n{BLOCK}")


def test_a_run_that_was_saved_with_a_misread_hacker_opens_as_it_was_played():
    text = f"Game: Intrusion\nFormat: 1\nHackers: Acid 7 and Burn 2, Zero 8d 1\n{BLOCK}\nroll 1 2 3"
    assert record.parse(text).start.hackers == (("Acid 7 and Burn", 2), ("Zero 8d", 1))


def test_a_line_of_nothing_but_marks_is_no_title():
    assert parse_system("• >\n" + each("• {p} {f}: {v}")) == replace(VAULT, name="")
