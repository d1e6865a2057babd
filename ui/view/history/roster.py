"""The Players tab: the roster, and renaming, merging and removing."""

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
from ui.view.blocks import (
    Action,
    Box,
    Button,
    Dialog,
    Field,
    Grid,
    Icon,
    Text,
    aside,
    blocks,
    column,
    heading,
    panel,
    row,
)
from ui.view.history.tabs import history_page
from ui.view.screen import View
from ui.view.theme import PADDING, Room

LISTED = 60


def _games(member: Member) -> Message:
    return plural("{n} game", "{n} games", len(member.games))


def _tile(member: Member, action: Action) -> Box:
    name = Text(verbatim(member.name), "strong", lines=1, may_cut=True)
    words = column(name, aside(_games(member)), gap=0, grow=1)
    icon = Icon("user-circle", 28, "action")
    return panel(icon, words, direction="row", padding=(PADDING, 8), action=action)


def _last_change(change: RosterChange) -> Box:
    say = msg("{old} is now {new}.", old=change.old, new=change.new)
    if not change.old:
        say = msg("{name} was added.", name=change.new)
    elif not change.new:
        say = msg("{name} was taken off the roster.", name=change.old)
    undo = Button(msg("Undo"), UndoRename(change.key), tone="action", icon="arrow-u-up-left")
    return row(Text(say, "aside", "dim", grow=1), undo, grow=1, align="center")


def _member_dialog(member: Member, roster: Roster) -> Dialog:
    name = member.name
    others = tuple(
        _tile(other, RenamePlayer(name, other.name))
        for other in roster.members[:LISTED]
        if other is not member and not other.games & member.games
    )
    rename = RenamePlayer(name, name)
    buttons = (
        Button(msg("Statistics"), ShowStatistics(name), _games(member)),
        Button(msg("Take off the roster"), RemovePlayer(name), msg("Their games stay."), "danger"),
    )
    parts = blocks(
        Field(f"name of {name}", msg("Name"), name, command=rename, submit=msg("Rename")),
        aside(msg("Statistics and rematches use the new name. Records keep the old one.")),
        Grid(buttons, 200),
        (heading(msg("The same person as")), Grid(others)) if others else None,
    )
    return Dialog(verbatim(name), parts, lasting=True, key=f"player {name}")


def players(room: Room, roster: Roster | None) -> View:
    """Returns the tab. The `roster` is None while it is being read."""
    if roster is None:
        return history_page(ShowPlayers, room, [aside(msg("Counting…"))])
    tiles = tuple(_tile(one, _member_dialog(one, roster)) for one in roster.members[:LISTED])
    parts = (
        Field("new player", msg("A new player"), command=AddPlayer(), submit=msg("Add")),
        aside(msg("Everyone who plays is remembered. Tap a name to rename or merge it.")),
        Grid(tiles, 160),
    )
    return history_page(ShowPlayers, room, parts, map(_last_change, roster.renames.all[-1:]))


def confirm_merge(member: Member, other: Member) -> Dialog:
    effect = msg(
        "The games of {old} ({games}) will count as those of {new}. This can be undone.",
        old=member.name,
        new=other.name,
        games=_games(member),
    )
    merge = Button(msg("Merge"), RenamePlayer(member.name, other.name, merge=True), solid=True)
    return Dialog(msg("Merge two players?"), (Text(effect),), (merge,), lasting=True)
