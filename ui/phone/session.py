"""One Device as the page sees it. The page reaches it through the server, or through a worker."""

import re
import secrets
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from itertools import count

from companion.core.errors import Illegal, Outdated
from companion.core.messages import msg
from ui.commands import Answer, Back, OpenDialog, Stamp, Submit, Typed, WithFile
from ui.control.cameras.page_camera import PageCamera
from ui.control.devices.device import Device, OfferedFile
from ui.control.devices.display import scene_of
from ui.control.screens.filming import stop_filming, take_frame
from ui.phone import wire
from ui.phone.wire import Kept, PageReport, PageRequest
from ui.view.drawing.scene import Node, Photo, Scene
from ui.view.theme import COLOURS
from vision.crops import Pixels

OWN_PREFERENCES = ("sounds", "speak", "large_text", "reduce_motion")  # and the language
SMALLEST, LARGEST = 100.0, 10_000.0  # sides of a window
MOST_TABS, MOST_FILES, MOST_LENSES = 16, 4, 16
OFFLINE = msg("The table cannot be reached. Trying again...")
STALLED = msg("The camera has stopped. Trying again...")
NEEDS_HTTPS = msg(
    "Browsers give a page the live camera only over HTTPS. Switch that on in Phones on the "
    "computer, or add --https to serve. Then scan the new code."
)


def language_among(tags: Iterable[str]) -> str:
    """Returns the first of a browser's languages that the program speaks, or an empty string."""
    for tag in tags:
        if found := re.match(r"\s*(en\b|zh[-_](TW|HK|MO|Hant))", tag, re.I):
            return "zh_TW" if found[2] else "en"
    return ""


def too_large(largest: int) -> Illegal:
    megabytes = format(largest / 1e6, "g")
    return Illegal(msg("That is too large. The limit is {size} MB.", size=megabytes))


def _photos_in(node: Node) -> Iterable[Photo]:
    if isinstance(node.content, Photo):
        yield node.content
    for child in node.children:
        yield from _photos_in(child)


