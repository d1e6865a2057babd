"""Says that games are not being saved or were damaged, and offers what can be done."""

from collections.abc import Collection

from companion.messages import Message, msg, plural
from companion.storage.merge import FORK
from companion.storage.salvage import Damage
from ui.commands import DismissDamage, FillGaps
from ui.view.blocks import Blocks, Button, Grid, Panel, Text, blocks

MOST_NAMED = 6  # losses; the command line names them all


def trouble(not_saving: Message | None, damage: Collection[Damage], backups: bool) -> Blocks:
    """Returns nothing while all is well."""
    if not_saving:
        return (Panel((Text(not_saving, "strong", "red"),), "red"),)
    if not damage:
        return ()
    fill = Button(msg("Fill the gaps"), FillGaps(), msg("From the automatic backups."), "green")
    choices = blocks(fill if backups else None, Button(msg("Dismiss"), DismissDamage(), tone="dim"))
    lines = (Text(line) for one in damage for line in one.lines(MOST_NAMED))
    return (Panel(blocks(lines, Grid(choices)), "amber"),)


def filled(games: Collection[str], damage: Collection[Damage], most: int | None) -> list[Message]:
    """Says what filling the gaps did, and which games no backup had more of."""

    ids = {id.rstrip(FORK) for id in games}  # one that was played on meanwhile is now kept twice

    def left(labels: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(label for label in labels if label.split()[0].rstrip(FORK) not in ids)

    rest = (Damage(shortened=left(one.shortened), lost=left(one.lost)) for one in damage)
    return [
        plural("{n} game is restored.", "{n} games are restored.", len(games)),
        *(line for one in rest for line in one.losses(most)),
    ]
