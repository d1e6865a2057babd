"""Statistics in words."""

from collections import Counter

from companion.history import SUSPICIOUS, Career, Fairness
from companion.intrusion.rules import Status
from companion.messages import Message, dice_count, msg, plural
from ui.view.in_security.wording import TITLES
from ui.view.intrusion.wording import OUTCOMES


def career_line(career: Career) -> Message:
    favourites = tuple(
        msg("{part} {n}", part=TITLES[a], n=n) for a, n in career.actions.most_common(3)
    )
    return plural(
        "{name} won {wins} of {n} game. Favourite actions: {actions}.",
        "{name} won {wins} of {n} games. Favourite actions: {actions}.",
        career.games,
        name=career.name,
        wins=f"{career.wins:g}",
        actions=favourites or msg("none"),
    )


def system_line(name: str, results: Counter[str]) -> Message:
    counts = tuple(
        msg("{part} {n}", part=OUTCOMES[Status(s)], n=n) for s, n in results.most_common()
    )
    return msg("{system}: {outcome}", system=name or msg("Unnamed System"), outcome=counts)


def fairness_line(fairness: Fairness) -> Message:
    kind, rolled, p = f"d{len(fairness.counts)}", dice_count(sum(fairness.counts)), fairness.p_value
    if p is None:
        return msg(
            "{kind}, {rolled}: too few to tell. Roll {n} more.",
            kind=kind,
            rolled=rolled,
            n=fairness.needed,
        )
    verdict = (
        msg("more uneven than fair dice should be") if p < SUSPICIOUS else msg("no sign of bias")
    )
    return msg(
        "{kind}, {rolled}: {verdict} (chi-squared test, p = {p}).",
        kind=kind,
        rolled=rolled,
        verdict=verdict,
        p=f"{p:.2g}",
    )
