"""What has happened in a game of In Security, in words, and what to do about it with the real dice."""

from collections.abc import Sequence
from typing import cast

from companion.core.game import Event, Roll, Source, Step
from companion.core.messages import Message, dice_count, joined, msg, verbatim
from companion.in_security import corrections, moves
from companion.in_security.moves import Action, Move
from companion.in_security.rules import InSecurity, Phase
from ui.view.blocks import pips, tinted
from ui.view.in_security import wording
from ui.view.theme import Tone


def drawn(dice: Sequence[int]) -> Message:
    """Returns dice to draw within a line. As plain text they are their numbers."""
    names = [f"die{at}" for at in range(len(dice))]
    template = " ".join(f"{{{name}}}" for name in names)
    return (
        Message(template, tuple(zip(names, map(pips, dice), strict=True))) if dice else msg("empty")
    )


def _name(position: InSecurity, seat: int, tones: Sequence[Tone]) -> Message:
    name = position.names[seat]
    return tinted(name, tones[seat]) if tones else verbatim(name)


def effects(before: InSecurity, move: Move, tones: Sequence[Tone] = ()) -> tuple[Message, ...]:
    """Returns all that a move changes. With the seats' `tones`, it is in colour."""
    after = before.after(move)
    changes, level = wording.secrets_changed(before, after), after.players[before.turn].access
    parts: list[Message] = []
    for seat in sorted(changes, key=lambda seat: seat != before.turn):
        change = verbatim(wording.signed(changes[seat]))
        change = tinted(change, "gain" if changes[seat] > 0 else "danger") if tones else change
        other = msg("{name} {change}", name=_name(before, seat, tones), change=change)
        parts.append(change if seat == before.turn else other)
    if level != before.player.access:
        parts.append(msg("Access {level}", level=level))
    match move:
        case moves.Job(removed) if removed:
            parts.append(msg("removed a {die}", die=pips(removed)))
        case moves.Encrypt((old, new)):
            parts.append(msg("turned a {old} to {new}", old=pips(old), new=pips(new)))
    return tuple(parts) or (msg("no gain"),)


def move_line(before: InSecurity, move: Move, tones: Sequence[Tone] = ()) -> Message:
    name, effect = _name(before, before.turn, tones), effects(before, move, tones)
    if isinstance(move, moves.Hack):
        return msg("{name} hacked, {effect}", name=name, effect=effect)
    if isinstance(move, moves.Lucky):
        return msg("{name} was Lucky, {effect}", name=name, effect=effect)
    return msg(
        "{name} took a {die}: {action}, {effect}",
        name=name,
        die=pips(move.face),
        action=wording.TITLES[type(move)],
        effect=effect,
    )


def _correction(before: InSecurity, event: Event) -> Message:
    match event:
        case corrections.SetSecrets(name, secrets):
            old = before.players[before.seat_of(name)].secrets
            return msg(
                "{name}’s Secrets were set from {old} to {new}", name=name, old=old, new=secrets
            )
        case corrections.SetAccess(name, level):
            old = before.players[before.seat_of(name)].access
            return msg(
                "{name}’s Access Level was set from {old} to {new}", name=name, old=old, new=level
            )
        case corrections.SetTurn(name):
            return msg("The turn was given to {name}", name=name)
        case corrections.SetEffect(effect):
            return msg("Corrected to: {effect}", effect=wording.EFFECTS[effect])
        case corrections.Rename(name, to):
            return msg("{old} is now called {new}", old=name, new=to)
        case corrections.Seat(name, strength):
            return msg("{name} is now played by: {who}", name=name, who=wording.STRENGTHS[strength])
        case corrections.Leave(name):
            return msg("{name} left the game", name=name)
        case corrections.Join(seat, name):
            return msg("{name} joined the game in seat {seat}", name=name, seat=seat)
    assert isinstance(event, moves.Repair)
    return msg("The pool was set to {dice}", dice=drawn(event.pool))


def log_line(step: Step, tones: Sequence[Tone] = ()) -> Message:
    """Returns one event in words. With the `tones` of the seats before it, it is in colour."""
    before, event = cast(InSecurity, step.before), step.event
    if isinstance(event, Roll):
        name = _name(before, before.turn, tones)
        return msg("{name} rolled {dice}", name=name, dice=drawn(event.dice))
    return (
        move_line(before, event, tones) if isinstance(event, Move) else _correction(before, event)
    )


def turn_line(steps: Sequence[Step], at: int, tones: Sequence[Tone]) -> Message:
    """Returns a step in words. A computer's pick is told with its roll, which nobody has made."""
    before, line = cast(InSecurity, steps[at].before), log_line(steps[at], tones)
    virtual = before.phase is Phase.PICKING and before.turn in dict(before.computers)
    if virtual and isinstance(steps[at].event, Action):
        return joined(drawn(before.pool), line)
    return line


def dice_to_move(steps: Sequence[Step]) -> Message | None:
    """Returns what the last step asks people to do with the real dice, if they are using any."""
    rolls = (
        (cast(InSecurity, s.before), s.event) for s in steps[::-1] if isinstance(s.event, Roll)
    )
    by_people = (roll for before, roll in rolls if before.turn not in dict(before.computers))
    if not steps or next(by_people, Roll(())).source is Source.VIRTUAL:
        return None
    before, move, after = cast(tuple[InSecurity, Event, InSecurity], steps[-1])
    computers = dict(before.computers)
    if isinstance(move, moves.Hack) and before.pool:
        added = dice_count(before.hack_size - len(before.pool))
        whole = msg("Add {dice} from the reserve, and roll them all.", dice=added)
        return whole if len(before.pool) < before.hack_size else None
    if not isinstance(move, Action):
        return None
    if before.turn in computers and after.pool:
        return msg("Set the dice on the table to {dice}", dice=drawn(after.pool))
    match move:
        case moves.Job(removed) if removed:
            return msg("Put {dice} in the reserve.", dice=drawn((move.face, removed)))
        case moves.Encrypt((old, new)):
            return msg(
                "Put {dice} in the reserve, and turn a {old} to {new}.",
                dice=pips(move.face),
                old=pips(old),
                new=pips(new),
            )
    return msg("Put {dice} in the reserve.", dice=pips(move.face))
