"""Measures the memory of the page that needs no computer, while it follows one game after another.

    python run.py web
    python -m benchmarks.web_memory MINUTES

Chromium's own fake camera shows the demo of In Security again and again. The page starts each game
itself, since a browser that is driven from outside keeps more in memory. It needs Linux.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.browsers import CHROMIUM, DEMO, SITE, SIZE, WebHost, memory, processor_seconds
from vision import images
from vision.camera import frames
from vision.crops import shrink

FAKE_RATE = 30  # frames a second, at which Chromium plays a file of JPEGs
FLAGS = (
    "--headless",
    "--no-sandbox",
    "--no-proxy-server",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    f"--window-size={SIZE[0]},{SIZE[1]}",
)
PLAYER = """
(async (beginning, seconds) => {
  const { send, isWaiting } = await import("./commands.js");
  const until = async (holds) => {
    while (!holds()) await new Promise((done) => setTimeout(done, 100));
  };
  const tap = (command, options) => ((number) => until(() => !isWaiting(number)))(send(command, options));
  let exported;
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (blob) => (exported = blob) && "#";
  await until(() => document.querySelector("#starting[hidden]"));
  for (let end = performance.now(); ; exported = null) {
    end += 1000 * seconds;
    await tap({ type: "ImportRecord" }, { file: new Blob([beginning]) });
    await tap({ type: "SetFilming", on: true });
    await tap({ type: "ShowTable" });
    await until(() => document.body.textContent.includes("Watching the table"));
    await tap({ type: "Back" });
    await until(() => performance.now() > end);
    await tap({ type: "ExportRecord", to_file: true });
    await until(() => exported);
    const events = ((await exported.text()).split("\\n\\n")[1] ?? "").split("\\n").filter(Boolean);
    fetch(`entered-${events.length}`);
  }
})(%s, %s);
"""


def write_film(path: Path) -> float:
    """Writes the demo as a 720p film for the fake camera, and returns its length in seconds."""
    written = 0
    with path.open("wb") as file:
        for frame in frames(str(DEMO.with_suffix(".mp4"))):
            copies = round(frame.time * FAKE_RATE) + 1 - written
            file.write(images.jpeg(shrink(frame.pixels, 1280, 720)) * copies)
            written += copies
    return written / FAKE_RATE


def print_games(host: WebHost, minutes: float) -> None:
    """Prints the memory each time that the page tells the host how many events a game had."""
    began, printed = time.monotonic(), 0
    while (seconds := time.monotonic() - began) < 60 * minutes:
        games = re.findall(r"entered-(\d+)", " ".join(path for path, _ in host.sent))
        for events in games[printed:]:
            print(f"{seconds / 60:4.1f} minutes, {events} events: {memory()}", flush=True)
        printed = len(games)
        time.sleep(0.5)
    print(f"{processor_seconds() / seconds:.0%} of a core")


def main(minutes: float) -> None:
    with tempfile.TemporaryDirectory() as temporary, WebHost(SITE) as host:
        film, profile = Path(temporary, "film.mjpeg"), Path(temporary, "profile")
        player = PLAYER % (json.dumps(DEMO.read_text().partition("\n\n")[0]), write_film(film))
        host.replaced["main.js"] = (host.folder / "main.js").read_bytes() + player.encode()
        own = f"--use-file-for-fake-video-capture={film}", f"--user-data-dir={profile}"
        command = [CHROMIUM, *FLAGS, *own, host.url]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                print_games(host, minutes)
            finally:
                browser.terminate()


if __name__ == "__main__":
    main(float(sys.argv[1]))
