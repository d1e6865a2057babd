"""A game's review: the chances over time, what turned it, and any one position as its board."""

import math
from collections.abc import Iterator
from dataclasses import replace

from companion.core.messages import Message, joined, msg, verbatim
from companion.history.review import Swing, is_decided
from ui.commands.history import ScrubReview, ShowPosition, StepReview, TryFromHere
from ui.view.blocks import (
    Block,
    Box,
    Button,
    Chart,
    Icon,
    Text,
    aside,
    column,
    heading,
    panel,
    row,
    tinted,
)
from ui.view.history.position import ReviewedGame, is_mistake, position_blocks
from ui.view.history.tables import section, table
from ui.view.play.presenter import presenter_of
from ui.view.screen import View, page
from ui.view.theme import PADDING, Room, Tone

TITLE = msg("Review")


def position_of(swing: Swing) -> int:
    """Returns the position that shows a swing best: the one after a roll, or before a move."""
    return swing.step if swing.moves else swing.step + 1


def _timeline(game: ReviewedGame, at: int) -> Box:
    """Returns the chart that a finger scrubs. Its legend has everyone's chance at the cursor."""
    alone = None
    if review := game.review:
        title, lines = msg("Chance of winning"), range(len(review.lines))
        names = tuple(msg("{part} {n}", part=game.names[w], n=game.chance(w, at)) for w in lines)
        percents = tuple(tuple(round(100 * win, 1) for win in line) for line in review.chances)
        chart = Chart(names, percents, 100, "%", game.tones)
        if len(lines) == 1:  # the chart then has no legend
            alone = Text(verbatim(game.chance(0, at)), "heading", game.tones[0])
    else:
        title = msg("Total of each roll")
        top = 2 * math.ceil(max(1, *game.results) / 2)
        chart = Chart((title,), (game.results,), top, tones=("action",))
    scrubbed = replace(chart, cursor=at, drag=ScrubReview(), grow=1, key="timeline")
    return panel(row(Text(title, "aside", "dim", grow=1), alone), scrubbed, gap=2, padding=(10, 8))


def _controls(game: ReviewedGame, at: int, id: str | None) -> Box:
    def step(say: Message, side: str, by: int) -> Button:
        action = StepReview(by) if 0 <= at + by <= len(game.steps) else None
        return Button(say, action, icon=f"caret-{side}", quiet=True, keys=(side,), repeats=True)

    playable = id and not is_decided(game.positions[at])
    trial = Button(
        msg("Try from here"), TryFromHere(id or "", at) if playable else None, tone="action"
    )
    title = Text(game.title(at), "strong", align="center", lines=2, may_cut=True, grow=1)
    back, on = step(msg("Previous"), "left", -1), step(msg("Next"), "right", 1)
    stepping = row(back, title, on, gap=0, fill="panel", grow=1)
    return row(stepping, trial if id and game.review else None)


def _turning_point(game: ReviewedGame, swing: Swing, at: int) -> Box:
    assert game.review
    tone: Tone
    icon, tone, kind = "path", "dim", msg("Move")
    if not swing.moves:
        icon, tone, kind = "dice-five", "action", msg("Luck")
    elif is_mistake(swing):
        icon, tone, kind = "warning", "warning", msg("Mistake")
    when = joined(tinted(kind, tone), game.title(swing.step))
    what = msg("{action}: {why}", action=when, why=game.event(swing.step))
    change = Text(game.change(game.review.most_affected(swing), swing.step), "strong")
    words = column(change, Text(what, "aside", "dim", lines=2, may_cut=True), gap=0, grow=1)
    shown = position_of(swing) == at
    return panel(
        Icon(icon, 24, tone), words, direction="row", gap=PADDING, padding=(PADDING, 6),
        action=ShowPosition(position_of(swing)), selected=shown, edge="action" if shown else None,
    )  # fmt: skip


def _whole_game(game: ReviewedGame, at: int) -> Iterator[Block]:
    """Yields the turning points, each player's luck and mistakes in all, and the scores."""
    if (review := game.review) is None:
        yield aside(msg("This game has no choices to weigh."))
        return
    presenter, end = presenter_of(game.start), game.positions[-1]
    if turning_points := review.turning_points:
        yield heading(msg("Turning points"))
        yield column((_turning_point(game, swing, at) for swing in turning_points), gap=4)
    rows = (
        (tinted(name, game.tones[who]), *map(_signed, game.totals(who)))
        for who, name in enumerate(game.names)
    )
    notes = presenter.assumption(end), presenter.advice_caveat(end)
    yield section(
        msg("In all"),
        table((msg("In percentage points"), msg("Luck"), msg("Mistakes")), rows, 64),
        (aside(note) for note in notes if note),
    )
    if scores := presenter.score_chart(game.positions):
        title, goal, lines = scores
        chart = Chart(tuple(game.names), tuple(map(tuple, lines)), goal, "", game.tones, at)
        yield section(title, chart)


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def review_view(room: Room, game: ReviewedGame | None, at: int, id: str | None) -> View:
    """Returns the review at the position after `at` steps. `game` is None until it is worked out.

    `id` is the saved game's, or None on a device that may not try a position out.
    """
    if game is None or not game.steps:
        say = msg("Nothing has happened yet.") if game else msg("Thinking…")
        return page(TITLE, [Text(say, "heading", "dim", "center")], room)
    timeline, controls = _timeline(game, at), _controls(game, at, id)
    position, rest = position_blocks(game, at), _whole_game(game, at)
    if room.wide and room.height > 500 and game.review:
        board = column(position, scrolls=True, grow=1, key="position")
        left = column(replace(timeline, height=room.height * 0.42), controls, board, grow=3)
        return View(TITLE, row(left, column(rest, scrolls=True, grow=2, key="whole game"), gap=16))
    below = column(position, rest, scrolls=True, grow=1, key=f"position {at}")
    if room.wide:
        return View(TITLE, row(column(replace(timeline, grow=1), controls, grow=1), below))
    height = max(170, room.height * 0.3) + 22 * (len(game.names) // 2)  # with the legend's lines
    return View(TITLE, column(replace(timeline, height=height), controls, below))
