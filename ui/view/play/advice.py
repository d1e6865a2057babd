"""Advice and chances, in words and as blocks."""

from collections.abc import Sequence

from companion.core.advice import Advice, Chance, Decided, Rated
from companion.core.game import Position
from companion.core.messages import Message, dice_count, msg, verbatim
from ui.view.blocks import Button, Dialog, Text, aside, blocks
from ui.view.play.presenter import presenter_of
from ui.view.play.state import Note


def figure(chance: Chance, places: int = 0) -> str:
    """Returns the chance in percent. It reads 0% or 100% only where the game is decided."""
    least, text = 10 ** -(2 + places), f"{chance.win:.{places}%}"
    if isinstance(chance, Decided) or 0 < float(text[:-1]) < 100:
        return text
    return f"<{least:.{places}%}" if chance.win < 0.5 else f">{1 - least:.{places}%}"


def percent(chance: Chance) -> Message:
    """Returns the chance as a percentage, which says so if it is an estimate."""
    text = figure(chance)
    plain = chance.exact or not text[0].isdigit()
    return verbatim(text) if plain else msg("about {figure}", figure=text)


def with_margin(chance: Chance) -> Message:
    """Returns the chance as `percent` does, and how far off an estimate may be, from one point up."""
    points = round(100 * chance.margin)
    return msg("{chance} ±{n}", chance=percent(chance), n=points) if points else percent(chance)


def whole_percents(chances: Sequence[float]) -> list[int]:
    """Rounds chances to percentages, so that rivals' still add up to 100."""
    whole = [int(100 * chance) for chance in chances]
    nearest = sorted(range(len(whole)), key=lambda at: whole[at] - 100 * chances[at])
    raised = nearest[: round(100 * sum(chances)) - sum(whole)]
    return [percent + (at in raised) for at, percent in enumerate(whole)]


def pool_line(pool: int, chance: Chance) -> Message:
    return msg("{dice}: {chance}", dice=dice_count(pool), chance=with_margin(chance))


def _outlook(position: Position, advice: Advice) -> list[Message]:
    return [*presenter_of(position).outlook(position, advice), *filter(None, [advice.note])]


def note(position: Position, advice: Advice | None) -> Note:
    """Returns the best move, which opens the ranking, or the outlook before a roll."""
    if advice is None:
        return Note(msg("Thinking…"), "dim", "lightbulb")
    presenter = presenter_of(position)
    outlook = _outlook(position, advice)
    if not advice.moves:
        whole = Dialog(msg("Advice"), tuple(map(Text, outlook))) if len(outlook) > 1 else None
        return Note(verbatim(tuple(outlook[:1])), "gain", "lightbulb", whole)

    def name(rated: Rated) -> Message:
        chance = percent(rated.chance)
        return msg("{move} ({chance})", move=presenter.move_name(rated.move), chance=chance)

    moves = (
        Button(name(rated), presenter.take_advice(rated.move), rated.why, align="left")
        for rated in advice.moves
    )
    ranking = Dialog(msg("The moves, best first"), blocks(map(aside, outlook), moves), key="advice")
    return Note(msg("Best: {move}", move=name(advice.moves[0])), "gain", "lightbulb", ranking)


def describe(position: Position, advice: Advice) -> list[Message]:
    """Returns the advice for a terminal. Each move is spelled as in a record."""
    ranking = [
        msg(
            "{chance}  {move}: {why}",
            chance=f"{figure(m.chance, 1):>6}",
            move=str(m.move),
            why=m.why,
        )
        for m in advice.moves
    ]
    return _outlook(position, advice) + ranking
