"""Phones in real Chromium, worked by touch, and a slow or silent network between them and the table."""

import os
import queue
import re
import shutil
import socket
import threading
import time
from contextlib import suppress

from playwright.sync_api import expect

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
PATIENCE = 60  # seconds; it only ends a test that would otherwise hang
expect.set_options(timeout=PATIENCE * 1000)

SPIES = """
window.pending = 0;
const plainFetch = (window.plainFetch = fetch.bind(window));
window.fetch = async (...given) => {
  pending++;
  try {
    const response = await plainFetch(...given);
    const answer = await response.json();
    return { status: response.status, json: async () => answer };
  } finally {
    pending--;
  }
};
window.buzzes = 0;
navigator.vibrate = () => buzzes++;
window.locks = [];
Object.defineProperty(navigator, "wakeLock", {
  value: { request: async () => locks[locks.push(Object.assign(new EventTarget(), { release() {} })) - 1] },
});
"""
IN_STEP = """async () => {
  const { table, address, device } = await import(new URL("link.js", location));
  if (!device() || pending) return false;
  const state = await (await plainFetch(address("state"))).json();
  return !pending && JSON.stringify(state) === JSON.stringify(table.state);
}"""


class Phone:
    """Its clock stands still unless it is told to run, so that the gaps between taps are exact."""

    def __init__(self, page, timed):
        self.page, self._timed = page, timed

    def wait(self, ms):
        self.page.clock.run_for(ms) if self._timed else self.page.wait_for_timeout(ms)

    def settle(self):
        """Waits until its requests have been answered, and it has drawn what the table has."""
        deadline = time.monotonic() + PATIENCE
        while True:
            self.wait(1)
            if self.page.evaluate(IN_STEP):
                return self
            assert time.monotonic() < deadline, self.text

    @property
    def top(self):
        dialog = self.page.locator("dialog[open]")
        return dialog if dialog.count() else self.page.locator("main")

    @property
    def text(self):
        return self.top.inner_text()

    def find(self, target):
        """A button by the start of its name, or a locator as it is."""
        if not isinstance(target, str):
            return target
        return self.top.get_by_role("button", name=re.compile(f"^{re.escape(target)}")).first

    def die(self, role, value):
        return self.top.locator(
            f".{role} button", has=self.page.get_by_label(str(value), exact=True)
        ).first

    def spot(self, target):
        found = self.find(target)
        found.evaluate(
            "node => node.scrollIntoView({ block: node.closest('footer') ? 'nearest' : 'center' })"
        )
        box = found.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, spot, after=500):
        """Taps a place on the screen, whatever is there by then, and waits for nothing."""
        self.wait(after)
        self.page.touchscreen.tap(*spot)

    def tap(self, *targets):
        for target in targets:
            self.touch(self.spot(target))
            self.settle()
        return self

    def type(self, *dice):
        for die in dice:
            self.tap(self.die("keys", die))

    def send_photo(self, data):
        file = {"name": "roll.jpg", "mimeType": "image/jpeg", "buffer": data}
        with self.page.expect_response(re.compile("/photo"), timeout=PATIENCE * 1000) as sent:
            self.page.set_input_files("#photo", file)
        self.settle()
        return sent.value

    def shows(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)


class Network:
    """Passes connections on to a server on loopback, `delay` seconds late each way, or never."""

    def __init__(self, server):
        self.delay, self.passing = 0.0, threading.Event()
        self.passing.set()
        self._port, self._sockets = server.port, [socket.create_server(("127.0.0.1", 0))]
        self.url = server.url.replace(f":{server.port}/", f":{self._sockets[0].getsockname()[1]}/")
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
