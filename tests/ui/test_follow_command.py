"""The `follow` command: on the demo's film, and on reports that need no pictures."""

import json
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

from companion.core import record
from tests.conftest import ROOT, STAT_BLOCK
from ui.cli import command, follow
from vision.reading import Die, Doubt
from vision.settled import Change, SettledDice, TrackedDie

START = "Game: In Security\nPlayers: Ada, Bo, Cy\nSecrets: 4 4 4\nPool: none\n"
RUN = f"Game: Intrusion\nHackers: Acid 3\n{STAT_BLOCK}"


def dice(first, *values, change=Change.THROWN, doubt=None):
    boxes = ((60 * at, 0, 60 * at + 40, 40) for at in range(len(values)))
    return [
        TrackedDie(id, Die("d6", value, 1.0, box, doubt), change)
        for id, (value, box) in enumerate(zip(values, boxes, strict=True), first)
    ]


def lying(tracked):
    return [replace(one, change=None) for one in tracked]


@pytest.fixture
def run(tmp_path, monkeypatch):
    def invoke(start, source, answers="", options=("--json",)):
        (tmp_path / "start.txt").write_text(start)
        if isinstance(source, list):
            frame, scenes = np.zeros((40, 400, 3), np.uint8), enumerate([[], *source])
            found = (SettledDice(at, frame, tuple(scene), first=not at) for at, scene in scenes)
            monkeypatch.setattr(follow, "reports", lambda *_: found)
            source = "0"
        arguments = ["--data-dir", tmp_path / "data", "follow", *options, tmp_path / "start.txt"]
        result = CliRunner().invoke(
            command, [*map(str, arguments), str(source)], answers, catch_exceptions=False
        )
        assert not (tmp_path / "data").exists()
        lines = result.stdout.splitlines()
        return result.exit_code, [*map(json.loads, lines)] if options else lines

    return invoke


def of(key, lines):
    return [line[key] for line in lines if key in line]


@pytest.mark.parametrize(("kind", "first"), [("d6", "roll 2 5"), ("any", "roll d6=2 d6=5")])
def test_a_free_roll_enters_each_throw_and_asks_before_passing_a_doubtful_one(run, kind, first):
    throws = [dice(0, 5, 2), dice(2, 2, 5, doubt=Doubt.VALUE), dice(4, 2, 5)]
    status, lines = run(f"Game: Free roll\nDice: {kind}", throws, f"{first}\n")
    assert (status, of("event", lines), of("ask", lines)) == (0, [first] * 3, [[first]])


def test_a_filmed_throw_is_entered(run):
    throws = ROOT / "ui/demo/throws"
    clip = json.loads((throws / "labels.jsonl").read_text().splitlines()[0])
    status, lines = run(RUN.replace("Acid 3", "Acid 5"), throws / clip["video"])
    assert (status, of("event", lines)) == (0, [f"roll {' '.join(map(str, clip['values']))}"])


def test_it_asks_only_once_the_table_goes_on_and_refuses_an_illegal_answer(run):
    thrown = dice(1, 6, 1, 4)
    scenes = [thrown, lying(thrown[:2]), lying(thrown[:1])]
    status, lines = run(START, scenes, "deal\nPassword 4\n")
    assert (status, len(of("refused", lines))) == (0, 1)
    assert of("event", lines) == ["hack", "roll 1 4 6", "password 4", "stash identical"]
    asked = {(line["time"], *line["ask"]) for line in lines if "ask" in line}
    assert asked == {(3, "documents 4", "password 4")}


def test_a_choice_at_the_end_with_no_answer_is_an_error(run):
    thrown = dice(1, 6, 1, 4)
    status, lines = run(START, [thrown, lying(thrown[1:])])
    assert (status, lines[-2]["ask"]) == (1, ["party Bo", "party Cy"])
    assert "no answer" in lines[-1]["error"]


def test_an_event_that_is_taken_back_is_undone(run):
    thrown = dice(1, 6, 4, 1)
    scenes = [thrown, lying(thrown[:2]), lying(thrown)]
    assert [line for line in run(START, scenes)[1] if "undo" in line] == [{"time": 3, "undo": 1}]
    lines = run(START, scenes, options=())[1]
    whole = "\n".join(lines[lines.index("# The whole record:") :])
    assert list(map(str, record.parse(whole).events)) == ["hack", "roll 1 4 6"]


def test_for_people_it_prints_a_record(run):
    thrown = dice(1, 6, 4, 2)
    lines = run(START, [thrown, lying(thrown[:2]), lying(thrown[:1])], options=())[1]
    assert record.parse("\n".join(lines)).position.pool == (6,)


def test_a_doubtful_roll_is_asked_about(run):
    status, lines = run(START, [dice(1, 6, 1, 4, doubt=Doubt.VALUE)], "roll 5 1 4\n")
    assert (status, of("ask", lines)) == (0, [["roll 1 4 6"]])
    assert of("event", lines) == ["hack", "roll 1 4 5"]


def test_intrusion_asks_for_the_placement_when_the_next_throw_comes(run):
    status, lines = run(RUN, [dice(1, 5, 5, 2), dice(4, 1, 2, 3)], "place 1:5,5\n")
    assert (status, len(of("ask", lines))) == (0, 1)
    assert of("event", lines) == ["roll 2 5 5", "place 1:5,5", "roll 1 2 3"]


def test_dice_of_another_kind_are_mentioned_once(run):
    thrown = dice(1, None, None, None)
    notes = of("note", run(START, [thrown, lying(thrown), lying(thrown[:2])])[1])
    assert notes == ["I see 3 dice that are not d6. Only d6 count in this game."]


def test_a_computer_plays_its_seat(run):
    lines = run(START + "Computers: Ada easy", [])[1]
    assert (of("event", lines)[0], len(of("event", lines))) == ("hack", 3)


@pytest.mark.parametrize(("start", "why"), [("Game: Chess", "line 1"), (START, "")])
def test_a_bad_record_or_source_is_an_error(run, tmp_path, start, why):
    status, lines = run(start, tmp_path / "absent.mp4")
    assert status == 1
    assert why in lines[-1]["error"]
