"""The Settings screen, and the commands that change a setting from there or from a menu."""

from collections.abc import Collection

from companion.core.text import unknown_word
from ui.commands.settings import (
    SetAdviceMode,
    SetComputersRoll,
    SetFollowing,
    SetKeepingPhotos,
    SetLanguage,
    SetPreference,
    ShowSettings,
)
from ui.control.access.roles import HOST
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.screens.base import Screen
from ui.language import NAMES
from ui.view.screen import View
from ui.view.settings import ADVICE_MODES, OWN_SWITCHES, settings
from ui.view.theme import Room

_TABLES_SWITCHES = {
    SetFollowing: "follow_moves",
    SetComputersRoll: "computers_roll",
    SetKeepingPhotos: "keep_photos",
}


@handles(ShowSettings)
class SettingsScreen(Screen):
    def __init__(self, device: Device, _: ShowSettings) -> None:
        super().__init__(device)

    def view(self, room: Room) -> View:
        device = self.device
        folder = None if device.kind == "browser" else self.controller.folder
        role, cautions = device.role, self.controller.storage.cautions
        return settings(room, device.preferences, role.runs_table, role == HOST, folder, cautions)


def _one_of(known: Collection[str], word: str) -> str:
    if word not in known:
        raise unknown_word(word, known)
    return word


@handles(SetLanguage)
def set_language(device: Device, command: SetLanguage) -> None:
    device.change_preferences(language=command.code and _one_of(NAMES, command.code))


@handles(SetPreference)
def set_preference(device: Device, command: SetPreference) -> None:
    device.change_preferences(**{_one_of([*OWN_SWITCHES], command.name): command.on})


@handles(SetAdviceMode)
def set_advice_mode(device: Device, command: SetAdviceMode) -> None:
    device.controller.change_settings(advice=_one_of(ADVICE_MODES, command.mode))


@handles(SetFollowing | SetComputersRoll | SetKeepingPhotos)
def set_switch(device: Device, command: SetFollowing | SetComputersRoll | SetKeepingPhotos) -> None:
    device.controller.change_settings(**{_TABLES_SWITCHES[type(command)]: command.on})
