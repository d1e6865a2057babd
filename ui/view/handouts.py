"""The code that opens a run on a player's phone, with what the GM allows in that run."""

from collections.abc import Collection
from functools import lru_cache

from companion.core.messages import Message, msg, verbatim
from ui.commands.gm import SetTerm, Term
from ui.view.blocks import (
    Block,
    Button,
    Copy,
    Dialog,
    Drawing,
    Text,
    blocks,
    column,
    qr_code,
    row,
    switch,
)
from ui.view.theme import Room

TERMS: dict[Term, Message] = {
    "advice": msg("Advice"),
    "undo": msg("Undo"),
    "paced": msg("One roll a combat turn"),
}


@lru_cache(16)  # the sheet is drawn again at every move of every run
def _code(url: str) -> Drawing:
    return qr_code(url, 220)


def code_dialog(
    title: Message, id: str, url: str, allowed: Collection[Term], others: list[Block], room: Room
) -> Dialog:
    """Returns a run's code, over or beside its switches and any `others`."""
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
    settings = column(terms, others, gap=6, grow=int(room.wide))
    if room.wide:
        return Dialog(title, (row(column(_code(url), width=220), settings, gap=16), how, link))
    return Dialog(title, blocks(_code(url), how, link, settings))
