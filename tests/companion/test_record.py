import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core import record, text
from companion.core.errors import GameError, Malformed
from companion.core.game import Roll, Source
from tests.conftest import IN_SECURITY, INTRUSION, STAT_BLOCK

WIDE = {code: code + 0xFEE0 for code in map(ord, ":,#>0123456789")} | {32: 0x3000}
VARIANTS = {
    "crlf": lambda s: s.replace("\n", "\r\n").encode(),
    "cr": lambda s: s.replace("\n", "\r").encode(),
    "bom": lambda s: s.encode("utf-8-sig"),
    "utf-16": lambda s: s.encode("utf-16"),
    "utf-16 without a mark": lambda s: s.encode("utf-16-be"),
    "little-endian without a mark": lambda s: s.encode("utf-16-le"),
    "padded": lambda s: s.encode() + bytes(500),
    "ended by DOS": lambda s: s.encode() + b"\x1a",
    "full width": lambda s: s.translate(WIDE).encode(),
    "spacing": lambda s: (
        s.replace(" ", " \t\xa0").replace(":", " : ").replace("\n", " \n\n ").encode()
    ),
    "tight": lambda s: s.replace(": ", ":").replace(", ", ",").encode(),
    "comments": lambda s: s.replace("\n", "\n# roll 1\n").encode(),
    "commas": lambda s: re.sub(
        r"(?m)^roll .*", lambda m: m[0].replace(" ", ", ").replace(",", "", 1), s
    ).encode(),
}


@pytest.mark.parametrize("source", [IN_SECURITY, INTRUSION], ids=["in-security", "intrusion"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_record_as_people_save_it(source, variant):
    assert record.parse(text.decode(VARIANTS[variant](source)).text) == record.parse(source)


def test_case_makes_no_difference():
    assert record.parse(INTRUSION.upper()).position.walls == record.parse(INTRUSION).position.walls
    position = record.parse(
        "GAME: in security\nplayers: José, Bo\nTURN: BO\npool: 6\nPARTY JOSE\u0301"
    ).position
    assert position.players[1].secrets == 1


@pytest.mark.parametrize("events", [0, 200])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *(
            ("cp1252", n)
            for n in (
                "«Ada», Bo",
                "José, Bo",
                "Jörg, Hélène",
                "Ümit, Özge",
                "Núñez, François",
                "O’Neil, Bo",
            )
        ),
        *(
            ("cp950", n)
            for n in ("陳, 林", "小明, 阿華", "許功蓋, Bo", "阿華, 阿傑", "Ada美玲，張")
        ),
        *(("utf-8", n) for n in ("Ada, Bo", "陳, 林", "Zoë, 😀", "~~!!@@, ½¾")),
    ],
)
def test_names_are_read_in_the_encoding_that_they_were_saved_in(encoding, names, events):
    source = f"Game: In Security\r\nPlayers: {names}\r\n" + "roll 1 2 3\r\nhack\r\n" * events
    assert text.decode(source.encode(encoding)) == (source, encoding)


def test_what_is_not_text_is_refused():
    for data, line in (
        (b"\xff\xd8\xff\0\1" * 9, 1),
        (b"Game: In Security\n\n\1\2", 3),
        (b"\xef\xbb\xbfGame:\n\x81", 2),
    ):
        with pytest.raises(Malformed, match=f"line {line}: This is not text"):
            text.decode(data)


@pytest.mark.parametrize("source", [IN_SECURITY, INTRUSION], ids=["in-security", "intrusion"])
def test_virtual_rolls_stay_virtual_in_a_record_of_format_1(source):
    read = record.parse(source)
    at = next(at for at, event in enumerate(read.events) if isinstance(event, Roll))
    events = list(read.events)
    events[at] = replace(events[at], source=Source.VIRTUAL)
    written = record.write(read.start, events)
    assert "Format: 1" in written
    for saved in (written, written.upper().replace("\n", "\r\n\r\n").replace("# V", "#V")):
        sources = [getattr(event, "source", None) for event in record.parse(saved).events]
        assert sources == [getattr(event, "source", None) for event in events]


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("", "line 1: Begin with"),
        ("Game: Chess", "line 1: 'Chess' is not understood"),
        ("Game: In Security", "line 1: The players are missing"),
        ("Game: In Security\nPlayers: A", "line 2: The number of players must be from 2 to 6"),
        ("Game: In Security\nPlayers: Al, AL", "line 2: The name 'AL' is used twice"),
        ("Game: In Security\nPlayers: A, B\nSecrets: 1", "line 3: Give one number for each"),
        ("Game: In Security\nPlayers: A, B\nSecrets: 1 14", "line 3: Secrets .* 0 to 13"),
        ("Game: In Security\nPlayers: A, B\nFormat: 4", "line 3: This record has format 4"),
        ("Game: In Security\nPlayers: A, B\nRules: chaos", "line 3: .*party-steals, stash-twins"),
        ("Game: In Security\nPlayers: A, B\nplayers: C, D", "line 3: .*already given on line 2"),
        ("Game: In Security\nPlayers: A, B\nroll 7", "line 3: A die must be from 1 to 6"),
        ("Game: In Security\nPlayers: A, B\nroll " + "9" * 999, "line 3: .*not a whole number"),
        ("Game: In Security\nPlayers: A, B\nroll 3\ndance", "line 4: .*documents 3, password 3"),
        (STAT_BLOCK + "roll 1", "line 10: Nobody is hacking"),
    ],
)
def test_errors_name_the_line_and_the_cause(source, problem):
    with pytest.raises(GameError, match=problem):
        record.parse(source)


def test_a_huge_file_is_refused():
    with pytest.raises(Malformed, match="at most 1 MB"):
        text.decode(b"#" * (text.LARGEST_RECORD + 1))


PIECES = st.sampled_from(
    [*"0123456789:,#>-\n {}", "99999999999", "Kernel ", "Firewall ", "roll", "²", "٣"]
)
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 30), PIECES | st.text(max_size=4)), max_size=4
)


@pytest.mark.parametrize("source", [IN_SECURITY, INTRUSION, STAT_BLOCK], ids=["d6", "d10", "block"])
@given(edits=EDITS)
def test_any_damage_gives_a_game_or_an_error_that_names_the_line(source, edits):
    for where, dropped, added in edits:
        at = int(where * len(source))
        source = source[:at] + added + source[at + dropped :]
    try:
        read, problem = record.parse(source), None
    except GameError as error:
        problem = str(error)
    if problem:
        assert re.match(r"line \d+: (?!line)", problem)
    else:
        assert record.parse(record.write(read.start, read.events)) == read
