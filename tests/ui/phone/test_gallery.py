"""Every situation of the gallery, painted in Chromium with another link in place of the server's."""

import json
from collections import defaultdict
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from benchmarks.served import served
from tests.ui.control.harness import Host
from tests.ui.gallery import LANGUAGES, SIZES, all_situations, scenes_of
from ui.commands import Command
from ui.phone import wire
from ui.view.drawing.scene import Input
from ui.view.theme import COLOURS

AXE_EVERY = 12  # situations
FONTS = "Promise.all([...document.fonts].map((font) => font.load()))"


def message_for(scene):
    return wire.to_json(
        {
            "scene": scene,
            "session": "gallery",
            "answered": {},
            "files": [],
            "kept": {},
            "camera": {"photos": []},
            "colours": COLOURS,
        }
    )


def controls_in(node):
    """Yields the buttons and fields that a person can reach, in reading order."""
    control = node.control
    if not node.inert and node.opacity:
        button = control and node.role != "backdrop" and (control.tap or not control.drag)
        yield from [node] if button or isinstance(node.content, Input) else []
        for child in node.children:
            yield from controls_in(child)


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    """One page paints every situation. It is transparent, which saves the time of drawing pixels."""
    faults, link = [], Path(__file__).with_name("gallery_link.js")
    with served(tmp_path_factory.mktemp("table")) as server, browser.new_context() as context:
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.route("**/link.js", lambda route: route.fulfill(path=link))
        (page := context.new_page()).goto(server.url)
        page.evaluate(f"document.body.style.opacity = 0; {FONTS}")
        yield page
    assert faults == []


def violations_on(page):
    page.evaluate("document.body.style.opacity = 1")
    found = Axe().run(page).response["violations"]
    page.evaluate("document.body.style.opacity = 0")
    return [(one["id"], one["nodes"][0]["html"]) for one in found]


@pytest.mark.parametrize(("turn", "name"), [*enumerate(all_situations())], ids=[*all_situations()])
def test_each_control_is_painted_within_reach_and_no_board_scrolls_or_clips(
    page, turn, name, tmp_path
):
    """A board is painted for every size and language. Any other screen is painted, and each is
    pressed, in one of them.
    """
    screen = all_situations()[name](host := Host(tmp_path))
    windows = [(size, language) for language in LANGUAGES for size in SIZES]
    own, wrong = windows[turn % len(windows)], defaultdict(list)
    page.set_viewport_size({"width": own[0][0], "height": own[0][1]})
    board = screen.scene.stamp and len(screen.device.stack.visible()) == 1
    for size, language in windows if board else [own]:
        (scene,), pressing = scenes_of(screen, [size], [language]), (size, language) == own
        found = page.evaluate("(given) => inspect(...given)", [message_for(scene), pressing])
        controls = [*controls_in(scene.root)]
        assert found["names"] == [node.name for node in controls]
        wrong[size, language] += found["wrong"]
        if pressing:
            sent = [
                wire.read_request(json.dumps({"command": one})).command for one in found["sent"]
            ]
            taps = (node.control.tap for node in controls if node.control)
            assert sent == [tap for tap in taps if isinstance(tap, Command)]
        if pressing and turn % AXE_EVERY == 0:
            wrong[size, language] += violations_on(page)
    host.controller.stop()
    assert {where: some for where, some in wrong.items() if some} == {}
