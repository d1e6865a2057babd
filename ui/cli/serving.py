"""The command that serves phones without a window."""

import sys
import time
from typing import Annotated

import typer

from companion.errors import GameError
from companion.messages import msg
from ui.cli.options import AsJson, DataDir, chosen_folder
from ui.cli.output import Result, fail, show

PATIENCE = 45.0  # seconds until the hint about phones that cannot join


def serve(
    context: typer.Context,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Which of this machine's addresses to use."),
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="8737 if it is free.")] = None,
    https: Annotated[bool, typer.Option("--https", help="Lets a phone be a live camera.")] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Let phones on this network play, with no window. Ctrl-C stops it."""
    import segno

    from ui.phone import network
    from ui.phone.headless import Headless
    from ui.phone.server import CERTIFICATE, Server, nobody_hint

    table, addresses = Headless(chosen_folder(context, data_dir)), network.addresses()
    try:
        server = Server(table.host, host or addresses[0], port, https)
    except GameError as error:
        fail("serve", error.message, as_json)
    if not as_json:
        segno.make(server.url).terminal(compact=sys.stdout.encoding.lower().startswith("utf"))
    others = tuple(address for address in addresses if address != server.address)
    notes = [
        table.journal.notice,
        CERTIFICATE if https else None,
        msg("Other addresses, for --host: {addresses}", addresses=others) if others else None,
    ]
    show(Result({"url": server.url}, [server.url, *filter(None, notes)]), as_json)
    hint_at: float | None = time.monotonic() + PATIENCE
    try:
        while True:
            table.run_for(0.5)
            if hint_at and (server.phones or time.monotonic() > hint_at):
                hint_at = None
                if not server.phones:
                    print(nobody_hint(server.port), file=sys.stderr)
    except KeyboardInterrupt:
        server.stop()
