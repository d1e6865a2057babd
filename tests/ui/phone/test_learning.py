"""The rules and the guided game on the page."""

from playwright.sync_api import expect


def test_the_rules_open_from_home_and_a_form_and_a_guided_game_starts(serve, join):
    phone = join(serve()).tap("Rules", "Intrusion")
    phone.shows("With Memory 3, one of these 6s stays out.")
    phone.tap("Close", "In Security")
    phone.top.get_by_placeholder("Player 1").fill("Ada")
    phone.top.get_by_label("The winning score").fill("20")
    phone.tap(phone.top.locator("summary")).shows("Reach 20 Secrets first")
    expect(phone.top.get_by_placeholder("Player 1")).to_have_value("Ada")
    phone.tap("Close", "Learn to play", "In Security", "Hack").shows("The pool and the reserve")
