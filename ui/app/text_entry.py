"""The one real text box of the app. It lies over whichever of a scene's fields is being typed in."""

from collections.abc import Callable
from typing import Any

from kivy.uix.textinput import TextInput
from kivy.utils import get_color_from_hex

from ui.app import typefaces
from ui.commands import Command, Typed
from ui.view.drawing.scene import LINE_HEIGHT, Input
from ui.view.theme import COLOURS, PADDING


class TextEntry(TextInput):
    """`send` is given each change of the text, and the field's own command on Enter."""

    text: str

    def __init__(self, field: Input, send: Callable[[Command], object]) -> None:
        super().__init__(
            text=field.value,
            multiline=field.lines > 1,
            password=field.kind == "secret",
            input_type="number"
            if field.kind == "number"
            else "text",  # else Android has only Latin
            font_name=typefaces.font_for(field.value),
            write_tab=False,
            text_validate_unfocus=False,
            unfocus_on_touch=False,
            background_normal="",
            background_active="",
            background_color=get_color_from_hex(COLOURS["ground"]),
            foreground_color=get_color_from_hex(COLOURS["text"]),
            cursor_color=get_color_from_hex(COLOURS["action"]),
            selection_color=get_color_from_hex(f"{COLOURS['action']}55"),
            size_hint=(None, None),
        )
        self.field, self._send = field, send
        self.fbind("text", self._changed)

    def lay_over(self, field: Input, box: tuple[float, float, float, float], k: float) -> None:
        """Takes the place of a field, whose box is given in the window's pixels."""
        self.field, inset = field, 5 * k
        self.pos, self.size = (
            (box[0] + inset, box[1] + inset),
            (box[2] - 2 * inset, box[3] - 2 * inset),
        )
        self.font_size, self.cursor_width = field.size * k, 2 * k
        spare = self.height - self.font_size * LINE_HEIGHT
        self.padding = (
            PADDING * k - inset,
            PADDING * k - inset if self.multiline else max(0, spare / 2),
        )
        if self.text != field.value:
            self.text = field.value

    def on_text_validate(self) -> None:
        if self.field.submit:
            self._send(self.field.submit)
        else:
            self.focus = False

    def _changed(self, *_: Any) -> None:
        self.font_name = typefaces.font_for(self.text)
        if self.text != self.field.value:
            self._send(Typed(self.field.name, self.text))
