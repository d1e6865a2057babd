"""Setting up In Security: the questions, and the game that their answers describe."""

import random
from collections.abc import Mapping
from contextlib import suppress

from companion.core.errors import GameError, require_range
from companion.core.messages import msg
from companion.core.text import listed, number, numbers, tidy, unknown_word
from companion.history.roster import recent_players, rematch
from companion.in_security import rules
from companion.in_security.rules import Effect, InSecurity, Strength
from companion.storage.journal import Journal
from companion.storage.table import Table
from ui import language
from ui.view.forms import ChoiceField, CountField, Field, Form, RowsField, TextField, options
from ui.view.in_security.wording import EFFECTS, HOUSE_RULES, NO_EFFECT, STRENGTHS

OFFERED = 16  # names
UNDER_WAY = "under_way"
GOAL, GOALS = msg("The winning score"), (rules.LOWEST_GOAL, rules.HIGHEST_GOAL)


def last_start(journal: Journal, id: str = "") -> InSecurity | None:
    """Returns the players and rules to offer again: those of a saved game, or else of the latest."""
    with suppress(GameError):
        latest = (game.id for game in journal.games(20) if game.game == InSecurity.GAME)
        if id := id or next(latest, ""):
            start = rematch(Table.resume(journal, id), random.Random())
            return start if isinstance(start, InSecurity) else None
    return None


def roster(journal: Journal) -> tuple[str, ...]:
    """Returns the names to pick from, without those that stood in for an empty one."""
    hints = (msg("Player {n}", n=at + 1) for at in range(rules.MOST_PLAYERS))
    unnamed = {hint.render(language.load(code)) for hint in hints for code in language.NAMES}
    names = [name for name in recent_players(journal, InSecurity.GAME) if name not in unnamed]
    return tuple(sorted(names[:OFFERED], key=str.casefold))


def _seat(at: int, last: InSecurity | None) -> tuple[Field, ...]:
    name = last.players[at].name if last and at < len(last.players) else ""
    computer = dict(last.computers).get(at, "") if last else ""
    players = options({strength or "": say for strength, say in STRENGTHS.items()})
    return (
        TextField(f"name.{at}", None, name, msg("Player {n}", n=at + 1)),
        ChoiceField(f"computer.{at}", None, players, computer),
        CountField(f"secrets.{at}", msg("Secrets"), "1", 0, rules.HIGHEST_GOAL - 1, UNDER_WAY),
        CountField(f"access.{at}", msg("Access Level"), "1", 1, rules.TOP_LEVEL, UNDER_WAY),
    )


def form(journal: Journal) -> Form:
    return questions(last_start(journal), roster(journal))


def questions(last: InSecurity | None, names: tuple[str, ...] = ()) -> Form:
    seats = tuple(_seat(at, last) for at in range(rules.MOST_PLAYERS))
    count, chosen = (len(last.players), ",".join(last.options)) if last else (3, "")
    title, add = msg("Players, in the order of play"), msg("Add a player")
    under_way = options({"yes": msg("Pick up a game under way")})
    effects = options({"": NO_EFFECT} | {str(e): say for e, say in EFFECTS.items()})
    return (
        RowsField("seats", title, seats, str(count), rules.FEWEST_PLAYERS, add, roster=names),
        ChoiceField("first", msg("Who starts?"), options({"": msg("At random")}), rows_of="seats"),
        ChoiceField("rules", msg("House rules"), options(HOUSE_RULES), chosen, several=True),
        CountField("goal", GOAL, str(last.goal if last else rules.GOAL), *GOALS),
        ChoiceField(UNDER_WAY, msg("Already playing?"), under_way, several=True),
        TextField("pool", msg("The pool as it lies, like '2 5 5'"), shown_if=UNDER_WAY),
        ChoiceField("effect", None, effects, shown_if=UNDER_WAY),
    )


def _known(text: str, known: type[Strength] | type[Effect]) -> str:
    if text and text not in tuple(known):
        raise unknown_word(text, known)
    return text


def start(answers: Mapping[str, str], rng: random.Random) -> InSecurity:
    count = number(answers.get("seats", ""))
    require_range(msg("The number of players"), count, rules.FEWEST_PLAYERS, rules.MOST_PLAYERS)

    def each(name: str) -> list[str]:
        return [tidy(answers.get(f"{name}.{at}", "")) for at in range(count)]

    first = number(answers["first"]) if answers.get("first") else rng.randrange(count)
    require_range(msg("A seat's number"), first + 1, 1, count)
    computers = [(at, Strength(s)) for at, s in enumerate(each("computer")) if _known(s, Strength)]
    names, chosen = each("name"), frozenset(listed(answers.get("rules", "")))
    goal = number(answers["goal"]) if answers.get("goal") else rules.GOAL
    if not answers.get(UNDER_WAY):
        return InSecurity.start(names, first, chosen, computers=computers, goal=goal)
    effect = _known(answers.get("effect", ""), Effect)
    return InSecurity.start(
        names,
        first,
        chosen,
        secrets=list(map(number, each("secrets"))),
        access=list(map(number, each("access"))),
        pool=numbers(tidy(answers.get("pool", ""))),
        effect=Effect(effect) if effect else None,
        computers=computers,
        goal=goal,
    )
