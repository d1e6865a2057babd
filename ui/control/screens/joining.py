"""Choosing what a phone is at the table."""

from companion.core.errors import Illegal
from companion.core.game import check_names
from companion.core.messages import msg
from companion.core.text import tidy
from companion.history.roster import recent_players
from ui.commands.phones import ChooseRole, ShowRoles
from ui.control.access.roles import FOR_THE_GM, HOST, Role
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.screens.base import Screen
from ui.view import seats
from ui.view.blocks import Dialog
from ui.view.screen import View
from ui.view.theme import Room, Tone, player_tone

MOST_SUGGESTED = 9  # names


def _players(device: Device) -> dict[str, Tone]:
    """Returns the people in the game on the table, each with their colour."""
    if not (shown := device.controller.current):
        return {}
    game, position = shown.game, shown.table.position
    people, names = [*game.players(position)], [*game.names(position)]
    if game.turnless:
        known = {name.casefold() for name in names}
        regulars = recent_players(device.controller.journal, game.id)[:MOST_SUGGESTED]
        people = names = [*names, *(name for name in regulars if name.casefold() not in known)]
    return {name: player_tone(at) for at, name in enumerate(names) if name and name in people}


def _any_name(device: Device) -> bool:
    """Says whether the game on the table is one that anyone may join, under any name."""
    return bool(device.controller.current and device.controller.current.game.turnless)


def _taken(device: Device) -> set[str]:
    held = device.controller.hosting.held_seats() if device.controller.hosting else {}
    return {name.casefold() for phone, name in held.items() if phone != device.name}


def _may_be_host(device: Device) -> bool:
    hosting = device.controller.hosting
    return bool(hosting and hosting.may_be_host(device.name))


@handles(ShowRoles)
class RolesScreen(Screen):
    """The first screen of a phone that has no role, and a sheet on one that has."""

    def __init__(self, device: Device, _: ShowRoles | None = None) -> None:
        super().__init__(device)
        self.listen(self.controller.games_changed)
        if self.controller.hosting:
            self.listen(self.controller.hosting.changed)

    def view(self, room: Room) -> View | Dialog:
        device, role = self.device, self.device.chosen_role
        now = ChooseRole(role.kind, role.name) if role else None
        choices = seats.role_choices(
            _players(device), _taken(device), _may_be_host(device), now, _any_name(device)
        )
        return Dialog(seats.WHO, choices) if role else seats.roles_page(choices, room)


@handles(ChooseRole)
def choose_role(device: Device, command: ChooseRole) -> None:
    role = Role(command.kind, tidy(command.name) if command.kind == "player" else "")
    if device.kind != "phone" or (role == HOST and not _may_be_host(device)):
        raise Illegal(FOR_THE_GM)
    if role.kind == "player" and _any_name(device):
        check_names([role.name])
    elif role.kind == "player" and role.name not in _players(device):
        raise Illegal(msg("This game has no such player."))
    if role.kind == "player" and role.name.casefold() in _taken(device):
        raise Illegal(msg("Another phone has the seat of {name}.", name=role.name))
    if device.controller.hosting:
        device.controller.hosting.set_role(device.name, role)
    else:
        device.set_role(role)
