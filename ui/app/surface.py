"""The one widget of the app: it paints a device's scene, and sends what is tapped and typed."""

from collections.abc import Callable
from typing import Any

from kivy.clock import Clock
from kivy.graphics import PopMatrix, PushMatrix, Scale, Translate
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ui.app import textures
from ui.app.sprites import Look, Sprite
from ui.commands import Stamp
from ui.control.devices.device import Device
from ui.control.devices.display import scene_of
from ui.view.drawing.scene import Photo, Scene, Tap

SLOP = 10  # points that a finger may move, and still tap


class Surface(Widget):
    """`perform` carries out a tap, which was chosen from the scene with that stamp."""

    def __init__(self, device: Device, perform: Callable[[Tap, Stamp | None], object]) -> None:
        super().__init__()
        self.device, self._perform = device, perform
        self.root, self.scene = Sprite(), scene_of(device, 1280, 800)
        self.k = 1.0  # pixels for each of the scene's points
        with self.canvas:
            PushMatrix()
            self._top = Translate()
            Scale(1, -1, 1)
        self.canvas.add(self.root.canvas)
        self.canvas.add(PopMatrix())
        self.redraw = Clock.create_trigger(self._redraw, -1)
        self.bind(size=self.redraw)
        device.changed.connect(self.redraw)
        device.camera.framed.connect(self._show_newest_frame)

    def _redraw(self, *_: Any) -> None:
        if min(self.size) > 100:
            self.show(scene_of(self.device, self.width / dp(1), self.height / dp(1)))

    def show(self, scene: Scene) -> None:
        placed = (one for shown in (self.scene, scene) for one in shown.root.placed())
        places = {n.key: (x + n.width / 2, y + n.height / 2) for n, x, y in placed if n.key}
        self.scene, self.k, self._top.y = scene, scene.scale * dp(1), self.top
        self.root.show(scene.root, Look(self.k, scene.still, places))

    def _show_newest_frame(self) -> None:
        for sprite, _, _ in self.root.placed():
            photo = sprite.node.content
            if isinstance(photo, Photo) and photo.newest and (frame := photo.newest()) is not None:
                sprite.picture.texture = textures.photo(frame, photo.crop, sprite.picture.texture)
                self.canvas.ask_update()

    def _under(self, touch: Any) -> list[Sprite]:
        return self.root.under(touch.x / self.k, (self.top - touch.y) / self.k)

    def on_touch_down(self, touch: Any) -> bool:
        touch.ud["under"], touch.ud["stamp"] = self._under(touch), self.scene.stamp
        touch.ud["control"] = next(
            (s.node.control for s in touch.ud["under"] if s.node.control), None
        )
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if scrolled := next((s for s in touch.ud.get("under", ()) if s.node.extent), None):
            most = scrolled.node.extent - scrolled.node.height
            scrolled.scroll = max(0, min(most, scrolled.scroll + touch.dy / self.k))
        return True

    def on_touch_up(self, touch: Any) -> bool:
        control, moved = touch.ud.get("control"), abs(touch.x - touch.ox) + abs(touch.y - touch.oy)
        if control and control.tap and moved < SLOP * self.k:
            self._perform(control.tap, touch.ud["stamp"])
        return True
