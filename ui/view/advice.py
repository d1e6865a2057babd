"""Advice and reviews, in words and as blocks."""

from collections.abc import Sequence

from companion.advice import Advice, Chance, Rated
from companion.game import Position
from companion.messages import Message, dice_count, msg, verbatim
from companion.review import Review, Swing
from companion.table import Step
from ui.commands import AskAdvice
from ui.view.blocks import Blocks, Button, Dialog, Text, aside, blocks
from ui.view.log import log_line
from ui.view.presenter import presenter_of

MODES = {"always": msg("Always on"), "request": msg("On request"), "off": msg("Off")}
ASK = (Button(msg("Advice"), AskAdvice(), tone="green"),)
THINKING = (Button(msg("Thinking..."), None),)


def percent(chance: Chance) -> Message:
    """Returns the chance as a percentage. It never rounds to a certainty that is none."""
    figure = f"{chance.win:.0%}"
    if 0.0001 < chance.win < 0.005 or 0.995 <= chance.win < 0.9999:
        return verbatim("<1%" if chance.win < 0.5 else ">99%")
    return verbatim(figure) if chance.exact else msg("about {figure}", figure=figure)


def pool_line(pool: int, chance: Chance) -> Message:
    return msg("{dice}: {chance}", dice=dice_count(pool), chance=percent(chance))


def advice_panel(position: Position, advice: Advice) -> Blocks:
    """Returns the best move as a button that opens the ranking, or the outlook before a roll."""
    presenter = presenter_of(position)
    outlook = presenter.outlook(position, advice)
    if not advice.moves:
        return tuple(Text(line, tone="green") for line in outlook)

    def name(rated: Rated) -> Message:
        chance = percent(advice.chance._replace(win=rated.win))
        return msg("{move} ({chance})", move=presenter.move_name(rated.move), chance=chance)

    moves = (
        Button(name(rated), presenter.take_advice(rated.move), rated.why, align="left")
        for rated in advice.moves
    )
    ranking = Dialog(msg("The moves, best first"), blocks(map(aside, outlook), moves))
    best = advice.moves[0]
    return (Button(msg("Best: {move}", move=name(best)), ranking, best.why, "green", align="left"),)


def describe(position: Position, advice: Advice) -> list[Message]:
    """Returns the advice for a terminal. Each move is spelled as in a record."""
    ranking = [
        msg("{chance}  {move}: {why}", chance=f"{m.win:6.1%}", move=str(m.move), why=m.why)
        for m in advice.moves
    ]
    return presenter_of(position).outlook(position, advice) + ranking


def _points(change: float) -> str:
    return f"{round(change * 100):+}"


def turning_point(swing: Swing, steps: Sequence[Step]) -> Message:
    step, points = steps[swing.step], _points(swing.change)
    if swing.better is None:
        return msg("Luck, {points} points. {event}", points=points, event=log_line(step))
    return msg(
        "Mistake, {points} points. {event}. Better: {move}",
        points=points,
        event=log_line(step),
        move=presenter_of(step.before).move_name(swing.better),
    )


def tallies(review: Review, start: Position) -> list[Message]:
    names = presenter_of(start).seat_names(start)
    return [
        msg(
            "{name}: luck {luck} points, mistakes {mistakes}",
            name=name,
            luck=_points(luck),
            mistakes=_points(lost),
        )
        for name, luck, lost in zip(names, review.luck, review.mistakes, strict=True)
    ]
