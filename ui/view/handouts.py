"""The code that opens a run on a player's phone, with what the GM allows in that run."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from companion.core.messages import Message, msg, verbatim
from ui.commands import Back
from ui.commands.gm import SetTerm, Term
from ui.view.blocks import (
    Button,
    Copy,
    Drawing,
    Grid,
    Text,
    column,
    qr_code,
    row,
    switch,
)
from ui.view.screen import View, page
from ui.view.theme import Room

TERMS: dict[Term, Message] = {
    "advice": msg("Advice"),
    "undo": msg("Undo"),
    "paced": msg("One roll a combat turn"),
}


@lru_cache(16)  # the screen is drawn again at every move of every run
def _code(url: str) -> Drawing:
    return qr_code(url)


def code_view(
    title: Message, id: str, url: str, allowed: Collection[Term], saved: bool, room: Room
) -> View:
    """Returns a run's code, with a switch for each term. `saved` says if it outlives a restart."""
    link = row(
        Text(verbatim(url), "small", "action", "center", grow=1),
        Button(msg("Copy the link"), Copy((verbatim(url),)), icon="copy", quiet=True),
    )
    how = Text(
        msg("This code opens this run on a phone, and nothing else."), "aside", "dim", "center"
    )
    terms = (
        switch(say, t in allowed, SetTerm(id, t, t not in allowed)) for t, say in TERMS.items()
    )
    unsaved = msg("This code cannot be saved just now, so a restart would end it.")
    warning = None if saved else Text(unsaved, "strong", "danger")
    side = min(340, room.height - 150 if room.wide else room.height * 0.4)
    code = column(replace(_code(url), height=side), how, link)
    both = Grid((code, column(warning, terms, gap=6, justify="center")), 290, 2, 24)
    return page(title, [both], room, [Button(msg("Done"), Back(), solid=True, grow=1)])
