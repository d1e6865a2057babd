"""The list of Systems: searched, grouped by campaign, and with the chosen Hackers' chances."""

from typing import NamedTuple

from companion.core.messages import Message, msg, verbatim
from companion.core.text import tidy
from companion.intrusion.designer import listed_chance
from companion.intrusion.library import Library, shipped_systems
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.system import System
from ui.view.forms import Filling
from ui.view.intrusion import party, wording
from ui.view.play.advice import with_margin

SEARCH = msg("Search names, campaigns and notes")
NOTHING_FOUND = msg("No System matches the search.")


class Group(NamedTuple):
    title: Message
    systems: list[PreparedSystem]
    saved: bool = True  # or else ready-made


def chance(filling: Filling, system: System) -> Message | None:
    """Returns the chosen Hackers' chance of cracking the System, once it is known."""
    pool = party.pool(filling.answers)
    found = filling.later(listed_chance, system.ratings(), pool) if pool else None
    return msg("{chance} to crack it", chance=with_margin(found)) if found else None


def detail(filling: Filling, system: System) -> Message:
    """Returns what the list says under a System's name."""
    return verbatim((wording.outline(system), chance(filling, system) or verbatim("...")))


def campaigns(library: Library) -> list[str]:
    """Returns the campaigns in order. Those that differ only in case are one."""
    names = {p.campaign.casefold(): p.campaign for p in library.prepared()[::-1] if p.campaign}
    return [names[key] for key in sorted(names)]


def groups(filling: Filling) -> list[Group]:
    """Returns the Systems that match the answer to `search`: each campaign's, and then the others."""
    library, search = Library(filling.shelves), filling.answers.get("search", "")
    found = [prepared for prepared in library.prepared() if prepared.matches(search)]
    own = [
        Group(
            verbatim(name) if name else msg("Your Systems"),
            [prepared for prepared in found if prepared.campaign.casefold() == name.casefold()],
        )
        for name in [*campaigns(library), ""]
    ]
    shipped = [
        prepared
        for prepared in map(PreparedSystem, shipped_systems())
        if prepared.matches(search)
        or tidy(search) in wording.title(prepared.system).render(filling.language)
    ]
    return [group for group in (*own, Group(msg("Ready-made"), shipped, False)) if group.systems]
