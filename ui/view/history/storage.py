"""Says that games are not being saved or were damaged, and offers what can be done."""

from collections.abc import Collection, Sequence

from companion.core.messages import Message, msg, plural
from companion.core.text import quoted
from companion.storage.journal.damage import Damage
from companion.storage.journal.merge import FORK
from companion.storage.table import Table
from ui.commands.history import DismissDamage, FillGaps
from ui.view.blocks import Blocks, Button, Grid, Text, blocks, panel
from ui.view.play.presenter import presenter_of

MOST_NAMED = 6  # losses; the command line names them all


def not_saved(table: Table) -> Blocks:
    """Returns why a game is only in memory, and the button that gets it out. Else nothing."""
    if not (table.unsaved or table.journal.notice):
        return ()
    export = Button(msg("Export the record"), Open("export"), tone="danger")
    return blocks(Text(table.unsaved, "strong", "danger") if table.unsaved else None, export)


def trouble(not_saving: Sequence[Message], damage: Collection[Damage], backups: bool) -> Blocks:
    """Returns nothing while all is well."""
    if not_saving:
        return (panel(tuple(Text(line, "strong", "danger") for line in not_saving), "danger"),)
    if not damage:
        return ()
    fill = Button(msg("Fill the gaps"), FillGaps(), msg("From the automatic backups."), "gain")
    choices = blocks(fill if backups else None, Button(msg("Dismiss"), DismissDamage(), tone="dim"))
    lines = (Text(line) for one in damage for line in one.lines(MOST_NAMED))
    return (panel(blocks(lines, Grid(choices)), "warning"),)


def filled(
    games: Collection[str], before: Collection[Damage], after: Collection[Damage], most: int | None
) -> list[Message]:
    """Says what filling the gaps did and could not do, given the damage reports before and after."""
    ids = {id.rstrip(FORK) for id in games}  # one that was played on meanwhile is now kept twice

    def left(labels: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(label for label in labels if label.split()[0].rstrip(FORK) not in ids)

    rest = (
        Damage(one.file, 0, left(one.shortened), left(one.lost), (), left(one.altered), one.garbled)
        for one in after
    )
    mended = tuple(quoted(name) for one in before if one not in after for name in one.garbled)
    return [
        plural("{n} game is restored.", "{n} games are restored.", len(games)),
        *([msg("Also restored: {things}.", things=mended)] if mended else ()),
        *(line for one in rest for line in one.losses(most)),
    ]


def lost_game(table: Table) -> Message:
    who, _ = presenter_of(table.position).headline(table.position)
    return msg("Game {id} ({who}) is not saved as it stands.", id=table.id, who=who)
