"""Each device's role, and staying connected."""

from playwright.sync_api import expect

from benchmarks.served import served
from tests.ui.phone.browser import Phone
from tests.ui.phone.conftest import events

START = "Game: In Security\nPlayers: Ada, Bo\nSecrets: 5 5\nPool: 3 5\n"


def test_a_players_phone_plays_its_own_turns_and_the_gm_can_free_its_seat(serve, join):
    server = serve(START)
    server.sessions.call(lambda: server.sessions.controller.change_settings(advice="always"))
    ada, bo, table = join(server, "Ada"), join(server, None), join(server, "GM")
    expect(bo.find("Ada")).to_be_disabled()
    bo.tap("Bo")
    ada.shows("Best:")
    assert ("Hack" in bo.text, "Best:" in bo.text, "Best:" in table.settle().text) == (False,) * 3
    assert bo.page.evaluate("buzzes") == 0
    ada.tap("Classified Documents")
    assert (bo.settle().page.evaluate("buzzes"), "Hack" in ada.text) == (1, False)
    ada.tap("Undo")
    table.shows("Ada undid: Ada: Classified Documents")
    table.settle().tap("Menu", "Seats", "Free the seat of Ada")
    ada.shows("Who is this device?")


def test_phones_rejoin_in_their_seats_after_a_restart_until_the_code_is_replaced(tmp_path, join):
    with served(tmp_path, START, https=True) as server:
        ada, url, before = join(server, "Ada"), server.url, server.sessions.devices.now.certificate
    ada.shows("Trying again")
    with served(tmp_path, https=True, port=None) as server:
        assert (server.url, server.sessions.devices.now.certificate) == (url, before)
        ada.wait(2000)
        ada.settle().tap("Hack")
        assert events(server) == ["hack"]
        server.sessions.call(server.replace_token).result()
        ada.shows("This code no longer works")
        assert ada.page.reload().status == 403
        expect(ada.page.locator("h1 + p")).to_have_text(
            "This code no longer works. Scan the new one."
        )


def test_a_silent_table_is_noticed_within_15_seconds(serve, network, join):
    phone = join(link := network(serve(START)))
    link.passing.clear()
    phone.wait(15_000)
    phone.wait(0)
    phone.shows("The table cannot be reached")
    link.passing.set()
    expect(phone.page.locator("#notice")).to_be_hidden()


def test_seven_tabs_share_one_stream_and_all_follow_the_game(serve, join):
    server = serve(START)
    first = join(server)
    tabs = [Phone(first.page.context.new_page(), timed=True) for _ in range(6)]
    for tab in tabs:
        tab.page.goto(server.url)
        tab.settle()
    first.tap("Hack")
    for tab in tabs:
        tab.shows("Ada: Roll 5 dice")
    assert server.phones == 1


def test_the_screen_is_kept_awake_again_after_switching_apps(serve, join):
    page = join(serve(START)).page
    assert page.evaluate("locks.length") == 1
    page.evaluate("locks[0].dispatchEvent(new Event('release'))")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.length") == 2


def test_a_phone_renames_its_player_and_keeps_the_seat(serve, join):
    server = serve(START)
    bo = join(server, "Bo").tap("Menu", "Correct the game", "Bo")
    bo.top.get_by_label("Name").fill("<b>Bob")
    bo.tap("Rename").shows("Bo is now called <b>Bob")
    assert list(server.sessions.devices.seats().values()) == ["<b>Bob"]
