"""The game record: plain text that holds a game's start and every event since."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from companion.core import text
from companion.core.errors import Malformed, on_line
from companion.core.game import Event, Position, Summary
from companion.core.games import Game, all_games, game_of
from companion.core.headers import marked, split_header, squeezed, with_events
from companion.core.messages import msg
from companion.core.text import Line


@dataclass(frozen=True)
class Record:
    start: Position
    events: tuple[Event, ...]
    position: Position


def game_in(lines: list[Line]) -> Game[Position]:
    """Returns the game that these lines are a record of. Raises Malformed."""
    games = all_games().values()
    by_title = {squeezed(game.notation.TITLE): game for game in games}
    for line in lines:
        key, value = split_header(line.text)
        if key == "game" and value:
            with on_line(line.number):
                if squeezed(value) not in by_title:
                    raise text.unknown_word(value, (game.notation.TITLE for game in games))
            return by_title[squeezed(value)]
    for game in games:
        if any(game.recognises(line.text) for line in lines):
            return game
    raise _unknown_game(lines)


def _unknown_game(lines: list[Line]) -> Malformed:
    headers = tuple(f"'Game: {game.notation.TITLE}'" for game in all_games().values())
    problem = msg("Begin with a stat block, or with one of: {headers}.", headers=headers)
    first = next((line.number for line in lines if not line.text.startswith("#")), 1)
    return Malformed(msg("line {line}: {problem}", line=first, problem=problem))


def parse(source: str) -> Record:
    """Reads a record. Raises Malformed or Illegal, naming the line."""
    written = text.numbered(text.split_lines(source))
    game = game_in(written)
    lines, notation = game.plain_lines(written), game.notation
    verbs = [text.split_event(line.text)[0] for line in lines]
    begun = next((at for at, line in enumerate(lines) if _opens(game, line.text)), None)
    if begun is None:
        raise _unknown_game(written)
    first_event = next(
        (at for at in range(begun, len(lines)) if verbs[at] in notation.VERBS), len(lines)
    )
    position = start = notation.read_start(lines[:first_event])
    events, above = [], {line.number: mark.text for mark, line in pairwise(written)}
    for line, verb in zip(lines[first_event:], verbs[first_event:], strict=True):
        with on_line(line.number):
            if verb not in notation.VERBS and ":" in line.text and not line.text[-1].isdigit():
                raise Malformed(msg("Headers go above the first event."))
            event = marked(notation.read_event(position, line.text), above.get(line.number, ""))
            events.append(event)
            position = position.apply(event)
    return Record(start, tuple(events), position)


def _opens(game: Game[Position], line: str) -> bool:
    """Says whether events can follow this line. A title above it may begin with any word."""
    return split_header(line)[0] == "game" or game.recognises(line)


def read(path: Path) -> Record:
    return parse(read_text(path))


def read_text(path: Path) -> str:
    return read_file(path).text


def read_file(path: Path) -> text.DecodedText:
    try:
        with path.open("rb") as file:
            return text.decode(file.read(text.LARGEST_RECORD + 1))
    except OSError as error:
        raise Malformed(msg("The file cannot be read: {why}.", why=error.strerror)) from None


def write(start: Position, events: Iterable[Event] = ()) -> str:
    lines = with_events(game_of(start).notation.write_start(start), events)
    return "\n".join(lines).rstrip() + "\n"


def read_event(position: Position, line: str) -> Event:
    return game_of(position).notation.read_event(position, text.tidy(line))


def summary(position: Position) -> Summary:
    return game_of(position).notation.summary(position)
