"""The Players page: the roster, and renaming, merging and removing."""

from companion.core.messages import Message, msg, plural, verbatim
from companion.history.roster import Member, Roster
from companion.storage.renames import RosterChange
from ui.commands.history import (
    AddPlayer,
    RemovePlayer,
    RenamePlayer,
    ShowPlayers,
    ShowStatistics,
    UndoRename,
)
from ui.view.blocks import Button, Dialog, Grid, Text, aside, blocks, heading

LISTED = 60
EVERYONE = Button(msg("All players"), ShowPlayers(), tone="dim")


def _games(member: Member) -> Message:
    return plural("{n} game", "{n} games", len(member.games))


def _change(change: RosterChange) -> Message:
    if not change.old:
        return msg("{name} was added.", name=change.new)
    if not change.new:
        return msg("{name} was taken off the roster.", name=change.old)
    return msg("{old} is now {new}.", old=change.old, new=change.new)


def players(roster: Roster) -> Dialog:
    buttons = tuple(
        Button(verbatim(member.name), ShowPlayers(member.name), _games(member))
        for member in roster.members[:LISTED]
    )
    undo = (
        Button(msg("Undo"), UndoRename(last.key), _change(last), "pink")
        for last in roster.renames.all[-1:]
    )
    return Dialog(
        msg("Players"),
        blocks(
            aside(msg("Everyone who plays is remembered. Tap a name to rename or merge it.")),
            Grid(buttons),
            NameField(msg("A new player"), AddPlayer(), msg("Add")),
            undo,
        ),
    )


def player(roster: Roster, name: str) -> Dialog:
    member = roster[name]
    others = tuple(
        Button(verbatim(other.name), RenamePlayer(member.name, other.name), _games(other))
        for other in roster.members[:LISTED]
        if other is not member and not other.games & member.games
    )
    merging = (heading(msg("The same person as")), Grid(others))
    kept = msg("Their games stay.")
    return Dialog(
        verbatim(member.name),
        blocks(
            Button(msg("Statistics"), ShowStatistics(member.name), _games(member)),
            heading(msg("Rename")),
            NameField(msg("Name"), RenamePlayer(member.name, member.name), msg("Rename")),
            aside(msg("Statistics and rematches use the new name. Records keep the old one.")),
            merging if others else None,
            Button(msg("Take off the roster"), RemovePlayer(member.name), kept, "danger"),
            EVERYONE,
        ),
    )


def confirm_merge(member: Member, other: Member) -> Dialog:
    effect = msg(
        "The games of {old} ({games}) will count as those of {new}. This can be undone.",
        old=member.name,
        new=other.name,
        games=_games(member),
    )
    merge = Button(msg("Merge"), RenamePlayer(member.name, other.name, merge=True), solid=True)
    return Dialog(msg("Merge two players?"), (Text(effect), merge, EVERYONE))
