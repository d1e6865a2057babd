"""A game's review: the chances over time, what turned it, and every position as its board."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.game import Position
from companion.core.messages import Message, msg, verbatim
from companion.history.review import Review, Swing
from companion.storage.table import Step
from ui.commands.play import StopTrying, TryAgain
from ui.view.blocks import Blocks, Button, Chart, Grid, Text, aside, blocks, heading
from ui.view.history.moments import Moment, moment, points
from ui.view.play.log import log_line
from ui.view.play.presenter import presenter_of
from ui.view.theme import Tone

NO_CHOICES = msg("This game has no choices to weigh.")
TRYING = Text(msg("You are trying a position out. Nothing here is saved."), "aside", "warning")
TRIAL_BUTTONS = Grid(
    (
        Button(msg("Try again"), TryAgain(), tone="warning"),
        Button(msg("Stop trying"), StopTrying(), tone="warning"),
    ),
    100,
)


@dataclass(frozen=True)
class TurningPoint:
    at: int  # the moment that shows it
    label: Message
    detail: Message
    tone: Tone


@dataclass(frozen=True)
class ReviewView:
    """A front end shows one of the `moments` at a time. The chart has a point for each."""

    moments: tuple[Moment, ...]
    chart: Chart | None = None
    turning_points: tuple[TurningPoint, ...] = ()
    summary: Blocks = ()


def _turning_point(swing: Swing, steps: Sequence[Step], moments: Sequence[Moment]) -> TurningPoint:
    step, turn, change = steps[swing.step], moments[swing.step].title, points(swing.change)
    if swing.moves is None:
        label = msg("{event}: luck, {points} points", event=turn, points=change)
        return TurningPoint(swing.step + 1, label, log_line(step), "action")
    better = presenter_of(step.before).move_name(swing.moves[0].move)
    return TurningPoint(
        swing.step,
        msg("{turn}: mistake, {points} points", turn=turn, points=change),
        msg("{event}. Better: {move}", event=log_line(step), move=better),
        "warning",
    )


def _summary(review: Review, names: tuple[Message, ...], positions: Sequence[Position]) -> Blocks:
    def tally(who: int) -> Text:
        return Text(
            msg(
                "{name}: luck {luck} points, mistakes {mistakes}",
                name=names[who],
                luck=points(review.luck(who)),
                mistakes=points(review.mistakes(who)),
            )
        )

    presenter = presenter_of(positions[0])
    parts = blocks(heading(msg("In all")), map(tally, range(len(names))))
    notes = presenter.assumption(positions[-1]), presenter.advice_caveat(positions[-1])
    parts += tuple(aside(note) for note in notes if note)
    if chart := presenter.score_chart(positions):
        title, goal, scores = chart
        parts += (heading(title), Chart(names, tuple(map(tuple, scores)), goal))
    return parts


def review_view(
    start: Position, steps: Sequence[Step], review: Review | None, game: str | None
) -> ReviewView:
    """Returns the view. Its positions can be tried out if `game` gives the game's id."""
    positions = [start, *(step.after for step in steps)]
    if review is None:
        note = NO_CHOICES if steps else msg("Nothing has happened yet.")
        moments = tuple(moment(start, steps, at) for at in range(len(positions)))
        return ReviewView(moments, summary=(aside(note),))
    names = tuple(verbatim(line.name) if line.name else msg("Hacker") for line in review.lines)
    moments = tuple(moment(start, steps, at, review, game) for at in range(len(positions)))
    percents = tuple(tuple(round(100 * chance, 1) for chance in line) for line in review.chances)
    return ReviewView(
        moments,
        Chart(names, percents, 100, "%"),
        tuple(_turning_point(swing, steps, moments) for swing in review.turning_points),
        _summary(review, names, positions),
    )