class PageSession:
    """It outlasts a reload, and is shared by the device's tabs. Use it on the Controller's thread.

    `listener` is given a `message` after each change.
    """

    def __init__(self, device: Device) -> None:
        assert isinstance(device.camera, PageCamera)
        self.device, self._camera = device, device.camera
        self.listener: Callable[[str], object] | None = None
        self._id, self._size = secrets.token_hex(4), (360.0, 640.0)
        self._greeted = self._due = False
        self._language = ""  # the browser's
        self._scene: Scene | None = None  # unless the device has changed since it was laid out
        self._published = ""
        self._answered: dict[str, tuple[int, bool]] = {}  # each tab's last command: number, done
        self._files: dict[int, OfferedFile] = {}
        self._file_numbers = count(1)
        self._stamp: Stamp | None = None  # as it was last noted
        self._used_stamp: Stamp | None = None  # that of the last command that was done
        self._interruptions = 0  # changes of the game that came from elsewhere
        self._overtaken = False  # whether the latest change did
        device.changed.connect(self._changed)
        device.files.connect(self._offer)

    def close(self) -> None:
        self.listener = None
        self.device.close()

    def listen(self, listener: Callable[[str], object]) -> None:
        self.listener, self._published = listener, ""
        self.publish()

    def message(self) -> str:
        """Returns the scene, and what else the page needs to know, as JSON."""
        device, camera, scene = self.device, self._camera, self._shown()
        self._note_stamp(own=False)
        own = (p.id for p in _photos_in(scene.root) if p.newest and p.newest() is camera.frame)
        message = {
            "scene": scene,
            "session": self._id,
            "front": self._front(),
            "answered": {tab: number for tab, (number, _) in self._answered.items()},
            "interruptions": self._interruptions,
            "files": [{"id": id, "name": file.name} for id, file in self._files.items()],
            "kept": asdict(Kept(device.own_preferences, camera.lens)),
            "camera": {
                "photos": [*own] if camera.is_open else [],
                "turns": camera.turns,
                "mirrored": camera.setup.mirrored,
            },
            "offline": OFFLINE.render(device.language),
            "colours": COLOURS,
        }
        return wire.to_json(message)

    def report(self, report: PageReport) -> None:
        """Takes in what the page says about its device."""
        device, camera = self.device, self._camera
        if not self._greeted:
            self._greeted = True
            self._adopt(report)
        if report.size:
            width, height = (min(max(side, SMALLEST), LARGEST) for side in report.size)
            self._size = width, height
        if report.lenses:
            camera.lenses = tuple(name[:100] for name in report.lenses[:MOST_LENSES])
            camera.lens = report.lens[:100]
        if 0 < report.too_large < 2**53:
            device.notices.show(too_large(report.too_large).message)
        match report.news:
            case "copied":
                device.notices.show(msg("Copied."), "gain")
            case "no voice":
                mute = msg("No voice for this language is installed, so nothing is said aloud.")
                device.notices.show(mute)
            case "no https":
                stop_filming(device, NEEDS_HTTPS)
            case "no camera":
                stop_filming(device, msg("The camera could not be opened. Take photos instead."))
            case "camera stalled":
                device.notices.show(STALLED, lasting=True)
        device.stack.redraw()

    def send(self, request: PageRequest, data: bytes = b"") -> bool:
        """Carries out a command, with the file that it may need. Says whether it was done.

        A request that is sent again, because its answer was lost, only gets that answer again.
        """
        number, done = self._answered.pop(request.tab, (0, False))
        if request.number > number or not request.tab:
            self._note_stamp(own=False)
            number, done = request.number, self._carry_out(request, data)
            self._note_stamp(own=True)
        if self._language and self.device.own_preferences.get("language") == "":
            self.device.change_preferences(language=self._language)  # its system is the browser
        others = [*self._answered.items()][1 - MOST_TABS :]
        self._answered = dict(others) | {request.tab[:32]: (number, done)}
        self._changed()
        return done

    def add_frame(self, stream: str, pixels: Pixels, taken: float | None = None) -> None:
        notices = self.device.notices
        if notices.notice and notices.notice.say == STALLED:
            notices.dismiss()
        take_frame(self.device, stream, pixels, taken)

    def photo(self, id: str) -> Pixels | None:
        """Returns what a Photo shows, as long as it is in this device's own scene."""
        for photo in _photos_in(self._shown().root):
            if photo.id == id:
                tall, wide = photo.pixels.shape[:2]
                edges = (round(edge * (wide, tall)[at % 2]) for at, edge in enumerate(photo.crop))
                left, top, right, bottom = edges
                return photo.pixels[top : max(bottom, top + 1), left : max(right, left + 1)]
        return None

    def take_file(self, id: int) -> OfferedFile | None:
        """Returns a file that has been offered to this device. Each can be taken once."""
        self._changed()
        return self._files.pop(id, None)

    def _adopt(self, report: PageReport) -> None:
        """Takes up what the page has stored. A new phone is silent, in its browser's language."""
        device, kept = self.device, wire.read_kept(report.kept)
        if device.kind == "phone":
            stored, language = kept.preferences, kept.preferences.get("language")
            device.change_preferences(**{name: bool(stored.get(name)) for name in OWN_PREFERENCES})
            self._language = language_among(report.languages)
            if language := language_among([str(language)]) or self._language:
                device.change_preferences(language=language)
        self._camera.lens, device.filming = kept.lens[:100], report.filming or device.filming
        device.direct_camera()

    def _carry_out(self, request: PageRequest, data: bytes) -> bool:
        device, command, done = self.device, request.command, False
        of_screen = isinstance(command, Back | OpenDialog | Answer | Typed | Submit)
        if of_screen and request.front not in ("", self._front()):
            return False  # the screen that it was meant for has gone

        def send() -> None:
            nonlocal command, done
            if isinstance(command, WithFile):
                if len(data) > command.largest:
                    raise too_large(command.largest)
                command = replace(command, data=data)
            try:
                device.send(command, request.stamp)
                self._used_stamp, done = request.stamp, True
            except Outdated:
                if not request.stamp or request.stamp != self._used_stamp or self._overtaken:
                    raise  # otherwise its own last tap moved the game on, which needs no notice

        try:
            device.attempt(send)
        except Exception as error:  # a fault of the program's own
            device.controller.report_fault(error)
        return done

    def _front(self) -> str:
        return f"{self._id} {self.device.stack.visible()[-1][0].key}"

    def _note_stamp(self, own: bool) -> None:
        """Counts a change of the game on the screen, unless this device has just made it."""
        stack = self.device.stack
        stamp = stack.stamp_behind(stack.screens[-1])
        if stamp != self._stamp:
            self._stamp, self._overtaken = stamp, not own
            self._interruptions += not own

    def _shown(self) -> Scene:
        if self._scene is None:
            self._scene = scene_of(self.device, *self._size)
        return self._scene

    def _offer(self, file: OfferedFile) -> None:
        self._files = dict([*self._files.items()][1 - MOST_FILES :])
        self._files[next(self._file_numbers)] = file
        self._changed()

    def _changed(self) -> None:
        """Sends one message for all the changes that a command makes."""
        self._scene = None
        if self.listener and not self._due:
            self._due = True
            self.device.controller.clock.call_soon(self.publish)

    def publish(self) -> None:
        """Gives the listener the message now, unless it has that already."""
        self._due = True  # what laying out changes is in this message
        try:
            if self.listener and (message := self.message()) != self._published:
                self._published = message
                self.listener(message)
        except Exception as error:  # a screen that cannot be drawn gives way to the one behind
            self.device.controller.report_fault(error)
            if len(self.device.screens) > 1:
                self.device.close_screen(self.device.screens[-1])
                self.publish()
        finally:
            self._due = False
