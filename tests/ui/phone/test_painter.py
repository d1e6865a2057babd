"""What the page does with each part of a scene, on screens that are made for the test."""

from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.core.messages import verbatim as say
from tests.ui.phone.browser import until
from ui.commands import Answer
from ui.commands.camera import MarkArea
from ui.commands.phones import ChooseRole
from ui.commands.play import ReadPhoto
from ui.control.devices.screen import OpenScreen
from ui.view.blocks import (
    LAND,
    LIFT,
    Box,
    Button,
    Chart,
    Copy,
    Dice,
    DrawnDie,
    Field,
    Link,
    Paste,
    PickFile,
    SharePicture,
    Text,
    column,
    row,
)
from ui.view.screen import page


class Showing(OpenScreen):
    """Shows the blocks that a function makes of its answers, and keeps the commands that it gets."""

    commands = ChooseRole | MarkArea | ReadPhoto

    def __init__(self, make):
        super().__init__()
        self.make, self.got = make, []

    def view(self, room):
        return page(say("Test"), self.make(self.answers), room, dropped=ReadPhoto())

    def carry_out(self, command):
        self.got.append((command, dict(self.answers)))


@pytest.fixture
def showing(serve, join, network):
    def show(make, **options):
        phone, screen = join(network(serve()), "GM", **options), Showing(make)
        phone.on_device(lambda session: session.device.open(screen))
        return phone.settle(), screen

    return show


def form(answers):
    """What is typed adds a line above the field, and then puts the field in another box."""
    text = answers.get("name", "")
    field = row(Field("name", say("Name"), command=ChooseRole("player")))
    above = Text(say(f"Found {text}")) if text else None
    return [above, column(field) if "!" in text else field, Button(say("Go"), ChooseRole("table"))]


def test_typing_is_never_overwritten_keeps_its_focus_and_arrives_before_a_tap(showing):
    phone, screen = showing(form)
    field, keyboard = phone.field("Name"), phone.page.keyboard
    field.focus()
    keyboard.type("A")
    phone.settle().shows("Found A")
    phone.page.route("**/command*", (held := []).append)
    keyboard.type("da!")
    phone.on_device(lambda session: session.device.notices.show(say("Meanwhile")))
    phone.shows("Meanwhile")
    expect(field).to_have_value("Ada!")
    phone.page.route("**/command*", lambda route: route.continue_())
    held[0].continue_()
    keyboard.press("ArrowLeft")
    phone.settle().shows("Found Ada!")
    phone.server.passing.clear()
    keyboard.type("m")
    phone.touch(phone.spot("Go"))
    phone.server.passing.set()
    phone.settle()
    assert screen.got == [(ChooseRole("table"), {"name": "Adam!"})]


def test_enter_submits_unless_it_ends_a_composed_word_and_the_keyboard_moves_nothing(showing):
    phone, screen = showing(form)
    phone.field("Name").focus()
    before = phone.page.locator("main").bounding_box()
    phone.page.set_viewport_size({"width": 360, "height": 300})
    ime = phone.page.context.new_cdp_session(phone.page)
    ime.send("Input.imeSetComposition", {"text": "ㄨㄤ", "selectionStart": 2, "selectionEnd": 2})
    phone.settle().page.keyboard.press("Enter")
    ime.send("Input.insertText", {"text": "王"})
    phone.wait(1000)
    assert (phone.settle().page.locator("main").bounding_box(), screen.got) == (before, [])
    phone.page.keyboard.press("Enter")
    phone.settle()
    assert screen.got[0][0] == ChooseRole("player", "王")
    expect(phone.field("Name")).to_have_value("")


def test_a_block_is_carried_to_its_place_and_a_finger_is_traced_on_a_chart(showing):
    drops = tuple((key, ChooseRole("player", key)) for key in ("left", "right"))
    parts = [
        Button(say("DrawnDie"), ChooseRole("table"), key="unused"),
        Box((Text(say("Carry")),), action=ChooseRole("watcher"), drops=drops),
        row(Box((Text(say(key)),), key=key, grow=1, height=80) for key, _ in drops),
        Chart((say("A"),), ((0, 1),), 1, drag=MarkArea()),
    ]
    phone, screen = showing(lambda _: parts)
    phone.drag(phone.spot("Carry"), phone.spot(phone.page.get_by_text("right")))
    phone.drag(phone.spot("Carry"), phone.spot("DrawnDie")).tap("Carry")
    assert [command for command, _ in screen.got] == [
        ChooseRole("player", "right"),
        ChooseRole("watcher"),
    ]
    x, y = phone.spot(phone.page.get_by_role("img", name="Chart"))
    phone.drag((x, y), (359, y))
    (first, _), *_, (last, _) = screen.got[2:]
    assert (first.lifted, last.lifted) == (False, True)
    assert last.path == pytest.approx((0.5, 0.5, 1, 0.5), abs=0.02)


