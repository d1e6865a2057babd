"""Choosing what a phone is at the table."""

from companion.core.messages import msg
from ui.control.screens.base import Screen
from ui.view import seats
from ui.view.screen import View, page
from ui.view.theme import Room


class RolesScreen(Screen):
    def view(self, room: Room) -> View:
        game = self.controller.current
        players = game.game.players(game.table.position) if game else ()
        return page(msg("Who is this device?"), seats.role_choices(players, (), False), room)
