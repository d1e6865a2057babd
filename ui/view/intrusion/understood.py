"""What was made of a pasted stat block, and what a Hacker will see of it, in words."""

from collections.abc import Iterator

from companion.core.errors import GameError
from companion.core.messages import Message, dice_count, msg, verbatim
from companion.intrusion.prepared import PreparedSystem, read_prepared
from companion.intrusion.system import RATINGS, System
from ui.view.blocks import Text, aside
from ui.view.intrusion import editing, placing, wording


def _rated(part: object, *names: str) -> list[Message]:
    return [msg("{part} {n}", part=RATINGS[name], n=getattr(part, name)) for name in names]


def kernel_ratings(system: System, at: int) -> Message:
    kernel = system.kernels[at]
    return verbatim((*_rated(kernel, "cpu", "memory"), placing.devices(kernel)))


def _parts(system: System) -> Iterator[tuple[Message, Message]]:
    for at in range(len(system.kernels)):
        yield placing.kernel_title(system, at), kernel_ratings(system, at)
        for wall in system.guarding(at):
            ratings = _rated(system.firewalls[wall], "encryption", "authentication")
            yield placing.firewall_title(system, wall), verbatim(tuple(ratings))


def seen_by_hacker(system: System, ratings: bool, reward: bool) -> Iterator[Text]:
    """Yields every word of a System that reaches a Hacker, with its ratings and reward if asked."""
    yield Text(msg("The Hacker will see"), "strong", "action")
    yield Text(wording.title(system), "strong")
    if ratings:
        yield from (aside(msg("{name}: {news}", name=n, news=r)) for n, r in _parts(system))
    else:
        yield aside(verbatim(tuple(name for name, _ in _parts(system))))
    if reward and system.reward:
        yield Text(msg("On cracking it: {reward}", reward=system.reward), tone="warning")


def lines(prepared: PreparedSystem, ratings: bool = True) -> Iterator[Text]:
    """Yields what a block was found to have, and how much of that a Hacker will see."""
    system = prepared.system
    kept = {
        msg("Reward"): system.reward,
        msg("Private notes"): prepared.notes,
        msg("Campaign"): prepared.campaign,
    }
    what = (wording.title(system), wording.outline(system), *(say for say in kept if kept[say]))
    yield Text(msg("Understood: {what}", what=what), "strong", "gain")
    if ratings:
        yield from seen_by_hacker(system, ratings=True, reward=True)
    if warning := editing.verdict(system)[1]:
        yield Text(warning, "strong", "danger")


def of_text(text: str, ratings: bool = True) -> Iterator[Text]:
    """Yields `lines` for pasted text, with its Hackers, rules and notes, or else what is wrong."""
    if not text.strip():
        return
    try:
        prepared, start = read_prepared(text)
    except GameError as error:
        yield Text(error.message, "strong", "warning")
        return
    yield from lines(prepared, ratings)
    if start.hackers:
        names = (msg("{name} ({dice})", name=n, dice=dice_count(p)) for n, p in start.hackers)
        yield aside(msg("Hackers: {names}", names=tuple(names)))
    yield from (aside(wording.HOUSE_RULES[option]) for option in sorted(start.options))
    if ratings and prepared.notes:
        yield Text(msg("Private notes, which no Hacker sees"), "strong", "pink")
        yield aside(verbatim(prepared.notes))
