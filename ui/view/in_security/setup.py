"""The game of In Security that the answers of its set-up describe.

The answers are `seats`, `first`, `rules`, `goal`, and for each seat N `name.N` and `computer.N`. With
`under_way` there are also `pool`, `effect`, `secrets.N` and `access.N`.
"""

import random
from collections.abc import Mapping
from contextlib import suppress

from companion.core.errors import GameError, require_range
from companion.core.messages import Message, msg
from companion.core.text import listed, number, numbers, tidy, unknown_word
from companion.history.roster import recent_players, rematch
from companion.in_security import rules
from companion.in_security.rules import Effect, InSecurity, Strength
from companion.storage.journal import Journal
from companion.storage.table import Table
from ui import language

OFFERED = 16  # names
UNDER_WAY = "under_way"


def last_start(journal: Journal) -> InSecurity | None:
    """Returns the players and rules of the latest game, to offer them again."""
    with suppress(GameError):
        for game in journal.games(20):
            if game.game == InSecurity.GAME:
                start = rematch(Table.resume(journal, game.id), random.Random())
                return start if isinstance(start, InSecurity) else None
    return None


def stand_in(seat: int) -> Message:
    """Returns the name of a player who has not been given one."""
    return msg("Player {n}", n=seat + 1)


def roster(journal: Journal) -> tuple[str, ...]:
    """Returns the names to pick from, without those that stood in for an empty one."""
    hints = map(stand_in, range(rules.MOST_PLAYERS))
    unnamed = {hint.render(language.load(code)) for hint in hints for code in language.NAMES}
    names = [name for name in recent_players(journal, InSecurity.GAME) if name not in unnamed]
    return tuple(sorted(names[:OFFERED], key=str.casefold))


def answers_for(start: InSecurity | None) -> dict[str, str]:
    """Returns the answers for a new game with these players and rules, or else with the usual ones."""
    if start is None:
        return {"seats": "3", "goal": str(rules.GOAL)}
    names = {f"name.{at}": name for at, name in enumerate(start.names)}
    computers = {f"computer.{at}": str(strength) for at, strength in start.computers}
    game = {"seats": str(len(names)), "rules": ",".join(start.options), "goal": str(start.goal)}
    return game | names | computers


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
