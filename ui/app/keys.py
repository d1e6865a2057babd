"""Filters key presses before any widget sees them, so that they act alike on every keyboard.

Typing is not affected, since text reaches a field by another event.
"""

from typing import Any

from kivy.core.window import Keyboard, Window

# A scancode is a key's place on the keyboard, whatever the layout puts there.
_LETTERS = dict(enumerate("abcdefghijklmnopqrstuvwxyz", start=4))
_DIGITS = dict(enumerate("1234567890", start=30))
_MAY_REPEAT = {
    Keyboard.keycodes[name]
    for name in ("left", "right", "up", "down", "pageup", "pagedown", "backspace", "delete")
}
_NAMES = {code: name for name, code in Keyboard.keycodes.items()}
_held: set[int] = set()


def install() -> None:
    Window.bind(on_key_down=_down, on_key_up=_up)


def name_of(key: int, modifiers: list[str]) -> str:
    """Returns a press as views spell it, such as "3", "enter" or "ctrl+shift+z"."""
    name = _NAMES.get(key, "").removeprefix("numpad")
    held = ["ctrl"] * bool({"ctrl", "meta"} & set(modifiers))
    held += ["shift"] * ("shift" in modifiers and not name.isdigit())
    return "+".join([*held, name])


def _latin(key: int, scancode: int) -> int:
    """Returns the digit for a key of the top row, and the QWERTY letter for a non-Latin one."""
    if scancode in _DIGITS:
        return ord(_DIGITS[scancode])
    return ord(_LETTERS[scancode]) if scancode in _LETTERS and not 0 < key < 128 else key


def _down(_window: Any, key: int, scancode: int, _text: Any, modifiers: list[str]) -> bool:
    """Returns true to stop a press: one that only repeats, or one that was sent again in Latin."""
    if (latin := _latin(key, scancode)) != key:
        press = latin, scancode, chr(latin), modifiers
        if not Window.dispatch("on_key_down", *press):
            Window.dispatch("on_keyboard", *press)
        return True
    repeated = scancode in _held
    _held.add(scancode)
    return repeated and key not in _MAY_REPEAT


def _up(_window: Any, _key: int, scancode: int) -> None:
    _held.discard(scancode)
