"""Finds what there is to tell of a game since the last look, with pictures of the dice as proof."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from companion.core.game import Event, Roll, Step
from companion.core.messages import Message
from companion.storage.table import Table
from ui.view.camera.draft import Draft, Slot
from ui.view.online import wording
from vision.crops import Pixels, cut

SIDE, MARGIN = 96, 1.15  # of each die's picture: in pixels, and in widths of the die
IN_A_ROW = 8
REMEMBERED = 10  # rolls whose pictures are kept, in case they are corrected or go on

CloseUps = list[tuple[Slot, Pixels]]


class Item(NamedTuple):
    say: Message
    picture: Pixels | None = None


def _close_ups(read: Draft | None) -> CloseUps:
    if read is None or read.picture is None:
        return []
    return [(s, cut(read.picture, s.box, SIDE, MARGIN)) for s in read.slots if s.box]


def _side_by_side(close_ups: CloseUps) -> Pixels | None:
    """Returns the dice in rows. Nothing else that lies on the table is in the picture."""
    if not close_ups:
        return None
    across = min(IN_A_ROW, len(close_ups))
    tiles = [pixels for _, pixels in close_ups]
    tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % across)
    return np.vstack([np.hstack(tiles[at : at + across]) for at in range(0, len(tiles), across)])


def _finished(step: Step | None) -> bool:
    return bool(step and isinstance(step.event, Roll) and step.event.finished)


def _without(steps: Sequence[Step], others: Sequence[Step]) -> list[Step]:
    """Returns the steps whose rolls the others lack. A roll that has only moved is not among them."""
    same = sum(ours is theirs for ours, theirs in zip(steps, others, strict=False))
    left, found = Counter(step.event for step in others[same:]), []
    for step in steps[same:]:
        left[step.event] -= 1
        found += [step] if left[step.event] < 0 else []
    return found


class GameNews:
    """Follows one game. What had happened before it began to is no news."""

    def __init__(self, table: Table) -> None:
        self._version, self._rolls = table.version, rolls_in(table)
        self._over = table.position.awaiting is None
        self._close_ups: dict[Event, CloseUps] = {}
        self._seen: dict[int, Step] = {}  # every roll so far by its identity, to know a redo

    def has_moved(self, table: Table) -> bool:
        return table.version != self._version

    def since(self, table: Table, read: Draft | None) -> list[Item]:
        """Returns the news. `read` is what the latest roll was read from, if that is to be shown."""
        old, self._rolls, self._version = self._rolls, rolls_in(table), table.version
        self._seen |= {id(step): step for step in old}
        gone, come = _without(old, self._rolls), _without(self._rolls, old)
        items = list(self._changes(gone, come, _close_ups(read)))
        was_over, self._over = self._over, table.position.awaiting is None
        if self._over != was_over:
            items.append(Item(wording.ending(table.position) if self._over else wording.GOES_ON))
        return items

    def _changes(
        self, gone: Sequence[Step], come: Sequence[Step], fresh: CloseUps
    ) -> Iterator[Item]:
        """Yields a message for each roll that has come, and one for all that went with no successor."""
        taken_back = []
        for old, new in zip_longest(gone, come):
            proof = self._proof(old, new, fresh if new is come[-1] else []) if new else []
            if _finished(new):
                said = wording.rolled(new, old if _finished(old) else None, id(new) in self._seen)
                yield Item(said, _side_by_side(proof))
            elif _finished(old):
                taken_back.append(old)
        if taken_back:
            yield Item(wording.taken_back(taken_back))

    def _proof(self, old: Step | None, new: Step, fresh: CloseUps) -> CloseUps:
        """Returns the pictures of a roll's dice: the `fresh` ones, and any of its earlier throws."""
        replaced = fresh and _finished(old)
        earlier = self._close_ups.get(old.event, []) if old and not replaced else []
        gone = [one for one in earlier if not any(one[0].is_same_die(slot) for slot, _ in fresh)]
        self._close_ups = dict([*self._close_ups.items(), (new.event, gone + fresh)][-REMEMBERED:])
        return gone + fresh


def rolls_in(table: Table) -> list[Step]:
    return [step for step in table.steps if isinstance(step.event, Roll)]
