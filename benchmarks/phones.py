"""Eight phones following one game on loopback: how soon a move reaches all, and a photo is read."""

import http.client
import json
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import cv2

from benchmarks.common import seconds
from benchmarks.served import served
from models.training.render.throws import Film
from ui.phone.guard import Entrance
from vision import images


def main() -> None:
    scene = Film(size=(1280, 960))
    photo = images.jpeg(cv2.resize(scene.picture(scene.spread([1, 3, 4, 6, 6])), (4000, 3000)), 92)
    start = "Game: In Security\nPlayers: A, B, C\nPool: 2 2"
    with tempfile.TemporaryDirectory() as folder, served(Path(folder), start) as server:

        def ask(
            route: str, body: bytes | str | None = None, phone: int = 0
        ) -> http.client.HTTPResponse:
            link = http.client.HTTPConnection(server.address, server.port, timeout=30)
            query = f"{'&' if '?' in route else '?'}device={devices[phone]}"
            link.request("POST" if body else "GET", f"/{server.token}/{route}{query}", body)
            answer = link.getresponse()
            assert answer.status == 200
            return answer

        register = partial(server.sessions.register, Entrance())
        devices = [server.sessions.call(register).result() for _ in range(8)]
        for phone in range(8):
            ask(
                "command",
                json.dumps({"command": {"type": "Join", "kind": "table"}, "stamp": {}}),
                phone,
            )
        phones, state = [ask("events", phone=n) for n in range(8)], json.load(ask("state"))

        def until_all_see(route: str, body: bytes | str) -> None:
            before = state["view"]["stamp"]["version"]
            ask(route, body)
            for phone in phones:
                for line in phone:
                    if line.startswith(b"data: {"):
                        state.update(json.loads(line[5:]))
                        if state["view"]["stamp"]["version"] > before:
                            break

        def act(name: str) -> float:
            command = {"type": name, "move": "hack"}
            body = json.dumps({"command": command, "stamp": state["view"]["stamp"]})
            return seconds(lambda: until_all_see("command", body))

        moves, photos = [act(name) for name in ["Play", "Undo"] * 50 + ["Play"]], []
        for _ in range(10):
            route = f"photo?{urlencode({'stamp': json.dumps(state['view']['stamp'])})}"
            photos.append(seconds(partial(until_all_see, route, photo)))
            act("Undo")
    for name, times in (("a move", moves), ("a 12 MP photo", photos)):
        print(
            f"{name} reaches 8 phones: median {1000 * median(times):.0f} ms, worst {1000 * max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
