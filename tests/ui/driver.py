"""Runs the real app in a real window, and works it by touches as a person would."""

import os
import sys
import time

from companion.core import record
from ui.app.launch import configure

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
configure()

from kivy.app import App  # noqa: E402
from kivy.base import EventLoop  # noqa: E402
from kivy.core.window import Window  # noqa: E402
from kivy.input.motionevent import MotionEvent  # noqa: E402
from kivy.uix.scrollview import ScrollView  # noqa: E402
from ui.app.dice import TapDie  # noqa: E402
from ui.app.display import words  # noqa: E402
from ui.app.sheets import Sheet  # noqa: E402
from ui.app.widgets import Field, NeonButton, Tappable, Text  # noqa: E402

from ui.app.app import DiceApp  # noqa: E402

PATIENCE = 60  # seconds; it only ends a test that would otherwise hang


class Finger(MotionEvent):
    def __init__(self, x, y):
        super().__init__("test", id(self), (x, y), is_touch=True, type_id="touch")

    def depack(self, point):
        self.sx, self.sy = point[0] / (Window.width - 1), point[1] / (Window.height - 1)
        self.profile = ["pos"]
        super().depack(point)


class Driver:
    def __init__(self, folder, camera=None, size=(1180, 740)):
        self.resize(size)
        self.app = DiceApp(folder, camera)
        self.app._run_prepare()
        self.settle()

    def resize(self, size):
        """Resizes the window and then announces it, as when a person drags its edge."""
        Window.size = size
        Window.create_window()  # on Windows the old size would last until the next frame
        Window.property("size").dispatch(Window)
        Window.dispatch("on_resize", *size)

    def close(self):
        self.app.dispatch("on_stop")
        for child in list(Window.children):
            child.dismiss() if isinstance(child, Sheet) else Window.remove_widget(child)
        App._running_app = None

    @property
    def screen(self):
        return self.app.screen

    @property
    def controller(self):
        return self.app.controller

    @property
    def game(self):
        return self.screen.game

    @property
    def position(self):
        return self.game.table.position

    def begin(self, text, events=None):
        """Shows the game in a record, with only its first `events` if that is given."""
        read = record.parse(text)
        self.app.play(self.controller.begin(read.start, read.events[:events]))
        self.settle()

    def demo(self, game):
        self.app.play(self.controller.demo(game))

    def settle(self, frames=3):
        for _ in range(frames):
            EventLoop.idle()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, (
                f"still waiting, with this on screen: {self.texts()}"
            )
            self.settle(1)
        self.settle()

    def widgets(self, kind):
        """Those of the top sheet or else of the screen, in reading order."""
        top = next((child for child in Window.children if isinstance(child, Sheet)), self.app.root)
        return [widget for widget in top.walk(restrict=True) if isinstance(widget, kind)]

    def texts(self):
        notice = [self.app.notices.banner] if self.app.notices.banner else []
        return [words(w.say) for w in [*notice, *self.widgets(Text)] if w.say]

    def shows(self, text):
        return any(text in shown for shown in self.texts())

    def buttons(self):
        return [words(b.say) for b in self.widgets(NeonButton) if not b.disabled]

    def drag(self, *points):
        finger = Finger(*points[0])
        EventLoop.post_dispatch_input("begin", finger)
        for point in points[1:]:
            finger.move(point)
            EventLoop.post_dispatch_input("update", finger)
            finger.dispatch_done()
        EventLoop.post_dispatch_input("end", finger)

    def touch(self, widget):
        if widget is not self.app.notices.banner:
            self.app.notices.clear()
        self.settle(2)
        parent = widget.parent
        while parent is not Window:
            if isinstance(parent, ScrollView) and parent.children[0].height > parent.height:
                parent.scroll_to(widget, animate=False)
                self.settle(2)
            parent = parent.parent
        released = []
        widget.fbind("on_release", released.append)
        self.drag(widget.to_window(*widget.center))
        self.until(lambda: released or not isinstance(widget, Tappable) or widget.disabled)

    def tap(self, text, nth=0):
        found = [b for b in self.widgets(NeonButton) if words(b.say) == text]
        assert found, f"no {text!r} among {self.buttons()}"
        self.touch(found[nth])

    def tap_die(self, value, nth=-1):
        self.touch([die for die in self.widgets(TapDie) if die.value == value][nth])

    def type(self, nth, text):
        self.widgets(Field)[nth].text = text
        self.settle()

    def press(self, key, text=None, modifiers=()):
        Window.dispatch("on_keyboard", key, 0, text, list(modifiers))
        self.settle()

    def screenshot(self, path):
        from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
        from PIL import Image

        self.settle(6)
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        image = Image.frombytes("RGBA", tuple(Window.size), pixels).convert("RGB")
        image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(path)