def test_dice_land_glide_and_leave_without_delaying_a_tap_unless_motion_is_off(showing):
    def dice(answers):
        values = map(int, answers.get("dice", "12"))
        some = tuple(DrawnDie(v, key=f"die {v}", enter=LAND, leave=LIFT) for v in values)
        return [Dice(some, 6), *(Button(say(v), Answer("dice", v)) for v in ("23", "34", "45"))]

    spy = """window.moved = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
      moved.push(this.ariaLabel);
      return animate.apply(this, given);
    };"""
    phone, _ = showing(dice, script=spy, reduced_motion="no-preference")
    phone.page.evaluate("moved = []")
    assert sorted(phone.tap("23").page.evaluate("moved.splice(0)")) == ["1", "2", "3"]
    expect(phone.page.locator(".node[aria-label='1']")).to_have_count(0)
    phone.page.emulate_media(reduced_motion="reduce")
    phone.tap("34").page.emulate_media(reduced_motion="no-preference")
    phone.on_device(lambda session: session.device.change_preferences(reduce_motion=True))
    assert phone.settle().tap("45").page.evaluate("moved") == []


def test_the_clipboard_works_with_and_without_https(showing):
    parts = [
        Button(say("Copy"), Copy((say("one"), say("two")))),
        Button(say("Paste"), Paste("text")),
        Field("text", say("Text"), lines=3),
    ]
    phone, screen = showing(lambda _: parts, permissions=["clipboard-read", "clipboard-write"])
    phone.tap("Copy").shows("Copied.")
    phone.tap("Paste")
    until(lambda: phone.settle() and screen.answers == {"text": "one\ntwo"})
    phone.page.evaluate(
        "navigator.clipboard.writeText('').then(() => delete Navigator.prototype.clipboard)"
    )
    phone.tap("Copy").shows("Copied.")
    phone.tap("Paste").page.keyboard.press("ControlOrMeta+v")
    until(lambda: phone.settle() and screen.answers == {"text": "one\ntwo" * 2})


def test_links_pictures_and_files_leave_and_enter_the_page(showing):
    card = column(Text(say("Ada 王")), Dice((DrawnDie(5),), 6), fill="pink", width=300, height=200)
    parts = [
        Button(say("Link"), Link("https://example.org/")),
        Button(say("Share"), SharePicture(card, "win")),
        Button(say("Pick"), PickFile(ReadPhoto())),
    ]
    phone, screen = showing(lambda _: parts, script="window.open = (url) => (window.opened = url);")
    assert phone.tap("Link").page.evaluate("opened") == "https://example.org/"
    with phone.page.expect_download() as saved:
        phone.tap("Share")
    with Image.open(Path(saved.value.path())) as picture:
        assert (saved.value.suggested_filename, picture.size) == ("win.png", (600, 400))
        assert picture.getpixel((580, 380))[:3] == (0xFF, 0x7A, 0xB8)
        assert len(picture.getcolors(10_000)) > 50
    phone.choose_file("Pick", b"picked", "a.txt", "text/plain")
    until(lambda: phone.settle() and screen.got)
    drop = """(size) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(size)], "b"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    phone.page.evaluate(drop, 3)
    phone.settle().page.evaluate(drop, ReadPhoto.largest + 1)
    phone.shows("The limit is 25 MB.")
    assert [(c.file_name, c.data) for c, _ in screen.got] == [("a.txt", b"picked"), ("b", bytes(3))]


def test_it_beeps_and_speaks_in_the_devices_own_voice_or_says_that_it_has_none(showing):
    voice = """
    window.said = [];
    window.tones = [];
    window.voices = [{ lang: "en-US", localService: false }];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = ({ text }) => text && said.push(text);
    OscillatorNode.prototype.start = function () { tones.push(this.frequency.value); };
    OscillatorNode.prototype.stop = () => {};
    Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
    """
    phone, _ = showing(lambda _: [Button(say("Go"), ChooseRole("table"))], script=voice)
    phone.tap("Go").on_device(lambda s: s.device.change_preferences(speak=True, sounds=True))
    phone.shows("No voice for this language")
    phone.page.evaluate("voices.push({ lang: 'en-GB', localService: true })")
    phone.on_device(lambda session: session.device.notices.announce([say("<Ada> wins")], "read"))
    assert phone.settle().tap("Go").page.evaluate("[said, tones]") == [[" Ada  wins"], [880, 1320]]
