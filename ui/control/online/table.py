"""The online table: its settings, and which games' rolls go to it. It is off until it is set up."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from gettext import NullTranslations
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from calibration.store import Stored, parser_of
from companion.core.errors import Illegal, Malformed
from companion.core.messages import Message, msg
from companion.storage.table import Table
from ui.control.online.discord import Post, checked_address
from ui.control.online.news import GameNews, rolls_in
from ui.control.online.outbox import Outbox
from ui.control.scheduling.clock import Clock
from ui.control.scheduling.signal import Signal
from ui.control.scheduling.worker import Worker
from ui.stored.table_state import TableState
from ui.view.camera.draft import Draft
from ui.view.online import wording
from ui.view.online.overlay import OnAir
from vision import images

FORMAT = 1
MOST_SHARED = 50  # runs; the oldest stops being shared


@dataclass(frozen=True)
class OnlineSettings:
    """What `online.json` holds. It has secrets, so no backup carries it."""

    webhook: str = field(default="", repr=False)
    webhook_gone: bool = False  # whether Discord has said that it no longer knows the last address
    pictures: bool = True
    overlay_code: str = field(default="", repr=False)  # none while the overlay is off
    shared: list[str] = field(default_factory=list)  # the ids of the GM's own games that are sent


class OnlineTable:
    """Sends the open games' rolls to Discord and to the overlay, unless a game is private.

    `on_air` is what the overlay shows. Any thread may read that, and `overlay_code`.
    """

    def __init__(
        self,
        folder: Path,
        clock: Clock,
        worker: Worker,
        table_state: TableState,
        language: Callable[[], NullTranslations],
    ) -> None:
        self.file = Stored(
            folder / "online.json", FORMAT, parser_of(OnlineSettings), OnlineSettings()
        )
        self.changed: Signal[[]] = Signal()
        self.on_air: OnAir | None = None
        self.language = language
        self._clock, self._worker, self._table_state = clock, worker, table_state
        self._news = WeakKeyDictionary[Table, GameNews]()
        self._current = ""  # the id of the game on the table
        self._outbox: Outbox | None = None
        with suppress(Malformed):
            self._send_to(checked_address(self.now.webhook))

    @property
    def now(self) -> OnlineSettings:
        return self.file.value

    @property
    def overlay_code(self) -> str:
        return self.now.overlay_code

    @property
    def sending(self) -> bool:
        return self._outbox is not None

    @property
    def delivered(self) -> bool:
        return bool(self._outbox and self._outbox.delivered)

    @property
    def is_on(self) -> bool:
        return self.sending or bool(self.overlay_code)

    @property
    def trouble(self) -> Message | None:
        if self.now.webhook_gone:
            return msg("Discord no longer accepts the webhook, so rolls are not being sent.")
        return self._outbox.trouble if self._outbox else None

    def shares(self, id: str) -> bool:
        """Says whether the GM has chosen to send a game that is the GM's own."""
        return id in self.now.shared

    def set_webhook(self, text: str) -> None:
        """Sends to this address from now on or, with none, stops. What is still waiting is dropped."""
        self._send_to(address := checked_address(text) if text else "")
        self._change(webhook=address, webhook_gone=False)

    def set_pictures(self, on: bool) -> None:
        self._change(pictures=on)

    def set_overlay(self, on: bool) -> None:
        self._change(overlay_code=secrets.token_urlsafe(16) if on else "")

    def share(self, id: str, on: bool) -> None:
        if not on and self.on_air and self.on_air.game == id:
            self.on_air = None
        others = [other for other in self.now.shared if other != id]
        self._change(shared=[*others, id][-MOST_SHARED:] if on else others)

    def greet(self) -> None:
        if self._outbox is None:
            raise Illegal(msg("No webhook is set up."))
        self._outbox.add(Post(wording.GREETING.render(self.language())))

    def forget_losses(self) -> None:
        """Stops telling of messages that were lost, since the GM has read of them."""
        if self._outbox:
            self._outbox.forget_losses()
            self.changed.emit()

    def turn_to(self, table: Table | None) -> None:
        """Puts the game that has come onto the table on the overlay."""
        if (id := table.id if table else "") != self._current:
            self._current = id
            self.on_air = _on_air(table) if table and self._may_send(table) else None

    def follow(self, table: Table, read: Draft | None) -> None:
        """Passes on what is new in a game. `read` is the picture that its latest roll was read from."""
        if table not in self._news:
            self._news[table] = GameNews(table)
        if not self._news[table].has_moved(table):
            return
        outbox = self._outbox if self._may_send(table) else None
        pictured = outbox and self.now.pictures
        for say, picture in self._news[table].since(table, read if pictured else None):
            proof = images.jpeg(picture, 85) if pictured and picture is not None else b""
            if outbox:
                outbox.add(Post(say.render(self.language()), proof))
        if self._may_send(table):
            self.on_air = _on_air(table)

    def close(self) -> None:
        self._send_to("")

    def _may_send(self, table: Table) -> bool:
        """Says whether a game is saved, unlike a demo, and is the players' to see or has been shared."""
        public = self._table_state.is_public(table.id, table.start.GAME)
        return table.journal.lasting and (public or self.shares(table.id))

    def _send_to(self, address: str) -> None:
        if self._outbox:
            self._outbox.close()
        self._outbox = None
        if address:
            self._outbox = Outbox(address, self._clock, self._worker, self.changed.emit, self._gone)

    def _gone(self) -> None:
        self._send_to("")
        self._change(webhook="", webhook_gone=True)

    def _change(self, **changes: Any) -> None:
        """Changes settings. They hold for this run even if saving them raises OSError."""
        try:
            self.file.save(changed := replace(self.now, **changes), asdict(changed))
        finally:
            self.changed.emit()


def _on_air(table: Table) -> OnAir:
    rolls = rolls_in(table)
    return OnAir(table.id, table.position, rolls[-1] if rolls else None, len(rolls))
