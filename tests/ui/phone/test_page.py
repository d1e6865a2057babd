"""The page in real Chromium, at the size of a phone."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.served import served
from companion import record
from companion.intrusion.rules import Place
from tests.conftest import INTRUSION, STAT_BLOCK
from vision import images

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
expect.set_options(timeout=40_000)


@pytest.fixture(scope="module")
def browser(film, tmp_path_factory):
    scene, video = film(seed=3), tmp_path_factory.mktemp("camera") / "throw.mjpeg"
    scene.wait(2)
    scene.throw(scene.spread([2, 3, 5]))
    scene.wait(6)
    video.write_bytes(b"".join(images.jpeg(frame) for frame in scene.frames))
    flags = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={video}",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*flags, "--no-proxy-server"]
        )


@pytest.fixture
def page(browser):
    size, faults = {"width": 360, "height": 640}, []
    with browser.new_context(
        viewport=size, has_touch=True, is_mobile=True, ignore_https_errors=True
    ) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        yield page
    assert faults == []


def press(page, control):
    """By keyboard, since two quick taps on one spot are a double tap. Waits for the redraw."""
    drawn = page.locator("main").element_handle()
    control.press("Enter")
    page.wait_for_function(
        "main => !main.isConnected || document.querySelector('dialog').open", arg=drawn
    )


def choose(page, *names):
    for name in names:
        scope = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
        press(page, scope.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first)


def test_without_the_token_there_is_nothing(page, tmp_path):
    with served(tmp_path, "Game: In Security\nPlayers: Ada, Bo") as server:
        for url in (
            server.url.replace(server.token, "guess"),
            server.url.removesuffix(f"{server.token}/"),
        ):
            assert page.goto(url).status in (403, 404)
            assert "Ada" not in page.content()


def test_in_security_from_the_start_to_a_winner_by_following_advice(page, tmp_path):
    with served(tmp_path) as server:
        page.goto(server.url)
        page.get_by_role("button", name="In Security").tap()
        page.locator("dialog input").first.fill("<b>Ada</b>, 小明")
        page.get_by_role("button", name="Start").tap()
        expect(page.locator(".player").first).to_contain_text("<b>Ada</b>")
        expect(page.locator("dialog")).to_be_hidden()
        while "win" not in (prompt := page.locator("main h1").inner_text()):
            if "Roll" in prompt:
                for _ in range(int(prompt.split()[-2])):
                    press(page, page.locator(".keys button").nth(2))
            else:
                choose(page, "Advice")
                page.locator("main button.green", has_text="%").press("Enter")
                press(page, page.locator("dialog button").first)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_photo_is_corrected_across_a_reload(page, photo, tmp_path):
    with served(tmp_path, "Game: In Security\nPlayers: A, B, C\nPool: 1 1 1") as server:
        page.goto(server.url)
        choose(page, "Hack")
        page.set_input_files(
            "#photo", {"name": "roll.jpg", "mimeType": "image/jpeg", "buffer": images.jpeg(photo)}
        )
        expect(page.get_by_text("I see 5 dice, expected 6.")).to_be_visible()
        page.reload()
        expect(page.locator("figure img")).not_to_have_js_property("naturalWidth", 0)
        page.locator(".roll").get_by_role("img", name="3").tap()
        press(page, page.locator("dialog .keys button").nth(1))
        press(page, page.locator("main .keys button").nth(4))
        choose(page, "Use these")
        expect(page.get_by_text("A rolled 1 2 4 5 6 6 (corrected)")).to_be_visible()


def test_a_propped_up_phone_enters_rolls_hands_free(page, tmp_path):
    with served(tmp_path, "Game: In Security\nPlayers: A, B, C\nPool: none", https=True) as server:
        page.goto(server.url)
        choose(page, "Hack", "Live camera")
        expect(page.get_by_text("A rolled 2 3 5 (camera)")).to_be_visible()


def test_the_published_run_to_its_report(page, tmp_path):
    with served(tmp_path) as server:
        page.goto(server.url)
        page.get_by_role("button", name="Intrusion").tap()
        page.locator("dialog input").first.fill("Acid 12")
        page.locator("dialog textarea").fill(STAT_BLOCK)
        page.get_by_role("button", name="Start").tap()
        expect(page.locator("dialog")).to_be_hidden()
        choose(page, "That many")
        for event in record.parse(INTRUSION).events:
            if isinstance(event, Place):
                for wall, dice in event.dice:
                    press(
                        page,
                        page.locator(
                            ".groups button", has=page.get_by_label(str(dice[0]), exact=True)
                        ),
                    )
                    press(page, page.locator("button.card").nth(wall))
                page.reload()
                choose(page, "Confirm")
            else:
                for die in event.dice:
                    press(page, page.locator(".keys button").nth(die - 1))
        expect(page.locator("main")).to_contain_text(re.compile("System cracked.*turns\\): 5"))
