"""An evening from the page, in real Chromium."""

import json
import re

import cv2
from playwright.sync_api import expect

from companion.core import record
from companion.core.game import Source
from companion.intrusion.library import Character
from companion.intrusion.rules import Place
from tests.conftest import IN_SECURITY, INTRUSION, STAT_BLOCK
from tests.ui.phone.conftest import THROWN, events
from ui.view.play.draft import Draft, Slot
from vision import images
from vision.reading import Doubt

HACKED = "Game: In Security\nPlayers: A, B, C\nPool: 1 1\nhack"


def on_table(server, work):
    return server.sessions.call(lambda: work(server.sessions.controller)).result()


def test_in_security_from_set_up_to_review_rematch_and_an_earlier_game(serve, join):
    server = serve(IN_SECURITY)
    phone = join(server)
    phone.tap("New game").shows("A game is in progress")
    phone.tap("In Security", "Add a player", phone.page.get_by_label("Remove").nth(0))
    expect(phone.top.get_by_label("Player 1")).to_have_value("Bradley")
    phone.top.get_by_label("Player 1").fill("<b>Ada</b>")
    phone.top.locator("[name='computer.1']").select_option("easy")
    for box in ("Pick up a game under way", "Private Stash counts every"):
        phone.top.get_by_label(box).check()
    phone.top.get_by_label("Who starts?").select_option(label="<b>Ada</b>")
    phone.top.locator("[name='secrets.0']").fill("13")
    phone.top.get_by_label("The pool as it lies").fill("3 6")
    phone.tap("Start")
    headers = "Secrets: 13 1 1\nPool: 3 6\nComputers: Chloe easy\nRules: stash-twins"
    wanted = record.parse(f"Game: In Security\nPlayers: <b>Ada</b>, Chloe, Player 3\n{headers}")
    assert on_table(server, lambda c: c.current.table.start) == wanted.start
    expect(phone.page.locator(".player").first).to_contain_text("<b>Ada</b>13SecretsAccess")
    phone.tap("Advice").shows("Best:")
    phone.tap("Best:", "Classified Documents", "Review").shows("<b>Ada</b>: luck +0 points")
    assert phone.top.locator("svg").count() == 2
    phone.tap("Close", "Rematch")
    assert on_table(server, lambda c: c.current.table.start.options) == {"stash-twins"}
    phone.tap("Menu", "Saved games", "In Security: Edward").shows("Chloe: Your move")
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_published_run_by_a_saved_hacker_to_its_report(serve, join):
    server = serve()
    on_table(server, lambda c: c.library.save_character(Character("Acid", (("", 12),))))
    phone = join(server, "GM").tap("Intrusion")
    phone.top.get_by_label("Acid (12 dice)").check()
    phone.top.locator("[name=system]").fill(STAT_BLOCK)
    phone.top.get_by_label("How many d10s").fill("5")
    phone.tap("Start").shows("Throw 5 dice")
    for event in record.parse(INTRUSION).events:
        if isinstance(event, Place):
            for wall, dice in event.dice:
                phone.tap(
                    phone.die("groups", dice[0]), phone.page.locator(".board .card").nth(wall)
                )
            phone.page.reload()
            phone.settle().tap("Confirm")
        else:
            for die in event.dice:
                phone.die("keys", die).dispatch_event("click")
            phone.settle()
    phone.shows(re.compile(r"System cracked[\s\S]*turns\): 5"))


def test_placing_shows_the_dice_with_the_firewalls_and_says_why_one_refuses(serve, join):
    phone = join(serve(INTRUSION.split("place")[0]))
    walls = phone.page.locator(".board .card")
    places = [wall.bounding_box() for wall in walls.all()]
    phone.touch(phone.spot(phone.die("groups", 5)))
    phone.settle()
    expect(walls.nth(2)).to_contain_text("takes 8 or more, not 5")
    assert [wall.bounding_box() for wall in walls.all()] == places
    for part in (walls.first, phone.page.locator(".groups")):
        expect(part).to_be_in_viewport(ratio=1)
    phone.tap(walls.first)
    expect(walls.first).to_contain_text("Tap to take a die back.")


def test_an_event_is_corrected_in_the_log_and_the_rules_open_at_their_top(serve, join):
    server = serve(IN_SECURITY)
    phone = join(server).tap("Menu", "Rules")
    expect(phone.top.get_by_text("The goal")).to_be_in_viewport()
    phone.tap("Close", "Menu", "Log")
    phone.tap(phone.die("roll", 2))
    phone.tap(phone.die("keys", 6)).shows("Every later event still holds.")
    phone.tap("Correct it")
    assert events(server)[2] == "roll 4 4 5 5 6"


