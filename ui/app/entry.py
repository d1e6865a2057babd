"""The widgets through which a roll is checked, corrected and typed."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.messages import msg
from ui.app import theme
from ui.app.camera_view import Picture
from ui.app.dice import Die, TapDie, flow, keypad
from ui.app.sheets import Sheet
from ui.app.widgets import Aside, Card, NeonButton, Row, Stack, Text, fill, grid
from ui.view.desk import Desk
from ui.view.draft import Draft
from ui.view.pictures import DOUBTS

Correct = Callable[[int, int | None], object]


def _beside_close_up(draft: Draft, at: int, widgets: list[Widget | None]) -> Widget:
    pixels = draft.close_up(at) if at < len(draft.slots) else None
    size = {"size_hint": (None, None), "size": (dp(104), dp(104)), "pos_hint": {"top": 1}}
    return fill(
        Row(), [None if pixels is None else Picture(pixels, **size), fill(Stack(), widgets)]
    )


def ask_value(draft: Draft, at: int, sides: int, correct: Correct) -> None:
    """Any value, or removal. Past the last die it adds one."""
    known = at < len(draft.slots)
    sheet = Sheet(say=msg("What does this die show?") if known else msg("Add a die"))
    keys = keypad(range(1, sides + 1), sides, sheet.closing(partial(correct, at)))
    remove = sheet.button(msg("Remove it"), partial(correct, at, None), tone=theme.RED)
    sheet.show([_beside_close_up(draft, at, [keys]), remove if known else None])


def _question(draft: Draft, at: int, sides: int, correct: Correct) -> Widget:
    slot = draft.slots[at]
    assert slot.doubt
    likeliest = [value for value in slot.likeliest if value <= sides][:3]
    keys = keypad(likeliest, sides, partial(correct, at))
    others = [
        NeonButton(say=msg("Other value"), action=partial(ask_value, draft, at, sides, correct)),
        NeonButton(say=msg("Not a die"), tone=theme.RED, action=partial(correct, at, None)),
    ]
    asking = _beside_close_up(draft, at, [Text(say=DOUBTS[slot.doubt], points=16), keys])
    return fill(Card(rim=theme.AMBER), [asking, grid(others, 110)])


def checking(draft: Draft, sides: int, wanted: int, correct: Correct) -> Iterator[Widget]:
    """The draft's dice, a place for each missing one, and a question about the first doubtful one."""
    dice = [
        TapDie(
            value=slot.value or 0,
            sides=sides,
            tone=theme.AMBER if slot.doubt else theme.TEXT,
            badge="?" if slot.doubt else "",
            action=partial(ask_value, draft, at, sides, correct),
        )
        for at, slot in enumerate(draft.slots)
    ]
    yield flow([*dice, *(Die(sides=sides) for _ in range(wanted - len(dice)))])
    if draft.doubtful:
        yield _question(draft, draft.doubtful[0], sides, correct)


def entry_panel(desk: Desk, other_ways: list[NeonButton]) -> Iterator[Widget]:
    """While dice are being tapped in, nothing above the keypad changes height."""
    draft, sides = desk.draft or Draft(), desk.table.position.sides
    calm = draft.by_hand or (desk.ready and not draft.doubtful)
    say = draft.problem(desk.wanted) if desk.draft else msg("Roll, or tap the dice in.")
    yield Text(say=say, points=19, bold=True, color=theme.TEXT if calm else theme.AMBER)
    yield from checking(draft, sides, desk.wanted, desk.correct)
    clear = NeonButton(say=msg("Clear"), tone=theme.DIM, action=desk.clear) if desk.draft else None
    if desk.ready:
        use = NeonButton(
            say=msg("Use these"), tone=theme.GREEN, solid=True, once=True, action=desk.enter
        )
        yield grid([use, clear], 110)
    yield Aside(say=msg("Add a die:"))
    yield keypad(range(1, sides + 1), sides, desk.add)
    yield grid([*other_ways, None if desk.ready else clear], 140)
