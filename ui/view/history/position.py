"""One position of a reviewed game: its board, the move that was played, and a better one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.core import record
from companion.core.advice import Chance, Decided, Rated
from companion.core.game import Event, Position, Roll, Step
from companion.core.games import game_of
from companion.core.messages import Message, joined, msg, verbatim
from companion.core.seating import people
from companion.history.review import Review, Swing, is_decided
from ui.view.blocks import Block, Box, Grid, Icon, Text, aside, column, panel, pictured, row, tinted
from ui.view.play.advice import figure, whole_percents
from ui.view.play.colours import player_tones, seat_tones_through
from ui.view.play.presenter import presenter_of
from ui.view.play.state import PlayState
from ui.view.theme import Tone

SHORT_NAME = 14  # characters
WORTH_SAYING = 0.01  # the least loss for which a better move is named


@dataclass(frozen=True)
class ReviewedGame:
    """A game with its review, which is None if it has no choices to weigh or no steps."""

    start: Position
    steps: Sequence[Step]
    review: Review | None

    @cached_property
    def positions(self) -> list[Position]:
        return [self.start, *(step.after for step in self.steps)]

    @cached_property
    def names(self) -> list[Message]:
        """Returns a short name for each of the review's lines. A team's is made of its members'."""
        team = " & ".join(game_of(self.start).players(self.positions[-1]))
        names = (one.name or team for one in people(self.start, self.steps))
        return [verbatim(n if len(n) <= SHORT_NAME else f"{n[: SHORT_NAME - 1]}…") for n in names]

    @cached_property
    def tones(self) -> tuple[Tone, ...]:
        return tuple(player_tones(people(self.start, self.steps)))

    @cached_property
    def _seat_tones(self) -> list[list[Tone]]:
        return seat_tones_through(self.start, self.steps)

    @cached_property
    def results(self) -> tuple[int, ...]:
        """Returns what the latest roll came to in each position, for a game that has only rolls."""
        return tuple(max(0, record.summary(one).get("result") or 0) for one in self.positions)

    def event(self, step: int) -> Message:
        """Returns a step in words. A roll uses `log_line`, since `log_entry` leaves its dice out."""
        presenter = presenter_of(self.start)
        if isinstance(self.steps[step].event, Roll):
            return presenter.log_line(self.steps[step])
        return presenter.log_entry(self.steps[step], self._seat_tones[step])

    def swing_at(self, step: int) -> Swing | None:
        swings = self.review.swings if self.review else ()
        return next((swing for swing in swings if swing.step == step), None)

    def chance(self, who: int, at: int) -> str:
        """Returns someone's chance after so many steps, as every part of the screen shows it."""
        assert self.review
        if self.review.lines[who].seats[at] is None:
            return "–"
        decided = is_decided(self.positions[at])
        return figure((Decided if decided else Chance)(self._percents[at][who] / 100))

    @cached_property
    def _percents(self) -> list[list[int]]:
        return [*map(whole_percents, zip(*self.review.chances, strict=True))] if self.review else []

    def totals(self, who: int) -> tuple[int, int]:
        """Returns someone's luck and mistakes in percentage points, summed from the figures shown."""
        luck = mistakes = 0
        for swing in self.review.swings if self.review else ():
            before, after = (self._percents[at][who] for at in (swing.step, swing.step + 1))
            if swing.who == who and not swing.moves:
                luck += after - before
            elif swing.who == who and swing.moves and is_mistake(swing):
                mistakes += after - round(100 * swing.moves[0].win)
        return luck, mistakes

    def change(self, who: int, step: int) -> Message:
        """Returns someone's name, with their chance before and after a step."""
        arrow = pictured("→", "arrow-right", self.tones[who])
        before, after = self.chance(who, step), self.chance(who, step + 1)
        name = self.names[who]
        say = msg("{name} {before} {to} {after}", name=name, before=before, to=arrow, after=after)
        return tinted(say, self.tones[who])

    def title(self, at: int) -> Message:
        position = self.positions[at]
        if is_decided(position):
            return msg("The end")
        return presenter_of(position).turn_name(position, self.steps[:at])


def is_mistake(swing: Swing) -> bool:
    return swing.moves is not None and -swing.change >= WORTH_SAYING


def _board(game: ReviewedGame, at: int, move: Event | None = None) -> Block:
    state = PlayState(game.positions[at], game.steps[:at])
    return presenter_of(game.start).diagram(state, move)


def _move(game: ReviewedGame, rated: Rated, verdict: Message, chance: str, good: bool) -> Box:
    """Returns a panel with a move, the adviser's reason, and its player's chance after it."""
    tone: Tone = "gain" if good else "warning"
    top = row(
        Icon("check-circle" if good else "warning", 18, tone),
        Text(verdict, "aside", tone, grow=1),
        Text(verbatim(chance), "heading", tone),
        gap=6,
    )
    name = Text(presenter_of(game.start).move_name(rated.move), "strong")
    return panel(top, name, aside(rated.why), tint=tone, gap=4)


def _choice(game: ReviewedGame, swing: Swing) -> Iterator[Block]:
    """Yields the move that was played and any better one, each on its own board if those differ."""
    assert swing.moves
    (best, played), at = swing.moves, swing.step
    board, chance = _board(game, at, played.move), game.chance(swing.who, at + 1)
    if not is_mistake(swing):
        yield from (board, _move(game, played, msg("Played, and as good as any"), chance, True))
        return
    moves = (
        _move(game, played, msg("Played"), chance, False),
        _move(game, best, msg("Better"), figure(best.chance), True),
    )
    if (other := _board(game, at, best.move)) == board:
        yield from (board, Grid(moves, 230, 2))
    else:
        yield Grid((column(moves[0], board), column(moves[1], other)), 290, 2)


def position_blocks(game: ReviewedGame, at: int) -> Iterator[Block]:
    """Yields what led to the position after so many steps, its board, and what came next."""
    steps, position = game.steps, game.positions[at]
    if at:
        last = game.swing_at(at - 1)
        luck = game.change(last.who, at - 1) if last and not last.moves else None
        yield aside(joined(game.event(at - 1), luck))
    if (swing := game.swing_at(at)) and swing.moves:
        yield from _choice(game, swing)
        return
    yield _board(game, at)
    if at < len(steps):
        yield panel(Text(msg("Next: {event}", event=game.event(at))))
    elif is_decided(position):
        yield panel(Text(presenter_of(position).headline(position)[1], "strong", align="center"))
