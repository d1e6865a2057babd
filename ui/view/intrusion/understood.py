"""What was made of a pasted stat block, in words."""

from collections.abc import Iterator

from companion.errors import GameError
from companion.intrusion import free_text
from companion.intrusion.prepared import read_prepared
from companion.intrusion.system import RATINGS, System
from companion.messages import Message, dice_count, msg, verbatim
from companion.text import quoted
from ui.view.blocks import Text, aside
from ui.view.intrusion import editing, party, placing, wording

MOST_UNUSED = 5  # lines that are listed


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


def lines(text: str, ratings: bool = True) -> Iterator[Text]:
    """Yields what a block says and which of its lines were not used, or else what is wrong with it."""
    if not text.strip():
        return
    try:
        prepared, start = read_prepared(text)
        party.require_commas(list(start.hackers))
    except GameError as error:
        yield Text(error.message, "strong", "amber")
        return
    system = prepared.system
    kept = {
        msg("Reward"): system.reward,
        msg("Private notes"): prepared.notes,
        msg("Campaign"): prepared.campaign,
    }
    what = (wording.title(system), wording.outline(system), *(say for say in kept if kept[say]))
    yield Text(msg("Understood: {what}", what=what), "strong", "green")
    if ratings:
        yield from (aside(msg("{name}: {news}", name=n, news=r)) for n, r in _parts(system))
    if start.hackers:
        names = (msg("{name} ({dice})", name=n, dice=dice_count(p)) for n, p in start.hackers)
        yield aside(msg("Hackers: {names}", names=tuple(names)))
    yield from (aside(wording.HOUSE_RULES[option]) for option in sorted(start.options))
    for number, line in free_text.unused(text, system.name)[:MOST_UNUSED]:
        unused = msg("Line {n} is not used: {line}", n=number, line=quoted(line))
        yield Text(unused, "aside", "amber")
    if warning := editing.verdict(system)[1]:
        yield Text(warning, "strong", "red")
