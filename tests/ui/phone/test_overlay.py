"""The overlay for OBS, over HTTP and in Chromium."""

import http.client
from contextlib import closing

from companion.core import record
from tests.ui.phone.conftest import on_table
from ui.commands.online import ShowOnlineTable
from ui.commands.play import Play

START = "Game: Free roll\nDice: any\nroll d20=17 d20=3, for 2d20kh1+5, as Stealth, by <b>Ada"


def switch(server, on):
    on_table(server, lambda controller: controller.online.set_overlay(on))
    return on_table(server, lambda controller: controller.online.overlay_code)


def status(server, path, method="GET"):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path)
        return connection.getresponse().status


def test_its_code_opens_the_overlay_and_nothing_else(serve):
    server = serve(START)
    assert status(server, f"/overlay/{server.token}/") == 403
    code = switch(server, True)
    assert [status(server, f"/overlay/{code}/{name}") for name in ("", "now", "x")] == [
        200,
        200,
        404,
    ]
    assert status(server, f"/{code}/") == status(server, f"/overlay/{server.token}/now") == 403
    assert status(server, f"/overlay/{code}/now", "POST") in (403, 405)
    switch(server, False)
    assert status(server, f"/overlay/{code}/now") == 403


def test_the_gm_switches_it_on_and_copies_its_address(table):
    gm = table.app()
    gm.send(ShowOnlineTable())
    gm.tap("Overlay for a stream", "Copy")
    root, code = table.hosting.serving.plain_root, table.controller.online.overlay_code
    assert (gm.last_tap.text, len(code) > 20) == (f"{root}overlay/{code}/", True)


def test_it_shows_each_roll_on_a_transparent_page(serve, browser, stack):
    server, page = serve(START), stack.enter_context(closing(browser.new_page()))
    page.goto(f"{server.plain_root}overlay/{switch(server, True)}/")
    page.get_by_text("<b>Ada · Stealth").wait_for()
    assert (page.inner_text("#result"), page.locator("svg").count()) == ("22", 2)
    assert (
        page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        == "rgba(0, 0, 0, 0)"
    )
    start = record.parse("Game: In Security\nPlayers: Ada, Bo\nSecrets: 7 11\nPool: none\nhack")
    game = on_table(server, lambda controller: controller.begin(start.start, start.events))
    on_table(server, lambda _: game.apply(Play("roll " + "4 " * game.entry.expected)))
    page.get_by_text("Ada 6, Bo 11").wait_for()
    page.locator("svg rect").first.wait_for()
