"""The large panel of Free roll's board: the dice to throw, dice to check, or the last roll's result."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.core.errors import GameError
from companion.core.faces import SHAPES, values_on
from companion.core.messages import Message, joined, msg, verbatim
from companion.free_roll.formula import Formula, Selection, Term
from companion.free_roll.pending import Pending
from companion.free_roll.rules import Call, CalledRoll
from ui.commands.free_roll import (
    CallRoll,
    CancelRoll,
    KeepDie,
    ShowDie,
    ShowOdds,
    ShowRoll,
)
from ui.commands.play import ShowLog
from ui.view.blocks import LAND, POP, Block, Box, Button, Dice, DrawnDie, Text, column, panel, row
from ui.view.free_roll import checking, odds, wording
from ui.view.free_roll.dice import KEPT, dice_of, fitted, outlines
from ui.view.free_roll.state import RollingState
from ui.view.play.entry import READING
from ui.view.play.log import SOURCES, copy_button
from ui.view.play.notes import note_lines
from ui.view.theme import TARGET, Room, Tone

GAP = 4
_CANCEL = Button(msg("Cancel"), CancelRoll(), icon="x", quiet=True)


class _Parts(NamedTuple):
    caption: Message
    body: Block
    footer: tuple[Block | None, ...] = ()
    tool: Button | None = None  # at the caption's left


def _prompt(say: Message, room: Room) -> Text:
    height = min(64, room.height * 0.2)
    return Text(say, "title", "text", "center", min(40, height * 0.72), 1, True, height=height)


def _die_size(room: Room) -> float:
    return min(max(150, room.height * 0.4), room.height * 0.46)


def _empty(state: RollingState, room: Room) -> _Parts:
    shapes = state.position.shapes
    dice = (
        DrawnDie(max(values_on(sides)), sides=sides, dimmed=True)
        for sides in SHAPES
        if sides in shapes
    )
    reading = state.roll and state.roll.reading
    hint = (
        msg("Throw where the camera can see.")
        if state.camera_live or not state.acting
        else msg("Then take a photo of them, or tap them in.")
    )
    body = column(
        _prompt(READING if reading else wording.ANY_DICE, room),
        Dice(tuple(dice), 6, _die_size(room) * 0.6, rows=1),
        None if reading else Text(hint, tone="dim", align="center", lines=2),
        justify="center",
        gap=12,
    )
    return _Parts(verbatim(""), body)


def _variants(call: Call, formula: Formula) -> list[Button]:
    """Returns the two changes that a roll most often needs: advantage, or the size of its pool."""
    first = formula.terms[0]
    plain = replace(first, count=1, selection=None)
    best, worst = (replace(first, count=2, selection=Selection(rule, 1)) for rule in ("kh", "kl"))
    changes: list[tuple[Message, Term, bool | None]] = [
        (msg("One die fewer"), replace(first, count=first.count - 1), None),
        (msg("One die more"), replace(first, count=first.count + 1), None),
    ]
    if first.sides == 20 and first in (plain, best, worst):
        changes = [
            (label, plain if first == term else term, first == term)
            for label, term in ((msg("Advantage"), best), (msg("Disadvantage"), worst))
        ]
    buttons = []
    for label, term, selected in changes:
        action = None
        with suppress(GameError):
            action = CallRoll(str(formula.with_first(term)), call.name, call.by)
        buttons.append(Button(label, action, selected=selected, repeats=selected is None))
    return buttons


def _waiting(state: RollingState, pending: Pending, room: Room) -> _Parts:
    call, at, own = pending.call, pending.at, state.may_change(pending.call.by)
    prompt, fresh = _prompt(wording.to_throw(pending), room), at is None and not call.kept
    chart_room = Room(room.width, max(60, room.height * 0.32) if fresh else 0)
    dice_room = Room(room.width, room.height - prompt.height - chart_room.height - 2 * GAP)
    dice = [DrawnDie(face.value, "sky", KEPT, sides=face.sides) for face in call.kept]
    dice += outlines(pending.wanted)
    if at is not None:
        roll = state.steps[at].event
        assert isinstance(roll, CalledRoll)
        dice = dice_of(roll, lambda place: ShowDie(at, place) if own else None)
    whole = None if at is None else ShowRoll(at)
    drawn = fitted(dice, dice_room, _die_size(room), whole, msg("The roll"))
    chart = None
    if fresh and state.odds:
        chart = odds.chart(state.odds, chart_room, ShowOdds(str(call.formula)))
    variants = _variants(call, call.formula) if call.formula and fresh and own else ()
    body = column(prompt, drawn, chart, gap=GAP)
    return _Parts(
        wording.caption(call, state.position), body, tuple(variants), _CANCEL if own else None
    )


def _result_dice(state: RollingState, roll: CalledRoll) -> list[DrawnDie]:
    """Returns the last roll's dice. A tap keeps one while dice are being kept, and else corrects it."""
    at, own = len(state.steps) - 1, state.may_change(roll.call.by)
    tap = partial(KeepDie if state.keeping else ShowDie, at)
    dice, drawn = dice_of(roll, lambda place: tap(place) if own else None), []
    for place, die in zip(wording.shown_order(roll), dice, strict=False):
        if state.waiting and state.waiting.picked_from == at:
            picked = place in state.waiting.picked
            die = replace(
                die, tone="sky" if picked else "text", badge=KEPT * picked, dimmed=not picked
            )
        drawn.append(replace(die, key=f"die {at} {place} {die.value}", enter=LAND))
    return drawn + dice[len(drawn) :]


