"""Eight phones following one game on loopback: how soon a move reaches all, and a photo is read."""

import http.client
import json
import tempfile
from pathlib import Path
from statistics import median

import cv2

from benchmarks.common import seconds
from benchmarks.served import served
from models.training.render.throws import Film
from vision import images


def main() -> None:
    scene = Film(size=(1280, 960))
    photo = images.jpeg(cv2.resize(scene.picture(scene.spread([1, 3, 4, 6, 6])), (4000, 3000)), 92)
    start = "Game: In Security\nPlayers: A, B, C\nPool: 2 2"
    with tempfile.TemporaryDirectory() as folder, served(Path(folder), start) as server:

        def ask(route: str, body: bytes | str | None = None) -> http.client.HTTPResponse:
            link = http.client.HTTPConnection(server.address, server.port, timeout=30)
            link.request("POST" if body else "GET", f"/{server.token}/{route}", body)
            answer = link.getresponse()
            assert answer.status == 200
            return answer

        phones, state = [ask("events") for _ in range(8)], json.load(ask("state"))

        def until_all_see(route: str, body: bytes | str) -> None:
            before = state["serial"], state["version"]
            ask(route, body)
            for phone in phones:
                for line in phone:
                    if line.startswith(b"data:"):
                        state.update(json.loads(line[5:]))
                        if state["serial"] > before[0] and state["version"] != before[1]:
                            break

        def act(name: str) -> float:
            body = json.dumps({"version": state["version"], "do": name, "move": "hack"})
            return seconds(lambda: until_all_see("act", body))

        moves, photos = [act(name) for name in ["move", "undo"] * 50 + ["move"]], []
        for _ in range(10):
            photos.append(
                seconds(lambda: until_all_see(f"photo?version={state['version']}", photo))
            )
            act("undo")
    for name, times in (("a move", moves), ("a 12 MP photo", photos)):
        print(
            f"{name} reaches 8 phones: median {1000 * median(times):.0f} ms, worst {1000 * max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
