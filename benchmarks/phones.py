"""Eight phones following one game on loopback: how soon a move reaches all, and a photo is read."""

import http.client
import json
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

import cv2

from benchmarks.common import seconds
from benchmarks.served import served
from models.training.render.throws import Film
from ui.phone.guard import Entrance
from vision import images

SIZES = [(360, 640), (390, 664), (412, 780), (1180, 820)] * 2  # of the phones' windows


def main() -> None:
    scene = Film(size=(1280, 960))
    photo = images.jpeg(cv2.resize(scene.picture(scene.spread([1, 3, 4, 6, 6])), (4000, 3000)), 92)
    start = "Game: In Security\nPlayers: A, B, C\nPool: 2 2"
    with tempfile.TemporaryDirectory() as folder, served(Path(folder), start) as server:

        def ask(
            route: str, body: bytes | str | None = None, phone: int = 0, **query: Any
        ) -> http.client.HTTPResponse:
            link = http.client.HTTPConnection(server.address, server.port, timeout=60)
            given = {name: json.dumps(value) for name, value in query.items()}
            path = f"/{server.token}/{route}?{urlencode({'device': devices[phone], **given})}"
            link.request("POST" if body else "GET", path, body)
            answer = link.getresponse()
            assert answer.status == 200
            return answer

        register = partial(server.sessions.register, Entrance())
        devices = [server.sessions.call(register).result() for _ in SIZES]
        for phone in range(len(SIZES)):
            ask("command", json.dumps({"command": {"type": "ChooseRole", "kind": "table"}}), phone)
        phones = [ask("events", phone=n, report={"size": size}) for n, size in enumerate(SIZES)]
        version, lengths, own = 0, [], []

        def until_all_see(route: str, body: bytes | str, **query: Any) -> None:
            nonlocal version
            before, began = version, time.perf_counter()
            ask(route, body, len(phones) - 1, **query)
            for phone in reversed(phones):
                for line in phone:
                    if line.startswith(b"data: {"):
                        version = json.loads(line[5:])["scene"]["stamp"].get("version", 0)
                        if version > before:
                            lengths.append(len(line))
                            break
                if phone is phones[-1] and route == "command":
                    own.append(time.perf_counter() - began)

        def act(name: str) -> float:
            body = json.dumps({"command": {"type": name, "move": "hack"}})
            return seconds(partial(until_all_see, "command", body))

        moves, photos = [act(name) for name in ["Play", "Undo"] * 25 + ["Play"]], []
        for _ in range(10):
            request = {"command": {"type": "ReadPhoto"}}
            photos.append(seconds(partial(until_all_see, "upload", photo, request=request)))
            act("Undo")
    for name, times in (("a move", moves), ("a 12 MP photo", photos)):
        typical, worst = 1000 * median(times), 1000 * max(times)
        print(f"{name} reaches {len(SIZES)} phones: median {typical:.0f} ms, worst {worst:.0f} ms")
    print(f"a move reaches the phone that made it: median {1000 * median(own):.0f} ms")
    print(f"a scene is {median(lengths) / 1000:.0f} kB at the median")


if __name__ == "__main__":
    main()
