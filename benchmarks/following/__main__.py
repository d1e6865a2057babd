"""Films games, follows them with the product's own code, and prints the figures."""

import argparse
import json
import tempfile
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from statistics import median, quantiles

import cv2

from benchmarks.common import interval
from benchmarks.following import runs
from benchmarks.following.clips import Clip, clips_in, freeze, rolls
from benchmarks.following.player import VERDICTS
from benchmarks.following.runs import Result
from benchmarks.following.takes import TAKES
from models.training.films.catalogue import SCRIPTS, make_film
from models.training.films.film import Film
from models.training.films.in_security import WHOLE_GAME, in_security
from models.training.films.scene import random_scene
from models.training.films.table import Habits, LaidTable, random_habits
from vision.read import Reader
from vision.settled import SettledDice
from vision.tracking.thresholds import Thresholds


def film_of(script: str, seed: int, options: argparse.Namespace) -> Film:
    return make_film(script, seed, options.turns, hard=options.hard, hands=options.hands)


def measure(reader: Reader, script: str, seed: int, options: argparse.Namespace) -> Result:
    """Returns the result of one film, which is followed only if `--keep` does not have it yet."""
    path = options.keep / f"{script}-{seed}.json"
    if path.exists():
        return Result(**json.loads(path.read_text("utf-8")))
    film, limits = film_of(script, seed, options), options.limits
    if film.start:
        result = runs.follow(reader, film, seed % 2 == 1, limits)
    else:
        result = runs.watch(reader, film, limits)
    path.write_text(json.dumps(asdict(result)), "utf-8")
    return result


def summary(script: str, results: list[Result]) -> str:
    counts = sum((Counter(result.counts) for result in results), Counter[str]())
    minutes = sum(result.seconds for result in results) / 60
    parts = [f"{script}: {len(results)} films, {minutes:.1f} minutes"]
    if total := sum(counts[verdict] for verdict in VERDICTS):
        unit = "turns" if script in ("game", "card") else "throws"
        parts.append(f"{total} {unit}, right {interval(counts['right'], total)}")
        parts.append(", ".join(f"{verdict} {counts[verdict]}" for verdict in VERDICTS))
    if script in ("throws", "handling"):
        parts.append(f"false rolls {counts['false']} sure and {counts['false, asked']} unsure")
    else:
        parts.append(f"taps {counts['taps']}, of which real choices {counts['choices']}")
    if len(delays := [delay for result in results for delay in result.delays]) > 1:
        slow = quantiles(delays, n=10)[-1]
        parts.append(
            f"delay of {len(delays)} rolls: median {median(delays):.2f} s, 90% {slow:.2f} s"
        )
    share = sum(result.processor for result in results) / minutes / 60
    return "\n  ".join([*parts, f"{share:.0%} of a core"])


def print_films(reader: Reader, options: argparse.Namespace) -> None:
    results: dict[str, list[Result]] = {script: [] for script in options.scripts}
    with tempfile.TemporaryDirectory() as temporary:
        options.keep = options.keep or Path(temporary)
        options.keep.mkdir(parents=True, exist_ok=True)
        for seed in range(options.first, options.first + options.films):
            for script in options.scripts:
                results[script].append(result := measure(reader, script, seed, options))
                for time, text in result.log if options.log else result.faults:
                    print(f"{script} {seed} {time:7.2f} {text}", flush=True)
    for script in options.scripts:
        print(summary(script, results[script]))


def verdict_on(clip: Clip, reports: list[SettledDice]) -> str:
    throws = [report.thrown for report in reports if report.thrown.values]
    sure = all(throw.sure for throw in throws)
    if rolls(reports) == clip.rolls:
        return "right" if sure else "right, asked"
    silent = sure or any(throw.sure and throw.values not in clip.rolls for throw in throws)
    return f"{'WRONG' if silent else 'wrong, asked'}: {rolls(reports)}"


