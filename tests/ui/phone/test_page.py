"""The page in real Chromium, joined to a table: playing, and staying connected."""

from pathlib import Path

import cv2
from playwright.sync_api import expect

from benchmarks.served import served
from tests.conftest import IN_SECURITY
from tests.ui.phone.browser import Phone, until
from tests.ui.phone.conftest import events, on_table
from ui.commands.play import Play
from vision import images

START = "Game: In Security\nPlayers: <b>Ada</b>, Bo\nSecrets: 5 5\nPool: 3 5\n"
BLOCKED = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });"""


def test_a_seated_phone_plays_buzzes_stays_awake_and_shows_names_as_text(serve, join):
    bo = join(server := serve(START), "Bo")
    bo.shows("<b>Ada</b>")
    assert bo.page.evaluate("[buzzes, locks.length, document.querySelector('b')]") == [0, 1, None]
    on_table(server, lambda controller: controller.current.apply(Play("documents 3")))
    bo.settle().tap("Hack", 1, 2, 2, 4)
    assert (events(server)[1:], bo.page.evaluate("buzzes")) == (["hack", "roll 1 2 2 4"], 1)
    bo.page.evaluate("locks[0].dispatchEvent(new Event('release'))")
    bo.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert bo.page.evaluate("locks.length") == 2


def test_a_turn_is_played_by_keyboard_and_the_focus_goes_into_a_sheet_and_back(serve, join):
    phone = join(server := serve(START), has_touch=False, is_mobile=False, role="GM")

    def press(*keys):
        for key in keys:
            phone.page.keyboard.press(key)
            phone.settle()
        return phone.page.evaluate("document.activeElement.ariaLabel") or ""

    while not press("Tab").startswith("Hack"):
        pass
    assert press("Enter", "3", "3", "1", "Backspace", "2", "4", "5").startswith("Hack")
    assert events(server) == ["hack", "roll 2 3 3 4 5"]
    expect(phone.page.get_by_role("status")).to_contain_text("2 3 3 4 5")
    press("Control+z")
    assert events(server) == ["hack"]
    phone.find("Menu").focus()
    assert (press("Enter"), press("Tab")) == ("Menu", "Close")
    expect(phone.page.get_by_role("dialog", name="Menu")).to_be_visible()
    assert press("Escape") == "Menu"
    press("Enter")
    phone.page.evaluate("history.back()")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_a_huge_photo_is_shrunk_read_and_shown(serve, join, photo):
    phone = join(server := serve("Game: In Security\nPlayers: A, B, C\nPool: 1 1\nhack"))
    square = cv2.copyMakeBorder(photo, 60, 60, 0, 0, cv2.BORDER_REPLICATE)
    with phone.page.expect_response("**/upload*") as sent:
        phone.choose_file(
            "Photo", images.jpeg(cv2.resize(square, (4080, 3072), interpolation=0), 98)
        )
    assert int(sent.value.request.all_headers()["content-length"]) < 1_000_000
    until(lambda: events(server)[1:] == ["roll 1 3 4 6 6"])
    phone.settle().tap("Menu", "Camera")
    painted = "canvas => canvas.getContext('2d').getImageData(9, 9, 1, 1).data[3]"
    until(lambda: phone.page.locator("dialog canvas").evaluate(painted))


def test_the_record_is_saved_and_the_page_is_laid_out_anew_when_it_is_turned(serve, join):
    phone = join(serve(IN_SECURITY)).tap("Hack", "Menu", "Export the record")
    with phone.page.expect_download() as saved:
        phone.tap("Save to a file")
    assert Path(saved.value.path()).read_text().endswith("hack\n")
    phone.page.set_viewport_size({"width": 800, "height": 480})
    until(lambda: phone.wait(200) or phone.page.locator("main").bounding_box()["width"] == 800)


def test_a_phone_keeps_its_seat_and_language_over_a_restart_with_cookies_blocked(tmp_path, join):
    with served(tmp_path, START, https=True) as server:
        ada = join(server, "<b>Ada", script=BLOCKED, locale="zh-TW")
        expect(ada.page.locator("html")).to_have_attribute("lang", "zh-TW")
        ada.on_device(lambda session: session.device.change_preferences(language="en"))
        ada.settle().page.reload()
        url, before = server.url, server.sessions.devices.now.certificate
        assert ada.settle().on_device(lambda session: session.device.role.name) == "<b>Ada</b>"
    ada.shows("Trying again")
    with served(tmp_path, https=True, port=None) as ada.server:
        assert (ada.server.url, ada.server.sessions.devices.now.certificate) == (url, before)
        ada.wait(2000)
        ada.settle().tap("Hack")
        assert events(ada.server) == ["hack"]
        on_table(ada.server, lambda controller: controller.hosting.replace_code())
        ada.shows("This code no longer works")
        assert (ada.text, ada.page.reload().status) == ("", 403)


def test_a_silent_table_is_noticed_within_15_seconds(serve, network, join):
    phone = join(link := network(serve(START)))
    link.passing.clear()
    phone.wait(15_000)
    phone.shows("The table cannot be reached")
    link.passing.set()
    expect(phone.page.locator("#trouble")).to_be_empty()


def test_a_devices_tabs_share_one_stream_and_all_follow_the_game(serve, join):
    first = join(server := serve(START))
    tabs = [Phone(first.page.context.new_page(), server, timed=True) for _ in range(2)]
    for tab in tabs:
        tab.page.goto(server.url)
        tab.settle()
    first.touch(first.spot("Hack"))
    first.wait(200)
    for tab in (first, *tabs):
        expect(tab.find("Photo")).to_be_attached()
    assert len(server.sessions.streams) == 1
