"""Advice, reviews and computer players, in words."""

import random
from collections.abc import Sequence

from companion.advice import Advice, Chance, Rated
from companion.adviser import Review, Swing
from companion.game import Event, Position, Roll, Source
from companion.in_security.advice import computer_move
from companion.in_security.moves import Move
from companion.in_security.rules import InSecurity, Strength
from companion.intrusion.rules import Intrusion, Place
from companion.messages import Message, dice_count, msg, verbatim
from companion.table import Step, Table
from ui.view import games, in_security, intrusion

MODES = {"always": msg("Always on"), "request": msg("On request"), "off": msg("Off")}
STRENGTHS = {
    None: msg("Person"),
    Strength.EASY: msg("Easy computer"),
    Strength.STEADY: msg("Steady computer"),
    Strength.HARD: msg("Hard computer"),
}


def percent(chance: Chance) -> Message:
    """Never rounds to a certainty that is none."""
    figure = f"{chance.win:.0%}"
    if 0.0001 < chance.win < 0.005 or 0.995 <= chance.win < 0.9999:
        return verbatim("<1%" if chance.win < 0.5 else ">99%")
    return verbatim(figure) if chance.exact else msg("about {figure}", figure=figure)


def pool_line(pool: int, chance: Chance) -> Message:
    return msg("{dice}: {chance}", dice=dice_count(pool), chance=percent(chance))


def move_name(move: Event) -> Message:
    if isinstance(move, Place):
        return intrusion.placed_dice(move) if move.dice else msg("Place nothing")
    assert isinstance(move, Move)
    return in_security.name_of(move)


def rated_name(advice: Advice, rated: Rated) -> Message:
    chance = percent(advice.chance._replace(win=rated.win))
    return msg("{move} ({chance})", move=move_name(rated.move), chance=chance)


def outlook(position: Position, advice: Advice) -> list[Message]:
    chance = advice.chance
    if isinstance(position, InSecurity):
        return [
            msg(
                "{name} wins {chance} of the time from here.",
                name=position.player.name,
                chance=percent(chance),
            )
        ]
    assert isinstance(position, Intrusion)
    if not position.dice_wanted and position.awaiting != "move":
        return [intrusion.OUTCOMES[position.status]]
    lock_down = percent(chance._replace(win=1 - chance.win))
    lines = [
        msg(
            "Playing on to the end: cracked {chance}, Lock Down {risk}.",
            chance=percent(chance),
            risk=lock_down,
        )
    ]
    if advice.lock_down:
        risk = percent(chance._replace(win=advice.lock_down))
        lines.append(msg("This roll alone risks a Lock Down: {risk}.", risk=risk))
    elif advice.lock_down is not None:
        lines.append(msg("This roll risks nothing, so there is no need to disconnect yet."))
    return lines


def describe(position: Position, advice: Advice) -> list[Message]:
    """For a terminal. Each move is spelled as in a record."""
    ranking = [
        msg("{chance}  {move}: {why}", chance=f"{m.win:6.1%}", move=str(m.move), why=m.why)
        for m in advice.moves
    ]
    return outlook(position, advice) + ranking


def seat_names(position: Position) -> list[Message]:
    if isinstance(position, InSecurity):
        return [verbatim(player.name) for player in position.players]
    return [msg("Hacker")]


def _points(change: float) -> str:
    return f"{round(change * 100):+}"


def turning_point(swing: Swing, steps: Sequence[Step]) -> Message:
    event, points = games.log_line(steps[swing.step]), _points(swing.change)
    if swing.better is None:
        return msg("Luck, {points} points. {event}", points=points, event=event)
    return msg(
        "Mistake, {points} points. {event}. Better: {move}",
        points=points,
        event=event,
        move=move_name(swing.better),
    )


def tallies(review: Review, start: Position) -> list[Message]:
    return [
        msg(
            "{name}: luck {luck} points, mistakes {mistakes}",
            name=name,
            luck=_points(luck),
            mistakes=_points(lost),
        )
        for name, luck, lost in zip(seat_names(start), review.luck, review.mistakes, strict=True)
    ]


def computer_event(table: Table, rolls: bool, rng: random.Random) -> Event | None:
    """What the computer does next, if it is its turn. Without `rolls`, a person rolls for it."""
    position = table.position
    strength = (
        dict(position.computers).get(position.turn) if isinstance(position, InSecurity) else None
    )
    if strength is None or not position.awaiting or (position.dice_wanted and not rolls):
        return None
    assert isinstance(position, InSecurity)
    if position.dice_wanted:
        return Roll(tuple(sorted(rng.choices(range(1, 7), k=position.dice_wanted))), Source.VIRTUAL)
    return computer_move(position, strength, rng)
