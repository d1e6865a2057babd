"""The screen of the online table's settings."""

from ui.commands.online import (
    SendGreeting,
    SendPictures,
    SetOverlay,
    SetWebhook,
    ShareOnline,
    ShowOnlineTable,
)
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.screens.base import Screen
from ui.view.online.settings import OnlineState, SharedRun, online_table
from ui.view.screen import View
from ui.view.theme import Room


@handles(ShareOnline)
def share_online(device: Device, command: ShareOnline) -> None:
    device.controller.online.share(command.game, command.on)


@handles(ShowOnlineTable)
class OnlineTableScreen(Screen):
    commands = SetWebhook | SendGreeting | SendPictures | SetOverlay

    def __init__(self, device: Device, _: ShowOnlineTable) -> None:
        super().__init__(device)
        self._online = self.controller.online
        self.listen(self._online.changed)
        self.listen(self.controller.games_changed)
        if hosting := self.controller.hosting:
            self.listen(hosting.changed)

    def close(self) -> None:
        super().close()
        self._online.forget_losses()

    def view(self, room: Room) -> View:
        online, hosting = self._online, self.controller.hosting
        serving = hosting and online.overlay_code and hosting.serving
        runs = (
            SharedRun(id, game.presenter.headline(game.table.position)[0], online.shares(id))
            for id, game in self.controller.games.items()
            if self.controller.is_gms(id)
        )
        state = OnlineState(
            online.sending,
            online.delivered,
            online.trouble,
            online.now.pictures,
            bool(online.overlay_code) if hosting else None,
            f"{serving.plain_root}overlay/{online.overlay_code}/" if serving else "",
            tuple(runs),
        )
        return online_table(state, room)

    def carry_out(self, command: SetWebhook | SendGreeting | SendPictures | SetOverlay) -> None:
        match command:
            case SetWebhook(address):
                self._online.set_webhook(address)
            case SendGreeting():
                self._online.greet()
            case SendPictures(on):
                self._online.set_pictures(on)
            case SetOverlay(on):
                self._online.set_overlay(on)
                if on and (hosting := self.controller.hosting) and not hosting.serving:
                    hosting.switch_on()
