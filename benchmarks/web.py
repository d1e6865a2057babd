"""Measures the page that needs no computer: its download, start, moves, photos and camera.

    python run.py web
    python -m benchmarks.web chromium|webkit [--photos FOLDER] [--clips FOLDER]

`--photos` has photos of d6 at any depth, of which a sample is read. `--clips` has videos of throws and
their labels.jsonl, which a canvas shows in real time in place of the camera. Processor time is that of
all of the browser's processes. `benchmarks.web_memory` measures a long sitting.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks import saved_games
from benchmarks.browsers import (
    DEMO,
    SITE,
    Tab,
    WebHost,
    chromium,
    memory,
    processor_seconds,
    webkit,
)
from companion.core import record
from ui.control.cameras.reading import read_photo
from ui.stored.settings import JOURNAL
from vision import images
from vision.camera import frames
from vision.crops import shrink

GAMES = 1000
LATEST = 15  # seconds after a clip's end, for which its roll is waited for
MARKS = "() => performance.getEntriesByType('mark').map((mark) => [mark.name, mark.startTime])"
CAMERA = """async () => {
  const { shown } = await import(new URL("commands.js", location));
  const canvas = document.createElement("canvas");
  const film = (window.film = { shown: null, pictures: [], began: Infinity });
  const devices = { getUserMedia: async () => canvas.captureStream(), enumerateDevices: async () => [] };
  Object.defineProperty(navigator, "mediaDevices", { value: devices });
  new MutationObserver(() => {
    const asks = /Use these/.test(document.body.textContent);
    const entered = shown.message.scene.stamp?.version !== film.version;
    if (asks || entered) film.rolled ??= performance.now() - film.began;
  }).observe(document.querySelector("main"), { childList: true, subtree: true, attributes: true });
  film.load = async ({ count, rate }) => {
    const fetched = Array.from({ length: count }, async (_, at) => (await fetch(`frame-${at}`)).blob());
    Object.assign(film, { pictures: await Promise.all(fetched), rate, began: Infinity });
  };
  film.play = () => {
    const { version } = shown.message.scene.stamp;
    Object.assign(film, { began: performance.now(), rolled: null, version });
  };
  (async () => {
    for (let picture, drawn; ; await new Promise((done) => setTimeout(done, 33))) {
      const at = Math.max(0, Math.floor(((performance.now() - film.began) / 1000) * film.rate));
      const blob = film.pictures[Math.min(at, film.pictures.length - 1)];
      if (!blob) continue;
      if (blob !== drawn) {
        picture?.close();
        [picture, drawn] = [await createImageBitmap(blob), blob];
      }
      const { width, height } = picture;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      canvas.getContext("2d", { willReadFrequently: true }).drawImage(picture, 0, 0);
    }
  })();
}"""


@contextmanager
def stage(name: str) -> Iterator[None]:
    print(f"\n{name}")
    began, used = time.monotonic(), processor_seconds()
    yield
    wall, used = time.monotonic() - began, processor_seconds() - used
    print(f"  in all {wall:.1f} s, {used:.1f} s of processor time; load {os.getloadavg()[0]:.1f}")


def start(tab: Tab, host: WebHost) -> None:
    tab.go(host.url)
    for name, ms in tab.started().run(MARKS):
        print(f"  {name} after {ms / 1000:.2f} s")


def first_visit(tab: Tab, host: WebHost) -> bool:
    """Returns whether the site has been kept for use with no network."""
    with stage("First visit"):
        start(tab, host)
    names = [path for path, _ in host.sent] + ["service-worker.js"]
    before = sum(size for _, size in host.sent[: names.index("service-worker.js")])
    kept = tab.run("() => Boolean(navigator.serviceWorker)")
    if kept:
        tab.until("() => Boolean(navigator.serviceWorker.controller)")
    print(f"  {before / 1e6:.1f} MB until then, {sum(n for _, n in host.sent) / 1e6:.1f} MB in all")
    return kept


def moves(tab: Tab, host: WebHost, folder: Path, offline: bool) -> None:
    saved_games.DIFFERENT = 50
    saved_games.fill(folder, GAMES)
    tab.send("RestoreBackup", (folder / JOURNAL).read_bytes())
    tab.shows(f"{GAMES} games are restored")
    beginning, _, played = DEMO.read_text().partition("\n\n")
    tab.send("ImportRecord", beginning.encode())
    time.sleep(2)
    host.online = not offline
    with stage(f"A later start, {'offline' if offline else 'online'}, with {GAMES} saved games"):
        start(tab, host)
    host.online = True
    with stage("Moves, each until it is saved and laid out"):
        taken = [tab.send("Play", move=move) for move in played.splitlines()]
        print(f"  {len(taken)} moves: median {median(taken):.0f} ms, longest {max(taken):.0f} ms")


def photos(tab: Tab, host: WebHost, folder: Path, sample: int) -> None:
    every = sorted(folder.rglob("*.jpg"))
    chosen = every[:: max(1, len(every) // sample)]
    works = [
        partial(read_photo, path.read_bytes(), images.MOST_PIXELS, "d6", None, None)
        for path in chosen
    ]
    expected = [work()[0].values for work in works]
    values = [partial(eval, "work()[0].values", {"work": work}) for work in works]
    for work in values[:3]:
        tab.do_job(host, work)
    with stage("Photos, each decoded and read by a helper that is warm"):
        found, taken = zip(*(tab.do_job(host, work) for work in values), strict=True)
        same = sum(here == there for here, there in zip(expected, found, strict=True))
        print(f"  the same values as on this computer in {same} of {len(chosen)}")
        print(f"  median {median(taken):.0f} ms, 90% within {quantiles(taken, n=10)[-1]:.0f} ms")
    tab.run("() => helper.terminate()")


def _pictures(video: Path) -> tuple[list[bytes], float]:
    """Returns a video's frames as a tablet's camera would give them, and their rate."""
    pictures = []
    for frame in frames(str(video)):
        scale = min(1, 1280 / max(frame.pixels.shape))
        pixels = shrink(frame.pixels, *(round(side * scale) for side in frame.pixels.shape[1::-1]))
        pictures.append(images.jpeg(pixels))
    return pictures, (len(pictures) - 1) / frame.time


def start_watching(tab: Tab) -> None:
    tab.send("SetFilming", on=True)
    tab.send("ShowTable")
    tab.shows("Watching the table")
    tab.send("Back")


def clips(tab: Tab, host: WebHost, folder: Path) -> None:
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    films = [(label, *_pictures(folder / label["video"])) for label in labels]
    tab.run(CAMERA)
    with stage("Clips as the camera, whose playing is part of the processor time"):
        for label, pictures, rate in films:
            host.replaced |= {f"frame-{at}": picture for at, picture in enumerate(pictures)}
            tab.send("SetFilming", on=False)
            tab.run("(clip) => film.load(clip)", {"count": len(pictures), "rate": rate})
            tab.send("StartGame", game="free-roll", answers={})
            start_watching(tab)
            time.sleep(0.5)
            tab.run("() => film.play()")
            time.sleep(len(pictures) / rate)
            deadline = time.monotonic() + LATEST
            while not tab.run("() => film.rolled") and time.monotonic() < deadline:
                time.sleep(0.2)
            time.sleep(2)  # for any second roll
            events = record.parse(tab.download("ExportRecord", to_file=True).decode()).events
            rolled = tab.run("() => film.rolled")
            right = [sorted(event.dice) for event in events] == [label["values"]]
            outcome = "its roll" if right else f"WRONG: {[*map(str, events)]}"
            if not events:
                outcome = "asked" if rolled else "missed"
            late = (
                f"{rolled / 1000 - label['at_rest_by_frame'] / rate:.2f} s" if rolled else "never"
            )
            print(f"  {label['video']}: {outcome}, {late} after rest")
        print(f"  {memory()}")
        tab.send("SetFilming", on=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=("chromium", "webkit"))
    parser.add_argument("--photos", type=Path)
    parser.add_argument("--sample", type=int, default=40, help="about how many photos to read")
    parser.add_argument("--clips", type=Path)
    asked = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        host = stack.enter_context(WebHost(SITE))
        browser = chromium if asked.engine == "chromium" else partial(webkit, compositing=True)
        tab = stack.enter_context(browser(folder / "profile"))
        print(f"An empty browser has {memory()}.")
        kept = first_visit(tab, host)
        moves(tab, host, folder, offline=kept)
        if asked.clips:
            clips(tab, host, asked.clips)
        if asked.photos:
            photos(tab, host, asked.photos, asked.sample)


if __name__ == "__main__":
    main()
