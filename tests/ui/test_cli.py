import functools
import http.server
import json
import subprocess
import sys
import threading

import cv2
import pytest
from typer.testing import CliRunner

from tests.conftest import FIXTURES, ROOT, STAT_BLOCK
from tests.ui.control.test_storage import zero_the_log
from ui.cli import command
from vision import images

THROWS = ROOT / "ui/demo/throws"
CLIPS = [json.loads(line) for line in (THROWS / "labels.jsonl").read_text().splitlines()]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        result = CliRunner().invoke(
            command, ["--data-dir", "data", *map(str, arguments)], catch_exceptions=False
        )
        lines = result.stdout.splitlines()
        return (
            result.exit_code,
            [*map(json.loads, lines)] if "--json" in arguments else lines,
            result.stderr,
        )

    return invoke


@pytest.fixture
def roll(tmp_path, photo):
    (tmp_path / "roll.jpg").write_bytes(images.jpeg(photo))
    return "roll.jpg"


def test_replay_goes_on_after_a_bad_file(run):
    status, lines, errors = run(
        "replay", "--json", FIXTURES / "in-security.txt", "absent", FIXTURES / "intrusion.txt"
    )
    assert (status, lines[0]["turn"], lines[2]["status"]) == (1, "Chloe", "cracked")
    assert errors == f"absent: {lines[1]['error']}\n"


def test_replay_shows_a_bare_stat_block(run, tmp_path):
    (tmp_path / "block").write_text(STAT_BLOCK)
    status, lines, _ = run("replay", "block")
    assert status == 0
    assert "  Firewall 3: [. . . .] Authentication 8" in lines


def test_bad_usage_is_status_2(run):
    assert (
        run("replay")[0]
        == run("scan", "--dice", "d7", "x")[0]
        == run("watch", "--area", "1", "x")[0]
        == 2
    )


def test_scan_and_watch_give_the_result_of_a_roll(run, roll):
    assert run("scan", "--json", "--roll", "5D6 dl1 + 2", roll)[1][0]["result"] == 21
    assert run("scan", "--roll", "4d6x", "--dice", "d6", roll)[1][0].endswith(
        "the roll needs 1d6 more."
    )
    status, (wrong,), _ = run("scan", "--json", "--roll", "2d20kh", roll)
    assert (status, wrong["result"], wrong["why"]) == (
        0,
        None,
        "I see 5d6, but the roll needs 2d20.",
    )
    status, _, errors = run("scan", "--roll", "2d6+fire", roll)
    assert (status, "'fire' is not understood, at character 5" in errors) == (2, True)
    _, (throw,), _ = run("watch", "--json", "--roll", "5d10cs>=6", THROWS / CLIPS[0]["video"])
    assert throw["result"] == sum(value >= 6 for value in CLIPS[0]["values"])


def test_scan(run, roll, tmp_path):
    status, (good, bad), _ = run(
        "scan", "--json", "--annotate", "out", roll, FIXTURES / "intrusion.txt"
    )
    assert (status, good["image"], good["sure"]) == (1, roll, True)
    assert sorted(die["value"] for die in good["dice"]) == [1, 3, 4, 6, 6]
    assert good["dice"][0].keys() >= {"kind", "value", "confidence", "sure", "box"}
    assert images.load(tmp_path / good["annotated"]).pixels.shape == (360, 640, 3)
    assert "not a picture" in bad["error"]
    assert run("scan", roll)[1] == ["roll.jpg: 1 3 4 6 6 (sure)"]


def test_boxes_are_in_the_pixels_of_the_whole_photo(run, roll, photo, tmp_path):
    (tmp_path / "large.jpg").write_bytes(images.jpeg(cv2.resize(photo, None, fx=6, fy=6)))
    small, large = (line["dice"][0]["box"] for line in run("scan", "--json", roll, "large.jpg")[1])
    assert large == pytest.approx([edge * 6 for edge in small], abs=24)


def test_an_unknown_profile_is_named(run, roll):
    status, _, errors = run("scan", "--profile", "mine", roll)
    assert (status, errors) == (1, "mine: There is no profile mine. Saved ones: none.\n")


def test_evaluate_scores_and_draws_the_failures(run, roll, tmp_path):
    labels = [
        {"image": roll, "dice": [{"kind": "d6", "value": v} for v in values]}
        for values in ([1, 3, 4, 6, 6], [1, 3, 4, 5])
    ]
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    _, (score,), _ = run("evaluate", "--json", ".")
    assert (
        score.items()
        >= {"photos": 2, "photos_right": 1, "dice": 10, "dice_right": 8, "silent_errors": 1}.items()
    )
    assert (tmp_path / score["sheet"]).exists()


