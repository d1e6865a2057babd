"""The middle of In Security's board: the pool, what is asked about it, and the last move."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from companion.core.game import Roll
from companion.core.messages import Message, msg, verbatim
from companion.following.follower import FollowState
from companion.in_security import moves
from ui.commands.play import BeginMove, Play
from ui.view.blocks import (
    LAND,
    Block,
    Box,
    Button,
    Dice,
    DrawnDie,
    Motion,
    Text,
    column,
    pictured,
    row,
)
from ui.view.in_security import offers, telling, wording
from ui.view.in_security.offers import Question
from ui.view.in_security.seats import POOL_KEY, seat_key
from ui.view.in_security.turn import TurnShown
from ui.view.play.stage import stage
from ui.view.play.state import Note
from ui.view.theme import TARGET

_SEEN = pictured(msg("The camera saw:"), "eye", "gain")


def _dice(turn: TurnShown) -> Iterator[DrawnDie]:
    """Yields the pool. Each die lands when it is rolled, and leaves for whoever takes it."""
    position, question, state = turn.position, turn.question, turn.state
    throws = sum(isinstance(step.event, Roll) for step in state.steps)
    leave = Motion(scale=0.3, opacity=0, seconds=0.45, ease="in", origin=seat_key(position.turn))
    last_of = {value: at for at, value in enumerate(position.pool)}
    for at, value in enumerate(position.pool):
        nth = position.pool[:at].count(value)
        die = DrawnDie(value, key=f"pool {throws} {value} {nth}", leave=leave)
        die = replace(
            die, enter=replace(LAND, delay=at * 0.04), dimmed=bool(position.why_no_pick())
        )
        if question and value == question.taken and at == last_of[value]:
            yield replace(die, tone=turn.tones[position.turn], action=BeginMove())
        elif question:
            action = question.dice.get(value)
            advised = action == Play(str(turn.advised))
            die = replace(die, tone="gain") if advised else die
            die = replace(die, tone="action") if value == question.turning and not nth else die
            yield replace(die, action=action, dimmed=not action)
        else:
            yield replace(die, action=offers.pick(position, value) if state.acting else None)


def pool_dice(turn: TurnShown, size: float, rows: int = 1) -> Dice:
    """Returns the pool, or the empty places of a roll that is due or of an empty pool."""
    position = turn.position
    places = position.dice_wanted or (0 if position.pool else 1)
    dice = (DrawnDie(None),) * places or tuple(_dice(turn))
    return Dice(dice, 6, size, "pool", rows=rows, key=POOL_KEY, grow=1)


def _answers(turn: TurnShown, question: Question) -> Iterator[Block]:
    """Yields the answers that are not dice of the pool, and a way back."""
    for move in question.moves:
        advised = True if move == turn.advised else None
        if isinstance(move, moves.Party):
            tone = turn.tones[turn.position.seat_of(move.target)]
            name = Text(verbatim(move.target), "strong", tone, "center", lines=1, may_cut=True)
            look = {"fill": "control", "edge": advised and "gain", "padding": (3, 0), "grow": 1}
            yield column(name, justify="center", action=Play(str(move)), **look)
        elif move == moves.Encrypt() and turn.state.arrangement.begun and not question.turning:
            yield Button(wording.label_of(move), Play(str(move)), selected=advised)
    if question.turning:
        yield replace(offers.turning_keys(question.moves, question.turning), size=40, rows=1)
    if turn.state.arrangement.selected or turn.state.arrangement.begun:
        yield Button(msg("Cancel"), BeginMove(), icon="x", quiet=True)


def _middle(turn: TurnShown, size: float) -> Box:
    state, position, beneath = turn.state, turn.position, list[Block]()
    dice: Block = pool_dice(turn, size)
    if turn.question:
        beneath += _answers(turn, turn.question)
        dice = replace(state.moment, grow=1) if state.moment and not turn.question.dice else dice
    elif state.acting and position.legal() == [lucky := moves.Lucky()]:
        label = msg("Lucky: take 1 Secret")
        beneath.append(Button(label, Play(str(lucky)), icon="clover", solid=True))
    return column(
        dice, row(beneath, justify="center", gap=4, height=TARGET) if beneath else None, gap=4
    )


def heading(turn: TurnShown) -> Message:
    """Returns what to do now or, on a device that cannot, whose turn it is."""
    position, tone = turn.position, turn.tones[turn.position.turn]
    if turn.question:
        return turn.question.say
    return (wording.prompt if turn.state.acting else wording.whose_turn)(position, tone)


def last_move(turn: TurnShown) -> Message | None:
    """Returns the last move. A roll is in the pool, so the move before it is told instead.

    Of several that the camera entered together, it tells the pick.
    """
    steps, seen = turn.state.steps, turn.state.follow.inferred
    recent = range(len(steps))[::-1][: max(2, seen)]
    picks = (at for at in recent[:seen] if isinstance(steps[at].event, moves.Action))
    others = (at for at in recent if not isinstance(steps[at].event, Roll))
    if (at := next(picks, next(others, None))) is None:
        return None
    line = telling.turn_line(steps, at, turn.tones_through[at])
    return msg("{first} {then}", first=_SEEN, then=line) if at in recent[:seen] else line


def _reminder(turn: TurnShown) -> Note | None:
    """Returns what is in force, and what to do with the real dice unless a camera says that."""
    state, position = turn.state, turn.position
    in_force = wording.EFFECTS[position.effect] if position.effect else None
    computing = position.turn in dict(position.computers) and not state.acting
    task = None if state.followed or computing else telling.dice_to_move(state.steps)
    if in_force and task:
        return Note(Message("{first}\n{then}", (("first", in_force), ("then", task))), "text")
    return Note(say, "text") if (say := in_force or task) else None


def pool_panel(turn: TurnShown, roomy: bool, apart: bool, **size: Any) -> Box:
    """Returns the panel. With `apart` it has room for the last move as well as for a note."""
    state, last, reminder = turn.state, last_move(turn), _reminder(turn)
    notes = (*state.notes, reminder) if reminder and (apart or state.notes) else state.notes
    if state.demo and last and not apart:  # the demo's own note never goes, and would hide it
        notes = (Note(last, "text"), *notes)
    state = replace(state, notes=notes, follow=FollowState() if turn.question else state.follow)
    middle = _middle(turn, 124 if roomy else 84)
    edge = turn.own_tone if state.acting else None
    told = Note(last) if last else None if apart else reminder
    return stage(state, heading(turn), middle, told, roomy, apart, edge=edge, **size)
