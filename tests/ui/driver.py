"""Runs the real app in a real window, and works it by touches as a person would."""

import time

from tests.ui.window import Window  # isort: skip
from kivy.app import App
from kivy.base import EventLoop
from kivy.input.motionevent import MotionEvent

from companion.core import record
from tests.ui.control.harness import Screen
from ui.app.app import DiceApp
from ui.commands.starting import StartDemo
from ui.control.screens.play.screen import play
from ui.view.drawing.scene import Input

PATIENCE = 60  # seconds; it only ends a test that would otherwise hang


class Finger(MotionEvent):
    def __init__(self, x, y):
        super().__init__("test", id(self), (x, y), is_touch=True, type_id="touch")

    def depack(self, point):
        self.sx, self.sy = point[0] / (Window.width - 1), point[1] / (Window.height - 1)
        self.profile = ["pos"]
        super().depack(point)


class Driver(Screen):
    """Reads the scene that the window has painted, and taps it with a finger."""

    def __init__(self, folder, camera=None, size=(1180, 740)):
        self.resize(size)
        self.app = DiceApp(folder, camera)
        super().__init__(self.app.device, size)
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
            Window.remove_widget(child)
        App._running_app = None

    @property
    def controller(self):
        return self.app.controller

    @property
    def scene(self):
        return self.app.root.scene

    def begin(self, text, events=None):
        """Shows the game in a record, with only its first `events` if that is given."""
        read = record.parse(text)
        play(self.device, self.controller.begin(read.start, read.events[:events]))
        self.settle()

    def demo(self, game):
        self.device.send(StartDemo(game))

    def settle(self, frames=2):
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

    def drag(self, *points):
        finger = Finger(*points[0])
        EventLoop.post_dispatch_input("begin", finger)
        for point in points[1:]:
            finger.move(point)
            EventLoop.post_dispatch_input("update", finger)
            finger.dispatch_done()
        EventLoop.post_dispatch_input("end", finger)

    def point(self, node, across=0.5, down=0.5):
        """Scrolls a node into view, and returns a point of it in the window."""
        surface = self.app.root
        sprite = next(one for one, _, _ in surface.root.placed() if one.node == node)
        surface.root.reveal(sprite)
        x, y = next((x, y) for one, x, y in surface.root.placed() if one is sprite)
        x, y = x + node.width * across, y + node.height * down
        return x * surface.k, surface.top - y * surface.k

    def touch(self, node):
        self.drag(self.point(node))
        self.settle()

    def do(self, tap):
        self.touch(next(node for node in self.controls() if node.control.tap == tap))

    def type(self, label, text, nth=0, enter=False):
        field = self.field(label, nth)
        self.touch(
            next(n for n in self.nodes() if isinstance(n.content, Input) and n.content == field)
        )
        self.app.root.entry.select_all()
        self.app.root.entry.delete_selection()
        Window.dispatch("on_textinput", text)
        self.settle()
        if enter:
            self.press(13)

    def press(self, key, scancode=0, modifiers=(), repeats=0):
        """Presses and releases a key with the events that Kivy's window sends."""
        press = key, scancode or 1000 + key, chr(key) if key >= 32 else None, list(modifiers)
        for _ in range(1 + repeats):
            if not Window.dispatch("on_key_down", *press):
                Window.dispatch("on_keyboard", *press)
        Window.dispatch("on_key_up", *press[:2])
        self.settle()

    def screenshot(self, path):
        from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
        from PIL import Image

        self.settle(6)
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        image = Image.frombytes("RGBA", tuple(Window.size), pixels).convert("RGB")
        image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(path)
