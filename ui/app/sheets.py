"""A panel over the screen, for a choice or a question."""

from collections.abc import Callable, Iterable
from typing import Any

from kivy.properties import ObjectProperty
from kivy.uix.modalview import ModalView
from kivy.uix.widget import Widget

from ui.app.widgets import NeonButton, fill, load_layout

MenuItem = tuple[object, Callable[[], object]]


class Sheet(ModalView):
    say = ObjectProperty("")

    def show(self, children: Iterable[Widget | None]) -> "Sheet":
        fill(self.ids.body, children)
        self.open(animation=False)
        return self

    def dismiss(self, *_: Any, **__: Any) -> None:
        super().dismiss(animation=False)

    def closing(self, action: Callable[..., object]) -> Callable[..., None]:
        """Returns a function that closes the sheet and then does the action."""

        def run(*args: Any) -> None:
            self.dismiss()
            action(*args)

        return run

    def button(self, say: object, action: Callable[[], object], **looks: Any) -> NeonButton:
        return NeonButton(say=say, action=self.closing(action), once=True, **looks)


def menu(title: object, items: Iterable[MenuItem]) -> Sheet:
    sheet = Sheet(say=title)
    return sheet.show(sheet.button(say, action) for say, action in items)


load_layout(__file__)
