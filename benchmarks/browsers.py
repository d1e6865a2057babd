"""Opens the page that needs no computer in Chromium or in WebKitGTK, from a plain web server."""

import base64
import json
import os
import pickle
import re
import shutil
import signal
import socket
import subprocess
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.error import HTTPError, URLError

import psutil

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
WEBKIT = shutil.which("xvfb-run") and shutil.which("WebKitWebDriver")
SITE = Path(__file__).parent.parent / "dist/web"  # as `run.py web` builds it
DEMO = Path(__file__).parent.parent / "ui/demo/in-security.txt"
PATIENCE = 150  # seconds; it only ends a wait that would otherwise hang
SIZE = 1024, 768

SEND = """async ({ command, file }) => {
  const { send, isWaiting } = await import(new URL("commands.js", location));
  const bytes = file && Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
  const [began, busy] = [performance.now(), { attributeFilter: ["class"] }];
  const number = send(command, { file: bytes && new Blob([bytes]) });
  await new Promise((done) => {
    const look = (_, watching) => isWaiting(number) || done(watching.disconnect());
    new MutationObserver(look).observe(document.body, busy);
  });
  document.body.offsetHeight;
  return performance.now() - began;
}"""
TAP = """(name) => {
  const buttons = [...document.querySelectorAll("button.control:not([aria-disabled], [inert] *)")];
  const button = buttons.find((one) => one.ariaLabel?.startsWith(name));
  button?.click();
  return Boolean(button);
}"""
AS_TEXT = """(blob) => new Promise((done) => {
  const reader = new FileReader();
  reader.onload = () => done(reader.result.split(",")[1]);
  reader.readAsDataURL(blob);
})"""
CATCH_DOWNLOAD = """() => {
  window.downloaded = null;
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (blob) => (window.downloaded = blob) && "#";
}"""
JOB = """async (job) => {
  if (!window.helperPort) {
    const { port1, port2 } = new MessageChannel();
    window.helper = new Worker("helper.js", { type: "module" });
    helper.postMessage({ reads: true, port: port2 }, [port2]);
    window.helperPort = port1;
  }
  const bytes = new Uint8Array(await (await fetch(job)).arrayBuffer());
  const began = performance.now();
  helperPort.postMessage(bytes);
  const { data } = await new Promise((done) => (helperPort.onmessage = done));
  if (data.failure) throw new Error(data.failure);
  return [performance.now() - began, await (%s)(new Blob([data.outcome]))];
}"""


def _processes() -> list[psutil.Process]:
    every = psutil.Process().children(recursive=True)
    with suppress(psutil.Error):
        return [one for one in every if one.name().lower().startswith(("chrom", "webkit", "minib"))]
    return _processes()  # one has just ended


def processor_seconds() -> float:
    """Returns the processor time of the browsers that this program has started."""
    return sum(sum(one.cpu_times()[:4]) for one in _processes())


def memory() -> str:
    """Says what those browsers use on Linux: their proportional set size, without mapped files."""
    rollups = (Path(f"/proc/{one.pid}/smaps_rollup").read_text() for one in _processes())
    sizes = [sum(map(int, re.findall(r"Pss_(?:Anon|Shmem): +(\d+)", one))) / 977 for one in rollups]
    return f"{max(sizes):.0f} MB in the page's process, {sum(sizes):.0f} MB in the whole browser"


class WebHost(ThreadingHTTPServer):
    """Serves a folder with no special headers, under a path of its own. It notes what is asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.online = folder.resolve(), True
        self.replaced: dict[str, bytes] = {}  # is served in place of the folder's files
        self.sent: list[tuple[str, int]] = []  # each file's path and size
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/some/folder/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    server: WebHost

    def do_GET(self) -> None:
        host = self.server
        path = self.path.partition("?")[0].removeprefix("/some/folder/") or "index.html"
        if not host.online:
            return
        file = host.folder / path
        if path not in host.replaced and not (
            file.resolve().is_relative_to(host.folder) and file.is_file()
        ):
            host.sent.append((path, -1))
            self.send_error(404)
            return
        data = host.replaced[path] if path in host.replaced else file.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        host.sent.append((path, len(data)))
        with suppress(OSError):
            self.wfile.write(data)

    def log_message(self, *_: object) -> None:
        pass


class Tab:
    """One tab of either browser."""

    def go(self, url: str) -> None:
        raise NotImplementedError

    def run(self, function: str, given: Any = None) -> Any:
        """Calls a JavaScript function in the page, and returns what it resolves to."""
        raise NotImplementedError

    def until(self, function: str, given: Any = None) -> Any:
        """Returns the first true value of a JavaScript function."""
        deadline = time.monotonic() + PATIENCE
        while not (found := self.run(function, given)):
            assert time.monotonic() < deadline, self.run("() => document.body.innerText")
            time.sleep(0.1)
        return found

    def started(self) -> "Tab":
        """Waits until the Controller's first screen is shown."""
        self.until("() => document.querySelector('#starting[hidden], #starting.stopped')?.id")
        assert not self.run("() => document.querySelector('.stopped')?.innerText"), self.text
        return self

    @property
    def text(self) -> str:
        return self.run("() => document.body.innerText")

    def shows(self, text: str) -> None:
        self.until("(text) => document.body.innerText.includes(text)", text)

    def tap(self, *names: str) -> None:
        """Presses the first button whose name starts with each of these."""
        for name in names:
            self.until(TAP, name)
            self.until("() => !document.body.classList.contains('busy')")

    def send(self, kind: str, file: bytes | None = None, **fields: Any) -> float:
        """Sends a command as a tap would. Returns the ms until it was saved, and its scene laid out."""
        encoded = file and base64.b64encode(file).decode()
        return self.run(SEND, {"command": {"type": kind, **fields}, "file": encoded})

    def download(self, kind: str, **fields: Any) -> bytes:
        """Sends a command, and returns the file that the page then saves."""
        self.run(CATCH_DOWNLOAD)
        self.send(kind, **fields)
        return base64.b64decode(self.until(f"() => downloaded && ({AS_TEXT})(downloaded)"))

    def do_job(self, host: WebHost, work: Callable[[], Any]) -> tuple[Any, float]:
        """Has a helper of its own do some work that `pickle` can copy. Returns the result, and ms."""
        host.replaced["job"] = pickle.dumps(work)
        took, outcome = self.run(JOB % AS_TEXT, "job")
        result, error = pickle.loads(base64.b64decode(outcome))
        if error:
            raise error
        return result, took


