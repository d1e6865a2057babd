"""Changing the settings, and backing up."""

from dataclasses import dataclass

from ui.commands import Command


@dataclass(frozen=True)
class ShowSettings(Command):
    rank = "anyone"


@dataclass(frozen=True)
class SetFollowing(Command):
    """Switches between following every handling of the dice and reading only the rolls."""

    on: bool
    rank = "table"
