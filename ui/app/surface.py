"""The one widget of the app: it paints a device's scene, and sends what is tapped and typed."""

from collections.abc import Callable
from typing import Any

from kivy.clock import Clock
from kivy.graphics import InstructionGroup, PopMatrix, PushMatrix, Scale, Translate
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ui.app import painting, textures
from ui.app.sprites import SceneLook, Sprite
from ui.app.text_entry import TextEntry
from ui.app.touches import Point, Stroke
from ui.commands import Stamp
from ui.control.devices.device import Device
from ui.control.devices.display import scene_of
from ui.control.scheduling.signal import Signal
from ui.view.drawing.scene import Input, Photo, Scene, Tap
from ui.view.theme import COLOURS

WHEEL = 60  # points for each notch


class Surface(Widget):
    """`perform` carries out a tap, which was chosen from the scene with that stamp."""

    def __init__(self, device: Device, perform: Callable[[Tap, Stamp | None], object]) -> None:
        super().__init__()
        self.device, self._perform = device, perform
        self.root, self.scene = Sprite(), scene_of(device, 1280, 800)
        self.k = 1.0  # pixels for each of the scene's points
        self.focused: Sprite | None = None  # what the keyboard works
        self.entry: TextEntry | None = None
        self.shown: Signal[[Scene]] = Signal()
        self._ring = InstructionGroup()
        with self.canvas:
            PushMatrix()
            self._top = Translate()
            Scale(1, -1, 1)
        for part in (self.root.canvas, self._ring, PopMatrix()):
            self.canvas.add(part)
        self.redraw = Clock.create_trigger(self._redraw, -1)
        self.bind(size=self.redraw)
        device.changed.connect(self.redraw)
        device.camera.framed.connect(self._show_newest_frame)

    def close(self) -> None:
        self.focus_on(None)
        self.redraw.cancel()
        self.unbind(size=self.redraw)
        self.device.changed.disconnect(self.redraw)
        self.device.camera.framed.disconnect(self._show_newest_frame)

    def show(self, scene: Scene) -> None:
        placed = (one for shown in (self.scene, scene) for one in shown.root.placed())
        places = {n.key: (x + n.width / 2, y + n.height / 2) for n, x, y in placed if n.key}
        self.scene, self.k, self._top.y = scene, scene.scale * dp(1), self.top
        self.root.show(scene.root, SceneLook(self.k, scene.still, places))
        self._show_newest_frame()
        self._show_focus()
        self.shown.emit(scene)

    def focus_on(self, sprite: Sprite | None) -> None:
        """Gives a control the keyboard, and scrolls it into view. A field is then typed in."""
        if self.entry:
            entry, self.entry = self.entry, None
            entry.focus = False
            self.remove_widget(entry)
        self.focused = sprite
        if sprite:
            self.root.reveal(sprite)
            if isinstance(sprite.node.content, Input):
                self.entry = TextEntry(
                    sprite.node.content, lambda one: self._perform(one, self.scene.stamp)
                )
                self.add_widget(self.entry)
        self._show_focus()
        if self.entry:
            self.entry.focus = True

    def press(self, key: str) -> bool:
        """Takes a key such as "3", "tab" or "ctrl+z". Says whether it meant anything here."""
        if self.redraw.is_triggered:  # keys may come faster than frames
            self._redraw()
        sprites = [one for one, _, _ in self.root.placed() if one.node.role != "backdrop"]
        if key in ("tab", "shift+tab"):
            stops = [one for one in sprites if _is_stop(one)][:: 1 if key == "tab" else -1]
            after = stops.index(self.focused) + 1 if self.focused in stops else 0
            self.focus_on(stops[after % len(stops)] if stops else None)
            return True
        if self.entry and self.entry.focus:
            return False
        controls = [one.node.control for one in sprites if one.node.control]
        if self.focused and self.focused.node.control and key in ("enter", "spacebar"):
            controls = [self.focused.node.control]
        else:
            controls = [control for control in controls if key in control.keys]
        if controls and controls[0].tap:
            self._perform(controls[0].tap, self.scene.stamp)
        return bool(controls)

    def on_touch_down(self, touch: Any) -> bool:
        under = self.root.under(*self._point(touch))
        if touch.is_mouse_scrolling:
            if scrolled := next((one for one in under if one.node.extent), None):
                notches = {"scrollup": 1, "scrolldown": -1}.get(touch.button, 0)
                scrolled.scroll_to(scrolled.scroll + notches * WHEEL)
                self._show_focus()
        elif not (
            self.entry and self.entry.collide_point(*touch.pos) and self.entry.on_touch_down(touch)
        ):
            self.focus_on(None)
            touch.ud["field"] = next((s for s in under if isinstance(s.node.content, Input)), None)
            touch.ud["stroke"] = Stroke(
                self.root, self._point(touch), self.scene.stamp, self._perform
            )
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if stroke := touch.ud.get("stroke"):
            stroke.move(self._point(touch), Clock.frametime)
        return bool(stroke)

    def on_touch_up(self, touch: Any) -> bool:
        if stroke := touch.ud.pop("stroke", None):
            stroke.lift(self._point(touch), touch.is_double_tap)
            if touch.ud["field"] and not stroke.moved:
                self.focus_on(touch.ud["field"])
        return bool(stroke)

    def _point(self, touch: Any) -> Point:
        return touch.x / self.k, (self.top - touch.y) / self.k

    def _redraw(self, *_: Any) -> None:
        if min(self.size) > 100:
            self.show(scene_of(self.device, self.width / dp(1), self.height / dp(1)))

    def _show_newest_frame(self) -> None:
        for sprite, _, _ in self.root.placed():
            photo = sprite.node.content
            if isinstance(photo, Photo) and photo.newest and (frame := photo.newest()) is not None:
                sprite.picture.texture = textures.photo(frame, photo.crop, sprite.picture.texture)
                self.canvas.ask_update()

    def _show_focus(self) -> None:
        """Rings the focused control, and keeps the text box over its field."""
        self._ring.clear()
        place = next(((x, y) for one, x, y in self.root.placed() if one is self.focused), None)
        if self.focused and place and _is_stop(self.focused):
            node, k = self.focused.node, self.k
            left, top, size = (
                place[0] * k,
                place[1] * k,
                (round(node.width * k), round(node.height * k)),
            )
            self._ring.add(Translate(round(left), round(top)))
            ink = COLOURS["action" if self.entry else "text"]
            painting.rounded(self._ring, ink, size, node.radius * k, round(2 * k))
            if self.entry and isinstance(node.content, Input):
                self.entry.lay_over(node.content, (left, self.top - top - size[1], *size), k)
        elif self.focused:
            self.focus_on(None)


def _is_stop(sprite: Sprite) -> bool:
    """Says whether Tab stops at a sprite."""
    node = sprite.node
    return bool(node.control and node.control.tap) or isinstance(node.content, Input)