@pytest.mark.parametrize("clip", CLIPS, ids=lambda clip: clip["video"])
def test_watch_finds_the_one_roll_in_each_demo_throw(run, clip):
    status, (line,), _ = run(
        "watch", "--json", "--dice", clip["video"].split("-")[0], THROWS / clip["video"]
    )
    assert (status, sorted(die["value"] for die in line["dice"])) == (0, clip["values"])
    assert 0.6 < line["time"] < 1.2


def test_watch_follows_a_url(run):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=THROWS)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        status, lines, _ = run(
            "watch", f"http://127.0.0.1:{server.server_port}/{CLIPS[0]['video']}"
        )
        server.shutdown()
    assert (status, len(lines)) == (0, 1)


@pytest.mark.parametrize("source", ["absent.mp4", FIXTURES / "camera.json"])
def test_watch_refuses_what_is_no_video(run, source):
    status, (line,), errors = run("watch", "--json", source)
    assert (status, errors) == (1, f"{source}: {line['error']}\n")


def test_commands_never_import_kivy(roll, tmp_path):
    script = "import sys; sys.modules['kivy'] = None; from ui.cli import main; main()"
    for arguments in (["scan", tmp_path / roll], ["replay", FIXTURES / "intrusion.txt"]):
        assert subprocess.run([sys.executable, "-c", script, *arguments], cwd=ROOT).returncode == 0


def test_advise(run, tmp_path):
    (tmp_path / "block").write_text(
        "Kernel CPU: 1\nKernel Memory: 1\nFirewall Encryption: 1\nFirewall Authentication: 10"
    )
    _, (game, block), _ = run("advise", "--json", FIXTURES / "in-security.txt", "block")
    assert (game["exact"], game["win"], len(game["moves"])) == (False, game["moves"][0]["win"], 23)
    assert block["by_pool"]["8"] == pytest.approx(1 - 0.9**8)


def test_saved_games_go_in_and_out(run):
    _, (imported,), _ = run("import", "--json", FIXTURES / "intrusion.txt")
    assert run("export", imported["id"])[1][-1] == "place 3:10"
    assert run("results")[1][1].endswith("intrusion,Acid,cracked,,,,5")
    assert run("backup", "copy")[0] == run("restore", "--data-dir", "other", "copy")[0] == 0
    assert [game["id"] for game in run("games", "--json", "--data-dir", "other")[1]] == [
        imported["id"]
    ]
    assert "too few to tell" in run("stats")[1][-1]
    assert run("export", "absent")[0] == 1


def test_import_names_big5_and_a_virtual_roll_outlasts_export(run, tmp_path):
    text = "Game: In Security\nPlayers: 陳, 林\nSecrets: 13 1\nComputers: 陳 easy\n"
    (tmp_path / "a.txt").write_bytes(f"{text}# virtual\nroll 3\ndocuments 3".encode("big5"))
    _, (imported,), _ = run("import", "--json", "a.txt")
    (tmp_path / "b.txt").write_text("\n".join(run("export", imported["id"])[1]), "utf-8")
    assert (imported["encoding"], [*run("import", "--json", "b.txt")[1][0]]) == ("Big5", ["id"])
    _, (found,), _ = run("stats", "--json")
    assert (sum(found["dice"]["d6"]["counts"]), found["players"][0]) == (
        0,
        {"name": "陳", "games": 2, "wins": 2, "computer_games": 2, "computer_wins": 2},
    )
    assert run("games")[1][1] == f"{imported['id']}  In Security: 陳 14, 林 1 (won by 陳)"


def test_each_command_names_what_damage_took_until_the_gaps_are_filled(run, tmp_path):
    _, (imported,), _ = run("import", "--json", FIXTURES / "intrusion.txt")
    whole = run("games", "--json")
    zero_the_log(tmp_path / "data/journal.sqlite3")
    for words in (["games", "--json"], ["stats"], ["results"], ["backup", "copy"]):
        status, _, errors = run(*words)
        assert (status, imported["id"] in errors, "fill-gaps" in errors) == (0, True, True)
    assert run("fill-gaps")[1][-1] == "1 game is restored."
    assert run("games", "--json") == whole
