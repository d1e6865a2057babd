"""Statistics in words: the lines of the `stats` command, and the names that the tables use."""

from collections import Counter
from importlib import import_module
from typing import Protocol

from companion.core.games import PACKAGES
from companion.core.messages import Message, dice_count, msg, plural, verbatim
from companion.history.played import SUSPICIOUS, Career, Fairness


def _stored_names(table: str) -> dict[str, Message]:
    """Returns one table of every game's `stored_names` module, as one."""
    modules = (import_module(f"companion.{package}.stored_names") for package in PACKAGES)
    return {name: say for one in modules for name, say in getattr(one, table, {}).items()}


ACTIONS, ENDINGS, READY_MADE = map(_stored_names, ("ACTIONS", "ENDINGS", "READY_MADE"))


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def computer(self) -> bool: ...


def name_of(who: Named) -> Message:
    return msg("{name} (computer)", name=who.name) if who.computer else verbatim(who.name)


def system_name(name: str) -> Message:
    return READY_MADE.get(name, verbatim(name)) if name else msg("Unnamed System")


def favourites(career: Career) -> list[tuple[Message, int]]:
    return [(ACTIONS[action], n) for action, n in career.actions.most_common()]


def career_line(career: Career) -> Message:
    actions = tuple(msg("{part} {n}", part=say, n=n) for say, n in favourites(career)[:3])
    return plural(
        "{name} won {wins} of {n} game. Favourite actions: {actions}.",
        "{name} won {wins} of {n} games. Favourite actions: {actions}.",
        career.games,
        name=name_of(career),
        wins=f"{career.wins:g}",
        actions=actions or msg("none"),
    )


def system_line(name: str, results: Counter[str]) -> Message:
    counts = tuple(msg("{part} {n}", part=ENDINGS[s], n=n) for s, n in results.most_common())
    return msg("{system}: {outcome}", system=system_name(name), outcome=counts)


def fairness_line(fairness: Fairness) -> Message:
    kind, rolled, p = f"d{fairness.sides}", dice_count(sum(fairness.counts)), fairness.p_value
    if p is None:
        few = fairness.needed
        return msg(
            "{kind}, {rolled}: too few to tell. Roll {n} more.", kind=kind, rolled=rolled, n=few
        )
    uneven, fair = msg("more uneven than fair dice should be"), msg("no sign of bias")
    return msg(
        "{kind}, {rolled}: {verdict} (chi-squared test, p = {p}).",
        kind=kind,
        rolled=rolled,
        verdict=uneven if p < SUSPICIOUS else fair,
        p=f"{p:.2g}",
    )
