"""A game's review: the chances over time, and what turned it."""

from collections.abc import Sequence

from companion.messages import Message, msg, verbatim
from companion.review import Review, Swing
from companion.table import Step
from ui.view.blocks import Blocks, Chart, Text, aside, blocks, heading
from ui.view.log import log_line
from ui.view.presenter import presenter_of

ESTIMATES = msg("These are estimates, each for someone who plays their best from there on.")


def _points(change: float) -> str:
    return f"{round(change * 100):+}"


def _turning_point(swing: Swing, steps: Sequence[Step]) -> Message:
    step, points = steps[swing.step], _points(swing.change)
    if swing.moves is None:
        return msg("Luck, {points} points. {event}", points=points, event=log_line(step))
    return msg(
        "Mistake, {points} points. {event}. Better: {move}",
        points=points,
        event=log_line(step),
        move=presenter_of(step.before).move_name(swing.moves[0].move),
    )


def _tally(name: Message, luck: float, lost: float) -> Message:
    return msg(
        "{name}: luck {luck} points, mistakes {mistakes}",
        name=name,
        luck=_points(luck),
        mistakes=_points(lost),
    )


def review_blocks(review: Review, steps: Sequence[Step]) -> Blocks:
    start = steps[0].before
    presenter = presenter_of(start)
    names = tuple(verbatim(line.name) if line.name else msg("Hacker") for line in review.lines)
    percents = tuple(tuple(round(100 * chance, 1) for chance in seat) for seat in review.chances)
    parts = blocks(
        heading(msg("The chance of winning, event by event")),
        Chart(names, percents, 100, "%"),
        aside(ESTIMATES) if len(names) != 2 else None,
        heading(msg("Turning points")),
        (Text(_turning_point(swing, steps)) for swing in review.turning_points),
        heading(msg("In all")),
        (Text(_tally(n, review.luck(at), review.mistakes(at))) for at, n in enumerate(names)),
    )
    if chart := presenter.score_chart([start, *(step.after for step in steps)]):
        title, goal, scores = chart
        parts += (heading(title), Chart(names, tuple(map(tuple, scores)), goal))
    return parts
