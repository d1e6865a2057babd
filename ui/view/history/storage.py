"""Says that games are not being saved or were damaged, and offers what can be done."""

from collections.abc import Collection, Sequence

from companion.core.messages import Message, msg, plural
from companion.core.text import quoted
from companion.storage.journal.damage import Damage
from companion.storage.journal.merge import FORK
from companion.storage.table import Table
from ui.commands.storage import CloseApp, DismissDamage, ExportUnsaved, FillGaps
from ui.view.blocks import Blocks, Box, Button, Dialog, Grid, Icon, Text, blocks, panel, row
from ui.view.play.presenter import presenter_of
from ui.view.theme import PADDING, TARGET

MOST_NAMED = 6  # losses; the command line names them all


def trouble(not_saving: Sequence[Message], damage: Collection[Damage], backups: bool) -> Blocks:
    """Returns why games are not being saved, or else what was damaged. Nothing while all is well."""
    if not_saving:
        return (panel((Text(line, "strong", "danger") for line in not_saving), edge="danger"),)
    if not damage:
        return ()
    fill = Button(msg("Fill the gaps"), FillGaps(), msg("From the automatic backups."), solid=True)
    choices = blocks(fill if backups else None, Button(msg("Dismiss"), DismissDamage()))
    lines = (Text(line) for one in damage for line in one.lines(MOST_NAMED))
    return panel(lines, edge="warning"), Grid(choices)


def trouble_dialog(report: Blocks) -> Dialog | None:
    return Dialog(msg("Saved games"), report, lasting=True, key="trouble") if report else None


def trouble_banner(report: Blocks, unreadable_file: Message | None) -> Box | None:
    """Returns a line that opens the report of trouble, and the news of a file that was unreadable."""
    if not (report or unreadable_file):
        return None
    say = msg("The saved games need a look.") if report else msg("A file could not be read.")
    return row(
        Icon("warning", 20, "warning"),
        Text(say, "aside", "warning", grow=1, lines=2),
        Icon("caret-right", 16, "warning", outline=True),
        action=trouble_dialog(blocks(report, Text(unreadable_file) if unreadable_file else None)),
        tint="warning",
        padding=(PADDING, 0),
        height=TARGET,
    )


def closing_dialog(losses: Sequence[tuple[Message, str]]) -> Dialog:
    """Lists what closing would lose. Each loss that comes with its text can be exported."""
    listed = blocks(
        Button(what, ExportUnsaved(at), msg("Export"), align="left", icon="export")
        if text
        else Text(what, tone="warning")
        for at, (what, text) in enumerate(losses)
    )
    if not listed:
        close = Button(msg("Close the app"), CloseApp(), solid=True, grow=1)
        return Dialog(msg("Everything is saved now"), (), (close,))
    close = Button(msg("Close the app anyway"), CloseApp(), tone="danger", grow=1)
    return Dialog(msg("Not saved yet"), listed, (close,))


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
    return msg("{name} is not saved.", name=who)
