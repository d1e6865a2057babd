"""One position of a reviewed game: its board and dice, the move that was played, and a better one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.core.advice import Chance, Decided, Rated
from companion.core.game import Event, Position, Roll
from companion.core.messages import Message, msg
from companion.history.review import Review, Swing
from companion.storage.table import Step
from ui.commands.history import TryFromHere
from ui.view.blocks import (
    Block,
    Blocks,
    Box,
    Button,
    Dice,
    Die,
    Grid,
    Text,
    aside,
    blocks,
    panel,
    restricted,
)
from ui.view.play.advice import figure, percent, whole_percents
from ui.view.play.log import log_line
from ui.view.play.presenter import presenter_of
from ui.view.play.state import PlayState
from ui.view.theme import Tone

WORTH_SAYING = 0.005  # the least loss for which a better move is named


@dataclass(frozen=True)
class Moment:
    title: Message
    blocks: Blocks
    trial: Button | None  # plays on from here


def points(change: float) -> str:
    return f"{round(change * 100):+}"


def _without_hints(parts: Blocks) -> Blocks:
    return tuple(
        replace(part, blocks=_without_hints(part.blocks)) if isinstance(part, Box | Grid) else part
        for part in parts
        if not (isinstance(part, Text) and part.style == "aside")
    )


def _board(position: Position, steps: Sequence[Step], move: Event | None) -> Blocks:
    """Returns the board, with the move laid out on it if the game lays moves out."""
    presenter = presenter_of(position)
    state = PlayState(position, steps, arrangement=presenter.arranged(position, move), waiting=())
    return _without_hints(restricted(blocks(presenter.board(state)), lambda action: False))


def _chances(review: Review, at: int, over: bool) -> Text:
    seated = [who for who, line in enumerate(review.lines) if line.seats[at] is not None]
    wins = [review.chances[who][at] for who in seated]
    figures = (figure((Decided if over else Chance)(n / 100)) for n in whole_percents(wins))
    named = (f"{review.lines[w].name} {f}".strip() for w, f in zip(seated, figures, strict=True))
    return Text(msg("Chance of winning: {chances}", chances=tuple(named)))


def _move(position: Position, rated: Rated, heading: Message, tone: Tone) -> Blocks:
    name = presenter_of(position).move_name(rated.move)
    line = msg("{action}: {why}", action=heading, why=name)
    chance = msg("With best play after it: {chance}", chance=percent(rated.chance))
    return Text(line, "strong", tone), Text(rated.why), aside(chance)


def _choice(step: Step, earlier: Sequence[Step], swing: Swing) -> Iterator[Block]:
    """Yields the move that was played and any better one, each on its own board if those differ."""
    assert swing.moves
    (best, played), position = swing.moves, step.before
    board = _board(position, earlier, played.move)
    if -swing.change < WORTH_SAYING:
        yield panel(_move(position, played, msg("Played, and as good as any"), "gain"), "gain")
        yield from board
        return
    other = _board(position, earlier, best.move)
    boards = (board, other) if other != board else ((), ())
    mistake = msg("Played, {points} points", points=points(min(swing.change, -0.01)))
    yield Grid(
        (
            panel(_move(position, played, mistake, "warning") + boards[0], "warning"),
            panel(_move(position, best, msg("Better"), "gain") + boards[1], "gain"),
        ),
        270,
        2,
    )
    yield from () if boards[0] else board


def moment(
    start: Position,
    steps: Sequence[Step],
    at: int,
    review: Review | None = None,
    game: str | None = None,
) -> Moment:
    """Returns the position after so many steps. With its game's id, it can be tried out."""
    earlier, swings = steps[:at], {swing.step: swing for swing in review.swings} if review else {}
    position, presenter = earlier[-1].after if at else start, presenter_of(start)
    last = log_line(earlier[-1]) if at else None
    if at - 1 in swings and isinstance(earlier[-1].event, Roll):
        last = msg(
            "{event}: luck, {points} points", event=last, points=points(swings[at - 1].change)
        )
    dice, over = presenter.dice_in_play(position), position.awaiting not in ("move", "roll")
    parts = blocks(
        _chances(review, at, over) if review else None,
        aside(msg("Before this: {event}", event=last)) if last else None,
        Dice(tuple(map(Die, dice)), position.sides, "normal" if len(dice) <= 8 else "small", "pool")
        if dice
        else None,
    )
    if at in swings and swings[at].moves:
        parts += tuple(_choice(steps[at], earlier, swings[at]))
    else:
        then = msg("Next: {event}", event=log_line(steps[at])) if at < len(steps) else None
        then = then or (presenter.headline(position)[1] if over else None)
        parts += blocks(Text(then, "strong") if then else None, _board(position, earlier, None))
    trial = None
    if game:
        trial = Button(msg("Try from here"), None if over else TryFromHere(game, at), tone="gain")
    return Moment(msg("The end") if over else presenter.turn_name(position, earlier), parts, trial)
