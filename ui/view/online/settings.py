"""The screen on which the GM sets the online table up."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.core.messages import Message, msg, verbatim
from ui.commands.online import SendGreeting, SendPictures, SetOverlay, SetWebhook, ShareOnline
from ui.view.blocks import (
    Block,
    Button,
    Copy,
    Field,
    Icon,
    Text,
    aside,
    flow,
    heading,
    panel,
    row,
    switch,
)
from ui.view.screen import View, page
from ui.view.theme import Room


class SharedRun(NamedTuple):
    id: str
    name: Message
    shared: bool


class OnlineState(NamedTuple):
    """How the online table stands. It never holds the webhook's address."""

    sending: bool
    delivered: bool
    trouble: Message | None
    pictures: bool
    overlay: bool | None  # None on a device that cannot serve one
    overlay_address: str
    runs: tuple[SharedRun, ...]


def _title(say: Message, icon: str) -> Block:
    return row(Icon(icon, 28, "action"), heading(say))


def _discord(state: OnlineState) -> Iterator[Block | None]:
    yield _title(msg("Discord"), "discord-logo")
    yield Text(state.trouble, "strong", "warning") if state.trouble else None
    if not state.sending:
        yield Text(msg("Each roll and result is posted in a channel, with a picture of the dice."))
        yield aside(
            msg("In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL.")
        )
        yield Field(
            "webhook",
            msg("Webhook URL"),
            kind="secret",
            command=SetWebhook(),
            fills="address",
            submit=msg("Connect"),
        )
        yield Button(msg("Stop sending"), SetWebhook()) if state.trouble else None
        return
    working = (
        msg("Rolls are reaching Discord.")
        if state.delivered
        else msg("The next roll will be posted.")
    )
    yield None if state.trouble else Text(working, "strong", "gain")
    detail = msg("Only the dice are in it, each cut out of the camera's picture.")
    yield switch(
        msg("Send a picture as proof"), state.pictures, SendPictures(not state.pictures), detail
    )
    yield flow(
        Button(msg("Send a test message"), SendGreeting(), icon="paper-plane-tilt"),
        Button(msg("Stop sending"), SetWebhook(), tone="danger"),
    )


def _overlay(state: OnlineState) -> Iterator[Block | None]:
    yield _title(msg("OBS"), "broadcast")
    detail = msg("The last roll and the score, on a transparent page that can do nothing else.")
    yield switch(
        msg("Overlay for a stream"), bool(state.overlay), SetOverlay(not state.overlay), detail
    )
    if address := state.overlay_address:
        yield aside(msg("In OBS, add a Browser source with this address."))
        copy = Button(msg("Copy"), Copy((verbatim(address),)), icon="copy")
        yield row(Text(verbatim(address), "aside", grow=1), copy, align="center")
    elif state.overlay:
        yield Text(msg("The overlay needs Phones to be switched on."), tone="warning")


def _runs(state: OnlineState) -> Iterator[Block]:
    yield _title(msg("Hackers' runs"), "eye-slash")
    yield aside(msg("A run on a Hacker's own phone stays private unless you share it."))
    for run in state.runs:
        yield switch(run.name, run.shared, ShareOnline(run.id, not run.shared))


def online_table(state: OnlineState, room: Room) -> View:
    parts = (
        aside(msg("For friends on a call. Nothing is sent until you set it up here.")),
        panel(_discord(state)),
        None if state.overlay is None else panel(_overlay(state)),
        panel(_runs(state)) if state.runs else None,
    )
    return page(msg("Online table"), parts, room)