def _result(state: RollingState, roll: CalledRoll, room: Room) -> _Parts:
    at, call, own = len(state.steps) - 1, roll.call, state.may_change(roll.call.by)
    tall = room.height * 0.4
    total = Text(
        wording.result(roll), "giant", align="center", size=tall * 0.78, lines=1, height=tall,
        key=f"total {at} {roll.count.total}", enter=POP,
    )  # fmt: skip
    if call.formula and call.formula.counts_successes:
        tone: Tone = "gain" if roll.count.total > 0 else "text"
        total = replace(total, size=min(total.size, room.width / 8), tone=tone)
    dice_room = Room(room.width, room.height - tall - GAP)
    dice = fitted(
        _result_dice(state, roll), dice_room, _die_size(room), ShowRoll(at), msg("The roll")
    )
    chance = None
    if state.odds and roll.finished and not call.kept:
        likely = wording.percent(odds.at_least(state.odds, roll.count.total))
        chance = msg("{chance} roll this or more", chance=likely)
    remark = Text(joined(SOURCES[roll.source], chance), "aside", "dim", lines=2, grow=1)
    again = None
    if waiting := state.waiting:
        who = waiting.call.by if waiting.call.by != call.by else None
        said = joined(who, wording.to_throw(waiting))
        remark = replace(remark, say=said, style="heading", tone="action", may_cut=True)
        again = Button(msg("Cancel"), CancelRoll())
    elif state.keeping and own:
        remark = replace(
            remark, say=msg("Tap the dice to keep, then throw the rest."), tone="action"
        )
    elif call.formula and own:
        again = Button(
            msg("Again"), CallRoll(str(call.formula), call.name, call.by), icon="arrow-clockwise"
        )
    copy = replace(copy_button(state.steps[at]), quiet=True)
    caption = wording.caption_of(roll, state.position)
    footer = (replace(remark, align="left" if again else "center"), again)
    return _Parts(caption, column(total, dice, gap=GAP), footer, copy if state.acting else None)


def _parts(state: RollingState, room: Room) -> _Parts:
    waiting, latest = state.waiting, state.position.latest
    if state.roll and state.roll.reading:
        return _empty(state, room)
    if unchecked := state.unchecked:
        call = waiting.call if waiting else Call(state.name)
        body, footer = checking.stage_parts(unchecked, state.position.sides, room)
        return _Parts(
            wording.caption(call, state.position), body, footer, _CANCEL if waiting else None
        )
    picking = waiting and waiting.picked_from == len(state.steps) - 1
    # At the table, someone else's newer roll is shown first, with a line for the one that waits.
    foremost = waiting and (state.viewer or waiting.picked or waiting.since >= len(state.steps))
    if waiting and foremost and not picking:
        return _waiting(state, waiting, room)
    return _result(state, latest, room) if latest else _empty(state, room)


def stage(state: RollingState, room: Room) -> Box:
    """Returns the panel, which is as large as the room."""
    padding = 16 if min(room) > 420 else 6
    bars = (3 if state.notes else 2) * (TARGET + GAP)  # the caption, the footer and any notes
    parts = _parts(state, Room(room.width - 2 * padding, room.height - 2 * padding - bars))
    size = 34 if state.watching and padding > 6 else 24 if padding > 6 else 16
    top = row(
        parts.tool or Box(width=TARGET),
        Text(parts.caption, "strong", "text", "center", size, 2 if size < 20 else 1, True, grow=1),
        Button(msg("All rolls so far"), ShowLog(), icon="clock-counter-clockwise", quiet=True),
        gap=GAP,
        height=TARGET,
    )
    return panel(
        top,
        replace(parts.body, grow=1),
        row(parts.footer, justify="center", height=TARGET, padding=(4, 0)),
        note_lines(state.notes) if state.notes else None,
        padding=padding,
        gap=GAP,
        width=room.width,
        height=room.height,
    )
