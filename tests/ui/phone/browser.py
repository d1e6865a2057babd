"""Phones in real Chromium, worked by touch, and a slow or silent network between them and the table."""

import json
import os
import queue
import shutil
import socket
import threading
import time
from contextlib import suppress

from playwright.sync_api import expect

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
PATIENCE = 25  # seconds; it only ends a test that would otherwise hang
expect.set_options(timeout=PATIENCE * 1000)

SPIES = """
window.pending = 0;
const plainFetch = fetch.bind(window);
window.fetch = (...given) => {
  pending++;
  return plainFetch(...given).finally(() => pending--);
};
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => (window.heard = data));
  }
};
// Drawing pixels takes most of a test's time, and nobody looks at them.
addEventListener("DOMContentLoaded", () => (document.documentElement.style.opacity = 0));
window.buzzes = 0;
navigator.vibrate = () => buzzes++;
window.locks = [];
const lock = () => Object.assign(new EventTarget(), { release() { this.released = true; } });
const wakeLock = { request: async () => locks[locks.push(lock()) - 1] };
Object.defineProperty(navigator, "wakeLock", { value: wakeLock });
"""
HEARD = "!pending && !document.body.classList.contains('busy') && window.heard"


class Phone:
    """Its clock stands still unless it is told to run, so that the gaps between taps are exact."""

    def __init__(self, page, server, timed):
        self.page, self.server, self._timed = page, server, timed

    def wait(self, ms):
        self.page.clock.run_for(ms) if self._timed else self.page.wait_for_timeout(ms)

    def on_device(self, work):
        """Does some work with this phone's PageSession, on the Controller's thread."""
        id, sessions = json.loads(self.page.evaluate("heard"))["session"], self.server.sessions

        def find():
            return next((s for s in sessions._sessions.values() if s._id == id), None)

        return sessions.call(lambda: (session := find()) and work(session)).result()

    def settle(self):
        """Waits until its requests have been answered, and it has what the table has."""

        def in_step():
            self.wait(0)
            heard = self.page.evaluate(HEARD)
            return heard and heard == self.on_device(lambda session: session.message())

        until(in_step)
        self.wait(1)
        return self

    @property
    def text(self):
        return self.page.locator("main").inner_text()

    def find(self, target):
        """A button within reach by its name, or else by the start of that, or a locator as it is."""
        if not isinstance(target, str):
            return target
        name, buttons = json.dumps(target, ensure_ascii=False), "button:not([inert] *)"
        exact = self.page.locator(f"{buttons}[aria-label={name}]")
        return (
            exact if exact.count() else self.page.locator(f"{buttons}[aria-label^={name}]")
        ).last

    def field(self, label):
        return self.page.get_by_role("textbox", name=label)

    def spot(self, target):
        found = self.find(target)
        found.evaluate("node => node.scrollIntoView({ block: 'nearest' })")
        box = found.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, spot, after=500):
        """Taps a place on the screen, whatever is there by then, and waits for nothing."""
        self.wait(after)
        self.page.touchscreen.tap(*spot)

    def tap(self, *targets):
        for target in targets:
            self.touch(self.spot(str(target) if isinstance(target, int) else target))
            self.settle()
        return self

    def drag(self, start, end):
        self.wait(500)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()
        return self.settle()

    def choose_file(self, target, data, name="roll.jpg", kind="image/jpeg", meanwhile=None):
        with self.page.expect_file_chooser() as chooser:
            self.tap(target)
        if meanwhile:
            meanwhile()
        chooser.value.set_files({"name": name, "mimeType": kind, "buffer": data})

    def shows(self, text):
        expect(self.page.locator("body")).to_contain_text(text)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


class Network:
    """Passes connections on to a server on loopback, `delay` seconds late each way, or never."""

    def __init__(self, server):
        self.delay, self.passing = 0.0, threading.Event()
        self.passing.set()
        self.sessions = server.sessions
        self._port, self._sockets = server.port, [socket.create_server(("127.0.0.1", 0))]
        ports = f":{server.port}/", f":{self._sockets[0].getsockname()[1]}/"
        self.url, self.host_url = server.url.replace(*ports), server.host_url.replace(*ports)
        self._start(self._accept)

    def cut(self):
        """Ends every open connection."""
        for link in self._sockets[1:]:
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.passing.set()
        self.cut()
        for link in self._sockets:
            link.close()

    def _start(self, work, *given):
        def run():
            with suppress(OSError):
                work(*given)

        threading.Thread(target=run, daemon=True).start()

    def _accept(self):
        while True:
            near = self._sockets[0].accept()[0]
            far = socket.create_connection(("127.0.0.1", self._port))
            self._sockets += [near, far]
            for source, target in ((near, far), (far, near)):
                self._start(self._read, source, on_the_way := queue.SimpleQueue())
                self._start(self._write, on_the_way, target)

    def _read(self, source, on_the_way):
        try:
            while data := source.recv(65536):
                on_the_way.put((time.monotonic() + self.delay, data))
        finally:
            on_the_way.put(None)

    def _write(self, on_the_way, target):
        while sent := on_the_way.get():
            time.sleep(max(0, sent[0] - time.monotonic()))
            self.passing.wait()
            target.sendall(sent[1])
        target.shutdown(socket.SHUT_WR)