def print_folder(reader: Reader, folder: Path, options: argparse.Namespace) -> None:
    verdicts = Counter[str]()
    for clip in clips_in(folder):
        shots, rest = list(clip.frames()), clip.label.get("at_rest_by_frame")
        for name in TAKES if options.takes and rest else ["plain"]:
            verdict = verdict_on(clip, clip.watch(reader, TAKES[name](shots, rest), options.limits))
            verdicts[verdict.split(":")[0]] += 1
            print(f"{clip.path.name}, {name}: {verdict}", flush=True)
    print(dict(verdicts))
    for video in sorted(folder.glob("*.mp4")):
        if video.with_suffix(".txt").exists():
            entered, answers, right = runs.follow_video(reader, video)
            verdict = "followed to its end" if right else f"WRONG: {entered}"
            print(f"{video.name}: {verdict}, with the answers {answers}")


def print_speed(reader: Reader) -> None:
    """Prints the product's share of one core at 720p and 30 frames a second."""
    for card in (False, True):
        scene = random_scene(1, card=card, size=(1280, 720), rate=30)
        result = runs.follow(reader, in_security(scene, random_habits(scene), turns=10))
        print(f"play, card {card}: {result.processor / result.seconds:.1%} of a core")
    for name, lamp in (("steady", 0.0), ("flickering", 0.1)):
        scene = random_scene(1, size=(1280, 720), rate=30, flicker=lamp, bands=0.0)
        table = LaidTable(scene, Habits(), 1)
        for _ in range(6):
            table.new_die(spot=table.free_spot(table.middle))
        table.wait(60)
        result = runs.watch(reader, table.film)
        print(f"still, {name} light: {result.processor / result.seconds:.1%} of a core")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.following", description=__doc__)
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="a tracker's threshold"
    )
    film = argparse.ArgumentParser(add_help=False)
    film.add_argument("--turns", type=int, default=WHOLE_GAME, help="of In Security, at most")
    film.add_argument("--hard", action="store_true", help="the harder kind of film")
    film.add_argument("--hands", type=Path, help="cut-outs of real hands, for that kind")
    commands = parser.add_subparsers(dest="command", required=True)
    films = commands.add_parser("films", parents=[film], help="rendered films, by script and seed")
    films.add_argument("scripts", nargs="+", choices=SCRIPTS)
    films.add_argument("--first", type=int, default=0, help="seed")
    films.add_argument("--films", type=int, default=1, help="of each script")
    films.add_argument("--keep", type=Path, help="a folder of results, to resume and add to")
    films.add_argument("--log", action="store_true", help="print all that was done and seen")
    folder = commands.add_parser("folder", help="videos with labels.jsonl, and games with records")
    folder.add_argument("folders", nargs="+", type=Path)
    folder.add_argument(
        "--takes", action="store_true", help="also stalled, slowed, turned and more"
    )
    commands.add_parser("speed", help="the share of a core, when still and during play")
    frozen = commands.add_parser(
        "freeze", parents=[film], help="keep part of a film as a test's clip"
    )
    frozen.add_argument("script", choices=SCRIPTS)
    for name, kind in (("seed", int), ("start", float), ("end", float), ("video", Path)):
        frozen.add_argument(name, type=kind)
    options = parser.parse_args()
    settings = (setting.partition("=") for setting in options.set)
    options.limits = Thresholds(**{name: json.loads(value) for name, _, value in settings})
    return options


def main() -> None:
    options, reader = arguments(), Reader()
    cv2.setNumThreads(1)
    if options.command == "films":
        print_films(reader, options)
    elif options.command == "speed":
        print_speed(reader)
    elif options.command == "freeze":
        film = film_of(options.script, options.seed, options)
        freeze(film, options.start, options.end, options.video)
    else:
        for path in options.folders:
            print_folder(reader, path, options)


if __name__ == "__main__":
    main()
