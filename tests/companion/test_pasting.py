"""A stat block gives the same System however a GM's chat, Markdown or word processor has kept it."""

import re
from dataclasses import replace

import pytest

from companion import record
from companion.errors import Malformed
from companion.intrusion.library import parse_system
from companion.intrusion.prepared import PreparedSystem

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