def test_a_huge_photo_is_shrunk_read_and_corrected_after_it_was_entered(serve, join, photo):
    server = serve(HACKED)
    phone = join(server)
    square = cv2.copyMakeBorder(photo, 60, 60, 0, 0, cv2.BORDER_REPLICATE)
    sent = phone.send_photo(images.jpeg(cv2.resize(square, (8160, 6144), interpolation=0), 80))
    assert int(sent.request.all_headers()["content-length"]) < 1_000_000
    assert events(server)[1] == "roll 1 3 4 6 6"
    phone.tap(phone.page.locator("figure").get_by_label("3"))
    phone.tap(phone.die("keys", 2))
    phone.tap(phone.die("read", 4))
    phone.tap(phone.die("keys", 5)).shows("A rolled 1 2 5 6 6 (corrected)")


def test_is_this_a_die_is_answered_with_yes_or_no_in_view(serve, join, photo):
    server = serve(HACKED)
    phone, box = join(server), (100, 100, 140, 140)
    doubtful = Slot(None, Doubt.PRESENCE, (), box), Slot(6, Doubt.PRESENCE, (6,), box)
    draft = Draft((*(Slot(die, box=box) for die in (1, 2, 3, 4)), *doubtful), Source.PHOTO, photo)
    on_table(server, lambda c: c.current.read_photo(draft, c.current.stamp))
    phone.settle().shows("Is this a die?")
    for answer in ("Yes", "No"):
        expect(phone.find(answer)).to_be_in_viewport(ratio=1)
    assert phone.page.locator(".keys").count() == 0
    phone.tap("No", "Yes")
    assert events(server)[1] == "roll 1 2 3 4 6"


def test_each_device_has_its_own_language_and_a_tablet_is_a_scoreboard(serve, join):
    server = serve(IN_SECURITY)
    phone, tablet = join(server).tap("Menu"), join(server, "Watch", (1180, 820))
    phone.top.get_by_label("Language").select_option("zh_TW")
    phone.shows("機密文件")
    tablet.shows("Chloe: Your move")
    assert tablet.page.locator(".player strong").first.bounding_box()["height"] > 80


def test_the_page_speaks_in_the_browsers_voice_or_says_that_it_has_none(serve, join):
    voice = """
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
    speechSynthesis.speak = ({ text }) => said.push(text);
    """
    server = serve(IN_SECURITY)
    phone, mute = (
        join(server, script=voice),
        join(server, script="speechSynthesis.getVoices = () => [];"),
    )
    for one in (mute, phone):
        one.tap("Menu").top.get_by_label("aloud").check()
    mute.shows("No voice for this language")
    phone.tap("Close", "Hack")
    assert phone.page.evaluate("said")[1:] == [
        "Chloe: Hack (-1 Secret, roll 6 dice)\nChloe: Roll 6 dice"
    ]


def test_a_phone_is_a_live_camera_with_a_rolling_area(serve, join):
    server = serve("Game: Free roll\nDice: d10", https=True)
    phone = join(
        server, timed=False, script="if (location.port) localStorage.area ??= '[0, 0, 0.75, 1]';"
    )
    phone.touch(phone.spot("Live camera"))
    expect(phone.page.locator("video")).to_be_in_viewport(ratio=1)
    phone.shows(f"{sum(THROWN)}")
    assert events(server)[0] == "roll 2 7 8"
    box = phone.page.locator("video").bounding_box()
    phone.page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + 0.2 * box["height"])
    phone.page.mouse.down()
    phone.page.mouse.move(box["x"] + 0.5 * box["width"], box["y"] + 0.9 * box["height"])
    phone.page.mouse.up()
    area = json.loads(phone.page.evaluate("localStorage.area"))
    assert [round(edge, 1) for edge in area] == [0.1, 0.2, 0.5, 0.9]


def test_without_https_the_page_says_how_to_get_a_live_camera(serve, join):
    phone = join(serve(HACKED), script="delete Navigator.prototype.mediaDevices;")
    phone.tap("Live camera").shows("add --https")


def test_a_gm_prepares_a_hacker_and_a_system_in_the_form(serve, join):
    server = serve()
    phone = join(server, "GM", timed=False).tap("Intrusion", "New Hacker", "Add a trait")
    for name, text in {"name": "Acid", "trait.0": "Cunning", "trait.1": "Deck"}.items():
        phone.page.fill(f"[name='{name}']", text)
    phone.tap("Save").shows("Acid rolls 11 dice")
    phone.top.get_by_label("Deck 1").uncheck()
    phone.tap("−").shows(re.compile(r"Door Lock, Acid \(9 dice\): \d+% to crack it"))
    search = phone.page.locator("[name=search]")
    search.press_sequentially("lock", delay=100)
    expect(phone.find("Bank Vault")).to_have_count(0)
    expect(search).to_be_focused()
    phone.page.fill("[name=system]", f"## Vault\n{STAT_BLOCK}Notes: a mole")
    phone.shows("Understood: Vault")
    phone.tap("Save this System").shows("Saved")
    assert on_table(server, lambda c: c.library.prepared()[0].notes) == "a mole"
    phone.page.evaluate("window.open = (url) => (window.opened = url)")
    phone.tap("Print it")
    assert phone.page.evaluate("plainFetch(opened).then((r) => r.text())").startswith("%PDF")
    phone.tap("Start").shows("Acid against Vault")
    assert on_table(server, lambda c: c.current.table.start.pool) == 9