class ChromiumTab(Tab):
    def __init__(self, page: Any, launch: Callable[[], Any]) -> None:
        self.page, self._launch = page, launch

    def another(self) -> "ChromiumTab":
        return ChromiumTab(self.page.context.new_page(), self._launch)

    def kill_and_launch(self) -> None:
        """Kills every process of the browser at once, and starts it again on the same profile."""
        browser = self.page.context.browser.new_browser_cdp_session()
        for process in browser.send("SystemInfo.getProcessInfo")["processInfo"]:
            with suppress(psutil.NoSuchProcess):
                psutil.Process(process["id"]).kill()
        self.page.context.close()
        self.page = self._launch().pages[0]

    def go(self, url: str) -> None:
        self.page.goto(url, timeout=1000 * PATIENCE)

    def run(self, function: str, given: Any = None) -> Any:
        timeout = f"new Promise((_, fail) => setTimeout(fail, {1000 * PATIENCE}, 'timed out'))"
        return self.page.evaluate(
            f"(given) => Promise.race([({function})(given), {timeout}])", given
        )


@contextmanager
def chromium(profile: Path, flags: Sequence[str] = ()) -> Iterator[ChromiumTab]:
    """Yields a tab of a browser that keeps its storage in the `profile` folder."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launch = partial(
            playwright.chromium.launch_persistent_context,
            profile,
            executable_path=CHROMIUM,
            args=["--no-proxy-server", *flags],
            viewport={"width": SIZE[0], "height": SIZE[1]},
        )
        yield (tab := ChromiumTab(launch().pages[0], launch))
        tab.page.context.close()


class WebKitTab(Tab):
    """Speaks WebDriver. Such a browser's storage lasts for as long as it runs."""

    def __init__(self, port: int) -> None:
        self._address = f"http://127.0.0.1:{port}/session"
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        wanted = {"timeouts": {"script": 1000 * PATIENCE}}
        for _ in range(10 * PATIENCE):
            with suppress(URLError):
                session = self._ask("", {"capabilities": {"alwaysMatch": wanted}})
                break
            time.sleep(0.1)
        self._address += f"/{session['sessionId']}"

    def _ask(self, path: str, body: object) -> Any:
        try:
            with self._opener.open(
                self._address + path, json.dumps(body).encode(), PATIENCE
            ) as reply:
                return json.load(reply)["value"]
        except HTTPError as error:
            raise RuntimeError(error.read().decode()) from None

    def go(self, url: str) -> None:
        self._ask("/url", {"url": url})

    def run(self, function: str, given: Any = None) -> Any:
        script = f"return ({function})(arguments[0])"
        return self._ask("/execute/sync", {"script": script, "args": [given]})


@contextmanager
def webkit(profile: Path, compositing: bool = False) -> Iterator[WebKitTab]:
    """Yields a tab. With no `compositing` it is quicker, but a canvas's stream stays on one picture."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folders = {f"XDG_{name}_HOME": str(profile) for name in ("DATA", "CACHE", "CONFIG")}
    screen = f"--server-args=-screen 0 {SIZE[0]}x{SIZE[1]}x24"
    driver = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", screen, "WebKitWebDriver", f"--port={port}"],
        env={**os.environ, **folders, "WEBKIT_DISABLE_COMPOSITING_MODE": str(int(not compositing))},
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield WebKitTab(port)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()
